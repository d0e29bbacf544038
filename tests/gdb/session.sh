#!/usr/bin/env bash
# --gdb, with a real gdb-multiarch and the gdbinit that we ship.
# Usage: session.sh BUILD_DIRECTORY demo|lander|names|lander-names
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
  touch out
  : >log # an earlier server's port must not be read
  "$build/arclander" --headless --gdb 0 "$@" 2>log &
  server=$!
  await log 127.0.0.1:
  port=$(sed -n 's/.*127\.0\.0\.1:\([0-9]*\).*/\1/p' log)
}

# debug [ELF] runs the commands on standard input. GDB ends the program as it leaves.
debug() {
  cat >commands
  gdb-multiarch -batch -nx -x "$root/tools/gdbinit" "$@" -ex "target remote 127.0.0.1:$port" \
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

# The source is assembled here, so its lines are known; the demo's are matched by their labels.
check_names() {
  cat >sum.arm <<'END'
 STEP = 3
 P% = &8000
 [
.start
 MOV R13, #&20000
.again
 BL Add
 B again
.Add
 STMFD R13!, {R14}
 LDR R0, total
 ADD R0, R0, #STEP
 STR R0, total
 LDMFD R13!, {PC}
.total
 EQUD 40
 ]
END
  touch log out
  "$build/arclander" sum.arm --debug-info sum.elf
  "$build/arclander" sum.arm --debug-info sum.elf
  "$build/arclander" sum.arm --debug-info sum.arm 2>out && fail 'the source was overwritten'
  has 'would overwrite'
  mkdir elsewhere
  cd elsewhere
  serve ../sum.arm
  debug ../sum.elf <<'END'
tbreak Add
continue
printf "routine %#x\n", $pc
tbreak sum.arm:13
continue
printf "line %#x, total %d, step %d\n", $pc, total, STEP
list
tbreak again
continue
next
printf "over %#x, total %d\n", $pc, total
END
  has 'routine 0x800c'
  has 'line 0x8018, total 40, step 3'
  has 'ADD R0, R0, #STEP'
  has 'over 0x8008, total 46'

  # As an editor drives it, with only the settings that the manual gives for VS Code.
  "$build/arclander" --demo --source "$root/roms/demo" --debug-info demo.elf
  serve --demo --input "$root/tests/flights/demo.flight"
  local line
  line=$(grep -n '^destroyTarget:' "$root/roms/demo/targets.s" | cut -d: -f1)
  printf '%s\n' 'set architecture armv2' 'set arm apcs32 off' '-file-exec-and-symbols demo.elf' \
    "-target-select remote 127.0.0.1:$port" "-break-insert $root/roms/demo/targets.s:$line" \
    '-exec-continue' '-exec-finish' '-data-evaluate-expression score' 'kill' |
    gdb-multiarch -q -nx --interpreter=mi >out 2>&1
  wait "$server" || fail 'the emulator failed'
  server=
  has "addr=\"$(printf 0x%08x "$(address_of destroyTarget)")\",func=\"hitTarget\""
  has '^done,value="20"'
}

check_lander_names() {
  touch log out
  "$build/arclander" game --debug-info lander.elf
  serve game --input "$root/tests/flights/sortie.flight"
  debug lander.elf <<'END'
tbreak ProcessObjectDestruction
continue
printf "routine %#x\n", $pc
break *0x8A1C
continue
print currentScore
END
  has 'routine 0x89c8'
  has '= 459'
}

case $2 in
  demo) check_demo ;;
  names) check_names ;;
  *)
    require_game "$build" arthur game
    if [[ $2 == lander ]]; then check_lander; else check_lander_names; fi
    ;;
esac
