#!/bin/bash
# Follows docs/guides/change.md, reading its command lines and its tables of steps from the page.
#
#     recipes.sh BUILD_DIRECTORY [lander]
#
# The game is only ever a binary here.
set -euo pipefail
build=$(realpath "$1") part=${2:-fountain}
cd "$(dirname "$0")/../.."
top=$PWD

game=$build/tests/recipes-game
if [[ $part == lander ]]; then
    # shellcheck source=tests/support/game.sh
    source tests/support/game.sh
    require_game "$build" arthur "$game" >/dev/null
fi
# shellcheck source=tests/view/drive.sh
source tests/view/drive.sh "$build"
# shellcheck source=tests/view/page.sh
source tests/view/page.sh

# The page's ../ is the scratch folder.
subject=fountain.arm
if [[ $part == lander ]]; then
    subject=GameCode
    published=$scratch/lander/5-compiled-game-discs/arthur/Game
    mkdir -p "$published"
    mv "$game" "$published/$subject"
fi
mkdir "$scratch/checkout"
cd "$scratch/checkout"
ln -s "$top/docs" "$top/tests" .

# shellcheck disable=SC2016 # The backquotes are Markdown's.
follow_recipe() {
    local edited='^\| In your editor, change `([^`]*)` to `([^`]*)` (.*)$' text
    if [[ $1 =~ $edited ]]; then
        text=$(<../fountain.arm)
        [[ $text == *"${BASH_REMATCH[1]}"* ]] || fail "the source lacks ${BASH_REMATCH[1]}"
        printf '%s\n' "${text/"${BASH_REMATCH[1]}"/${BASH_REMATCH[2]}}" >../fountain.arm
        follow_row "| ${BASH_REMATCH[3]}"
    else
        follow_row "$1"
    fi
}

start_display 1280x720
checks=0 is_following=false
while IFS= read -r -u 4 line; do
    read -ra words <<<"$line"
    if [[ $line == '    cp '*"../$subject" ]]; then
        "${words[@]}"
    elif [[ $line == '    tools/run.sh '* ]]; then
        ! $is_following || quit
        is_following=false
        if [[ $line == *../$subject* ]]; then
            is_following=true
            open_window "${words[@]:1}"
            expect Registers R0
        fi
    elif $is_following && [[ $line == '| '* && $line != '| Do |'* ]]; then
        follow_recipe "$line"
    fi
done 4<"$top/docs/guides/change.md"
((checks > 0)) || fail "the page has no steps for $part"
! $is_following || quit
echo "$checks things were where the page says"
