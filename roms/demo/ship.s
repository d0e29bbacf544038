@ The ship: its controls, flight and damage.

        CENTRE = 512                    @ of the pointer's travel, in OS units
        FULL_TILT = 256                 @ how far it goes to either side
        LEG_LENGTH = 6                  @ pixels from the middle of the ship to its feet
        CEILING = 14 * PIXEL
        SAFE_SPEED = 3 * PIXEL          @ a harder landing damages the hull

        .text

@ Stands the ship on the launchpad, and centres the pointer so that it is level.
launchShip:
        add     r1, r11, #groundHeights - vars
        mov     r0, #LAUNCH_COLUMN * TILE
        ldrb    r1, [r1, r0, lsr #PIXEL_SHIFT]
        rsb     r1, r1, #ROWS - LEG_LENGTH
        mov     r1, r1, lsl #PIXEL_SHIFT
        mov     r2, #0
        mov     r3, #0
        mov     r4, #0
        mov     r5, #0
        stmia   r11, {r0-r5}
        str     r2, [r11, #facing - vars]
        mov     r0, #21
        ldr     r1, =pointerBounds
        swi     OS_Word
        mov     r0, #21
        ldr     r1, =pointerCentre
        swi     OS_Word
        mov     pc, lr

@ Turns the pointer's position into the directions of the engine and the gun.
readControls:
        stmfd   sp!, {lr}
        swi     OS_Mouse
        and     r2, r2, #FIRE | HOVER | THRUST
        str     r2, [r11, #buttons - vars]
        cmp     r0, #CENTRE + FULL_TILT
        movgt   r0, #CENTRE + FULL_TILT
        cmp     r0, #CENTRE - FULL_TILT
        movlt   r0, #CENTRE - FULL_TILT
        sub     r0, r0, #CENTRE - 4             @ rounded to the nearest step
        sub     r4, r1, #CENTRE - 4

        mov     r0, r0, asr #3                  @ tilt by up to 45 degrees
        ldr     r5, [r11, #facing - vars]
        cmp     r0, #2                          @ a slight tilt does not turn the ship round
        movgt   r5, #0
        cmn     r0, #2
        mvnlt   r5, #0
        str     r5, [r11, #facing - vars]
        bl      sineAndCosine
        rsb     r1, r1, #0
        str     r1, [r11, #nozzleX - vars]
        str     r2, [r11, #nozzleY - vars]

        mov     r0, r4, asr #3                  @ aim by up to 90
        bl      sineAndCosine
        teq     r5, #0
        rsbne   r2, r2, #0
        rsb     r1, r1, #0
        str     r2, [r11, #aimX - vars]
        str     r1, [r11, #aimY - vars]
        ldmfd   sp!, {pc}

@ Returns the sine of R0 256ths of a turn in R1, and the cosine in R2. Preserves R4-R10.
sineAndCosine:
        ldr     r3, =sines
        mov     r0, r0, lsl #24
        ldr     r1, [r3, r0, lsr #22]
        add     r0, r0, #1 << 30
        ldr     r2, [r3, r0, lsr #22]
        mov     pc, lr

flyShip:
        stmfd   sp!, {lr}
        bl      burnFuel
        bl      moveShip
        bl      emitExhaust
        bl      fireGun
        ldmfd   sp!, {pc}

@ Sets burnRate from the buttons. Its value is also the fuel that a frame uses.
burnFuel:
        ldr     r0, [r11, #buttons - vars]
        and     r0, r0, #HOVER | THRUST
        ldr     r1, [r11, #fuel - vars]
        subs    r1, r1, r0
        strge   r1, [r11, #fuel - vars]
        movlt   r0, #0
        str     r0, [r11, #burnRate - vars]
        mov     pc, lr

moveShip:
        stmfd   sp!, {lr}
        ldmia   r11, {r0-r7}                    @ position, velocity, nozzleX and nozzleY
        ldr     r9, [r11, #burnRate - vars]
        teq     r9, #HOVER
        subeq   r3, r3, r6, asr #7
        subeq   r4, r4, r4, asr #3
        addne   r4, r4, #GRAVITY
        tst     r9, #THRUST
        subne   r3, r3, r6, asr #6
        subne   r4, r4, r7, asr #6
        sub     r3, r3, r3, asr #5              @ drag
        sub     r4, r4, r4, asr #6
        add     r0, r0, r3
        add     r1, r1, r4

        cmp     r1, #CEILING
        movlt   r1, #CEILING
        movlt   r4, #0
        add     r9, r11, #groundHeights - vars
        ldrb    r9, [r9, r0, lsr #PIXEL_SHIFT]
        rsb     r9, r9, #ROWS - LEG_LENGTH
        cmp     r1, r9, lsl #PIXEL_SHIFT
        blge    touchDown
        stmia   r11, {r0-r5}
        ldmfd   sp!, {pc}

@ Part of moveShip: the ship, R0-R5, has met the ground and belongs at row R9.
touchDown:
        mov     r1, r9, lsl #PIXEL_SHIFT
        ldr     r8, [r11, #fuel - vars]
        add     r8, r8, #FULL / 50
        cmp     r8, #FULL
        movgt   r8, #FULL
        str     r8, [r11, #fuel - vars]

        movs    r8, r3                          @ the force of the blow
        rsbmi   r8, r8, #0
        add     r8, r4, r8, lsr #1
        sub     r3, r3, r3, asr #2
        cmp     r4, #PIXEL / 2
        movlt   r4, #0
        mov     r4, r4, asr #1
        rsb     r4, r4, #0
        subs    r8, r8, #SAFE_SPEED
        movle   pc, lr
        mov     r8, r8, lsr #11

@ Takes R8 from the hull, with sparks at R0, R1. Preserves R0-R7 and R10.
damageShip:
        ldr     r9, [r11, #hull - vars]
        subs    r9, r9, r8
        movlt   r9, #0
        str     r9, [r11, #hull - vars]
        b       addSparks

@ Tests the particle at R0, R1, whose flags are R7, against the ship. Clears R7 if it strikes.
@ Preserves R0-R6 and R10.
hitShip:
        ldmia   r11, {r8, r9}
        sub     r8, r0, r8
        sub     r9, r1, r9
        add     r8, r8, #10 * PIXEL
        add     r9, r9, #6 * PIXEL
        cmp     r8, #20 * PIXEL
        cmplo   r9, #12 * PIXEL
        movhs   pc, lr
        ldr     r8, [r11, #phase - vars]
        teq     r8, #FLYING
        movne   pc, lr
        tst     r7, #IS_ROCK
        movne   r8, #FULL / 4
        moveq   r8, #FULL / 8
        mov     r7, #0
        b       damageShip

wreckShip:
        stmfd   sp!, {lr}
        mov     r0, #WRECKED
        str     r0, [r11, #phase - vars]
        mov     r0, #0
        str     r0, [r11, #burnRate - vars]
        ldmia   r11, {r0, r1}
        sub     r0, r0, #6 * PIXEL
        bl      addExplosion
        add     r0, r0, #12 * PIXEL
        bl      addExplosion
        ldmfd   sp!, {pc}

@ While the button is held, fires a bullet every fourth frame.
fireGun:
        ldr     r0, [r11, #reload - vars]
        subs    r0, r0, #1
        strpl   r0, [r11, #reload - vars]
        movpl   pc, lr
        ldr     r0, [r11, #buttons - vars]
        tst     r0, #FIRE
        moveq   pc, lr
        mov     r0, #3
        str     r0, [r11, #reload - vars]

        ldmia   r11, {r0-r5}
        ldr     r6, [r11, #aimX - vars]
        ldr     r7, [r11, #aimY - vars]
        sub     r0, r0, r3
        sub     r1, r1, r4
        add     r3, r3, r6, asr #1              @ eight pixels a frame, so it cannot jump a tile
        add     r4, r4, r7, asr #1
        mov     r6, #24
        ldr     r7, =BULLET
        b       addParticle

@ Keeps the ship in view, with more room on the side that it faces.
moveCamera:
        ldr     r0, [r11, #facing - vars]
        eor     r0, r0, #48 * PIXEL
        ldr     r1, [r11, #cameraLead - vars]
        sub     r0, r0, r1
        add     r1, r1, r0, asr #4
        str     r1, [r11, #cameraLead - vars]
        ldr     r0, [r11, #shipX - vars]
        mov     r0, r0, lsr #PIXEL_SHIFT        @ rounded apart, or the ship would shiver
        add     r0, r0, r1, asr #PIXEL_SHIFT
        sub     r0, r0, #WIDTH / 2
        mov     r0, r0, lsl #PIXEL_SHIFT
        str     r0, [r11, #cameraX - vars]
        mov     pc, lr

drawShip:
        ldr     r0, [r11, #phase - vars]
        teq     r0, #WRECKED
        moveq   pc, lr
        stmfd   sp!, {lr}
        bl      drawSight
        ldmia   r11, {r0, r1}
        ldr     r2, =shipPicture
        ldr     r5, [r11, #nozzleX - vars]      @ the picture's downward axis
        ldr     r6, [r11, #nozzleY - vars]
        mov     r3, r6                          @ and its forward one
        rsb     r4, r5, #0
        ldr     r7, [r11, #facing - vars]
        teq     r7, #0
        rsbne   r3, r3, #0
        rsbne   r4, r4, #0
        bl      drawTurned
        ldmfd   sp!, {pc}

@ Draws a line of dots the way the gun points.
drawSight:
        stmfd   sp!, {lr}
        ldmia   r11, {r4, r5}
        ldr     r0, [r11, #cameraX - vars]
        sub     r4, r4, r0
        ldr     r6, [r11, #aimX - vars]
        ldr     r7, [r11, #aimY - vars]
        add     r4, r4, r6, asr #1
        add     r5, r5, r7, asr #1
        mov     r3, #CYAN
        mov     r8, #3
1:      add     r4, r4, r6
        add     r5, r5, r7
        mov     r0, r4, asr #PIXEL_SHIFT
        mov     r1, r5, asr #PIXEL_SHIFT
        add     r2, r0, #1
        bl      drawSpan
        subs    r8, r8, #1
        bne     1b
        ldmfd   sp!, {pc}

        .ltorg

        .section .rodata

@ Parameter blocks for OS_Word 21.
pointerBounds:
        .byte   1
        .2byte  CENTRE - FULL_TILT, 0, CENTRE + FULL_TILT, 2 * CENTRE - 1
pointerCentre:
        .byte   3
        .2byte  CENTRE, CENTRE

@ A turn in 256 steps, one tile high, by Bhaskara's approximation.
        .balign 4
sines:
        .irp    sign, 1, -1
        step = 0
        .rept   128
        product = step * (128 - step)
        .word   \sign * ((product << 18) / (5 * 128 * 128 - 4 * product) << 10)
        step = step + 1
        .endr
        .endr
