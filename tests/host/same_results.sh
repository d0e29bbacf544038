#!/usr/bin/env bash
# A port computes what Linux on this machine does, and its states and flights pass both ways.
set -euo pipefail
# shellcheck source=tests/host/port.sh
source "$(dirname "$0")/port.sh"
flights=$source_folder/tests/flights
SCREENS=0x1FD8000:0x28000

here() {
    "$native" --headless "$@" >wanted
}

there() {
    expect 0 --headless "$@"
}

agree() {
    [[ -s wanted ]] || fail "$1: nothing was printed"
    cmp wanted out || fail "$1: the results differ"
}

# exchange MIDDLE END FLIGHT ARGUMENT... runs to frame MIDDLE on both, and then each goes on from
# the other's state, and replays the other's recording.
exchange() {
    local middle=$1 end=$2 flight=$3 side
    shift 3
    local run=("$@" --digest "$SCREENS" --ticks)
    for side in here there; do
        "$side" "${run[@]}" --input "$flight" --frames "$middle" --save-state "$side.state" \
            --record "$side.flight" --screenshot "$side.png" --wav "$side.wav"
    done
    agree "the first $middle frames"
    cmp here.flight there.flight || fail "the recordings differ"
    cmp here.wav there.wav || fail "the sounds differ"
    [[ $(identify -format %# here.png) == $(identify -format %# there.png) ]] ||
        fail "the pictures differ"
    cp wanted start

    here "${run[@]}" --input there.flight --frames "$middle"
    there "${run[@]}" --input here.flight --frames "$middle"
    agree "the exchanged flights"
    cmp start out || fail "a recording replays differently"

    here "${run[@]}" --input "$flight" --frames "$end" --load-state there.state
    there "${run[@]}" --input "$flight" --frames "$end" --load-state here.state
    agree "the exchanged states"
    cat out >>start
    here "${run[@]}" --input "$flight" --frames "$end"
    cmp wanted start || fail "a state goes on differently from the run that saved it"
}

# The references have a dash for a screen that holds text, whose font is each OS's own.
check_reference() {
    local digest=$flights/$1.digest
    there Lander --input "$flights/$1.flight" --frames "$(wc -l <"$digest")" \
        --digest 0x1FD9400:0x12C00,0x1FED400:0x12C00,0x12200:0x14400,0x9A38:8
    paste "$digest" out | awk '
        NF != 10 { exit 1 }
        { for (i = 1; i <= 5; i++) if ($i != "-" && $i "" != $(i + 5) "") exit 1 }' ||
        fail "the flight $1 does not give its digests"
}

case $what in
demo)
    exchange 150 300 "$flights/demo.flight" --demo
    for state in "$source_folder"/tests/states/*.state; do
        cp "${state%.state}.digest" wanted
        there --load-state "$state" --frames "$(awk 'END { print $1 }' wanted)" --digest "$SCREENS"
        agree "$state"
    done
    ;;
lander)
    copy_game arthur Lander
    for flight in idle rockfall sortie; do
        check_reference "$flight"
    done
    exchange 60 120 "$flights/sortie.flight" Lander
    ;;
rom)
    rom=${users_data:-$HOME/.local/share}/arclander/riscos.rom
    [[ -f $rom ]] || skip "there is no $rom"
    exchange 20 40 "$flights/demo.flight" --demo --rom "$rom"
    ;;
esac
