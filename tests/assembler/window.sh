#!/bin/bash
# Editing in the real window: the panes, a reset, and a binary that is rebuilt.
set -euo pipefail
# shellcheck source=tests/view/drive.sh
source "$(dirname "$0")/../view/drive.sh" "$(realpath "$1")"
cp "$tests/../docs/examples/fountain.arm" "$scratch"
cd "$scratch"
start_display 1280x720

sprayed_is() {
    (($(evaluate '[sprayed]') == $1))
}

has_sprayed() {
    sprayed_is "$1" || fail "there have not been $1 drops"
}

a_double_click_patches_and_a_reset_keeps_it() {
    enter 'until nextDrop'
    double_click Code 'MOV R8,'
    expect prompt 'R8, #RATE'
    press ctrl+a
    enter 'MOV R8, #257'
    expect Console 'does not fit'
    press ctrl+a
    enter 'MOV R8, #3'
    expect Code '#3'
    press ctrl+alt+r
    expect status 'at Start'
    enter 'goto-frame 10'
    has_sprayed 30
    click titles Patches
    click Patches Undo
    expect Console Restored
    enter 'step-frame'
    has_sprayed 34
}

lines_are_edited_in_the_view_and_outside_it() {
    enter 'until nextDrop'
    click titles Source
    double_click Source 'MOV R8, #RATE'
    expect prompt 'Line'
    enter '*2'
    expect Source '#RATE*2' 'not saved'
    has_sprayed 88
    click Source '#RATE*2'
    press Insert
    enter 'ADD R8, R8, 1'
    expect Source 'Write #1 for the number' 'the old build goes on'
    press Delete
    expect_no Source 'the old build goes on'
    sed -i 's/RATE = 4/RATE = 1/' fountain.arm
    wait_until "the two edits to be merged" sprayed_is 22
    click Source Save
    wait_until "the edit to be saved" grep -q '#RATE\*2' fountain.arm
    grep -q 'RATE = 1' fountain.arm || fail "the other editor's change was lost"
}

# shellcheck disable=SC2016 # The dollars are awk's.
a_game_in_play_is_reloaded_and_plays_on() {
    local first
    cp "$tests/../docs/examples/fountain.arm" .
    spawn "$program" fountain.arm --digest 0x8000:512 >digests
    wait_until "the game to run" grep -q '^20 ' digests
    read -r _ first <digests
    sed -i 's/GRAVITY = 16/GRAVITY = 17/' fountain.arm
    wait_until "the new build to run" awk -v first="$first" '$2 != first { n++ } END { exit n < 10 }' digests
    awk '$1 != NR { exit 1 }' digests || fail "frames were repeated or lost"
}

a_rebuilt_binary_is_reloaded() {
    "$program" fountain.arm --define SWAY=0 --assemble Fountain
    open_window Fountain --debug
    expect status Stopped
    enter 'goto-frame 5'
    expect status 'frame 5'
    (($(evaluate r7) == 10)) || fail "the first build is not running"
    "$program" fountain.arm --define RATE=3 --assemble Fountain
    expect Console 'Reloaded Fountain'
    (($(evaluate r7) == 30)) || fail "the second build is not running"
}

open_window fountain.arm --debug
expect status Stopped
a_double_click_patches_and_a_reset_keeps_it
lines_are_edited_in_the_view_and_outside_it
quit
a_rebuilt_binary_is_reloaded
quit
a_game_in_play_is_reloaded_and_plays_on
