@ The sky, and four layers of land that scroll at different speeds.

@ The least height of each layer, in pixels. Nothing behind it need be drawn any lower.
        GROUND_BASE = 16
        FOREST_BASE = 40
        HILL_BASE = 62
        PEAK_BASE = 80
        TALLEST_STRIP = 96              @ the most that a layer rises above the next one's base
        STARS = 56

        .text

buildScenery:
        stmfd   sp!, {lr}
        ldr     r10, =ridges
        bl      buildRidge
        bl      buildRidge
        bl      buildRidge
        ldmfd   sp!, {lr}

@ Fills groundHeights with a smooth curve through the level's digits. Across each tile, the
@ slope changes at a steady rate: by the second difference of the digits around it.
buildGround:
        add     r0, r11, #groundHeights - vars
        ldr     r1, =levelGround
        ldrb    r2, [r1]
        sub     r2, r2, #'0' - GROUND_BASE / 8
        mov     r2, r2, lsl #11                 @ height, in 256ths of a pixel
        add     r2, r2, #128
        mov     r3, #0                          @ slope: the level starts flat
        mov     r4, #0                          @ column
1:      sub     r5, r4, #1
        and     r5, r5, #255
        ldrb    r6, [r1, r5]
        and     r5, r4, #255
        ldrb    r7, [r1, r5]
        sub     r6, r6, r7, lsl #1
        add     r4, r4, #1
        and     r5, r4, #255
        ldrb    r7, [r1, r5]
        add     r6, r6, r7
        mov     r7, #16
2:      add     r3, r3, r6, lsl #3
        add     r2, r2, r3
        mov     r5, r2, lsr #8
        strb    r5, [r0], #1
        subs    r7, r7, #1
        bne     2b
        cmp     r4, #256 + WIDTH / 16
        blo     1b
        mov     pc, lr

@ Fills the table of heights that R10 describes, as a sum of zigzags, and moves R10 on to the next.
buildRidge:
        ldmia   r10!, {r0-r2}                   @ table, length, base
1:      sub     r1, r1, #1
        mov     r3, r2, lsl #8
        mov     r9, r10
2:      ldmia   r9!, {r4, r5}                   @ change of phase for each pixel, height
        mul     r6, r4, r1
        eors    r6, r6, r6, asr #31             @ fold the second half of each cycle back
        mov     r6, r6, lsr #23
        mla     r3, r6, r5, r3
        teq     r4, #0
        bne     2b
        mov     r3, r3, lsr #8
        strb    r3, [r0, r1]
        teq     r1, #0
        bne     1b
        mov     r10, r9
        mov     pc, lr

drawScenery:
        stmfd   sp!, {lr}
        bl      drawSky
        bl      drawStars
        bl      drawSun
        bl      drawClouds
        ldr     r10, =layers
        .rept   4
        bl      drawLayer
        .endr
        ldmfd   sp!, {pc}

