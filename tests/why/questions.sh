#!/usr/bin/env bash
# Asks the questions in docs/guides/study.md, and checks the answers by other means.
# With a ROM, asks under that.
# Usage: questions.sh BUILD_DIRECTORY [rom]
# shellcheck disable=SC2016 # $frame is the debugger's
set -euo pipefail
build=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
page=$root/docs/guides/study.md
# shellcheck source=tests/support/game.sh
source "$root/tests/support/game.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
require_game "$build" arthur game >/dev/null
options=()

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Obeys the commands on standard input.
ask() {
  cat >script
  "$build/arclander" game "${options[@]}" --input "$root/tests/flights/sortie.flight" --script script
}

follow_the_page() {
  sed -n 's/^(arclander) //p' "$page" | ask >answers
  sed -n '/^```$/,/^```$/p' "$page" | grep -v -e '^```$' -e '^(arclander) ' -e '^\.\.\.$' >quoted
  (($(wc -l <quoted) > 20)) || fail 'the page quotes too little'
  grep -Fx -f quoted answers | diff quoted - || fail 'the page has other answers'

  # The flight says where the mouse was, and stepping finds the same hits and no more.
  awk '$2 == "mouse" && $1 <= 300 { y = $4 } END { exit y != 358 }' \
    "$root/tests/flights/sortie.flight" || fail 'the mouse was elsewhere'
  {
    sed -n '/^frame,(r9/,/^```$/p' "$page" | sed -n 's/^\([0-9]*\),\([0-9]*\),.*/\1 \2/p' |
      while read -r frame height; do
        echo "next-destruction"
        echo "assert \$frame == $frame && (r9 - r1) / (TILE_SIZE / 100) == $height"
      done
    echo 'profile 700'
    echo 'break ProcessObjectDestruction+0x3C'
    echo 'step-frame 1278 - $frame'
    echo 'assert $frame == 1278'
  } | ask >stepped
  local ticks
  ticks=$(awk '$1 == "MoveAndDrawParticles" { print $4 }' stepped)
  grep -q "^700,[0-9]*,$ticks," answers || fail "frame 700 should have $ticks ticks of particles"
}

ask_under_a_rom() {
  printf '%s\n' 'goto-frame 40' 'next-plume' 'stepi 9' 'why r3' 'table currentScore' | ask >answers
  grep -qFx 'R3 = (xVelocity + xExhaust / 128) / 2' answers || fail 'R3 has another formula'
  grep -q '^It comes from .*OS_Mouse' answers || fail 'R3 does not lead to the mouse'
  grep -q '^2,500$' answers || fail 'the table lacks the first score'
  printf '%s\n' 'goto-frame 40' 'profile 39' 'profile 39-39' | ask >profiles
  diff <(sed -n '/^Frame 39/,/^Frames/p' profiles | sed '1d;$d') \
    <(sed -n '/^Frames 39/,$p' profiles | sed 1d) || fail 'a frame and a range differ'
  "$build/tests/test-why-time" "${options[1]}"
}

if [[ ${2:-} == rom ]]; then
  options=(--rom "${XDG_DATA_HOME:-$HOME/.local/share}/arclander/riscos.rom")
  [[ -f ${options[1]} ]] || { echo "skipped: there is no ${options[1]}" && exit 77; }
  ask_under_a_rom
else
  follow_the_page
fi
