#!/usr/bin/env bash
# Flies the demo, or with "game" in $2 Lander, by real mouse and key events.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"

if [[ ${2:-} == game ]]; then
    copy_game arthur Lander
    program=Lander
    ranges=0x1235C:4,0x12298:4,0x12324:4
else
    program=--demo
    ranges=$(demo_address burnRate):4,$(demo_address shipY):4,$(demo_address score):4
fi
BURN=2 HEIGHT=3 SCORE=4
run=("$program" --digest "$ranges,0x1FD8000:0x28000")

start_display 800x600
play "${run[@]}" --record flight
await_frames 3

echo "Neither earlier movement nor the capturing click reaches the game"
xdotool mousemove_relative 60 40 mousedown 1
await_title 'F10 .*releases the mouse'
xdotool mouseup 1
await_frames 3

echo "It fires, takes off, hovers and tilts"
changes $SCORE xdotool mousedown 3
xdotool mouseup 3
changes $HEIGHT xdotool mousedown 1
await_word $BURN 4
await_frames 4
xdotool mouseup 1 mousedown 2
await_word $BURN 2
xdotool mousemove_relative -- 20 -10
await_frames 2
xdotool mouseup 2
await_word $BURN 0

echo "The mouse is released by its key, and by losing the focus"
xdotool key F10
await_title 'click to capture'
xdotool click 1
await_title 'releases the mouse'
xdotool windowfocus "$(xdotool search --maxdepth 0 --name '')"
await_title 'click to capture'
xdotool windowfocus --sync "$window"

echo "Escape quits"
xdotool key Escape
await_exit

events=$(awk '$1 ~ /s$/ && $2 ~ /mouse|move|buttons/ { $1 = ""; printf "%s;", $0 }' flight)
[[ $events == ' buttons 1; buttons 0; buttons 4; buttons 0; buttons 2; move 10 5; buttons 0;' ]] ||
    fail "the game was sent:$events"
replays "${run[@]}" --input flight
