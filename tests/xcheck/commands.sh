#!/usr/bin/env bash
# The harness's commands, briefly: how runs end, and what bad input and bad usage get.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
demo=$root/roms/demo/demo.bin

# ---- Counting, and the ways in which a run can end ----

assemble loop,ff8 <<'END'
E3A01003  MOV   R1, #3
E3A00013  MOV   R0, #19         three times round
EF000006  SWI   OS_Byte
E2833001  ADD   R3, R3, #1
E3530003  CMP   R3, #3
1AFFFFFA  BNE   &8004
F3A00000  MOVNV R0, #0
E1A0F00E  MOV   PC, R14         to the OS's SWI OS_Exit
END
agrees 19 lockstep loop,ff8
shows "^Stopped after 3 frames: the program has ended$"
shows "^ +13 run by Unicorn unaided$"
shows "^ +6 helped by the adapter$"
shows "^ +4 +SWI$"
shows "^ +1 +condition NV$"
agrees 8 lockstep loop,ff8 --frames 2
agrees 5 lockstep loop,ff8 --instructions=5
agrees 19 lockstep loop,ff8 --stride 4
cp loop,ff8 bare
agrees 19 lockstep bare --load 0x9000 --exec '&9000'

# A flight's poke reaches both processors: this one turns the CMP into CMP R3, #2.
echo "1 poke 0x8010 0xE3530002" >poke.flight
agrees 14 lockstep loop,ff8 --input poke.flight
echo "0.1s poke 0x8010 0" >timed.flight
run 1 lockstep loop,ff8 --input timed.flight
says "give the poke a frame"

echo "EF000004  SWI OS_ReadC" | assemble wait,ff8
agrees 1 lockstep wait,ff8
shows "waits for a key"

echo "E7F000F0  undefined" | assemble undefined,ff8
run 1 lockstep undefined,ff8
says "stopped at instruction 1: .*undefined instruction"
shows "^1 instructions compared, no difference$"

assemble abort,ff8 <<'END'
E3A00401  MOV   R0, #&1000000
E5900000  LDR   R0, [R0]
END
run 1 lockstep abort,ff8
says "stopped at instruction 2: .*data abort"

assemble handler,ff8 <<'END'
E3A00000  MOV   R0, #0
E5800008  STR   R0, [R0, #8]    claims the SWI vector
EF000011  SWI   OS_Exit
END
run 1 record handler,ff8 handler.trace --instructions 9
says "leaves user mode at instruction 3"
run 1 lockstep handler,ff8
says "stopped at instruction 5: branch through zero"
shows "^ +2 run in svc mode$"

# ---- Each command on the demo ----

agrees 30000 lockstep --demo --instructions 30000
agrees 10000 random --count 10000 --seed 2
cp out first
agrees 10000 random --count 10000 --seed 3
! cmp -s <(tail -n +2 out) <(tail -n +2 first) || fail "the seed makes no difference"

agrees '[0-9]+' routines --demo --routine destruction --case 1
shows "^ +1  [0-9A-F]{7}  hitTarget +CMP .*(r15=[0-9A-F]+)? +\|"
run 0 record --demo one.trace --routine destruction --case 1
agrees "$(cut -d ' ' -f 1 out)" verify "$demo" one.trace

# ---- The checks of routines can fail ----

run 1 routines --demo --count 2
shows "NEVER (REACHED|MET)"
shows "ONE WAY ONLY"
says "uncovered"

# Both processors agree on a demo whose exhaust lives too long, which is not as documented.
plume=$(awk '$3 == "emitExhaust" { print $1 }' "$root/roms/demo/demo.sym")
od -An -v -w4 -tx4 "$demo" |
    awk -v first=$(((0x$plume - 0x8000) / 4)) \
        'NR > first && !done && $1 == "e3a06008" { $1 = "e3a06009"; done = 1 } { print }' |
    assemble changed,ff8
mod=("changed,ff8" --symbols "$root/roms/demo/demo.sym" --routine exhaust)
agrees '[0-9]+' routines "${mod[@]}" --count 600
shows "not as documented: a new particle's life is 0x10, not from 0x8 to 0xF"
shows "^This is no known release"
shows "^Full coverage$"
run 0 record "${mod[@]}" mod.trace
shows "not as documented"
agrees "$(tail -n 1 out | cut -d ' ' -f 1)" verify changed,ff8 mod.trace

# ---- Bad input ----

run 1 lockstep missing
says "missing"
run 1 routines loop,ff8
says "--symbols"
run 1 verify loop,ff8 one.trace
says "another image"
run 1 verify --demo poke.flight
says "not a trace"
run 1 record --demo loop,ff8
says "will not be replaced"
cmp loop,ff8 bare

# ---- Bad usage ----

refused() {
    run 2 "${@:2}"
    says "$1"
}
refused "a command is needed"
refused "did you mean lockstep" lokstep
refused "did you mean --frames" lockstep --demo --frmaes 1
refused "needs an IMAGE" lockstep
refused "needs a TRACE" verify --demo
refused "unexpected argument 'more'" random more
refused "needs a value" random --seed
refused "not '0'" lockstep --demo --frames 0
refused "random does not take --frames" random --frames 1
refused "not 'smoke'" routines --demo --routine smoke
refused "needs --frames" record --demo new.trace --input poke.flight
run 0 --help
shows "^  routines IMAGE"
run 0 --version
shows "^arclander-xcheck [0-9.]+$"
