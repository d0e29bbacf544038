#!/usr/bin/env bash
# Users' files survive runs that fail to start, outputs that collide, and every kind of end.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"
need ffmpeg
demo=(--demo --headless --frames 3)

echo "A run that fails to start touches no output"
expect 0 "${demo[@]}" --save-state 4
slot=$(echo "$XDG_DATA_HOME"/arclander/states/*)
cp "$slot" good-slot
outputs=(--record f --screenshot p.png --save-state s)
keeps_outputs() {
    local file
    for file in f p.png s w.wav v.mp4; do
        echo good >$file
    done
    expect 1 --demo "${@:2}"
    says err "$1"
    [[ $(cat f p.png s w.wav v.mp4 | uniq) == good ]] || fail "$* changed an output"
    cmp "$slot" good-slot
}
echo 'not a name' >bad.sym
keeps_outputs missing --script missing "${outputs[@]}"
keeps_outputs missing --script missing --save-state 4
keeps_outputs bad.sym --headless --debug --symbols bad.sym "${outputs[@]}"
keeps_outputs 'the run stopped' --headless --frames 1 --at 900000000 "${outputs[@]}"
keeps_outputs 'cannot open a window' "${outputs[@]}" --wav w.wav --video v.mp4
keeps_outputs 'could not write' --headless --frames 9 "${outputs[@]}" --wav w.wav --video v.unheard-of
mkdir tools
ln -s "$(command -v cat)" "$(command -v uniq)" "$(command -v grep)" "$(command -v cmp)" tools
PATH=$PWD/tools keeps_outputs 'not installed' --headless "${outputs[@]}" --wav w.wav --video v.mp4
spawn "$arclander" --demo --gdb 0 2>listening
wait_until "a port" grep -q 127.0.0.1 listening
keeps_outputs 'cannot listen' --gdb "$(sed 's/.*://' listening)" "${outputs[@]}"

echo "No output replaces another"
ln -s s link
for names in 'new ./new' 's link'; do
    read -r first second <<<"$names"
    expect 1 "${demo[@]}" --record "$first" --save-state "$second"
    says err 'would both write it'
done
expect 1 "${demo[@]}" --ticks --wav out
says err 'standard output goes there too'
expect 0 "${demo[@]}" --record /dev/null --wav /dev/null
expect 0 "${demo[@]}" --wav quiet.wav
"$arclander" "${demo[@]}" --ticks --wav closed.wav >&- 2>err && fail "lost ticks went unnoticed"
cmp quiet.wav closed.wav
expect 0 "${demo[@]}" --record /dev/stdout
says out '^version 1'

echo "Videos"
echo good >a001.png
expect 1 "${demo[@]}" --video 'a%03d.png'
says err 'would overwrite a001.png'
says a001.png good
expect 1 "${demo[@]}" --video 'b%d.png' --screenshot b2.png
for video in 'c%03d.png' x.webp x.gif x.mp4; do
    expect 0 "${demo[@]}" --video "$video"
    [[ -s ${video/\%03d/002} ]] || fail "there is no $video"
done

echo "Scratch files and folders"
sh -c 'echo part >".arclander-$$-0.tmp"'
echo part >".arclander-$$-0.tmp"
expect 0 "${demo[@]}" --save-state s
[[ $(echo .arclander-*) == ".arclander-$$-0.tmp" ]] || fail "left: $(echo .arclander-*)"
rm .arclander-*
cp s good-state
(ulimit -f 4 && expect 1 "${demo[@]}" --save-state s)
cmp s good-state
! compgen -G '.arclander-*' || fail "a failed save left its scratch file"
[[ $(stat -c %a "$XDG_DATA_HOME"/arclander{,/states} | uniq) == 700 ]] || fail "others may look in"

echo "A recording outlives a kill, and a limit on its size"
start_display 800x600
digest=(--digest "$(demo_address shipX):24")
# Keeps of the live run only what came before the recording's last line was written.
replays_so_far() {
    head -n "$1" live >part
    mv part live
    replays --demo --input flight "${digest[@]}"
}
play --demo --record flight "${digest[@]}"
await_frames 5
changes 2 xdotool keydown z
await_frames 10
xdotool keyup z
frames=$(wc -l <live)
wait_until "the release to be recorded" grep -q 'buttons 0' flight
kill -KILL "$game"
wait_for_exit "$game" || true
replays_so_far "$frames"

spawn bash -c 'ulimit -f 1 && exec "$@" 2>&1' - "$arclander" --demo --record flight > >(cat >err)
game=$spawned
window=$(find_window ' - arclander')
xdotool windowfocus --sync "$window" key z
wait_until "the first key to be recorded" grep -q buttons flight
xdotool key --delay 5 --repeat 60 x
wait_until "a complaint" grep -q 'cannot write it' err
kill "$game"
wait_for_exit "$game" && fail "the loss was not reported"
says flight buttons
expect 0 "${demo[@]}" --input flight

echo "A recording that cannot be written leaves a copy"
expect 0 "${demo[@]}" --pilot 1 --record flight
expect 1 "${demo[@]}" --pilot 1 --record /dev/full
says err 'A copy is in'
cmp flight "$XDG_DATA_HOME"/arclander/rescued/*.full

echo "A signal, or the loss of the display, keeps the disc's changes"
# A ROM that fills the first sector with 0x5A. tests/app/test_rom.c explains it.
words 0xEADFFFFF 0xE3A017CD 0xE3811801 0xE3A000DE 0xE5C10040 0xE3A00008 0xE5C10018 0xE2411701 \
    0xE3A00000 0xE5C10004 0xE5C10008 0xE3A000A8 0xE5C10000 0xE3A0205A 0xE5D10000 0xE3100002 \
    0x15C1200C 0xEAFFFFFB >rom
truncate -s 524288 rom
truncate -s 819200 disc.adf
has_copy() {
    says err 'a copy is in'
    [[ $(head -c 4 "$XDG_DATA_HOME"/arclander/unsaved-discs/*.adf) == ZZZZ ]] || fail "the copy lacks the write"
    cmp -n 819200 disc.adf /dev/zero
    rm -r "$XDG_DATA_HOME/arclander/unsaved-discs"
}
# The sound is written as emulated time passes, and the sector is by half a second.
has_sound() {
    (($(stat -c %s sound.wav 2>/dev/null || echo 0) > 200000))
}
for way in --headless --scale=1; do
    rm -f sound.wav
    spawn "$arclander" $way --rom rom --disc disc.adf --wav sound.wav 2>err
    wait_until "the write" has_sound
    kill "$spawned"
    wait_for_exit "$spawned" || [[ $way == --headless ]] || fail "status $?: $(<err)"
    has_copy
done

rm sound.wav s flight
start_display 800x600
server=$spawned
play --rom rom --disc disc.adf --wav sound.wav --save-state s --record flight
wait_until "the write" has_sound
kill -KILL "$server"
wait_for_exit "$game" && fail "the loss of the display was not reported"
has_copy
expect 0 --headless --rom rom --load-state s --input flight --seconds 0.1
