@ Targets: placing them, destroying them, their return fire, and drawing them.

        .text

@ Tests the particle at R0, R1, with flags R7, against the tile that it is in. Clears R7 if the
@ particle is spent. Preserves R0-R6 and R10.
hitTarget:
        cmp     r1, #ROWS * PIXEL               @ unsigned, so above the field is outside it too
        mov     r9, #EMPTY                      @ as every tile outside is
        and     r8, r1, #0xFF << 24
        orr     r8, r8, r0, lsr #8              @ the row and column, in the top two bytes
        add     r12, r11, #targetMap - vars
        ldrlob  r9, [r12, r8, lsr #16]!
        cmp     r9, #RUIN
        blo     destroyTarget
        teq     r9, #EMPTY
        moveq   pc, lr
        mov     r7, #0
        b       addSparks

destroyTarget:
        movs    r8, r9                          @ a balloon leaves nothing behind
        moveq   r8, #EMPTY - RUIN
        add     r8, r8, #RUIN
        strb    r8, [r12]

        ldr     r12, [r11, #score - vars]
        mov     r8, #10
        add     r9, r9, #1
        mla     r12, r8, r9, r12                @ each kind is worth ten more than the last
        tst     r7, #IS_ROCK                    @ but a rock earns nothing
        streq   r12, [r11, #score - vars]
        mov     r7, #0
        b       addExplosion

@ Fills targetMap and targetList from the level.
placeTargets:
        stmfd   sp!, {lr}
        add     r9, r11, #targetMap - vars
        mov     r0, r9
        mov     r1, #256 * 256
        mvn     r2, #0
        bl      fillMemory

        add     r8, r11, #targetList - vars
        mov     r7, #0                          @ how many so far
        mov     r6, #0                          @ the column
1:      ldr     r0, =levelBalloons
        ldrb    r1, [r0, r6]
        subs    r1, r1, #'0'
        movhs   r0, #BALLOON
        blhs    placeTarget

        ldr     r0, =levelGround
        ldrb    r1, [r0, r6]
        sub     r1, r1, #'0'
        mov     r1, r1, lsr #1
        rsb     r1, r1, #ROWS / 16 - 2          @ the row of tiles just above the ground
        ldr     r0, =levelTargets
        ldrb    r0, [r0, r6]
        subs    r0, r0, #'0'
        blhs    placeTarget

        add     r6, r6, #1
        cmp     r6, #256
        blo     1b
        str     r7, [r11, #targetCount - vars]
        str     r7, [r11, #targetsLeft - vars]
        ldmfd   sp!, {pc}

@ Part of placeTargets: puts kind R0 at row R1 of column R6.
placeTarget:
        add     r1, r6, r1, lsl #8
        strb    r0, [r9, r1]
        str     r1, [r8, r7, lsl #2]
        add     r7, r7, #1
        mov     pc, lr

@ Calls the routine at R0 for each target or ruin, with the middle of its tile in R0, R1 and its
@ byte in R2. The routine must preserve R10.
forEachTarget:
        stmfd   sp!, {r0, lr}
        ldr     r10, [r11, #targetCount - vars]
1:      subs    r10, r10, #1
        ldmmifd sp!, {r0, pc}
        add     r0, r11, #targetList - vars
        ldr     r1, [r0, r10, lsl #2]
        add     r0, r11, #targetMap - vars
        ldrb    r2, [r0, r1]
        cmp     r2, #EMPTY
        beq     1b
        mov     r0, r1, lsl #24
        mov     r1, r1, lsr #8
        mov     r1, r1, lsl #24
        add     r0, r0, #TILE / 2
        add     r1, r1, #TILE / 2
        mov     lr, pc
        ldr     pc, [sp]
        b       1b

@ Counts the targets. Near the ship, makes ruins smoke and turrets fire.
updateTargets:
        mov     r0, #0
        str     r0, [r11, #targetsLeft - vars]
        adr     r0, updateTarget
        b       forEachTarget

updateTarget:
        cmp     r2, #RUIN
        ldrlo   r3, [r11, #targetsLeft - vars]
        addlo   r3, r3, #1
        strlo   r3, [r11, #targetsLeft - vars]
        ldr     r3, [r11, #shipX - vars]
        sub     r3, r3, r0
        add     r4, r3, #10 * TILE
        cmp     r4, #20 * TILE
        movhs   pc, lr

        ldr     r4, [r11, #frameCount - vars]
        add     r4, r4, r0, lsr #22             @ so that neighbours are out of step
        cmp     r2, #TURRET
        beq     fireFlak
        movlo   pc, lr
        tst     r4, #3
        addeq   r1, r1, #3 * PIXEL
        beq     addSmoke
        mov     pc, lr

@ Part of updateTarget: now and then, fires at where the ship is.
fireFlak:
        ldr     r5, [r11, #phase - vars]
        teq     r5, #FLYING
        tsteq   r4, #31
        movne   pc, lr
        sub     r1, r1, #6 * PIXEL
        ldr     r4, [r11, #shipY - vars]
        sub     r4, r4, r1
        mov     r2, #0
        mov     r3, r3, asr #5
        mov     r4, r4, asr #5
        mov     r5, #0
        mov     r6, #56
        ldr     r7, =FLAK
        b       addParticle

@ Now and then drops a rock ahead of the ship: more often with each wave.
dropRock:
        stmfd   sp!, {lr}
        bl      random
        ldr     r0, [r11, #wave - vars]
        cmp     r0, r12, lsr #26
        ldmlsfd sp!, {pc}
        bl      random
        ldr     r0, [r11, #shipX - vars]
        ldr     r3, [r11, #shipVX - vars]
        add     r0, r0, r3, lsl #5
        add     r0, r0, r12, asr #4
        mov     r1, #0
        mov     r2, #0
        ldr     r3, =-PIXEL
        mov     r4, #3 * PIXEL
        mov     r5, #0
        mov     r6, #128
        ldr     r7, =ROCK
        mov     r8, #11
        mov     r9, #1
        bl      scatterParticles
        ldmfd   sp!, {pc}

drawTargets:
        adr     r0, drawTarget
        b       forEachTarget

drawTarget:
        cmp     r2, #RUIN
        movhs   r2, #TURRET + 1                 @ all ruins look alike
        cmp     r2, #BALLOON
        bne     1f
        ldr     r3, [r11, #frameCount - vars]   @ balloons bob
        add     r3, r3, r0, lsr #21
        ldr     r4, =sines
        and     r3, r3, #63
        ldr     r3, [r4, r3, lsl #4]
        add     r1, r1, r3, asr #3
1:      ldr     r3, =targetSprites
        add     r2, r3, r2, lsl #8
        b       drawSprite

        .ltorg
