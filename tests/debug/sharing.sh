#!/bin/bash
# Usage: sharing.sh BUILD_DIRECTORY demo|nm|lander|rom
# Moments, states and names, through the real program.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh" "$1"
flights=$source_folder/tests/flights

# obey STATUS COMMANDS ARGUMENT..., where the commands have ; between them.
obey() {
    tr ';' '\n' <<<"$2" >commands
    expect "$1" --script commands "${@:3}"
}

a_moment_opens_as_a_file_and_as_a_link() {
    obey 0 'next-destruction; note Look at #this; share a.moment; share link' \
        --demo --clock 12 --input "$flights/demo.flight"
    local link where
    link=$(tail -n 1 out)
    for where in a.moment "https://example.org/$link"; do
        obey 0 'assert pc == destroyTarget; reverse-frame 10; assert [score] == 0' "$where"
        says out 'Note: Look at #this'
    done
    obey 0 share --demo
    says out "Saved $XDG_DATA_HOME/arclander/moments/.*\.moment"
}

nothing_else_is_overwritten_or_taken_for_it() {
    echo precious >kept.moment
    obey 1 'share kept.moment' --demo
    obey 1 'screenshot kept.moment' --demo
    expect 1 --headless a.moment --record a.moment
    says kept.moment precious
    sed 's/^clock 12/clock 8/; s/mouse 512 512 1/mouse 512 512 0/' a.moment >other.moment
    obey 1 '' other.moment
    says err 'did not come to the moment'
    obey 1 '' "$source_folder/docs/examples/fountain.arm" --moment a.moment
    says err 'The moment is of Afterglow .* not of'
    obey 1 '' "$source_folder/docs/moments/plume.moment"
    says err 'needs your own copy'
}

a_moment_that_is_hours_away_needs_a_limit() {
    sed -E 's/^(instruction [0-9]+).*/\1 time 9000000000000000000 in-call/' a.moment >far.moment
    obey 1 '' far.moment
    says err 'not within 2 emulated hours'
    obey 1 '' far.moment --seconds 0.1
    says err 'did not come to the moment'

    printf '.Wait\n MOV R0, #19\n SWI 6\n B Wait\n' >idle.arm
    obey 0 'share idle.moment' idle.arm
    sed -i 's/^instruction .*/instruction 9000000000000000000/' idle.moment
    obey 1 '' idle.arm --moment idle.moment
    says err 'not within 2 emulated hours'
}

source_takes_the_senders_constants() {
    printf 'N = 1\n.Start\n MOV R0, #N\n.Wait\n B Wait\n' >tiny.arm
    obey 0 'stepi; share tiny.moment' tiny.arm --define N=9
    obey 0 'assert r0 == 9 && pc == Wait && N == 9' tiny.arm --moment tiny.moment
    obey 0 'assert r0 == 9 && pc == Wait && N == 9' tiny.moment # which holds all of it
    sed -i '/^mod /d' tiny.moment
    obey 0 'assert r0 == 9' tiny.arm --moment tiny.moment
    obey 1 '' tiny.moment
    says err 'PROGRAM --moment FILE'
}

a_state_has_the_names_of_what_it_holds() {
    expect 0 --demo --headless --frames 3 --save-state demo.state
    obey 0 'until hitTarget; particles' demo.state --input "$flights/demo.flight"
    obey 0 'print hitTarget' "$source_folder/docs/examples/fountain.arm" --load-state demo.state
    obey 1 'share s.moment' demo.state
    says err 'saved state'
    obey 0 'print hitTarget' "$source_folder/tests/states/demo-1.state"
}

# Builds the demo as NAME.elf and NAME, after a change by sed.
build_demo() {
    cp -r "$source_folder/roms/demo" "$1.d"
    sed -i "$2" "$1.d/targets.s"
    arm-none-eabi-as -g -march=armv2 -I "$1.d" -o "$1.o" "$1.d/demo.s"
    arm-none-eabi-ld -T "$1.d/demo.ld" -o "$1.elf" "$1.o"
    arm-none-eabi-objcopy -O binary "$1.elf" "$1"
}

