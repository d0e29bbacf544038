#!/usr/bin/env bash
# Every save state in tests/states opens, and draws what the run that it was saved from went on to.
set -euo pipefail
arclander=$1/arclander

for state in "$(dirname "$0")"/../states/*.state; do
    digest=${state%.state}.digest
    last_frame=$(awk 'END { print $1 }' "$digest")
    "$arclander" --headless --load-state "$state" --frames "$last_frame" \
        --digest 0x1FD8000:0x28000 | diff - "$digest"
done
