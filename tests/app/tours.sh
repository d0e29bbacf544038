#!/usr/bin/env bash
# tours.sh BUILD [game]: each step of the tours is where its caption says, and a tour is harmless.
# shellcheck disable=SC2016
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"

# walk TOUR STEP:CONDITION...
walk() {
    local each
    for each in "${@:2}"; do
        printf 'tour %s\nassert %s\n' "${each%%:*}" "${each#*:}"
    done >script
    expect 0 "$program" --tour "$1" --script script
    ! grep -E "^Step .*: $1:[0-9]" out || fail "a step failed"
}

if [[ ${2:-} == game ]]; then
    program=$(copy_game packed game)
    walk plume '2:r0 == [xVelocity] && r7 == [yExhaust]' '5:r6 == 8 && r7 == 0x1D0000' \
        '6:r6 >= 8 && r6 <= 15' '10:pc == DeleteParticleData' '8:pc == ship7' 'back:r0 == [[particleEnd]]'
    at=ProcessObjectDestruction
    walk destruction "2:pc == $at + 8 && \$c" "3:r8 == 255 && byte[r14] == 255 && \$z" \
        '4:r8 < 12 && !(r7 & 1 << 17)' '5:r8 >= 12 && byte[r14] == r8' '6:$z && r8 == [currentScore]' \
        '8:r8 >= 12 && r8 < 255' '9:r8 < 12 && r7 & 1 << 17' '10:!$z && byte[r14] >= 12' "1:pc == $at"
    exit
fi

program=--demo
walk plume '2:r3 == [shipVX] && r6 == [nozzleX]' '5:r6 == 8 && r9 == 8' '9:pc == deleteParticle' \
    'back:pc == updateParticle + 4'
walk destruction '2:r9 == 255 && r1 < 0 && $z' '3:r9 == 255 && byte[r12] == 255' \
    '4:pc == destroyTarget && !(r7 & 1 << 17)' '5:byte[r12] == r8' '6:r12 == [score] && r12 > 0' \
    '8:r9 != 255 && r9 == byte[r12]' '9:r7 & 1 << 17' '10:r12 != [score]' '3:r9 == 255'

# One can wander off, set breakpoints and change the past, and still go on.
printf '%s\n' 'tour 3' 'break mainLoop' continue 'tour next' 'goto-frame 5' 'set [fuel] 9000' \
    'tour 9' 'assert pc == deleteParticle' >script
expect 0 --demo --tour plume --script script

printf '\xEF\xBB\xBFarclander tour 1\r\nstepi 3\r\nnote One\r\nnote \e[2Jtwo' >mine.txt
echo 'assert $instruction == 5' >script
expect 0 mine.txt --script script
says out '^Step 1 of 1: One .{1,6}2Jtwo'
! grep -q $'\e' out || fail "a note's control code was printed"

printf 'arclander tour 1\nscreenshot stolen.png\nnote Hello\n' >bad.tour
expect 1 bad.tour --script script
says err 'bad.tour:2: a tour has no "screenshot"'
printf 'arclander tour 1\nstep-frame 3\nscene side stolen.png\nnote Hello\n' >bad.tour
expect 1 bad.tour --script script
says err 'bad.tour:3: scene: expected game, side, top or chase'
[[ ! -e stolen.png ]] || fail "a tour wrote a file"

printf 'arclander tour 1\nnote One\nstepi\nassert 1 == 2\nnote Two\n' >wrong.tour
echo 'tour next' >script
expect 1 wrong.tour --script script
says err 'wrong.tour:4: '
