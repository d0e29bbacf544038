@ The panels above and below the field, and the banners over it. Text is slow, so it is printed
@ only when it differs from what the bank already shows.

        GAUGE_WIDTH = FULL / 32
        RADAR_LEFT = (WIDTH - 256) / 2
        BANNER_COLUMNS = 56
        BANNER_ROWS = 5

        .text

@ Clears bank R1 and prints its labels.
setUpBank:
        stmfd   sp!, {lr}
        bl      selectBank
        sub     r0, r0, #PANEL_ROWS * WIDTH
        mov     r1, #(ROWS + 2 * PANEL_ROWS) * WIDTH
        mov     r2, #BLACK
        bl      fillMemory
        vdu     labels
        bl      findShown
        mvn     r0, #0
        .rept   4
        str     r0, [r10], #4
        .endr
        ldmfd   sp!, {pc}

@ Points R10 at the hidden bank's part of panelShown.
findShown:
        ldr     r10, [r11, #bank - vars]
        add     r10, r11, r10, lsl #4
        add     r10, r10, #panelShown - vars - 16
        mov     pc, lr

drawPanels:
        stmfd   sp!, {lr}
        bl      findShown
        bl      drawLowerPanel
        ldr     r0, [r11, #score - vars]
        mov     r4, #7
        bl      printNumber
        ldr     r0, [r11, #targetsLeft - vars]
        mov     r4, #22
        bl      printNumber
        ldr     r0, [r11, #bestScore - vars]
        mov     r4, #34
        bl      printNumber

        ldr     r4, [r11, #fuel - vars]
        mov     r5, #6 * 8
        ldr     r6, =GOLD * SOLID
        bl      drawGauge
        ldr     r4, [r11, #hull - vars]
        mov     r5, #26 * 8
        ldr     r6, =TEAL * SOLID
        bl      drawGauge
        ldmfd   sp!, {pc}

@ Prints R0 at column R4 of the top line, unless it is the word at R10. Moves R10 on.
printNumber:
        ldr     r1, [r10]
        str     r0, [r10], #4
        teq     r0, r1
        moveq   pc, lr
        add     r1, r11, #digits - vars
        ldr     r2, =' ' * SOLID
        str     r2, [r1]
        str     r2, [r1, #4]
        mov     r2, #16
        swi     OS_BinaryToDecimal
        swi     OS_WriteI + 31
        mov     r0, r4
        swi     OS_WriteC
        swi     OS_WriteI + 0
        add     r0, r11, #digits - vars
        mov     r1, #5
        swi     OS_WriteN
        mov     pc, lr

@ Draws a bar for the amount R4 at column R5, with the word R6, or in red when it is low.
drawGauge:
        stmfd   sp!, {lr}
        cmp     r4, #FULL / 4
        ldrle   r6, =RED * SOLID
        mov     r4, r4, lsr #5
        cmp     r4, #GAUGE_WIDTH
        movhi   r4, #GAUGE_WIDTH
        ldr     r0, [r11, #field - vars]
        add     r5, r5, r0
        sub     r5, r5, #7 * WIDTH
        mov     r1, #5
1:      mov     r0, r5
        mov     r2, r4
        mov     r3, r6
        bl      fillBytes
        add     r0, r5, r4
        rsb     r2, r4, #GAUGE_WIDTH
        ldr     r3, =CHARCOAL * SOLID
        bl      fillBytes
        add     r5, r5, #WIDTH
        subs    r1, r1, #1
        bne     1b
        ldmfd   sp!, {pc}

@ The controls until the game begins, and then the radar. Moves R10 on from the phase last shown.
drawLowerPanel:
        ldr     r0, [r11, #phase - vars]
        ldr     r1, [r10]
        str     r0, [r10], #4
        teq     r0, #WAITING
        bne     drawRadar
        teq     r1, #WAITING
        moveq   pc, lr
        stmfd   sp!, {lr}
        ldr     r0, [r11, #field - vars]
        add     r0, r0, #ROWS * WIDTH
        mov     r1, #PANEL_ROWS * WIDTH
        mov     r2, #BLACK
        bl      fillMemory
        vdu     instructions
        ldmfd   sp!, {pc}

@ Paints the whole world in radarPicture, a pixel for a tile.
buildRadar:
        stmfd   sp!, {lr}
        ldr     r8, =radarPicture
        mov     r0, r8
        mov     r1, #PANEL_ROWS * WIDTH
        mov     r2, #BLACK
        bl      fillMemory
        add     r8, r8, #RADAR_LEFT
        add     r9, r11, #groundHeights - vars
        mov     r0, #255
1:      ldrb    r1, [r9, r0, lsl #4]
        add     r2, r8, r0
        mov     r3, #ROWS
2:      cmp     r3, r1
        movhi   r4, #NAVY
        movls   r4, #PINE
        strb    r4, [r2, #WIDTH]!
        subs    r3, r3, #16
        bpl     2b
        subs    r0, r0, #1
        bpl     1b
        ldmfd   sp!, {pc}

drawRadar:
        stmfd   sp!, {r10, lr}
        ldr     r10, =radarPicture
        add     lr, r10, #PANEL_ROWS * WIDTH
        ldr     r12, [r11, #field - vars]
        add     r12, r12, #ROWS * WIDTH
1:      ldmia   r10!, {r0-r9}
        stmia   r12!, {r0-r9}
        cmp     r10, lr
        blo     1b
        adr     r0, drawTargetBlip
        bl      forEachTarget
        ldmia   r11, {r0, r1}
        mov     r2, #WHITE
        bl      drawBlip
        ldmfd   sp!, {r10, pc}

drawTargetBlip:
        cmp     r2, #RUIN
        movhs   pc, lr
        cmp     r2, #TURRET
        moveq   r2, #RED
        movne   r2, #GOLD

@ Marks the position R0, R1 on the radar in colour R2.
drawBlip:
        ldr     r3, [r11, #field - vars]
        add     r3, r3, #ROWS * WIDTH
        add     r3, r3, r0, lsr #24
        mov     r1, r1, lsr #24
        add     r1, r1, r1, lsl #2
        add     r3, r3, r1, lsl #6
        strb    r2, [r3, #RADAR_LEFT]!
        strb    r2, [r3, #1]
        strb    r2, [r3, #WIDTH]
        strb    r2, [r3, #WIDTH + 1]
        mov     pc, lr

@ Draws the phase's banner, if it has one, in blocks four pixels square.
drawBanner:
        ldr     r0, [r11, #phase - vars]
        and     r0, r0, #3
        ldr     r1, =banners
        ldr     r0, [r1, r0, lsl #2]
        teq     r0, #0
        moveq   pc, lr
        ldr     r1, [r11, #field - vars]
        add     r1, r1, #24 * WIDTH
        add     r1, r1, #(WIDTH - 4 * BANNER_COLUMNS) / 2
        ldr     r2, =bannerColours
        mov     r3, #BANNER_ROWS
1:      ldmia   r2!, {r4, r5}
        mov     r6, #BANNER_COLUMNS
2:      ldrb    r7, [r0], #1
        teq     r7, #' '
        strne   r4, [r1]
        strne   r4, [r1, #WIDTH]
        strne   r5, [r1, #2 * WIDTH]
        strne   r5, [r1, #3 * WIDTH]
        movne   r7, #BLACK                      @ a shadow, unless another block covers it
        strne   r7, [r1, #4 * WIDTH]
        add     r1, r1, #4
        subs    r6, r6, #1
        bne     2b
        add     r1, r1, #4 * WIDTH - 4 * BANNER_COLUMNS
        subs    r3, r3, #1
        bne     1b
        mov     pc, lr

        .ltorg

        .section .rodata

@ VDU 17 takes two bits each of blue, green and red. VDU 31 moves to a column and a line.
        LABEL_INK = 0b100101
        PLAIN_INK = 0b111111
        KEY_INK = 0b011011

labels:
        .byte   17, LABEL_INK, 31, 1, 0
        .ascii  "SCORE        TARGETS        BEST"
        .byte   31, 1, 1
        .ascii  "FUEL"
        .byte   31, 21, 1
        .ascii  "HULL"
        .byte   17, PLAIN_INK
labelsEnd:

        .macro  control key, effect
        .byte   17, KEY_INK
        .ascii  "\key"
        .byte   17, PLAIN_INK
        .ascii  " \effect"
        .endm

instructions:
        .byte   31, 1, 30
        control "Left", "thrust  "
        control "Middle", "hover  "
        control "Right", "fire"
        .byte   31, 3, 31
        control "Mouse", "tilt and aim    "
        control "Escape", "quit"
instructionsEnd:
