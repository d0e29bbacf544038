#!/usr/bin/env bash
# Without a ROM, a program that needs one, or more memory, is told so.
# shellcheck disable=SC2016 # RISC OS has $ in its names
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
inputs=$source_folder/tests/start/inputs

echo "A call is named"
words 0xEF0400C7 >Task,ff8
expect 1 Task,ff8 --headless
says err 'It called Wimp_Poll, and needs a real OS'
! grep -q 'To use the ROM' err || fail "a ROM was offered before one was given"
expect 1 "$inputs/GrowScreen,ff8" --headless
says err 'It called OS_ChangeDynamicArea'

echo "So is one of the application's own modules, though the program goes on"
mkdir App
words 0xEF0A0001 0xEF000011 >'App/!RunImage,ff8'
echo 'Run <Obey$Dir>.!RunImage' >'App/!Run,feb'
{ words 0 0 0 0 0 0 0 0x80000 0 40; printf 'Tune\0Load\0Play\0\0'; } >App/Player,ffa
expect 0 App --headless
says err 'It called Tune_Play'

echo "A ROM that was given before is offered"
words 0xEAFFFFFE >old.rom
truncate -s 512K old.rom
expect 0 --rom old.rom --headless --seconds 0.01
expect 1 "$inputs/Red,ffb" --headless
says err 'BASIC program, which only a real OS can start'
says err "add --rom '.*/old.rom'"

echo "Memory is fitted to !Run, or else asked for"
words 0xE3A01812 0xE5810000 0xEF000011 >'App/!RunImage,ff8' # a store to 0x120000
expect 1 'App/!RunImage,ff8' --headless
says err 'more memory than 1 MB. Try --memory 2'
printf 'WimpSlot -min 1200K\nRun <Obey$Dir>.!RunImage\n' >'App/!Run,feb'
expect 0 App --headless
expect 1 App --headless --memory 1
says err 'asks for 1200 KB.*--memory 2'

echo "A flight's discs stay in its folder, and are never written back"
truncate -s 819200 a.adf
mkdir flights
echo '1s disc 0 ../a.adf' >flights/up
expect 1 --rom old.rom --headless --input flights/up
says err "must be in the flight's folder"
echo '1s disc 0 a.adf' >swap
expect 1 --rom old.rom --headless --input swap --disc a.adf --write-disc
says err 'takes discs out'
