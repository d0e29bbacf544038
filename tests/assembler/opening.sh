#!/usr/bin/env bash
# Source wherever a program is taken, --assemble, and what a folder's builds lead to.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
fountain=$source_folder/docs/examples/fountain.arm
screen=(--headless --frames 30 --digest 0x1FD8000:0x14000)

source_and_its_binary_run_alike() {
    expect 0 "$fountain" "${screen[@]}"
    mv out wanted
    (($(cut -d' ' -f2 wanted | sort -u | wc -l) == 30)) || fail "the fountain does not move"
    expect 0 "$fountain" --assemble Fountain
    says Fountain.inf "^\\$\\.Fountain 00008000 00008000 $(printf %08X "$(wc -c <Fountain)")\$"
    expect 0 Fountain "${screen[@]}"
    cmp out wanted
    sed 's/GRAVITY = 16/GRAVITY = 9/' "$fountain" >light.arm
    expect 0 light.arm --assemble light
    expect 0 "$fountain" --define GRAVITY=1 --define GRAVITY=3*3 --assemble defined
    cmp light defined
    ! cmp -s light Fountain || fail "GRAVITY changes nothing"
    if [[ -x $build/arclander-xcheck ]]; then
        "$build/arclander-xcheck" lockstep "$fountain" --define RATE=2 --frames 10 >out
        says out 'no difference'
    fi
}

the_manuals_first_program_prints_its_stars() {
    sed -n '/^     STARS = /,/OS_Exit/p' "$source_folder/docs/assembler.md" >stars
    expect 0 stars --headless --echo
    [[ $(<out) == '**********' ]] || fail "it printed $(<out)"
}

errors_are_for_editors() {
    mkdir deep
    for _ in {1..30}; do echo ' MOV R0, #257'; done >deep/bad.arm
    expect 1 deep/bad.arm --assemble never
    (($(grep -cE '^deep/bad.arm:[0-9]+:11: error: ' err) == 30)) || fail "not 30 errors: $(<err)"
    [[ ! -e never ]] || fail "a build with errors was written"
    expect 1 deep --headless
    says err '^deep/bad.arm:2:11: error: '
    expect 1 Fountain --define A=1 --headless
    says err 'needs source'
    expect 2 "$fountain" --define A
    expect 1 light.arm --assemble light.arm
    says err 'would overwrite source'
}

source_reads_only_its_checkout_and_writes_nothing() {
    mkdir -p checkout/.git checkout/src
    echo 'EQUD 1' | tee private checkout/.git/config >checkout/top.arm
    ln -s ../../private checkout/src/out
    ln -s ../.git/config checkout/src/hidden
    mkfifo checkout/src/pipe
    for name in ../../private "$PWD/private" ../.git/config out hidden pipe; do
        echo "INCLUDE \"$name\"" >checkout/src/main.arm
        expect 1 checkout/src/main.arm --assemble never
        says err '^checkout/src/main.arm:1:9: error: cannot read'
    done
    printf '%s\n' 'INCLUDE "../top.arm": OSCLI "touch ran": OSCLI "SAVE saved 8000 8004"' \
        >checkout/src/main.arm
    expect 0 checkout/src/main.arm --assemble one
    cmp one <(words 1)
    [[ -z $(find . -name ran -o -name saved) ]] || fail "OSCLI did something"
}

the_home_folder_is_never_read() {
    mkdir -p above/{.git,home/{Downloads,Documents}}
    echo private >above/home/Documents/key
    echo ' INCBIN "../Documents/key"' >above/home/Downloads/a.arm
    echo ' INCBIN "Documents/key"' >above/home/a.arm
    expect 0 above/home/Downloads/a.arm --assemble elsewhere
    HOME=$PWD/above/home expect 1 above/home/Downloads/a.arm --assemble never
    mkdir above/home/.git
    HOME=$PWD/above/home/ expect 1 above/home/Downloads/a.arm --assemble never
    says err "outside the source's own folders"
    HOME=$PWD/above/home expect 1 above/home/a.arm --assemble never
    says err 'a folder of its own'
    cp "$fountain" above/home
    HOME=$PWD/above/home expect 0 above/home/fountain.arm --assemble alone
}

a_zero_byte_is_named() {
    local where
    mkdir zeros
    printf ' MOV R0, #1\n\0 SWI OS_Exit\n' | tee zeros/early.arm >unnamed
    cat "$fountain" unnamed >late.arm
    for where in zeros/early.arm zeros unnamed late.arm; do
        expect 1 "$where" --headless
        says err 'zero bytes'
    done
}

source_is_taken_before_its_own_binary() {
    mkdir project
    cp "$fountain" Fountain Fountain.inf project
    expect 0 project "${screen[@]}"
    says err 'Chose fountain.arm'
    cp light.arm project/fountain.arm
    expect 1 project --headless
    says err 'holds several programs'
}

source_and_its_binary_run_alike
the_manuals_first_program_prints_its_stars
errors_are_for_editors
source_reads_only_its_checkout_and_writes_nothing
source_is_taken_before_its_own_binary
the_home_folder_is_never_read
a_zero_byte_is_named
