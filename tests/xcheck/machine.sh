#!/usr/bin/env bash
# The whole machine in lockstep: a ROM of our own, saved states, and a program's own handlers.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/xcheck/trial_rom.sh
source "$root/tests/xcheck/trial_rom.sh"
export XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch
compared() { tail -n 1 out | cut -d ' ' -f 1; }

# ---- From reset ----

for megabytes in 1 2 4; do
    agrees '[0-9]{5}' lockstep --rom trial.rom --memory "$megabytes" --frames 5
done
whole=$(compared)
for mode in usr fiq irq svc; do
    shows "^ +[1-9][0-9]{2,} run in $mode mode$"
done
# 5 x 201 from the program, and one before it.
shows "^ +1006 entries at the SWI vector$"
# In 4 sizes x 127 rows, the 3 x 32 rows of levels 1 to 3 refuse user mode's write, and those of 2
# and 3 its read and its write in OS mode too. Four more are made one at a time.
shows "^ +$((4 * (96 + 64 + 64) + 4)) entries at the data abort vector$"
for vector in "undefined instruction" "prefetch abort" "address exception"; do
    shows "^ +1 entries at the $vector vector$"
done
shows "^ +[0-9]{3} entries at the IRQ vector$"
shows "^ +[0-9]{3} entries at the FIQ vector$"
for stride in 1 7 1024; do
    agrees "$whole" lockstep --rom trial.rom --memory 4 --frames 5 --stride "$stride"
done
agrees '[0-9]{5}' lockstep --rom trial.rom --seconds 0.02
shows "the time is up$"

# This turns the program's MOV R5, #200 into MOV R5, #1, for frames 2 and 3.
echo "1 poke 0xC00 0xE3A05001" >poke.flight
agrees '[0-9]{5}' lockstep --rom trial.rom --frames 3 --input poke.flight
shows "^ +$((1 + 201 + 2 * 2)) entries at the SWI vector$"

# ---- From a saved state ----

"$build/arclander" --headless --rom trial.rom --memory 4 --frames 2 --save-state rom.state
agrees '[0-9]{5}' lockstep --rom trial.rom --memory 4 --frames 2
before=$(compared)
agrees $((whole - before)) lockstep --rom trial.rom --load-state rom.state --frames 5
run 1 lockstep --rom trial.rom --load-state rom.state --frames 2
says "saved after frame 2"
run 1 lockstep --load-state rom.state
says "rom.state: .*ROM"

"$build/arclander" --headless --demo --frames 2 --save-state demo.state
agrees '[0-9]+' lockstep --demo --frames 2
before=$(compared)
agrees '[0-9]+' lockstep --demo --frames 3
agrees $(($(compared) - before)) lockstep --load-state demo.state --frames 3

# ---- A program's own handlers, under the built-in OS ----

cat >handlers.s <<'END'
start:  mov     r0, #0
        ldr     r1, to_undefined
        str     r1, [r0, #0x04]
        ldr     r1, to_irq
        str     r1, [r0, #0x18]
        .word   0xE7F000F0
1:      swi     0x1C                    @ OS_Mouse, which the OS still serves
        mov     r5, #0x1000
2:      subs    r5, r5, #1
        bne     2b
        cmp     r9, #3
        bcc     1b
        swi     0x11
on_undefined:                           @ lets only timer 0 interrupt
        mov     r8, #0x3200000
        strb    r0, [r8, #0x28]
        mov     r1, #0x20
        strb    r1, [r8, #0x18]
        movs    pc, lr
on_irq: ldrb    r7, [r8, #0x14]
        strb    r7, [r8, #0x14]
        add     r9, r9, #1
        subs    pc, lr, #4
to_undefined:
        .word   0xEA000000 + (0x8000 + on_undefined - start - 0x04 - 8) / 4
to_irq: .word   0xEA000000 + (0x8000 + on_irq - start - 0x18 - 8) / 4
END
arm-none-eabi-as --fatal-warnings -march=armv2 -o handlers.o handlers.s
arm-none-eabi-objcopy -O binary handlers.o handlers,ff8
for stride in --instructions=1000000 --stride=100; do
    agrees '[0-9]{5,6}' lockstep handlers,ff8 "$stride"
    shows "the program has ended$"
    # Each handler, with the branch at its vector.
    shows "^ +$((3 * 5)) run in irq mode$"
    shows "^ +6 run in svc mode$"
done

# ---- Bad input ----

run 1 lockstep --rom poke.flight
says "poke.flight: it is not an Archimedes ROM"
run 1 lockstep --load-state trial.rom
says "trial.rom: "
run 2 lockstep --load-state demo.state --memory 2
run 2 record --demo new.trace --rom trial.rom