drawSky:
        stmfd   sp!, {lr}
        ldr     r12, [r11, #field - vars]
        ldr     r10, =skyRows
        mov     lr, #ROWS - PEAK_BASE
1:      ldr     r0, [r10], #4
        .irp    register, r1, r2, r3, r4, r5, r6, r7, r8, r9
        mov     \register, r0
        .endr
        .rept   WIDTH / 40
        stmia   r12!, {r0-r9}
        .endr
        subs    lr, lr, #1
        bne     1b
        ldmfd   sp!, {pc}

@ The same random places on every frame, thinning out towards the horizon.
drawStars:
        ldr     r0, [r11, #field - vars]
        ldr     r1, [r11, #frameCount - vars]
        ldr     r2, =0x9E3779B9
        ldr     r3, =starColours
        mov     r4, #STARS
1:      eor     r2, r2, r2, lsl #13
        eor     r2, r2, r2, lsr #17
        eor     r2, r2, r2, lsl #5
        mov     r5, r2, lsr #24
        add     r5, r5, r5, lsr #2              @ column
        and     r6, r2, #63
        cmp     r6, r4
        subhi   r6, r6, r4                      @ row
        add     r6, r6, r6, lsl #2
        add     r5, r5, r6, lsl #6
        add     r6, r1, r2, lsr #8
        and     r6, r6, #7 << 3
        ldrb    r6, [r3, r6, lsr #3]
        strb    r6, [r0, r5]
        subs    r4, r4, #1
        bne     1b
        mov     pc, lr

drawSun:
        mov     r0, #226
        mov     r1, #108
        mov     r2, #24
        ldr     r3, =CREAM * SOLID
        b       drawDisc

@ Streaks that drift with the wind, on a belt 512 pixels round.
drawClouds:
        stmfd   sp!, {lr}
        ldr     r4, [r11, #frameCount - vars]
        ldr     r5, [r11, #cameraX - vars]
        rsb     r4, r5, r4, lsl #20
        ldr     r5, =clouds
        ldr     r6, =cloudsEnd
1:      ldmia   r5!, {r0-r3}
        add     r0, r4, r0, lsl #23
        mov     r0, r0, lsr #23
        sub     r0, r0, #128
        add     r2, r0, r2
        bl      drawSpan
        cmp     r5, r6
        blo     1b
        ldmfd   sp!, {pc}

@ Draws the layer that R10 describes, and moves R10 on to the next. It goes in strips one word wide:
@ the ragged top of each by the byte, and the rest by the word, fading into haze.
drawLayer:
        ldmia   r10!, {r0-r9}
        stmfd   sp!, {r10, lr}
        ldr     r12, [r11, #cameraX - vars]
        and     r1, r1, r12, lsr r2
        add     r0, r0, r1                      @ R0: heights
        ldr     r1, [r11, #field - vars]
        add     r1, r1, #ROWS * WIDTH           @ R1: where a height of zero would be
        add     r2, r1, #WIDTH

drawStrip:
        ldrb    r10, [r0]                       @ R10: the least of its four heights
        .irp    column, 1, 2, 3
        ldrb    r12, [r0, #\column]
        cmp     r12, r10
        movlo   r10, r12
        .endr
        sub     r10, r10, #2                    @ less the rim

        .rept   4
        ldrb    r12, [r0], #1
        add     lr, r12, r12, lsl #2
        sub     lr, r1, lr, lsl #6
        add     r1, r1, #1
        strb    r4, [lr], #WIDTH
        strb    r5, [lr], #WIDTH
        sub     r12, r12, #2
1:      cmp     r12, r10
        strhib  r6, [lr], #WIDTH
        sub     r12, r12, #1
        cmphi   r12, r10
        bhi     1b
        .endr

        sub     lr, lr, #3
        subs    r12, r10, r3                    @ rows down to the next layer's base
        movlt   r12, #0
        rsb     r12, r12, #TALLEST_STRIP
        add     pc, pc, r12, lsl #2             @ skip the stores that are not needed
        nop
        .rept   TALLEST_STRIP - 36
        str     r6, [lr], #WIDTH
        .endr
        .irp    pair, "r7, r6", "r7, r8", "r9, r8", "r9, r9"
        .rept   4
        .irp    register, \pair
        str     \register, [lr], #WIDTH
        .endr
        .endr
        .endr
        .rept   4
        str     r9, [lr], #WIDTH
        .endr
        cmp     r1, r2
        blo     drawStrip
        ldmfd   sp!, {r10, pc}

        .ltorg

        .section .rodata
        .balign 4

@ A table of heights that repeats every 2 ** BITS pixels. Its zigzags follow it, then `ridge_end`.
        .macro  ridge table, bits, base
        ridgeBits = \bits
        .word   \table, (1 << \bits) + WIDTH, \base
        .endm
        .macro  zigzag cycles, height
        .word   \cycles << (32 - ridgeBits), \height
        .endm
        .macro  ridge_end
        .word   0, 0
        .endm

ridges:
        ridge   peakHeights, 9, PEAK_BASE
        zigzag  3, 30
        zigzag  5, 20
        zigzag  13, 9
        zigzag  37, 3
        ridge_end
        ridge   hillHeights, 10, HILL_BASE
        zigzag  4, 16
        zigzag  9, 12
        zigzag  23, 5
        ridge_end
        ridge   forestHeights, 10, FOREST_BASE
        zigzag  5, 14
        zigzag  14, 6
        zigzag  128, 9
        zigzag  53, 4
        ridge_end

@ A layer moves a pixel for every 2 ** SLOWNESS that the ground does. FLOOR is where it stops.
        .macro  layer table, bits, slowness, floor, rim, underRim, body, haze
        .word   \table, (1 << \bits) - 1, PIXEL_SHIFT + \slowness, \floor, \rim, \underRim
        .word   \body * SOLID, \body * 0x00010001 + \haze * 0x01000100
        .word   \haze * 0x00010001 + \body * 0x01000100, \haze * SOLID
        .endm

layers:
        layer   peakHeights, 9, 3, HILL_BASE, CORAL, HEATHER, HEATHER, ROSE
        layer   hillHeights, 10, 2, FOREST_BASE, MAUVE, GRAPE, GRAPE, MAUVE
        layer   forestHeights, 10, 1, GROUND_BASE, NAVY, NAVY, NAVY, INDIGO
        layer   groundHeights, 12, 0, 0, TEAL, PINE, MIDNIGHT, BLACK

@ Rows of sky that pass from one colour to the next, by an ordered dither.
        .macro  fade from, to, rows
        level = 0
        .rept   \rows
        thresholds = (0x5D7F91B36E4CA280 >> (16 * (((. - skyRows) / 4) & 3))) & 0xFFFF
        .rept   4
        .if     (thresholds & 15) < level * 16 / \rows
        .byte   \to
        .else
        .byte   \from
        .endif
        thresholds = thresholds >> 4
        .endr
        level = level + 1
        .endr
        .endm

skyRows:
        fade    MIDNIGHT, NAVY, 20
        fade    NAVY, INDIGO, 20
        fade    INDIGO, PURPLE, 22
        fade    PURPLE, BERRY, 22
        fade    BERRY, CORAL, 20
        fade    CORAL, PEACH, 20
        fade    PEACH, APRICOT, 20

@ Three streaks, lit from below.
        .macro  cloud x, row, length, top, bottom
        .word   \x + \length / 4, \row, \length / 3, \top * SOLID
        .word   \x + 5, \row + 1, \length - 16, \top * SOLID
        .word   \x, \row + 2, \length, \bottom * SOLID
        .endm

clouds:
        cloud   150, 58, 72, GRAPE, BERRY
        cloud   190, 65, 48, BERRY, CORAL
        cloud   290, 89, 88, CORAL, PEACH
        cloud   350, 98, 56, PEACH, APRICOT
        cloud   420, 48, 60, GRAPE, MAUVE
        cloud   30, 78, 96, CORAL, PEACH
cloudsEnd:

starColours:
        .byte   SLATE, STEEL, WHITE, STEEL, SLATE, SLATE, STEEL, SLATE
