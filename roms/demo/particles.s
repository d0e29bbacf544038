@ Particles: making them, moving them and drawing them.

        .text

@ Adds the engine's plume: eight particles at full thrust, and three in a hover. They start at the
@ nozzle as it was a frame ago, so that their first move brings them level with the ship.
emitExhaust:
        ldr     r12, [r11, #burnRate - vars]
        ands    r12, r12, #HOVER | THRUST
        moveq   pc, lr                          @ the engine is off
        stmfd   sp!, {lr}

        add     r8, r11, #shipVX - vars
        ldmia   r8, {r3-r7}                     @ the ship's velocity, and the nozzle's x and y
        rsb     r8, r3, r6, asr #2              @ how far from the ship they start
        rsb     r9, r4, r7, asr #2
        add     r3, r3, r6, asr #3              @ they leave the way that the nozzle points
        add     r4, r4, r7, asr #3
        ldmia   r11, {r0-r2}
        add     r0, r0, r8
        add     r1, r1, r9

        mov     r6, #8                          @ their shortest life
        mov     r7, #EXHAUST
        mov     r8, #11
        teq     r12, #HOVER
        moveq   r9, #3
        movne   r9, #8
        bl      scatterParticles
exhaustDone:
        ldmfd   sp!, {pc}

@ Adds R9 particles like R0-R7. Each lives 0 to 7 frames longer, and has a random signed word,
@ shifted right by R8, added to each velocity. Preserves R0-R8 and R10.
scatterParticles:
        stmfd   sp!, {r3, r4, r6, lr}
1:      bl      random
        add     r3, r3, r12, asr r8
        bl      random
        add     r4, r4, r12, asr r8
        and     r12, r12, #7
        add     r6, r6, r12
        bl      addParticle
        ldmfd   sp, {r3, r4, r6}
        subs    r9, r9, #1
        bne     1b
        ldmfd   sp!, {r3, r4, r6, pc}

@ Adds the particle R0-R7, if there is room. Preserves R0-R10. The list's new end is marked before
@ the old one is written over, so that the list is whole at every step.
addParticle:
        stmfd   sp!, {lr}
        ldr     lr, [r11, #particleCount - vars]
        add     r12, r11, #particles - vars
        add     r12, r12, lr, lsl #5            @ the first free slot
        cmp     lr, #MAX_PARTICLES
        bhs     1f
        add     lr, lr, #1
        str     lr, [r11, #particleCount - vars]
        mov     lr, #0
        str     lr, [r12, #2 * PARTICLE_SIZE - 4]
storeParticle:
        stmia   r12, {r0-r7}
1:      ldmfd   sp!, {pc}

@ Returns a random word in R12, by Marsaglia's xorshift. Preserves the other registers.
random:
        ldr     r12, [r11, #randomSeed - vars]
        eor     r12, r12, r12, lsl #13
        eor     r12, r12, r12, lsr #17
        eor     r12, r12, r12, lsl #5
        str     r12, [r11, #randomSeed - vars]
        mov     pc, lr

@ Adds a burst of six sparks at R0, R1. Preserves R0-R7 and R10.
addSparks:
        stmfd   sp!, {r2-r7, lr}
        mov     r2, #0
        mov     r3, #0
        ldr     r4, =-PIXEL
        mov     r5, #0
        mov     r6, #6
        ldr     r7, =SPARK
        mov     r8, #10
        mov     r9, #6
        bl      scatterParticles
        ldmfd   sp!, {r2-r7, pc}

@ Adds an explosion of 48 particles at R0, R1. Preserves R0-R7 and R10.
addExplosion:
        stmfd   sp!, {r2-r7, r10, lr}
        mov     r2, #0
        mov     r3, #0
        mov     r5, #0
        ldr     r10, =explosionParts
1:      ldmia   r10!, {r4, r6-r9}
        bl      scatterParticles
        ldr     r12, =explosionPartsEnd
        cmp     r10, r12
        blo     1b
        ldmfd   sp!, {r2-r7, r10, pc}

@ Adds a puff of smoke at R0, R1. Preserves R0-R7 and R10.
addSmoke:
        stmfd   sp!, {r2-r7, lr}
        mov     r2, #0
        mov     r3, #PIXEL / 4
        ldr     r4, =-PIXEL / 2
        mov     r5, #0
        mov     r6, #22
        ldr     r7, =SMOKE
        mov     r8, #13
        mov     r9, #1
        bl      scatterParticles
        ldmfd   sp!, {r2-r7, pc}

@ Moves every particle on by a frame. Each rule applies only if its flag is set, and anything that
@ ends a particle clears all of its flags. So there is one path through, and one verdict at its end.
moveParticles:
        stmfd   sp!, {lr}
        add     r10, r11, #particles - vars
updateParticle:
        ldmia   r10, {r0-r7}
        teq     r7, #0
        ldmeqfd sp!, {pc}                       @ the end of the list
        add     r0, r0, r3
        add     r1, r1, r4
        subs    r6, r6, #1
        movle   r7, #0                          @ its time is up

        tst     r7, #IS_ROCK
        blne    addSmoke
        movs    r8, r7, lsl #11                 @ FALLS goes to N, and DESTROYS to C
        addmi   r4, r4, #GRAVITY
        blcs    hitTarget
        tst     r7, #HURTS
        blne    hitShip
        add     r8, r11, #groundHeights - vars
        ldrb    r9, [r8, r0, lsr #PIXEL_SHIFT]
        rsb     r9, r9, #ROWS
        cmp     r1, r9, lsl #PIXEL_SHIFT
        blgt    hitGround

        teq     r7, #0
        bne     1f
        bl      deleteParticle
        b       updateParticle                  @ the slot now holds another, or the end

1:      ldr     r8, =particleColours
        and     r9, r7, #KIND
        add     r8, r8, r9, lsr #4              @ sixteen colours for each kind
        cmp     r6, #32
        ldrlob  r9, [r8, r6, lsr #1]
        ldrhsb  r9, [r8, #15]
        bic     r7, r7, #0xFF
        orr     r7, r7, r9
        stmia   r10!, {r0-r7}
        b       updateParticle

@ Deletes the particle at R10, by moving the last one into its slot. Preserves R10.
deleteParticle:
        ldr     r8, [r11, #particleCount - vars]
        add     r9, r11, #particles - vars
        add     r9, r9, r8, lsl #5              @ just beyond the last
        ldmdb   r9, {r0-r7}
        stmia   r10, {r0-r7}
        mov     r12, #0
        str     r12, [r9, #-4]                  @ the list now ends there
        sub     r8, r8, #1
        str     r8, [r11, #particleCount - vars]
        mov     pc, lr

@ The particle R0-R7 has sunk below the ground, which is at row R9.
hitGround:
        mov     r1, r9, lsl #PIXEL_SHIFT
        tst     r7, #BOUNCES
        beq     1f
        mov     r4, r4, asr #1
        rsb     r4, r4, #0
        mov     pc, lr
1:      mov     r8, r7
        mov     r7, #0
        tst     r8, #EXPLODES
        bne     addExplosion
        tst     r8, #DESTROYS
        bne     addSparks
        mov     pc, lr

@ Draws each particle as two pixels square, or as a disc that shrinks at the end of its life.
drawParticles:
        stmfd   sp!, {lr}
        add     r10, r11, #particles - vars
        ldr     r8, [r11, #cameraX - vars]
        ldr     r9, [r11, #field - vars]
1:      ldmia   r10!, {r0-r7}
        teq     r7, #0
        ldmeqfd sp!, {pc}
        sub     r0, r0, r8
        mov     r0, r0, asr #PIXEL_SHIFT
        mov     r1, r1, asr #PIXEL_SHIFT
        tst     r7, #BIG
        bne     2f
        subs    r0, r0, #1                      @ its top left pixel
        subhss  r1, r1, #1
        rsbhss  r2, r1, #ROWS - 2
        rsbhss  r2, r0, #WIDTH - 4
        blo     1b
        add     r1, r1, r1, lsl #2
        add     r0, r0, r1, lsl #6
        strb    r7, [r0, r9]!
        strb    r7, [r0, #1]
        strb    r7, [r0, #WIDTH]
        strb    r7, [r0, #WIDTH + 1]
        b       1b

2:      cmp     r6, #12
        movls   r2, r6, lsr #1
        movhi   r2, #6
        tst     r7, #IS_ROCK
        movne   r2, #4
        and     r3, r7, #0xFF
        orr     r3, r3, r3, lsl #8
        orr     r3, r3, r3, lsl #16
        bl      drawDisc
        ldr     r7, [r10, #-4]
        tst     r7, #IS_ROCK                    @ a rock is a dark core in a ring of fire
        movne   r2, #3
        ldrne   r3, =BROWN * SOLID
        blne    drawDisc
        b       1b

        .ltorg

        .section .rodata
        .balign 4

@ The upward speed, life, flags, spread and number of each part of an explosion.
explosionParts:
        .word   -PIXEL, 22, DEBRIS, 10, 16
        .word   -PIXEL, 12, SPARK, 9, 27
        .word   -PIXEL / 2, 9, FLAME, 11, 5
explosionPartsEnd:
