#!/usr/bin/env bash
# Headless runs that once gave a wrong result, or none.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"

cat >game.arm <<'SOURCE'
 DAWDLE = 100
.Frame
 MOV R4, #DAWDLE * 256
.wait
 SUBS R4, R4, #1
 BNE wait
 LDR R8, score
.Scoring
 ADD R8, R8, #1
 STR R8, score
 MOV R0, #19
 SWI OS_Byte
 B Frame
.score EQUD 0
SOURCE

# The score at frame 10 is 1000 + 7, and the register's change of frame 6 adds 500 to that.
changes=$'goto-frame 3\nset [score] = 1000\ngoto-frame 6\nuntil Scoring\nset r8 = r8 + 500\ngoto-frame 10'
scores_1507() {
    printf '%s\nprint [score]\n' "$1" >script
    expect 0 game.arm --script script "${@:2}"
    tail -n 1 out >last
    says last '\b1507\b'
}

echo "'set' is in a recording, and outlasts a reload that changes the timing"
scores_1507 "$changes" --record set.flight
scores_1507 'goto-frame 10' --input set.flight
scores_1507 "$changes"$'\nreload'
scores_1507 "$changes"$'\ndefine DAWDLE = 255'

echo "A script under a ROM does not wait for ever for a frame"
words 0xEAFFFFFE >rom
truncate -s 524288 rom
echo continue >script
expect 1 --rom rom --frames 5 --clock 1 --script script
says err 'waiting for a key that will never come'

echo "--speed sets the speed of a video"
need ffmpeg
mkdir usual slow
expect 0 --demo --headless --frames 3 --video 'usual/%03d.png'
expect 0 --demo --headless --frames 3 --video 'slow/%03d.png' --speed 0.125
usual=(usual/*) slow=(slow/*)
((${#slow[@]} == 8 * ${#usual[@]})) || fail "${#slow[@]} pictures against ${#usual[@]}"
