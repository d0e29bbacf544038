@ Afterglow: start-up, the main loop and the phases of a game. docs/demo.md is its manual.
@
@ R11 and R13 are set once. A routine may corrupt any other register, unless it says otherwise.

        .include "workspace.s"
        .include "colours.s"

        .text
start:
        ldr     r11, =vars
        mov     r0, r11                         @ memory may hold anything, and this needs no stack
        ldr     r1, =groundHeights
        mov     r2, #0
1:      str     r2, [r0], #4
        cmp     r0, r1
        blo     1b
        add     sp, r11, #stackTop - vars
        ldr     r0, =0x2545F491
        str     r0, [r11, #randomSeed - vars]

        vdu     screenSetUp
        bl      buildScenery
        bl      buildRadar
        mov     r1, #2
        bl      setUpBank
        mov     r1, #1
        bl      setUpBank
        bl      newGame

mainLoop:
        bl      readControls
        bl      runPhase
        bl      moveCamera
        bl      updateTargets
        bl      moveParticles

        bl      drawScenery
        bl      drawTargets
        bl      drawParticles
        bl      drawShip
        bl      drawBanner
        bl      drawPanels
        bl      swapBanks

        swi     OS_ReadEscapeState
        bcc     mainLoop

quit:
        mov     r0, #ACKNOWLEDGE_ESCAPE
        swi     OS_Byte
        ldr     r1, [r11, #bank - vars]         @ whatever prints next must be seen
        rsb     r1, r1, #3
        bl      selectBank
        mov     r0, #0
        mov     r1, #0
        mov     r2, #0
        swi     OS_Exit

@ Shows the bank that has just been drawn, and waits until the other is off the screen.
swapBanks:
        mov     r0, #SET_SHOWN_BANK
        ldr     r1, [r11, #bank - vars]
        swi     OS_Byte
        mov     r0, #WAIT_FOR_VSYNC
        swi     OS_Byte
        ldr     r0, [r11, #frameCount - vars]
        add     r0, r0, #1
        str     r0, [r11, #frameCount - vars]
        ldr     r1, [r11, #bank - vars]
        rsb     r1, r1, #3

@ Directs drawing and text to bank R1.
selectBank:
        str     r1, [r11, #bank - vars]
        mov     r0, #SET_DRAWN_BANK
        swi     OS_Byte
        ldr     r0, =screenStartQuery
        add     r1, r11, #field - vars
        swi     OS_ReadVduVariables
        ldr     r0, [r11, #field - vars]
        add     r0, r0, #PANEL_ROWS * WIDTH
        str     r0, [r11, #field - vars]
        mov     pc, lr

newGame:
        stmfd   sp!, {lr}
        mov     r0, #0
        str     r0, [r11, #score - vars]
        str     r0, [r11, #wave - vars]
        bl      launchShip
        bl      nextWave
        mov     r0, #WAITING
        str     r0, [r11, #phase - vars]
        ldmfd   sp!, {pc}

nextWave:
        ldr     r0, [r11, #wave - vars]
        add     r0, r0, #1
        str     r0, [r11, #wave - vars]
        mov     r0, #FULL
        str     r0, [r11, #fuel - vars]
        str     r0, [r11, #hull - vars]
        mov     r0, #FLYING
        str     r0, [r11, #phase - vars]
        b       placeTargets

@ Plays a frame of whichever phase the game is in.
runPhase:
        ldr     r0, [r11, #score - vars]
        ldr     r1, [r11, #bestScore - vars]
        cmp     r0, r1
        strhi   r0, [r11, #bestScore - vars]
        ldr     r0, [r11, #phase - vars]
        and     r0, r0, #3
        add     pc, pc, r0, lsl #2
        nop
        b       whileWaiting
        b       whileFlying
        b       whileWrecked
        b       whileCleared

whileWaiting:
        ldr     r0, [r11, #buttons - vars]
        teq     r0, #0
        moveq   pc, lr
        mov     r0, #FLYING
        str     r0, [r11, #phase - vars]

whileFlying:
        stmfd   sp!, {lr}
        bl      flyShip
        bl      dropRock
        ldmfd   sp!, {lr}
        mov     r1, #BANNER_FRAMES
        str     r1, [r11, #phaseTimer - vars]
        ldr     r0, [r11, #hull - vars]
        cmp     r0, #0
        ble     wreckShip
        ldr     r0, [r11, #targetsLeft - vars]
        teq     r0, #0
        moveq   r0, #CLEARED
        streq   r0, [r11, #phase - vars]
        mov     pc, lr

whileWrecked:
        ldr     r0, [r11, #phaseTimer - vars]
        subs    r0, r0, #1
        str     r0, [r11, #phaseTimer - vars]
        ble     newGame
        ldmia   r11, {r0, r1}
        b       addSmoke

whileCleared:
        ldr     r0, [r11, #phaseTimer - vars]
        subs    r0, r0, #1
        str     r0, [r11, #phaseTimer - vars]
        ble     nextWave
        stmfd   sp!, {lr}
        tst     r0, #7
        bleq    addFirework
        ldmfd   sp!, {lr}
        b       flyShip

@ Sets off an explosion somewhere in the sky.
addFirework:
        stmfd   sp!, {lr}
        bl      random
        ldr     r0, [r11, #shipX - vars]
        add     r0, r0, r12, asr #4
        and     r1, r12, #63
        add     r1, r1, #24
        mov     r1, r1, lsl #PIXEL_SHIFT
        bl      addExplosion
        ldmfd   sp!, {pc}

        .ltorg

        .include "ship.s"
        .include "particles.s"
        .include "targets.s"
        .include "scenery.s"
        .include "draw.s"
        .include "panel.s"
        .include "level.s"
        .include "art.s"

        .section .rodata
        .balign 4
screenStartQuery:
        .word   148, -1

screenSetUp:
        .byte   22, 128 + 13                    @ the shadow form of a mode reserves two banks
        .byte   23, 1, 0, 0, 0, 0, 0, 0, 0, 0   @ no text cursor
screenSetUpEnd:
