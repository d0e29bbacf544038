#!/usr/bin/env bash
# BigLander is paced in the window, unless the user says otherwise, and never when headless.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"

copy_game big BigLander
export SDL_VIDEODRIVER=dummy
run=(BigLander --scale 1 --frames 4 --ticks)
AT_8_MHZ='^4 [0-9]{7,}$'

expect 0 "${run[@]}"
says err 'BigLander is paced at 12.5 frames a second'
says out '^4 (639|640)[0-9]{3}$' # 80 ms, give or take an interrupt
expect 0 "${run[@]}" --clock 8 --speed 100
says out "$AT_8_MHZ"
expect 0 "${run[@]}" --headless
says out "$AT_8_MHZ"

# The game is not lost when it is taken for an option's value.
expect 1 --demo --headless --frames 1 --record BigLander
says err 'would overwrite a copy of the game'
