#!/usr/bin/env bash
# The harness on the user's copy of Lander.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
require_game "$build" arthur game >/dev/null

flight=(game --input "$root/tests/flights/sortie.flight" --frames 40)
agrees '[0-9]{7,}' lockstep "${flight[@]}"
agrees "$(tail -n 1 out | cut -d ' ' -f 1)" lockstep "${flight[@]}" --unwatched

# The game's own crash, from the frame before it: both processors jump to no memory.
overflow=(game --input "$root/tests/flights/overflow.flight")
XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch \
    "$build/arclander" "${overflow[@]}" --headless --frames 163 --save-state before.state
run 1 lockstep "${overflow[@]}" --load-state before.state --frames 164
says "stopped at instruction 32688402: prefetch abort, at 0x018BB008"
shows "^[0-9]+ instructions compared, no difference$"

agrees '[0-9]{8,}' routines game
shows "^Object destruction in Lander, 0x89C8 to 0x8A27: 10000 cases"
shows "^The exhaust plume in Lander, 0x8540 to 0x85F3: 10000 cases"
shows "^Full coverage$"

for routine in destruction exhaust; do
    run 0 record game new.trace --routine "$routine" --compact
    cmp new.trace "$root/tests/xcheck/traces/lander-$routine.trace" ||
        fail "the committed trace of $routine is not what Unicorn does"
    agrees "$(cut -d ' ' -f 1 out)" verify game new.trace
done
