@ A small ROM for the cross-check. It judges nothing itself: it goes through every mode, exception,
@ page size and protection level, and then runs a program in user mode under a storm of interrupts.
@ A label that begins with "at_" marks where a planted fault must first be seen.

        .equ    ROM, 0x3800000          @ and, to a write, the page table
        .equ    PHYSICAL, 0x2000000
        .equ    CONTROL, 0x36E0000
        .equ    OS_MODE, 1 << 12
        .equ    IOC, 0x3200000
        .equ    IRQ_CLEAR, 0x14
        .equ    IRQ_MASK, 0x18
        .equ    FIQ_MASK, 0x38
        .equ    TIMER, 0x40
        .equ    TIMER_BIT, 1 << 5
        .equ    FORCE_BIT, 1 << 7       @ a source of FIQ that is always raised

        .equ    I, 1 << 27
        .equ    F, 1 << 26
        .equ    FIQ, 1
        .equ    IRQ, 2
        .equ    SVC, 3

        @ All that it keeps is in the first 4 KB, which is in the same place for every page size.
        .equ    IRQ_STACK, 0x200
        .equ    SVC_STACK, 0x300
        .equ    USER_STACK, 0x400
        .equ    SCRATCH, 0x400
        .equ    PROBE, 0x800            @ the word of each page that is tried
        .equ    PROGRAM, 0xC00

        .macro  mode psr
        teqp    pc, #\psr
        mov     r0, r0
        .endm

base:   .word   0xEA000000 + ((ROM + reset - base - 8) >> 2)

@ ---- Handlers ----

vectors:
        .rept   8
        ldr     pc, [pc, #24]
        .endr
        .irp    handler, reset, return, on_swi, on_prefetch, skip, skip, on_irq, on_fiq
        .word   ROM + \handler - base
        .endr

return: movs    pc, lr
skip:   subs    pc, lr, #4
on_prefetch:
        movs    pc, r7

@ Every SWI reads the timer, and lets interrupts in while it does.
on_swi: stmfd   sp!, {r1, lr}
        mode    SVC
        mov     r1, #IOC
        strb    r1, [r1, #TIMER + 12]
        ldrb    r2, [r1, #TIMER]
        ldmfd   sp!, {r1, pc}^

@ Each IRQ raises a FIQ, which interrupts it.
on_irq: sub     lr, lr, #4
        stmfd   sp!, {r0, r1, lr}
        mov     r0, #IOC
        mov     r1, #FORCE_BIT
at_fiq: strb    r1, [r0, #FIQ_MASK]
        mov     r1, #TIMER_BIT
        strb    r1, [r0, #IRQ_CLEAR]
        ldmfd   sp!, {r0, r1, pc}^

on_fiq: mov     r8, #IOC
        strb    r8, [r8, #FIQ_MASK]
        add     r12, r12, #1
        subs    pc, lr, #4

@ ---- Banks ----

reset:  adr     r0, vectors
        ldmia   r0!, {r1-r8}
        mov     r12, #PHYSICAL
        stmia   r12!, {r1-r8}
        ldmia   r0, {r1-r8}
        stmia   r12, {r1-r8}
        mov     r0, #ROM
        str     r0, [r0]                @ the first page, at address 0, open to all

        mov     sp, #SVC_STACK
at_fiq_bank:
        mode    I | F | FIQ
        ldmia   r0, {r8-r14}
        mode    I | F | IRQ
        mov     sp, #IRQ_STACK
        mode    I | F | SVC

        mov     r0, #SCRATCH
        mov     r1, #USER_STACK
        str     r1, [r0]
at_ldm_user:
        ldmia   r0, {sp, lr}^
        mov     r0, r0
at_stm_user:
        stmia   r0, {r8-r14}^
        mov     r0, r0

@ ---- Exceptions ----

        mode    SVC
at_swi: swi     0
at_undefined:
        .word   0xE7F000F0
        mov     r0, #1 << 26
at_address_exception:
        ldr     r1, [r0]
        mov     r0, #1 << 24
at_data_abort:
        ldr     r1, [r0], #4
        ldr     r0, =0x1000 - 8
        ldmia   r0!, {r1-r4}            @ these two run off the end of the page
        sub     r0, r0, #16
        stmia   r0!, {r1-r4}
        adr     r7, 1f
        orr     r7, r7, #SVC
        mov     pc, #1 << 24
1:
@ ---- The page table ----

@ With each size of page, row R1 is mapped at R1 x 256 KB, with a level from its number.
        mov     r6, #0
size:   mov     r1, #127
row:    mov     r2, r1, lsl #18
        and     r0, r2, #0x7C0000
        and     r3, r1, #0x60
        orr     r0, r0, r3, lsl #5
        and     r3, r1, #3 << 3
        orr     r0, r0, r3, lsl #5
        orr     r0, r0, r1
        orr     r0, r0, #ROM
        str     r0, [r0]
        add     r2, r2, #PROBE
        ldr     r4, =CONTROL
        orr     r4, r4, r6, lsl #2
        str     r4, [r4]
at_page_number:
        ldr     r3, [r2]
        str     r0, [r2]
at_user_read:
        ldrt    r3, [r2]
at_user_write:
        strbt   r1, [r2]
        orr     r4, r4, #OS_MODE
        str     r4, [r4]
        ldrt    r3, [r2]
at_os_write:
        strbt   r6, [r2]
        mov     r2, #PHYSICAL
        add     r2, r2, r1, lsl #13
        ldr     r3, [r2, #PROBE]
        subs    r1, r1, #1
        bne     row
        add     r6, r6, #1
        cmp     r6, #4
        bne     size

@ Of two rows for one address, the newer wins.
        ldr     r0, =ROM + 0x40000 + 2
        str     r0, [r0]
        mov     r2, #0x40000
at_newer_row:
        ldr     r3, [r2, #PROBE]

@ ---- Interrupts ----

        mov     r0, #IOC
        mov     r1, #199                @ every 100 microseconds
        strb    r1, [r0, #TIMER]
        strb    r0, [r0, #TIMER + 4]
        strb    r0, [r0, #TIMER + 8]
        mode    I | SVC
1:      ldrb    r1, [r0, #0x10]
        tst     r1, #TIMER_BIT
        beq     1b
        mov     r1, #TIMER_BIT
at_masked_irq:
        strb    r1, [r0, #IRQ_MASK]
at_irq: mode    SVC

        adr     r0, program
        mov     r1, #PROGRAM
1:      ldr     r2, [r0], #4
        str     r2, [r1], #4
        cmp     r1, #PROGRAM + 0x100
        bne     1b
        adr     r0, in_user_mode
        movs    pc, r0
in_user_mode:
        mov     r1, #I | F | SVC
at_user_psr:
        teqp    r1, #0                  @ which user mode may not do
        mov     r1, #IOC
        ldr     r1, [r1]                @ nor this
        mov     pc, #PROGRAM
        .ltorg

@ This runs in RAM. Each frame stirs some memory, with the timer's readings for a seed.
program:
        mov     r5, #200
1:      swi     0
        bl      stir
        subs    r5, r5, #1
        bne     1b
        mov     r0, #19
        swi     6                       @ OS_Byte 19, which ends a frame
        b       program
stir:   stmfd   sp!, {r5, lr}
        mov     r5, #0x40000
        ldmia   r5, {r0, r3, r4}
        mla     r0, r2, r3, r0
        adds    r3, r3, r2, ror #7
        adc     r4, r4, r0, lsr r2
        stmia   r5, {r0, r3, r4}
        ldmfd   sp!, {r5, pc}

        .org    0x80000
