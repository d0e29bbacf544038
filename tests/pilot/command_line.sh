#!/usr/bin/env bash
# --pilot and the debugger's command, on the demo or on a release of the game.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"

if [[ $2 == demo ]]; then
    program=--demo variables=$(demo_address vars):128
else
    program=$(copy_game "$2" Game) variables=0x12200:0x160
fi
run=("$program" --headless --frames 150 --digest "$variables")

# A seed gives one flight, which replays without the pilot. Another seed gives another.
expect 0 "${run[@]}" --pilot 7 --record seven.flight
mv out seven
expect 0 "${run[@]}" --pilot 7
cmp out seven || fail "the same seed gave another flight"
expect 0 "${run[@]}" --input seven.flight
cmp out seven || fail "the recording does not replay"
expect 0 "${run[@]}" --pilot 0
! cmp -s out seven || fail "another seed gave the same flight"
says seven.flight '^[0-9]+ mouse '
! grep -vE '^([0-9]+ (mouse|key) |#|$|(version|memory|memc|clock) )' seven.flight ||
    fail "the recording has more than frame-stamped mouse and key lines"

# It waits for a flight's last mouse event, and then flies on.
awk '!($1 + 0 > 60)' seven.flight >start.flight
expect 0 "${run[@]}" --input start.flight --pilot 3 --record longer.flight
last=$(tail -n 1 start.flight | cut -d ' ' -f 1)
cmp <(head -n "$last" out) <(head -n "$last" seven) || fail "the pilot changed the flight"
says longer.flight '^1[0-9][0-9] mouse '

# The debugger's command gives the same flight, however much is looked at on the way.
printf '%s\n' 'pilot 7' next-destruction backtrace reverse-frame reverse-frame continue >script
expect 0 "${run[@]}" --script script
says out 'about to be destroyed'
cmp <(grep -E '^[0-9]+ [0-9a-f]{8}$' out) seven || fail "the debugger's pilot flew otherwise"

# With --assist a flight is the player's hands, and the recording is what the game was given.
if [[ $2 != demo ]]; then
    printf '%s\n' '3 mouse 800 511 0' '10 buttons 4' '1.5s buttons 0' '3s mouse 511 511 0' >rash.flight
    lives=(Game --headless --frames 150 --digest 0x12334:4)
    expect 0 "${lives[@]}" --input rash.flight
    [[ $(tail -n 1 out) != "150 $(words 3 | crc)" ]] || fail "the rash flight is safe without help"
    expect 0 "${lives[@]}" --input rash.flight --assist
    says out "^150 $(words 3 | crc)$"
    expect 0 "${run[@]}" --input rash.flight --assist --record helped.flight
    mv out helped
    expect 0 "${run[@]}" --input helped.flight
    cmp out helped || fail "the assisted recording does not replay"
fi

expect 2 "$program" --headless --pilot many
says err "--pilot takes a seed.*not 'many'"
expect 2 "$program" --headless --pilot -1
words 0xEAFFFFFE >loop,ff8
expect 1 loop,ff8 --headless --pilot 1 --seconds 1
says err 'the pilot can fly only Lander'
