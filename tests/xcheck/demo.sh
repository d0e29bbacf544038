#!/usr/bin/env bash
# Every command of the harness, at length, on the demo.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"

# By frame 100 a bullet and a rock have each destroyed a target, and the ship has flown and hovered.
flight=(--demo --input "$root/tests/flights/demo.flight" --frames 100)
agrees '[0-9]{7,}' lockstep "${flight[@]}"
count=$(tail -n 1 out | cut -d ' ' -f 1)
agrees "$count" lockstep "${flight[@]}" --unwatched
agrees "$count" lockstep "${flight[@]}" --stride 1024

agrees '[0-9]{7,}' routines --demo
shows "^Object destruction in the demo, .*: 10000 cases"
shows "^The exhaust plume in the demo, .*: 10000 cases"
shows "^Full coverage$"

agrees 500000 random --count 500000

run 0 record --demo compact.trace --compact
cmp compact.trace "$root/tests/xcheck/traces/demo-routines.trace" ||
    fail "the committed trace is not what Unicorn does; build the target demo-traces"
count=$(cut -d ' ' -f 1 out)
run 0 record --demo full.trace
agrees "$count" verify --demo full.trace

run 0 record --demo run.trace --compact --frames 3
agrees "$(tail -n 1 out | cut -d ' ' -f 1)" verify --demo run.trace

# A trace names its image in its second line. This is the checksum of the first release's demo.
printf 'arclander-trace 1\nimage 8000 2BC0 B5806BCF\n' >first.trace
seal=$(gzip <first.trace | tail -c 8 | od -An -tx1 -N4 | awk '{ print toupper($4 $3 $2 $1) }')
echo "end $seal" >>first.trace
run 1 verify --demo first.trace
says 'is a trace of another image: of 11200 bytes at 0x8000 with CRC-32 B5806BCF'
