#!/usr/bin/env bash
# Shift with a drop chooses drive 1, although the window has not had the focus to hear of the key.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
need xdotool
[[ -x $build/tests/drop-file ]] || skip "drop-file was not built"

words 0xEAFFFFFE >rom
truncate -s 524288 rom
truncate -s 819200 disc.adf
start_display 1400x900
spawn "$arclander" --scale 1 --rom rom --record flight 2>err
window=$(find_window ' - arclander')
xdotool mousemove 1399 899 keydown shift
"$build/tests/drop-file" "$window" "$PWD/disc.adf"
wait_until "the disc to be recorded" grep -q ' disc ' flight
says flight ' disc 1 '
