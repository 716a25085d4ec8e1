#!/bin/sh
# reply.sh INBOX: waits for a question, shows the newest, and reads a line as the reply.
set -eu
until question=$(ls -t "$1"/*.question 2>/dev/null | head -n 1) && [ -n "$question" ]; do sleep 0.1; done
# A model wrote the question, so nothing in it may reach the terminal as a control code.
tr -d '\000-\010\013-\037\177' < "$question" >&2
IFS= read -r reply
letter="${question%.question}"
printf '%s\n' "$reply" > "$letter.draft"
mv "$letter.draft" "$letter.reply"
