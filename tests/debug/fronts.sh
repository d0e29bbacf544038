#!/usr/bin/env bash
# --script, the terminal and --at, as a user runs them.
# Usage: fronts.sh BUILD_DIRECTORY demo|lander|rom
# shellcheck disable=SC2016 # $frame is the debugger's
set -euo pipefail
build=$1
tests=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tests/support/game.sh
source "$tests/support/game.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  cat out err >&2
  exit 1
}

# run STATUS OPTION...: standard input goes to the file "script".
run() {
  local wanted=$1 status=0
  shift
  cat >script
  "$build/arclander" --headless "$@" <script >out 2>err || status=$?
  [[ $status == "$wanted" ]] || fail "status $status, not $wanted: $*"
}

has() {
  grep -qF -- "$2" "$1" || fail "$1 lacks '$2'"
}

check_demo() {
  local demo=(--demo --input "$tests/flights/demo.flight")

  printf '\xEF\xBB\xBF# a comment\r\nASSERT pc == start\r\n\r\n\tNext-Destruction # too\rprint $frame' |
    run 0 "${demo[@]}" --script script
  has out '0x00000010 16'

  printf 'stepi\n\nassert [score] == 1\necho not reached\n' | run 1 "${demo[@]}" --script script
  has err 'script:3: assertion failed'
  ! grep -q 'not reached' out || fail 'the script went on'

  printf 'stepi\nbreak hitTargte\n' | run 1 "${demo[@]}" --script script
  has err "script:2: unknown name 'hitTargte'; did you mean 'hitTarget'?"
  run 1 "${demo[@]}" --script missing </dev/null
  has err missing

  printf 'set pc = 0x1000000\ncontinue\necho reached\n' | run 1 "${demo[@]}" --script script
  has out reached

  printf 'continue\nassert $frame < 16\ngoto-frame 16\nassert $frame == 16\n' |
    run 0 "${demo[@]}" --seconds 0.3 --script script
  has out 'reached its limit'

  printf 'bakctrace\nassert $instruction == 123456\nprint 7\nquit\nprint 8\n' |
    run 0 "${demo[@]}" --debug --at 123456
  has out '0x00000007 7'
  [[ $(<err) == *"did you mean 'backtrace'?" && $(tail -1 out) == '0x00000007 7' ]] ||
    fail 'the terminal did not go on after a mistake, or did after quit'

  # Going back and looking about change neither the digests nor the picture.
  local results=(--frames 40 --digest 0x10000:0x400 --screenshot)
  run 0 "${demo[@]}" "${results[@]}" plain.png </dev/null
  mv out plain
  printf 'next-destruction\nreverse-frame 5\ncontinue\nprofile 3\n' |
    run 0 "${demo[@]}" "${results[@]}" debugged.png --script script
  grep -E '^[0-9]+ [0-9a-f]{8}$' out | cmp - plain
  cmp plain.png debugged.png

  # A terminal shows a long wait's progress, and Ctrl-C ends the wait but not the program.
  python3 - "$build/arclander" <<'END' || fail 'the terminal showed no progress'
import os, pty, re, signal, sys
child, terminal = pty.fork()
if child == 0:
    os.execv(sys.argv[1], [sys.argv[1], "--demo", "--headless", "--debug"])
signal.alarm(60)
for keys, answer in [(b"", rb"\(arclander\)"),
                     (b"goto-frame 9000000\n", rb"until that frame ends \(0%\), at frame [1-9]"),
                     (b"\x03", rb"(?s)\r {79}\rInterrupted.*\(arclander\)")]:
    os.write(terminal, keys)
    seen = b""
    while not re.search(answer, seen):
        seen += os.read(terminal, 4096)
os.write(terminal, b"quit\n")
sys.exit(os.waitpid(child, 0)[1] != 0)
END
}

check_lander() {
  run 0 game --input "$tests/flights/sortie.flight" --script script <<'END'
break 0x8A1C
continue
assert $frame == 130 && r0 == 0xF2FDDFBA && r7 == 0x01BC00FF
print [currentScore]
backtrace
reverse-stepi
print [currentScore]
END
  [[ $(grep -E '^0x[0-9A-F]{8} ' out) == $'0x000001CB 459\n0x000001B7 439' ]] || fail 'the scores'
  has out 'STREQ   R8, [R11, #currentScore]'
  has out '#2  0xA880 <MainLoop+0x30>'

  # A checkout of our own, whose source is a label and the game's instruction there.
  run 0 game --script script <<<'read ProcessObjectDestruction, 1'
  local source=checkout/1-source-files/main-sources/Lander.arm
  mkdir -p checkout/builds "${source%/*}"
  printf '.ProcessObjectDestruction\n %s \\ A remark of our own\n' "$(tail -1 out | cut -c 24-)" >$source
  cp game checkout/builds
  run 0 checkout/builds/game --script script <<<'until ProcessObjectDestruction' \
    --input "$tests/flights/sortie.flight"
  has out '; A remark of our own'
  run 0 game --script script <<<'read ProcessObjectDestruction, 1'
  ! grep -q remark out || fail 'a game outside the checkout has its commentary'
}

check_rom() {
  run 0 --demo --rom "$1" --script script <<'END'
assert pc == start && $frame == 0
step-frame 3
stepi
assert pc == 8 && $mode == 3
finish
assert $mode == 0
reverse-nexti
nexti
assert $mode == 0
until moveParticles
backtrace
reverse-frame 2
assert $frame == 2
profile
END
  has out '<mainLoop+'
  has out '(the OS)'
}

case $2 in
demo) check_demo ;;
lander)
  require_game "$build" arthur game
  check_lander
  ;;
rom)
  rom=${XDG_DATA_HOME:-$HOME/.local/share}/arclander/riscos.rom
  [[ -f $rom ]] || { echo "skipped: there is no $rom" && exit 77; }
  check_rom "$rom"
  ;;
esac
