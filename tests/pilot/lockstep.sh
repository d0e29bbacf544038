#!/usr/bin/env bash
# The cross-check follows the pilot's flight, and it is the one that arclander flies.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/../xcheck/common.sh"

"$build/arclander" --demo --headless --pilot 5 --frames 30 --record five.flight
agrees '[0-9]{6,}' lockstep --demo --input five.flight --frames 30
count=$(tail -n 1 out | cut -d ' ' -f 1)
agrees "$count" lockstep --demo --pilot 5 --frames 30
agrees '[0-9]{6,}' lockstep --demo --frames 30
[[ $(tail -n 1 out | cut -d ' ' -f 1) != "$count" ]] || fail "the pilot made no difference"

run 2 lockstep --demo --pilot 5
says 'needs a limit'
