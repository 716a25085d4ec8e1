#!/bin/sh
# Runs the example, with `echo` in the person's place.
rm -rf .ancalagon/inbox
echo "It is the batch's sequence number, and it wraps at 9999." | sh "$(dirname "$0")/reply.sh" .ancalagon/inbox &
trap 'kill $! 2>/dev/null' EXIT
ancalagon run "$@"
