#!/bin/bash
# Follows docs/guides/study.md, reading its command lines and its tables of steps from the page.
#
#     walkthrough.sh BUILD_DIRECTORY lander|demo [FOLDER]
#
# With a folder, such as docs/images, it also takes the page's pictures afresh.
set -euo pipefail
build=$(realpath "$1") part=$2 pictures=${3:+$(realpath "$3")}
cd "$(dirname "$0")/../.."

game=$build/tests/walkthrough-game
if [[ $part == lander ]]; then
    # shellcheck source=tests/support/game.sh
    source tests/support/game.sh
    require_game "$build" arthur "$game" >/dev/null
fi
# shellcheck source=tests/view/drive.sh
source tests/view/drive.sh "$build"
# shellcheck source=tests/view/page.sh
source tests/view/page.sh
[[ $part == demo ]] || mv "$game" "$scratch/GameCode"

# take_picture FILE FIRST_SECTION LAST_SECTION
take_picture() {
    local left top x y width height
    read -r left top _ < <(area_of "$2")
    read -r x y width height < <(area_of "$3")
    xdotool mousemove --window "$window" 1000 10 # where there is nothing to have a tip
    sleep 0.5
    import -window "$window" -crop "$((x + width - left))x$((y + height - top))+$left+$top" \
        +repage -strip +dither -colors 256 "PNG8:$pictures/$1"
}

# Lander's pictures leave out the code, the console and the game's own screen.
illustrate() {
    case $1 in
    view.png) take_picture "$1" window window ;;
    *) take_picture "$1" Map Particles ;;
    esac
}

start_display 1280x720
checks=0 is_following=false
while IFS= read -r -u 4 line; do
    if [[ $line == '    tools/run.sh '* ]]; then
        read -ra arguments <<<"${line#*run.sh}"
        is_following=false
        if [[ $part == demo && $line == *--demo* || $part == lander && $line != *--demo* ]]; then
            is_following=true
            open_window "${arguments[@]/..\/lander*/$scratch/GameCode}"
            expect status Stopped
        fi
    elif $is_following && [[ $line == '| '* && $line != '| Do |'* ]]; then
        follow_row "$line"
    elif $is_following && [[ -n $pictures && $line =~ \(\.\./images/(.*)\)$ ]]; then
        illustrate "${BASH_REMATCH[1]}"
    fi
done 4<docs/guides/study.md
((checks > 0)) || fail "the page has no steps for $part"
quit
echo "$checks things were where the page says"
