        .include "workspace.s"
        .text
start:  mov r11, #0x10000
        add sp, r11, #stackTop - vars
        swi OS_WriteI+22
        swi OS_WriteI+13
mainLoop: mov r0, #19
        swi OS_Byte
        b mainLoop
hitShip: drawDisc: fillMemory: drawSprite: mov pc, lr
        .include "particles.s"
        .include "targets.s"
        .section .rodata
sines: targetSprites: levelGround: levelTargets: levelBalloons: particleColours: .word 0
