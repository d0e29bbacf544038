#!/usr/bin/env bash
# The menu, and leaving and resuming a game, by real mouse and key events.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"

BURN=2
run=(--demo --digest "$(demo_address burnRate):4")
settings=$XDG_CONFIG_HOME/arclander/settings.conf

start_display 800x600
play "${run[@]}"
await_frames 3

echo "A setting is changed with the keys, and is in the file"
xdotool key p
await_title paused
xdotool key Up Right
wait_until "the new speed to be written" grep -qx 'speed = 1.25' "$settings"

echo "A click on the picture resumes, and does not reach the game"
xdotool mousemove --window "$window" 320 60 mousedown 1
await_title 'releases the mouse'
await_frames 3
is_column $BURN "$(words 0 | crc)" || fail "the click was taken for thrust"
xdotool mouseup 1

echo "Escape leaves the game, and Enter continues it at the next start"
xdotool mousedown 2
await_word $BURN 2
await_frames 100
xdotool key Escape mouseup 2
await_exit
left_at=$(latest 1)
play "${run[@]}" --speed 0.1
await_frames 3
xdotool key Return
has_jumped() {
    awk -v left="$left_at" '$1 > last + 1 && $1 > left - 5 && $1 <= left + 1 { found = 1 }
        { last = $1 } END { exit !found }' live
}
wait_until "the game to be continued" has_jumped
