#!/usr/bin/env bash
# The emulator's own keys, and flying without a mouse, in a real window.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"
need import convert

BURN=2
run=(--demo --digest "$(demo_address burnRate):4,0x1FD8000:0x28000")

has_gone_back() {
    awk '$1 <= last { found++ } { last = $1 } END { exit found < '"$1"' }' live
}

# The rows above the panels, of the window or of a file.
top_of_window() {
    import -silent -window "$window" -crop 640x200+0+0 -depth 8 rgb:- | cksum
}

shows() {
    [[ $(top_of_window) == "$1" ]]
}

hides() {
    ! shows "$1"
}

has_screenshot() {
    compgen -G "$XDG_DATA_HOME/arclander/captures/*.png"
}

has_rewound() {
    xdotool keydown F5 sleep 0.2 keyup F5 sleep 0.1
    has_gone_back 1
}

start_display 800x600
play "${run[@]}" --record flight
await_frames 3

echo "Keys alone fly the ship"
xdotool keydown z
await_word $BURN 4
xdotool keydown Right
await_frames 10
xdotool keyup Right keyup z keydown x
await_word $BURN 2

echo "The window shows the screenshot's pixels, doubled"
xdotool key F6
await_title paused
xdotool key F12
shot=$(wait_until "a screenshot" has_screenshot)
picture=$(convert "$shot" -sample 200% -crop 640x200+0+0 -depth 8 rgb:- | cksum)
wait_until "the window to match the screenshot" shows "$picture"

echo "Escape closes the list of keys, and does not quit"
xdotool key F1
wait_until "the list of keys" hides "$picture"
xdotool key Escape
wait_until "the list to go" shows "$picture"
xdotool keyup x key ctrl+alt+p
await_word $BURN 0

echo "A recording with a rewind in it replays exactly"
wait_until "play to go back" has_rewound
xdotool keydown c
await_frames 10
xdotool keyup c key ctrl+alt+q
await_exit
says flight 's mouse 5[2-9]. 511'
replays "${run[@]}" --input flight

echo "Slots, a reset, and a key of the user's choice"
printf 'key reset = R\nscael = 2\n' >"$XDG_CONFIG_HOME/arclander/settings.conf"
play "${run[@]}"
await_frames 5
says err "settings.conf:2: .*did you mean 'scale'"
xdotool key F3 F2
wait_until "slot 2" compgen -G "$XDG_DATA_HOME/arclander/states/*-2.state"
await_frames 5
xdotool key F4
wait_until "the state to load" has_gone_back 1
xdotool key r
wait_until "the reset" has_gone_back 2
kill "$game"
await_exit
[[ $(grep -c '^1 ' live) == 2 ]] || fail "the reset did not go back to frame 1"

echo "Choosing among programs"
mkdir both
words 0xEF000141 0xE1A0F00E >both/first,ff8
words 0xEF000142 0xE1A0F00E >both/second,ff8
play both --echo --seconds 5
await_title 'Choose a program'
xdotool key Down Return
await_exit
[[ $(<live) == B ]] || fail "the wrong program ran"