each_form_of_nm_gives_the_same_names() {
    need arm-none-eabi-as arm-none-eabi-nm
    build_demo longer 's/^destroyTarget:/& nop/'
    local form
    for form in -n -S -A -l -a -C -P '-P -A' '-f sysv' '-f sysv -A' '-t d' '-t o' '-P -t d' --special-syms; do
        # shellcheck disable=SC2086 # A form may be two options.
        arm-none-eabi-nm $form longer.elf >names
        obey 0 'info symbols' longer --load 0x8000 --symbols names
        [[ ! -s err ]] || fail "nm $form: $(<err)"
        [[ -e first ]] || cp out first
        cmp first out || fail "nm $form gives other names"
    done
    says first "$(printf %08X $(($(demo_address placeTargets) + 4))) placeTargets"

    obey 1 'print placeTargets' longer --load 0x8000 --symbols "$source_folder/roms/demo/demo.sym"
    says err 'is ignored: it is of another build: from .* the code is 4 bytes later'

    expect 0 longer --load 0x8000 --headless --frames 3 --save-state longer.state
    obey 1 'print placeTargets' --demo --load-state longer.state
    says err 'not Afterglow, whose names are therefore not shown'
    obey 1 'print placeTargets' longer.state --symbols "$source_folder/roms/demo/demo.sym"
    obey 0 'until placeTargets' longer.state --symbols names --frames 4
}

the_walkthroughs_stops_open_with_any_release() {
    local release moments=$source_folder/docs/moments
    for release in arthur packed; do
        copy_game "$release" "$XDG_DATA_HOME/arclander/game" >/dev/null
        obey 0 'assert pc == MoveAndDrawPlayer + 0x1A8; until ship7; assert [particleCount] == 8' \
            "$moments/plume.moment"
        obey 0 'assert [currentScore] == 439; stepi 6; assert [currentScore] == 459; birth' \
            "$moments/destruction.moment"
    done
}

lander_reads_as_source_even_from_a_state() {
    copy_game arthur GameCode >/dev/null
    expect 0 GameCode --headless --frames 20 --save-state game.state
    obey 0 'read ProcessObjectDestruction, 2; read bufferJump, 1; touches LANDING_SPEED;
            assert yExhaust == 0x122B0 && zPlayer == 0x1229C' game.state
    says out 'CMP +R8, #SAFE_HEIGHT'
    says out 'EQUD +Draw3x2ParticleFromBuffer'
    says out 'LandOnLaunchpad.*#LANDING_SPEED'
    obey 0 'until snew1; trace run.txt; stepi 20; trace off; list snew2, 1; x/1w zPlayer' GameCode
    says run.txt 'BNE +snew1'
    says out '^0x1229C <zPlayer>:'
    ! grep SEA_LEVEL run.txt out || fail "a listing has the source's constants"
    copy_game big BigLander >/dev/null
    expect 0 BigLander --headless --frames 1 --save-state big.state
    obey 0 'assert Entry == 0xA894' GameCode --load-state big.state
}

# The map is the witness: objects of type 9 are rockets.
a_pixel_leads_back_through_the_buffer() {
    obey 0 'goto-frame 3; pixel 215 110; origin; assert [objectData] == objectRocket;
            assert byte[objectMap + 256 * 5 + 7] == 9' GameCode
    says out 'is a rocket, face [0-9]+, on tile 7, 5'
    says out '#0 .*DrawTriangleToBuffer'
    says out '#1 .*DrawObject\+'
    obey 0 'goto-frame 3; pixel 160 130; pixel 160 150; pixel 160 20' GameCode
    says out 'is the ship, face [0-9]+, over tile 4, 4'
    says out '150 is the landscape'
    says out '20 is the background'
}

rocks_can_be_met_and_shared() {
    obey 0 'next-rock; share rock.moment' GameCode --frames 1000
    obey 0 'assert pc == ProcessObjectDestruction + 0x3C && r7 & 1 << 17' GameCode --moment rock.moment
}

a_moment_under_a_rom_needs_that_rom() {
    local rom=${users_data:-$HOME/.local/share}/arclander/riscos.rom
    [[ -e $rom ]] || skip "there is no $rom"
    obey 0 'goto 300000; share rom.moment' --rom "$rom"
    obey 0 "assert \$instruction == 300000" rom.moment --rom "$rom"
    obey 1 '' rom.moment
    says err 'Give one with --rom'
}

case $2 in
demo)
    a_moment_opens_as_a_file_and_as_a_link
    nothing_else_is_overwritten_or_taken_for_it
    a_moment_that_is_hours_away_needs_a_limit
    source_takes_the_senders_constants
    a_state_has_the_names_of_what_it_holds
    ;;
nm) each_form_of_nm_gives_the_same_names ;;
lander)
    mkdir -p "$XDG_DATA_HOME/arclander"
    the_walkthroughs_stops_open_with_any_release
    lander_reads_as_source_even_from_a_state
    a_pixel_leads_back_through_the_buffer
    rocks_can_be_met_and_shared
    ;;
rom) a_moment_under_a_rom_needs_that_rom ;;
esac
