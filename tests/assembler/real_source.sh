#!/usr/bin/env bash
# Source as people write it, from the command line; and making a disc of it.
# With "lander" as the second argument, the part that needs the game.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
inputs=$source_folder/tests/assembler/inputs

prints() {
    local wanted=$1
    shift
    expect 0 "$@" --headless --seconds 2 --echo
    [[ $(<out) == "$wanted" ]] || fail "$* printed '$(<out)', not '$wanted'"
}

if [[ ${2:-} == lander ]]; then
    cp -r "$inputs/needs-define" folder
    copy_game arthur folder/GameCode
    prints A folder --define LETTER=65
    exit
fi

prints okk "$inputs/macro.arm"
prints w "$inputs/wrapper.arm"
prints y "$inputs/no-spaces.arm"
prints far "$inputs/far-address.arm"
prints A "$inputs/needs-define" --define LETTER=65

echo "A tokenised file is source too"
printf '\r\0\12\47[OPT2:SWI256+\227"t":\200R0,R0,R0:SWI17:]\r\377' >Tokens,ffb
prints t Tokens,ffb
echo "Its edits are saved as text, and stay in the run"
printf 'change-line 1 10 [OPT2:SWI256+ASC"u":SWI17:]\nsave-source\nreload\nassert byte[0x8000] == 117\n' >script
expect 0 Tokens,ffb --script script
prints u "$XDG_DATA_HOME"/arclander/sources/*.arm
prints t Tokens,ffb

echo "A module's source makes a module"
printf 'P%% = 0\nEQUD 0, 0, 0, 0, title, 0, 0\n.title EQUS "Tiny", 0\n' >module.arm
expect 1 module.arm --headless
says err 'is a module, which only a real OS can load. Give one with --rom'
expect 0 module.arm --assemble Tiny
says Tiny.inf ' FFFFFA00 '

echo "A listing that needs more is named as a BASIC program"
expect 1 "$source_folder/tests/start/inputs/Listing,fd1" --headless
says err ':10:12: error: USR is more BASIC'
says err 'BASIC program, which only a real OS can start. Give one with --rom'
printf '10 PRINT "Hello"\r\n20 GOTO 10\r\n' >hello.bas
expect 1 hello.bas --headless
says err 'BASIC program, which only a real OS can start'

printf 'ONERROR END\n[OPT 2\nSWI "No_Such"\nSWI "Nor_This"\n]\n' >two.arm
expect 1 two.arm --assemble two
says err 'no call named Nor_This'

echo "A disc holds an application, whichever option names it"
expect 0 "$inputs/macro.arm" --make-disc Macro.adf
(($(wc -c <Macro.adf) == 819200)) || fail "the disc has $(wc -c <Macro.adf) bytes"
expect 0 --list Macro.adf
says out 'FF8 +!Macro/!RunImage'
prints okk Macro.adf
expect 0 "$inputs/wrapper.arm" --assemble Macro.adf
prints w Macro.adf
[[ ! -e Macro.adf.inf ]] || fail "a disc was given a sidecar"
prints okk "$XDG_DATA_HOME"/arclander/replaced/*
expect 1 Macro.adf --make-disc Macro.adf
says err 'the file that was opened'
cp Macro.adf Other.adf
echo 'my notes' >notes
for other in Other.adf notes; do
    cp $other before
    expect 1 "$inputs/macro.arm" --make-disc $other
    says err 'is there already'
    cmp $other before
done
expect 1 "$inputs/macro.arm" --assemble Macro.zip
says err 'bare binary'
# shellcheck disable=SC2016
echo 'NOP: FOR i = 1 TO 4000: EQUS STRING$(250, "x"): NEXT' >big.arm
expect 1 big.arm --make-disc Big.adf
[[ ! -e Big.adf ]] || fail "a disc was written for a program that does not fit"
