#!/bin/bash
# Live play with no flight; a program that has no names; and a system that has no fonts.
set -euo pipefail
# shellcheck source=tests/view/drive.sh
source "$(dirname "$0")/drive.sh" "$1"

is_closed() {
    [[ ! -s $ARCLANDER_VIEW_TEXT ]]
}

column_width() {
    awk '$1 == "Registers" { print $4; exit }' "$ARCLANDER_VIEW_TEXT"
}

start_display 1280x720
open_window --demo --scale 1
xdotool mousemove --window "$window" 100 100 click 1
find_window 'releases the mouse' >/dev/null
press F9
expect status Stopped
find_window 'debugger$' >/dev/null

# From the launchpad, the gun points at a tank.
click toolbar Fly
expect status Flying
press F4
expect status 'Flying until' 'F10'
xdotool mousedown 3
expect status 'An object is about to be destroyed'
xdotool mouseup 3
expect Game 'score 0'
press F6
expect Game 'score 20'

# The past replays by itself, with no hand on the gun.
press --repeat 4 Shift+F6
expect Game 'score 0'
press F4
expect status 'An object is about to be destroyed'
press Shift+F8
expect timeline present

press F7
expect status Flying
press F2
expect status 'Flying until'
xdotool mousedown 1
expect status 'Stopped at emitExhaust'
xdotool mouseup 1
expect Game 'burn rate 4 thrust'

press F5
expect status Running
point_at_pixel 160 128
xdotool click 1
expect status Flying
press F10
expect status Running
click toolbar Pause
expect status Stopped
enter 'break mainLoop if [frameCount] > 999999'
expect Console 'Breakpoint 1'
press ctrl+equal ctrl+equal ctrl+5
expect Map score
width=$(column_width)
click toolbar Close
wait_until 'the view to close' is_closed
press F9
expect status Stopped
expect Console 'Breakpoint 1'
enter 'condition 1'
press F9
expect status 'Stopped at mainLoop' 'Breakpoint 1'
quit

# The layout and the text's size are kept, and Reset gives the first ones back.
open_window --demo --debug
expect Map score
[[ $(column_width) == "$width" ]] || fail 'the size of the text was not kept'
choose Panes Reset
expect_no Map score
(($(column_width) < width)) || fail 'the size of the text was not reset'
quit

# MOV R0, #5; MOVS R1, #0; ADDNE R0, R0, #1; B to itself.
printf '\x05\x00\xA0\xE3\x00\x10\xB0\xE3\x01\x00\x80\x12\xFE\xFF\xFF\xEA' >"$scratch/tiny,ff8"
echo '<fontconfig/>' >"$scratch/fonts.conf"
FONTCONFIG_FILE=$scratch/fonts.conf open_window "$scratch/tiny,ff8" --debug
expect status 'Stopped at &8000'
grep -q '^Registers [0-9]* [0-9]* 9 R0' "$ARCLANDER_VIEW_TEXT" || fail "the font is not the built-in one"
press F11 F11
expect Registers 'R0 00000005 5' 'n Z'
expect Code 'skipped, as NE fails, 1 tick'
press ctrl+5
expect Map 'No map'
press F2
expect hint "particles are unknown"
press ctrl+6
expect Particles --symbols
enter 'asm 0x800C SWI OS_Exit'
press F5
expect Console 'The program has ended' 'Hold Ctrl+Alt+W'
quit

# Memory is in front only for a program that has no particles, and a tour has the room to itself.
open_window "$scratch/tiny,ff8" --debug
expect status Stopped
choose Panes Reset
press ctrl+5
expect Map 'No map'
quit
open_window --demo --tour plume
expect Particles ' of 484'
expect_no Map score
quit
open_window --demo --debug
expect Particles '0 of 484'
expect Map score
expect Game score
quit
