#!/bin/sh
# ask.sh INBOX QUESTION TASK_DIR AGENT: leaves a question for a person, and makes their reply the task's outcome.
set -eu
letter="$1/$$-$4"
mkdir -p "$1"
printf '%s\n' "$2" > "$letter.draft"
mv "$letter.draft" "$letter.question"

until [ -e "$letter.reply" ]; do
  [ -e "$letter.question" ] || exit 1 # thrown away: with no outcome, the parent is told that this task crashed
  sleep 0.1
done

text=$(printf %s "$(cat "$letter.reply")" | tr '\001-\037' ' ' | sed 's/[\\"]/\\&/g')
printf '{"kind":"completed","summary":"A person replied.","value":{"text":"%s"}}\n' "$text" > "$3/outcome.draft"
mv "$3/outcome.draft" "$3/outcome-$4.json"
rm "$letter.question" "$letter.reply"
