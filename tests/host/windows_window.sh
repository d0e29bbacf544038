#!/usr/bin/env bash
# The Windows program's real window, on a screen that is set to 200%. It flies Lander if that is
# here, and otherwise the demo. With PICTURES set to a folder, it leaves screenshots there.
set -euo pipefail
# shellcheck source=tests/host/port.sh
source "$(dirname "$0")/port.sh"
need import

if (copy_game arthur Lander) >/dev/null 2>&1; then
    program=Lander ranges=0x1235C:4,0x12298:4,0x12324:4
else
    program=--demo ranges=$(demo_address burnRate):4,$(demo_address shipY):4,$(demo_address score):4
fi
BURN=2 HEIGHT=3 SCORE=4
run=("$program" --digest "$ranges,0x1FD8000:0x28000")
export ARCLANDER_VIEW_TEXT=$scratch/view.txt

picture() {
    [[ -z ${PICTURES:-} ]] || import -window root "$PICTURES/$1.png"
}

view_shows() {
    wait_until "the view to show '$1'" grep -qsE -- "$1" "$ARCLANDER_VIEW_TEXT"
}

has_left() {
    grep -q '^status' "$ARCLANDER_VIEW_TEXT" && ! grep -q "^status.*$1" "$ARCLANDER_VIEW_TEXT"
}

is_drawn_in() {
    (($(import -window "$window" -crop "$1" -format %k info:) > 4))
}

has_file() {
    [[ -n $(find "$XDG_DATA_HOME" -name "$1" 2>/dev/null) ]]
}

start_display 1920x1200
"${emulator[@]}" reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d 192 /f >/dev/null
use "$home/arclander.exe"

echo "The window has an icon, and the screen's own pixels"
play "${run[@]}" --record flight
await_frames 3
xdotool getwindowgeometry "$window" >geometry
says geometry 'Geometry: 640x512'
wrestool --list "$home/arclander.exe" >resources
says resources group_icon
wrestool --extract --raw --type=24 "$home/arclander.exe" >manifest
says manifest PerMonitorV2
wait_until "the picture to reach the window's lower right quarter" is_drawn_in 320x256+320+256

echo "It fires, takes off, hovers and tilts"
xdotool click 1
await_title 'releases the mouse'
await_frames 3
changes $SCORE xdotool mousedown 3
xdotool mouseup 3
changes $HEIGHT xdotool mousedown 1
await_word $BURN 4
await_frames 4
xdotool mouseup 1 mousedown 2
await_word $BURN 2
xdotool mousemove_relative -- 20 -10
await_frames 2
picture flying
xdotool mouseup 2
await_word $BURN 0

echo "It saves a slot and a screenshot"
xdotool key F2 F12
wait_until "a slot" has_file '*.state'
wait_until "a screenshot" has_file '*.png'
xdotool key ctrl+alt+q
await_exit
says flight ' move [1-9][0-9]* [1-9]'

echo "Linux replays that flight"
arclander=$native replays "${run[@]}" --input flight

echo "The debugger goes to a particle and back"
spawn "$arclander" "$program" --debug --input flight
game=$spawned
window=$(find_window 'debugger$')
xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
view_shows '^status .*Stopped'
xdotool key F2
view_shows '^status .*(MoveAndDrawPlayer|emitExhaust)'
picture debugger
moment=$(grep '^status' "$ARCLANDER_VIEW_TEXT" | grep -oE 'instruction [0-9,]+')
xdotool key F6
wait_until "the frame to end" has_left "$moment"
xdotool key F8
view_shows "$moment"
xdotool key ctrl+alt+q
await_exit

echo "A file that is dropped on the window is opened"
mkdir '游戏 é'
cp "$source_folder/docs/examples/fountain.arm" '游戏 é/Фонтан.arm'
play --demo --scale 1 --save-state last.state
"$build/tests/drop-file" "$window" "$scratch/游戏 é/Фонтан.arm"
await_title 'Фонтан'
picture dropped

echo "Logging off loses nothing"
"${emulator[@]}" wineboot --end-session
await_exit
[[ -s last.state ]] || fail "the state was not saved"

double_click() {
    spawn "${emulator[@]}" "$port_build/tests/double-click.exe" "$home/arclander.exe" "$@"
    game=$spawned
}

echo "A double click opens the window, and no console; so does a file dropped on the program"
for file in '' 'Z:'"$scratch"'/游戏 é/Фонтан.arm'; do
    double_click ${file:+"${file//\//\\}"}
    window=$(find_window "${file:+ - }arclander") # the front door's title names no program
    [[ -z $file ]] || await_title 'Фонтан'
    ! xdotool search --onlyvisible --class conhost || fail "there is a console"
    picture "double-click${file:+-file}"
    xdotool windowfocus --sync "$window" key ctrl+alt+q
    await_exit
done

echo "With no console, the reason for a failure is shown in a box"
double_click 'нет такого'
window=$(find_window '^arclander$')
picture error
xdotool windowfocus --sync "$window" key Return
status=0
wait_for_exit "$game" || status=$?
((status == 1)) || fail "status $status"
