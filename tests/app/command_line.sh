#!/usr/bin/env bash
# The command line and headless runs, on the demo and on programs of a few words.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"

SWI=0xEF000000 RETURN=0xE1A0F00E FOR_EVER=0xEAFFFFFE
digest=(--digest "0x1FD8000:0x28000,$(demo_address particles):0x1000")
printf '2 mouse 512 512 1\n20 mouse 560 512 4\n' >flight
demo=(--demo --headless --input flight "${digest[@]}")

echo "Conventions"
expect 0 --help
says out '^Usage: arclander'
[[ ! -s err ]] || fail "--help wrote to standard error"
grep -oE '^  --[a-z0-9-]+' out | while read -r option; do
    says "$source_folder/docs/command-line.md" "\`${option}[ \`]"
done
expect 0 --version
says out '^arclander [0-9]+\.[0-9]+'
expect 2 --hedless
says err 'did you mean --headless'
expect 1 --headless 'no such file'
says err 'no such file'
(unset SDL_VIDEODRIVER && expect 1 --demo)
says err 'add --headless'
rm -r "$XDG_CONFIG_HOME"

echo "Digests and ticks"
# MOV R0, #19; OS_Byte; B to the start.
words 0xE3A00013 $((SWI + 6)) 0xEAFFFFFC >frames,ff8
expect 0 frames,ff8 --headless --frames 2 --digest '0x8000:12,&8004:4'
sums="$(crc <frames,ff8) $(words $((SWI + 6)) | crc)"
[[ $(<out) == "1 $sums"$'\n'"2 $sums" ]] || fail "wrong digests: $(<out)"
expect 0 frames,ff8 --headless --frames 103 --ticks
# A field is 312 lines of 64 us, or 159,744 ticks.
awk 'NR > 3 { sum += $2 } END { exit !(sum > 15974000 && sum < 15974800) }' out || fail "wrong ticks"
expect 0 frames,ff8 --headless --seconds 1 --fps 20 --ticks
says out '^10 (399999|40000[01])$'
expect 1 frames,ff8 --headless --frames 1 --digest 0x1000000:4
says err 'is not all memory'
[[ ! -e $XDG_CONFIG_HOME ]] || fail "a headless run made a settings file"

echo "Addresses"
words $FOR_EVER $((SWI + 0x100 + 65)) $RETURN >bare
expect 0 bare --headless --echo --load 0x9000 --exec 0x9004
[[ $(<out) == A ]] || fail "--exec was not obeyed"
expect 0 bare --headless --load 0x9000 --seconds 0.1
expect 0 frames,ff8 --list
says out frames

echo "Endings"
words $((SWI + 0x100 + 0x9B)) $((SWI + 0x100 + 27)) $((SWI + 0x100 + 0xA3)) $RETURN >text,ff8
expect 0 text,ff8 --headless --echo
[[ $(<out) == '\x9B£' ]] || fail "guest text came out as $(od -c out)"
words $((SWI + 4)) $((SWI + 0)) $RETURN >key,ff8
expect 1 key,ff8 --headless
says err 'waiting for a key that will never come'
echo '5s key 66' >late
expect 0 key,ff8 --headless --echo --input late
says out '^B$'
words $FOR_EVER >endless,ff8
expect 1 endless,ff8 --headless --frames 1 --clock 1
says err 'never called OS_Byte 19'
words $((SWI + 0x1234)) >fault,ff8
expect 1 fault,ff8 --headless
says err '8000'
if [[ -w /dev/full ]] && "$arclander" "${demo[@]}" --frames 2 >/dev/full 2>err; then
    fail "a full disk went unnoticed"
fi
if [[ -w /dev/full ]] && "$arclander" frames,ff8 --list >/dev/full 2>err; then
    fail "a full disk went unnoticed by --list"
fi

echo "The machine's speed does not change the game"
expect 0 "${demo[@]}" --frames 40 --record again --screenshot shot.png
mv out unbroken
[[ $(cut -d ' ' -f 2 unbroken | sort -u | wc -l) -gt 20 ]] || fail "the demo stood still"
[[ $(od -An -tx1 -j16 -N8 shot.png) == ' 00 00 01 40 00 00 01 00' ]] || fail "not 320 x 256"
for machine in --clock=33 --fps=50 --memc1 --memory=4 --input=again; do
    expect 0 "${demo[@]}" --frames 40 $machine
    cmp out unbroken || fail "$machine changed the digests"
done

echo "States"
for state in saved 7; do
    expect 0 "${demo[@]}" --frames 20 --save-state $state
    expect 0 "${demo[@]}" --frames 40 --load-state $state
    tail -n 20 unbroken | cmp - out || fail "the run from state $state differs"
done
# Every build of the demo uses the slots of the first.
cp "$source_folder/tests/states/demo-1.state" "$XDG_DATA_HOME/arclander/states/b5806bcf-6.state"
expect 0 "${demo[@]}" --frames 55 --load-state 6
says out '^54 '
expect 1 "${demo[@]}" --frames 40 --load-state 8
says err 'slot 8 is empty'
head -c -1 saved >short
expect 1 --headless --load-state short
says err '^arclander: short: '
expect 1 "${demo[@]}" --frames 40 --save-state missing/folder
[[ ! -s out ]] || fail "it ran before finding that it could not save"

echo "An output never replaces an input of another kind"
cp frames,ff8 precious,ff8
for option in --save-state --record --screenshot --wav --video; do
    expect 1 precious,ff8 --headless --frames 2 $option ./precious,ff8
    says err "$option would overwrite"
    cmp frames,ff8 precious,ff8
done
expect 0 saved --headless --frames 22 --save-state saved --input again --record again
expect 1 "${demo[@]}" --frames 2 --record .
[[ ! -s out ]] || fail "it ran before finding that the flight's name is a folder's"
expect 1 "${demo[@]}" --frames 2 --symbols missing
says err 'missing: cannot be read'

echo "An interrupted run still saves"
spawn "$arclander" frames,ff8 --headless --ticks --save-state interrupted >live
wait_until "some output" test -s live
kill "$spawned"
wait_for_exit "$spawned" && fail "the signal was not passed on"
expect 0 --headless --load-state interrupted --seconds 0.1

rm live interrupted
spawn env --default-signal=HUP "$arclander" frames,ff8 --headless --ticks --save-state interrupted >live
wait_until "some output" test -s live
kill -HUP "$spawned"
wait_for_exit "$spawned" && fail "the hang-up was not passed on"
expect 0 --headless --load-state interrupted --seconds 0.1
"$arclander" frames,ff8 --headless --ticks --save-state piped 2>err | head -n 1 >out && fail "no error"
expect 0 --headless --load-state piped --seconds 0.1

echo "The benchmark"
expect 0 --demo --bench --frames 5
says out '^frames +5 '

echo "Video, to a stand-in for ffmpeg"
mkdir bin
printf '#!/bin/sh\nwc -c >bytes\n' >bin/ffmpeg
chmod +x bin/ffmpeg
PATH=$PWD/bin:$PATH expect 0 frames,ff8 --headless --seconds 0.21 --video film.mp4
(($(<bytes) / (640 * 512 * 3) >= 9 && $(<bytes) / (640 * 512 * 3) <= 11)) || fail "$(<bytes) bytes"
printf '#!/bin/sh\nexit 1\n' >bin/ffmpeg
PATH=$PWD/bin:$PATH expect 1 frames,ff8 --headless --seconds 1 --video film.mp4
says err 'ffmpeg could not write'
PATH=/nowhere expect 1 frames,ff8 --headless --seconds 1 --video film.mp4
says err 'ffmpeg is not installed'
