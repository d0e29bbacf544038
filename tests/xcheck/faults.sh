#!/usr/bin/env bash
# The harness can fail: each fault that plant_faults.cmake plants is reported where it first acts.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
xcheck=$build/tests/xcheck-faulty

# Each line has the word, its place in the order of execution, its address, and what it is.
assemble trial,ff8 <<'END'
E3A00102   1 8000  MOV   R0, #&80000000
E3A01801   2 8004  MOV   R1, #&10000
E1B02080   3 8008  MOVS  R2, R0, LSL #1     shifter-carry
E1A03060   4 800C  MOV   R3, R0, RRX        rrx-without-carry
23A04020   5 8010  MOVHS R4, #32            hs-as-hi: Z and C are both set
E2A45002   6 8014  ADC   R5, R4, #2         adc-without-carry
E1A06240   7 8018  MOV   R6, R0, ASR #4     asr-as-lsr
E1B07415   8 801C  MOVS  R7, R5, LSL R4     carry-of-lsl-32
E0908000   9 8020  ADDS  R8, R0, R0         no-overflow
EB000000  10 8024  BL    &802C              bl-without-psr
E7FFFFFF   - 8028
E881000C  11 802C  STMIA R1, {R2, R3}
E8B10300  12 8030  LDMIA R1!, {R8, R9}      lost-ldm-writeback
E5119003  13 8034  LDR   R9, [R1, #-3]      unrotated-load
E581F000  14 8038  STR   PC, [R1]           stored-pc-too-low
E5C15004  15 803C  STRB  R5, [R1, #4]       strb-as-str, fast-store-too-many
E5815008  16 8040  STR   R5, [R1, #8]       fast-store-lost
E3A0C001  17 8044  MOV   R12, #1            at 24 it is MOV R11, #2: stale-decoding
E59FA018  18 8048  LDR   R10, &8068
E50FA010  19 804C  STR   R10, &8044
E50FA004  20 8050  STR   R10, &8054
E3A0B001  21 8054  MOV   R11, #1            no-prefetch
E35B0001  22 8058  CMP   R11, #1
0AFFFFF8  23 805C  BEQ   &8044              taken once
EF00012A  31 8060  SWI   OS_WriteI + "*"    swi-ignored
EF000011  32 8064  SWI   OS_Exit
E3A0B002   - 8068  MOV   R11, #2
END

agrees 32 lockstep trial,ff8
agrees 32 lockstep trial,ff8 --unwatched
run 0 record trial,ff8 trial.trace --instructions 32
agrees 32 verify trial,ff8 trial.trace

# caught FAULT NUMBER ADDRESS ROW [OPTION]: lockstep reports that instruction and marks that row.
tried=()
caught() {
    local -x PLANTED_FAULT=$1
    local number=$2 address=$3 row=$4
    tried+=("$1")
    shift 4
    run 1 lockstep trial,ff8 "$@"
    shows "^Difference at instruction $number,"
    shows "^ +$number  000$address "
    shows "^ +$((number - 1))  000"
    shows "^  $row .*<-- differs$"
    shows "^  arclander trial,ff8 --debug --at $number$"
    shows "^$number instructions compared, 1 difference$"
    run 1 verify trial,ff8 trial.trace
    says "at instruction $number$"
}

caught shifter-carry 3 8008 flags
caught rrx-without-carry 4 800C R3
caught hs-as-hi 5 8010 R4
caught adc-without-carry 6 8014 R5
caught asr-as-lsr 7 8018 R6
caught carry-of-lsl-32 8 801C flags
caught no-overflow 9 8020 flags
caught bl-without-psr 10 8024 R14
caught lost-ldm-writeback 12 8030 R1
caught unrotated-load 13 8034 R9
caught stored-pc-too-low 14 8038 store
caught strb-as-str 15 803C store
caught fast-store-lost 16 8040 store --unwatched
caught no-prefetch 21 8054 R11
caught stale-decoding 24 8044 R11
caught swi-ignored 31 8060 it

# A store that nobody watches, to an address that nobody expects, shows when memory is compared.
export PLANTED_FAULT=fast-store-too-many
run 1 lockstep trial,ff8 --unwatched
shows "^Difference in memory at 001004C .* 00000000 .* 00000023$"
run 1 verify trial,ff8 trial.trace
says "a store too many"

# Every fault that a single instruction can show is found by random, and its command repeats it.
for PLANTED_FAULT in "${tried[@]}" fast-store-too-many; do
    [[ $PLANTED_FAULT != no-prefetch && $PLANTED_FAULT != stale-decoding ]] || continue
    run 1 random --seed 7 --count 200000
    grep -E '^Difference|differs$' out >first
    read -ra command < <(grep -E '^  arclander-xcheck random --seed 7 --case [0-9]+$' out)
    run 1 "${command[@]:1}"
    shows "^1 instructions compared, 1 difference$"
    grep -E '^Difference|differs$' out | cmp - first || fail "the case alone fails in another way"
done

PLANTED_FAULT=asr-as-lsr
run 1 routines --demo --routine exhaust
shows "^ +[0-9]+  [0-9A-F]{7}  (emitExhaust|scatterParticles)\+.* ASR #[0-9]+$"
read -ra command < <(grep '^  arclander-xcheck routines' out)
run 1 "${command[@]:1}"
shows " ASR .* ! r[0-9]+="

PLANTED_FAULT=bl-without-psr
run 1 lockstep --demo --frames 2 --stride 64
says "in its stride"
run 1 verify --demo "$root/tests/xcheck/traces/demo-flight.trace"
shows "  BL  "

# The command that it prints opens the debugger at that instruction, whatever the file is called.
mv trial,ff8 "it's a trial,ff8"
echo "1 mouse 0 0 0" >"a flight"
run 1 lockstep "it's a trial,ff8" --input "a flight"
opener=$(grep '^  arclander ' out)
echo quit | PATH=$build:$PATH bash -c "$opener --headless" >out 2>err ||
    fail "the debugger did not open"
shows "8024.* BL "
