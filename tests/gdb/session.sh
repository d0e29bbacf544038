#!/usr/bin/env bash
# --gdb, with a real gdb-multiarch and the gdbinit that we ship.
# Usage: session.sh BUILD_DIRECTORY demo|lander
# shellcheck disable=SC2016 # $pc and its like are GDB's
set -euo pipefail
build=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/support/game.sh
source "$root/tests/support/game.sh"
command -v gdb-multiarch >/dev/null || { echo 'skipped: gdb-multiarch is not installed' && exit 77; }
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  cat log out >&2
  exit 1
}

# await FILE TEXT
await() {
  for _ in $(seq 1200); do
    grep -qF "$2" "$1" && return
    sleep 0.1
  done
  fail "$1 never had '$2'"
}

serve() {
  touch log out
  "$build/arclander" --headless --gdb 0 "$@" 2>log &
  server=$!
  await log 127.0.0.1:
  port=$(sed -n 's/.*127\.0\.0\.1:\([0-9]*\).*/\1/p' log)
}

# Runs the commands on standard input. GDB ends the program as it leaves.
debug() {
  cat >commands
  gdb-multiarch -batch -nx -x "$root/tools/gdbinit" -ex "target remote 127.0.0.1:$port" \
    -x commands >out 2>&1 || fail 'GDB failed'
  wait "$server" || fail 'the emulator failed'
  server=
}

has() {
  grep -qF -- "$1" out || fail "GDB did not print '$1'"
}

address_of() {
  sed -n "s/^\([0-9a-f]*\) . $1\$/0x\1/p" "$root/roms/demo/demo.sym"
}

check_demo() {
  serve --demo --input "$root/tests/flights/demo.flight"
  if [[ -r /proc/net/tcp ]]; then
    grep -q "0100007F:$(printf %04X "$port") " /proc/net/tcp || fail 'not bound to loopback'
  fi

  # A client that sets a breakpoint, sends rubbish and vanishes in mid-packet.
  printf '$Z0,8004,4#e2$m#00\377$$#zz$M8000,' >"/dev/tcp/127.0.0.1/$port"
  await log 'was lost'

  debug <<END
set \$score = (int *) $(address_of score)
printf "entry %#x\n", \$pc
break *$(address_of destroyTarget)
continue
calls
set \$inside = \$pc
reverse-finish
set \$site = \$pc
printf "a call %#x\n", *(int *) \$pc >> 24 & 0xf
disable
ni
printf "over %d\n", \$pc - \$site
reverse-nexti
printf "back %d\n", \$pc - \$site
enable
nexti 1
printf "stopped inside %d\n", \$pc == \$inside
watch *\$score
continue
printf "forwards %d %#x\n", *\$score, *(int *) (\$pc - 4) >> 20 & 0xff
reverse-continue
printf "backwards %d %#x\n", *\$score, *(int *) \$pc >> 20 & 0xff
delete
set \$r12 = 77
set \$cpsr = \$cpsr | 0x10000000
stepi
printf "edited %d %#x\n", *\$score, \$cpsr & 0x100000ff
set *\$score = 5
rwatch *\$score
continue
delete
reverse-continue
printf "start %#x\n", \$pc
END
  has 'entry 0x8000'
  has '<moveParticles+'
  has 'a call 0xb'
  has 'over 4'
  has 'back 0'
  has 'stopped inside 1'
  has 'forwards 20 0x58' # 0x58 is STR
  has 'backwards 0 0x58'
  has 'edited 77 0x10000000'
  has 'Value = 5'
  has 'No more reverse-execution history'
  has 'start 0x8000'
}

check_lander() {
  serve game --input "$root/tests/flights/sortie.flight"
  debug <<'END'
break *0x8A1C
continue
monitor print $frame
printf "stop %#x %#x %#x %d\n", $pc, $r0, $r7, *(int *) 0x12324
reverse-stepi
printf "back %#x %d\n", $pc, *(int *) 0x12324
END
  has '0x00000082 130'
  has 'stop 0x8a1c 0xf2fddfba 0x1bc00ff 459'
  has 'back 0x8a18 439'
}

if [[ $2 == lander ]]; then
  require_game "$build" arthur game
  check_lander
else
  check_demo
fi
