#!/bin/bash
# Each pane, on the demo. The figures are those of docs/demo.md and the demo's source.
set -euo pipefail
# shellcheck source=tests/view/drive.sh
source "$(dirname "$0")/drive.sh" "$1"

buttons_and_keys_step() {
    expect status 'Stopped at start' 'instruction 1'
    press ctrl+shift+a
    expect Map 'has not laid'
    expect Particles 'No particle is alive.'
    expect_no Particles 'Press F2' # the flight is flying
    click toolbar 'Step back'
    expect hint 'the history starts here'
    click toolbar Step
    expect status 'at start+0x4' 'instruction 2'
    press F11 F11 F11 Shift+F10
    expect status 'instruction 4'
    choose More Frame
    expect status 'frame 1 '
    expect Console '> step-frame'
}

the_console_completes_and_recalls() {
    type_text 'pri'
    press Tab
    type_text '[fue'
    press Tab
    expect command '> print [fuel'
    enter ']'
    expect Console '0x00000C80 3200'
    press Up Home ctrl+Right Delete
    type_text '1+['
    expect command '> print 1+[fuel]'
    press Return
    expect Console '0x00000C81 3201'
    enter 'contineu'
    expect hint continue
    type_text 'next-'
    press Tab
    expect Console next-plume next-death
    press Escape
    expect command 'a command, or help'
    press ctrl+3 ctrl+c Escape ctrl+v
    expect command '> R0 0000'
    press Escape
}

a_click_sets_a_breakpoint() {
    local address
    address=$(awk '$3 == "hitTarget" { print toupper(substr($1, 5)) }' "$tests/../roms/demo/demo.sym")
    press ctrl+g
    enter hitTargot
    expect hint hitTarget
    press ctrl+a
    enter hitTarget
    expect Code .hitTarget
    click Code "$address"
    click titles Breakpoints
    expect Breakpoints 'break hitTarget 0 hits'
    click toolbar Continue
    expect status 'Stopped at hitTarget' 'frame 5 '
    expect Calls moveParticles mainLoop
    expect Code 'will run, 1 tick'
    click Breakpoints Disable
    expect Breakpoints Enable
    press Delete
    expect Breakpoints 'There are none'
}

registers_and_memory_can_be_changed() {
    double_click Registers 'R12'
    expect prompt r12
    enter '3 << 23'
    expect Registers 'R12 01800000 25165824'
    click Registers ' i ' 3
    click menu 'Flip it'
    expect Registers ' I f'
    click Registers ' I ' 3
    click menu 'Flip it'
    expect Registers ' i f'
    press ctrl+shift+g
    enter bestScore
    expect Memory 'bestScore holds 0'
    press Return
    enter 0x1234ABCD
    expect Memory 1234ABCD
    click Memory Bytes
    expect Memory 'CD AB 34 12'
    double_click Memory 'AB'
    enter 7
    press ctrl+y
    expect Memory 123407CD
}

a_watchpoint_and_who_wrote_agree() {
    press ctrl+shift+g
    enter score
    expect Memory 'score holds 0'
    click Memory Watch
    press F5
    expect status 'frame 16 ' 'from 0 to 20'
    expect Map 'score 20'
    press ctrl+w F6 F6
    expect status 'frame 18 '
    click Memory 'Who wrote?'
    expect Code 'score holds 0'
    expect status 'frame 16 '
    click timeline Now
    expect status 'frame 18 '
    expect timeline present
}

the_table_scrolls_and_filters() {
    press Escape ctrl+6
    expect Particles '16 debris' 'fades rock'
    press End
    expect_no Particles 'fades rock'
    press Home
    expect Particles 'fades rock'
    click Particles '16 debris'
    expect_no Particles 'fades rock'
    press Return
    expect Particles 'Following the debris'
}

a_particle_is_chosen_in_the_picture() {
    local x y slot
    slot=$(awk '$1 == "Particles" && $5 == "Following" { print $NF }' "$ARCLANDER_VIEW_TEXT")
    expect picture "debris $slot"
    press ctrl+o
    expect_no picture debris
    # Where docs/demo.md says that it is on the screen.
    x=$(evaluate "([particles + 32 * $slot] - [cameraX]) >> 20")
    y=$(evaluate "16 + ([particles + 32 * $slot + 4] >> 20)")
    # Halfway through the next frame it has moved in the table, but not in the picture.
    enter 'until drawParticles'
    expect status 'at drawParticles'
    point_at_pixel "$x" "$y"
    expect hint debris
    xdotool click 1
    expect Particles 'Following the debris'
    press ctrl+n
    expect Calls addParticle scatterParticles addExplosion
    expect Particles 'not yet born'
    expect Registers 'particle flags'
    press ctrl+e
    expect status 'at deleteParticle'
    press ctrl+o
}

a_pixel_leads_to_what_drew_it() {
    press F6
    expect Code 'the OS finishes this call'
    point_at_pixel 160 236
    expect hint 'Pixel 160, 236'
    xdotool click 3
    click menu 'Who drew?'
    expect Console '> last-pixel 160 236 shown'
    expect Calls draw mainLoop
    expect Code '&1FFE7A0 holds' 'at pixel 160, 236' # so many rows and bytes into the second bank
    expect Registers 'pixel '
    press ctrl+j
    expect Code 'BL '
    press F8
    expect Code '&1FFE7A0 holds'
    press F8
    expect status 'at swapBanks'
    expect timeline present
}

the_profile_and_chips_show() {
    click titles Profile
    expect Profile 'Frame ' 'own ticks'
    press ctrl+m
    expect_no Registers R0
    click Profile moveParticles
    expect Code .moveParticles
    press ctrl+9
    expect Chips 'Beam line' '320x256, 8 bpp' MEMC VIDC
    point_at Chips VIDC
    xdotool click --repeat 20 --delay 1 5
    expect Chips IOC
    expect_no Chips MEMC
}

the_slider_travels() {
    local x y
    read -r x y < <(locate timeline Now)
    xdotool mousemove $((x - 200)) "$y" mousedown 1 mousemove 0 "$y"
    expect status 'at start' 'frame 0 '
    xdotool mousemove 1279 "$y" mouseup 1
    expect timeline present
}

the_layout_adapts() {
    local before x y width
    before=$(area_of Code)
    read -r x y width _ < <(area_of Game)
    xdotool mousemove $((x + width + 1)) $((y + 99)) mousedown 1 mousemove 201 $((y + 99))
    wait_until 'the divider to move' grep -q '^@Game 0 [0-9]* 200 ' "$ARCLANDER_VIEW_TEXT"
    xdotool mouseup 1
    choose More Help
    click Help 'Restore the first panes'
    press ctrl+shift+a
    wait_until 'the divider to go back' grep -qx "@Code $before" "$ARCLANDER_VIEW_TEXT"

    resize 320 256
    press F1 F1 ctrl+6 ctrl+7 ctrl+8 F11
    resize 2560 1440
    expect Registers R0 PSR
    width=$(awk '$1 == "Registers" { print $4; exit }' "$ARCLANDER_VIEW_TEXT")
    ((width >= 11)) || fail "characters are only $width pixels wide in a window of twice the size"
}

start_display 2560x1440
open_window --demo --debug --scale 1 --input "$tests/flights/demo.flight"
buttons_and_keys_step
the_console_completes_and_recalls
a_click_sets_a_breakpoint
registers_and_memory_can_be_changed
a_watchpoint_and_who_wrote_agree
the_table_scrolls_and_filters
a_particle_is_chosen_in_the_picture
a_pixel_leads_to_what_drew_it
the_profile_and_chips_show
the_slider_travels
the_layout_adapts
quit
