#!/bin/bash
# Reading and sharing in the view, on the demo.
set -euo pipefail
# shellcheck source=tests/view/drive.sh
source "$(dirname "$0")/drive.sh" "$1"

code_rows() {
    awk '$1 == "Code" && !/Next: / { $1 = $2 = $3 = $4 = ""; print }' "$ARCLANDER_VIEW_TEXT"
}

starts_with_row() {
    [[ $(code_rows | head -n 1) == "$1" ]]
}

a_page_starts_where_the_last_one_ended() {
    local first last
    press ctrl+2
    for _ in 1 2 3 4; do
        first=$(code_rows | head -n 1) last=$(code_rows | tail -n 1)
        press Page_Down
        wait_until "the page to start with '$last'" starts_with_row "$last"
    done
    press Page_Up
    wait_until 'the page before' starts_with_row "$first"
}

the_index_leads_about_the_program() {
    choose Panes Index
    expect Index 'Routines: ' mainLoop
    click Index Search
    enter 'a balloon leaves'
    expect Index 'with a balloon leaves: 1'
    click Index hitTarget+
    expect Code .destroyTarget
    click Code .destroyTarget
    expect Index 'What leads to destroyTarget: 1' 'BCC destroyTarget'
    press ctrl+shift+g
    enter score
    expect Memory 'score holds 0'
    click Memory Uses
    expect Index 'What touches score' 'STREQ R12, [R11, #score]'
}

the_watch_list_follows_the_run() {
    press ctrl+shift+d
    enter score
    expect Watches '[score] 00000000'
    press F4
    expect status 'frame 16 '
    enter 'stepi 10'
    expect Watches '[score] 00000014 20'
}

the_screenshot_is_of_the_whole_view() {
    local file
    press ctrl+alt+i
    file=$(wait_until 'a screenshot' compgen -G "$XDG_DATA_HOME/arclander/captures/*.png")
    # The width and height in its header.
    [[ $(od -An -tx1 -j16 -N8 "$file") == ' 00 00 05 00 00 00 02 d0' ]] || fail 'it is not 1280 x 720'
}

a_moment_brings_back_the_panes() {
    enter 'follow current'
    press ctrl+g
    enter drawTargets
    click toolbar Share
    enter 'See the score'
    expect Console Saved
    quit
    open_window "$XDG_DATA_HOME"/arclander/moments/*.moment
    expect status 'frame 16 ' 'This is the moment'
    expect note 'See the score'
    expect Code .drawTargets
    expect Watches '[score] 00000014'
    press ctrl+6
    expect Particles 'Following the bullet'
    press Shift+F6
    expect Game 'score 0'
}

a_pixel_says_what_it_is() {
    point_at_pixel 160 236
    xdotool click 3
    click menu 'Who drew?'
    expect picture 'drawn by draw'
    press ctrl+shift+b
    expect status 'This draws it'
}

start_display 1280x720
open_window --demo --debug --input "$tests/flights/demo.flight" --source "$tests/../roms/demo"
expect status Stopped
a_page_starts_where_the_last_one_ended
the_index_leads_about_the_program
the_watch_list_follows_the_run
the_screenshot_is_of_the_whole_view
a_moment_brings_back_the_panes
a_pixel_says_what_it_is
quit
