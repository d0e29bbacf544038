#!/usr/bin/env bash
# The front door in a real window, with a stand-in for the desktop's opener.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"

mkdir bin
printf '#!/bin/sh\necho "$@" >"%s/opened"\n' "$PWD" >bin/xdg-open
chmod +x bin/xdg-open
start_display 800x600
HOME=$PWD PATH=$PWD/bin:$PATH spawn "$arclander" --scale 2
window=$(find_window '^arclander$')
xdotool windowfocus --sync "$window"

echo "The first button opens Mark Moxon's page, and nothing else does"
[[ ! -e opened ]] || fail "a page was opened unasked"
xdotool key Return
wait_until "the page to be opened" test -s opened
says opened '^https://github.com/markmoxon/lander-source-code-acorn-archimedes$'

echo "The second plays the demo"
xdotool key Down Return
find_window 'Afterglow - arclander' >/dev/null
