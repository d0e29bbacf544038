#!/usr/bin/env bash
# The program under RISC OS 3.10: old flights, the hard disc's file, the mouse and kept settings.
# shellcheck disable=SC2016 # RISC OS has $ in its names
set -euo pipefail
rom=${XDG_DATA_HOME:-$HOME/.local/share}/arclander/riscos.rom
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
[[ -f $rom && $(crc <"$rom") == ecac4ea6 ]] || skip "RISC OS 3.10 is not at $rom"

echo "A flight of version 1 replays as it did in the first release"
# Each frame stores what OS_Mouse gives, with the time, at 0x9000. A button ends it.
words 0xE3A00013 0xEF000006 0xEF00001C 0xE3A04A09 0xE884000F 0xE3520000 0x0AFFFFF8 0xEF000011 >Mouse,ff8
mkdir App
cp Mouse,ff8 'App/!RunImage,ff8'
printf 'WimpSlot -min 64K\nRun <Obey$Dir>.!RunImage\n' >'App/!Run,feb'
printf 'version 1\nmemory 1\nmemc 1a\n12.5s move 9 4\n15.25s move -30 11\n' >old.flight
replay() {
    expect 0 "$1" --rom "$rom" --headless --input old.flight --seconds 16 --ticks --digest 0x9000:16
    [[ "$(wc -l <out) $(crc <out)" == "$2" ]] || fail "$1 gave $(wc -l <out) $(crc <out), not $2"
}
# These are from release a3be338, and are never to be made again.
replay Mouse,ff8 '812 1e014d5d'
replay App '104 3d098d3d'

echo "A hard disc's image changes only on request, and RISC OS finds its writes there"
mkdir Files
head -c 900000 /dev/urandom >Files/Filler,ffd
printf 'Copy <Obey$Dir>.Filler <Obey$Dir>.Second ~C~V\n' >Files/Copy,feb
expect 0 Files --rom "$rom" --headless --seconds 25 --save-state copied
says err 'hard disc had changes that were not saved, so a copy is in'
rm "$XDG_DATA_HOME"/arclander/unsaved-discs/*.hdf
(($(wc -c <copied) < 2000000)) || fail "the state has $(wc -c <copied) bytes"
expect 1 --rom "$rom" --headless --load-state copied --seconds 1
says err 'needs the same program or image'
# An interrupted run leaves a copy of its changed disc, which gives us an image.
spawn "$arclander" Files --rom "$rom" --headless --load-state copied --wav sound.wav 2>err
wait_until "the run to begin" test -s sound.wav
kill "$spawned"
wait "$spawned" || true
mv "$XDG_DATA_HOME"/arclander/unsaved-discs/*.hdf disc.hdf
expect 0 --list disc.hdf
says out '900000 +FFD +Second'
before=$(crc <disc.hdf)
type_in() {
    local i
    printf 'version 2\n16s keydown 12\n16s keyup 12\n'
    for ((i = 0; i < ${#1}; i++)); do printf '17s key %d\n' "'${1:i:1}"; done
    echo '17s key 13'
}
type_in 'Rename :4.$.Second :4.$.Third' >rename.flight
expect 0 --rom "$rom" --hard-disc disc.hdf --headless --input rename.flight --seconds 20
[[ $(crc <disc.hdf) == "$before" ]] || fail "the image changed unasked"
expect 0 --rom "$rom" --hard-disc disc.hdf --headless --input rename.flight --seconds 20 --write-disc
expect 0 --list disc.hdf
says out '900000 +FFD +Third'

echo "The mouse is let go when the program ends"
start_display 800x600
play App --rom "$rom" --digest 0x9000:4
await_frames 2
xdotool click 1
await_title 'releases the mouse'
xdotool mousedown 1
await_title 'click to capture'
xdotool mouseup 1
kill "$game"
wait "$game" || true

echo "Settings that stop at a prompt get a hint, and a way back"
expect 0 --rom "$rom" --seconds 0.1
cmos=$(echo "$XDG_DATA_HOME"/arclander/cmos/*.cmos)
change_byte() {
    words $(($(od -An -tu1 -j$((8 + $1)) -N1 "$cmos") + $2)) >byte
    dd if=byte of="$cmos" bs=1 seek=$((8 + $1)) count=1 conv=notrunc status=none
}
change_byte 185 -10 # Language 0, and the checksum to match
change_byte 239 -10
expect 0 --rom "$rom" --speed 100 --seconds 14
says err 'stop RISC OS at a prompt.*--reset-cmos'
expect 0 --rom "$rom" --speed 100 --seconds 0.1 --reset-cmos
[[ -f $cmos.old && $(od -An -tu1 -j193 -N1 "$cmos") -eq 10 ]] || fail "the defaults are not back"
