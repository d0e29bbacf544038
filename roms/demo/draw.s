@ Drawing in the hidden bank: fills, spans, discs and pictures.

        SHIP_WIDTH = 24
        SHIP_HEIGHT = 12
        SHIP_REACH = 12                 @ how far from its middle it can show, however it is tilted

        .text

@ Fills R1 bytes at R0, a multiple of 64, with the word R2. Preserves R8-R10.
fillMemory:
        .irp    register, r3, r4, r5, r6, r7, r12
        mov     \register, r2
        .endr
        stmfd   sp!, {lr}
        mov     lr, r2
1:      stmia   r0!, {r2-r7, r12, lr}
        stmia   r0!, {r2-r7, r12, lr}
        subs    r1, r1, #64
        bgt     1b
        ldmfd   sp!, {pc}

@ Fills row R1 of the field, from column R0 up to R2, with the word R3. Clips. Preserves R3-R10.
drawSpan:
        cmp     r1, #ROWS
        movhs   pc, lr
        cmp     r0, #0
        movlt   r0, #0
        cmp     r2, #WIDTH
        movgt   r2, #WIDTH
        sub     r2, r2, r0
        ldr     r12, [r11, #field - vars]
        add     r1, r1, r1, lsl #2
        add     r0, r0, r1, lsl #6
        add     r0, r0, r12

@ Fills R2 bytes at R0, if that is more than none, with the word R3. Preserves R1 and R3-R12.
fillBytes:
        subs    r2, r2, #1
        movlt   pc, lr
        strb    r3, [r0], #1
        tst     r0, #3
        bne     fillBytes
1:      subs    r2, r2, #8
        strge   r3, [r0], #4
        strge   r3, [r0], #4
        bge     1b
        tst     r2, #4
        strne   r3, [r0], #4
        movs    r2, r2, lsl #31                 @ bit 1 to C, and bit 0 to N
        strcsb  r3, [r0], #1
        strcsb  r3, [r0], #1
        strmib  r3, [r0]
        mov     pc, lr

@ Draws a disc of radius R2 at column R0, row R1, with the word R3. Preserves R0, R1 and R8-R10.
drawDisc:
        stmfd   sp!, {r0, r1, r8, lr}
        mov     r4, r0
        mov     r5, r1
        mov     r6, r2                          @ rows from the middle
        mov     r7, #0                          @ half their width
        mov     r8, r2                          @ radius x (radius + 1) - R6 squared - R7 squared
1:      sub     r12, r8, r7, lsl #1
        subs    r12, r12, #1
        movge   r8, r12
        addge   r7, r7, #1
        bge     1b
        .irp    side, sub, add
        \side   r1, r5, r6
        sub     r0, r4, r7
        add     r2, r4, r7
        bl      drawSpan
        .endr
        subs    r6, r6, #1
        add     r8, r8, r6, lsl #1
        add     r8, r8, #1
        bge     1b
        ldmfd   sp!, {r0, r1, r8, pc}

@ Draws the picture at R2, a tile square, around the position R0, R1. It is clipped at the sides
@ only. Black is clear. Preserves R10.
drawSprite:
        ldr     r3, [r11, #cameraX - vars]
        sub     r0, r0, r3
        mov     r0, r0, asr #PIXEL_SHIFT
        sub     r0, r0, #8
        add     r3, r0, #16
        cmp     r3, #WIDTH + 16
        movhs   pc, lr
        mov     r1, r1, asr #PIXEL_SHIFT
        sub     r1, r1, #8
        add     r1, r1, r1, lsl #2
        ldr     r4, [r11, #field - vars]
        add     r1, r4, r1, lsl #6
1:      cmp     r0, #WIDTH                      @ a column at a time
        bhs     3f
        add     r4, r1, r0
        mov     r5, #0
2:      .rept   4
        ldrb    r6, [r2, r5]
        teq     r6, #BLACK
        strneb  r6, [r4]
        add     r4, r4, #WIDTH
        add     r5, r5, #16
        .endr
        cmp     r5, #16 * 16
        blo     2b
3:      add     r2, r2, #1
        add     r0, r0, #1
        cmp     r0, r3
        blt     1b
        mov     pc, lr

@ Draws the ship-sized picture at R2 around the position R0, R1, which must be well inside the
@ field. Its x axis lies along R3, R4 and its y axis along R5, R6; both are one tile long.
drawTurned:
        stmfd   sp!, {lr}
        ldr     r7, [r11, #cameraX - vars]
        sub     r0, r0, r7
        mov     r1, r1, asr #PIXEL_SHIFT
        sub     r1, r1, #SHIP_REACH
        add     r1, r1, r1, lsl #2
        ldr     r7, [r11, #field - vars]
        add     r1, r7, r1, lsl #6
        add     r0, r1, r0, asr #PIXEL_SHIFT
        sub     r0, r0, #SHIP_REACH

        mov     r1, #1 - 2 * SHIP_REACH         @ half pixels to the middle of the top left one
        add     r7, r3, r4
        mul     r7, r1, r7
        mov     r7, r7, asr #1
        add     r7, r7, #SHIP_WIDTH / 2 << 24   @ R7, R8: where that pixel falls in the picture
        add     r8, r5, r6
        mul     r8, r1, r8
        mov     r8, r8, asr #1
        add     r8, r8, #SHIP_HEIGHT / 2 << 24

        mov     r1, #2 * SHIP_REACH
1:      stmfd   sp!, {r7, r8}
        mov     r9, #2 * SHIP_REACH
2:      cmp     r7, #SHIP_WIDTH << 24
        cmplo   r8, #SHIP_HEIGHT << 24
        bhs     3f
        mov     r12, r8, lsr #24
        add     r12, r12, r12, lsl #1
        add     r12, r2, r12, lsl #3
        ldrb    r12, [r12, r7, lsr #24]
        teq     r12, #BLACK
        strneb  r12, [r0]
3:      add     r0, r0, #1
        add     r7, r7, r3
        add     r8, r8, r5
        subs    r9, r9, #1
        bne     2b
        ldmfd   sp!, {r7, r8}
        add     r7, r7, r4
        add     r8, r8, r6
        add     r0, r0, #WIDTH - 2 * SHIP_REACH
        subs    r1, r1, #1
        bne     1b
        ldmfd   sp!, {pc}
