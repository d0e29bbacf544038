@ Constants, and the layout of memory.

        OS_WriteC = 0x00
        OS_Byte = 0x06
        OS_Word = 0x07
        OS_Exit = 0x11
        OS_Mouse = 0x1C
        OS_BinaryToDecimal = 0x28
        OS_ReadEscapeState = 0x2C
        OS_ReadVduVariables = 0x31
        OS_WriteN = 0x46
        OS_WriteI = 0x100

@ Reasons for OS_Byte.
        WAIT_FOR_VSYNC = 19
        SET_DRAWN_BANK = 112
        SET_SHOWN_BANK = 113
        ACKNOWLEDGE_ESCAPE = 126

@ Sends the bytes from NAME up to NAMEEnd to the VDU driver.
        .macro  vdu name
        ldr     r0, =\name
        mov     r1, #\name\()End - \name
        swi     OS_WriteN
        .endm

@ The screen is a panel, the field of play, and another panel.
        WIDTH = 320
        ROWS = 224
        PANEL_ROWS = 16

@ Coordinates are fixed point, with y growing downwards from the top of the field. The world is
@ 256 tiles wide, so x wraps round when a word overflows. Velocities are distances per frame.
        PIXEL_SHIFT = 20
        PIXEL = 1 << PIXEL_SHIFT
        TILE = 16 * PIXEL
        GRAVITY = PIXEL * 3 / 32

@ Mouse buttons, and the bits of burnRate.
        FIRE = 1
        HOVER = 2
        THRUST = 4

@ Values of phase.
        WAITING = 0
        FLYING = 1
        WRECKED = 2
        CLEARED = 3
        BANNER_FRAMES = 90

@ Bytes of targetMap.
        BALLOON = 0
        TANK = 1
        MAST = 2
        TURRET = 3
        RUIN = 12                       @ added to a target that has been destroyed
        EMPTY = 0xFF

@ A particle is x, y, z, three velocities, frames to live, and flags: R0-R7 while it is worked on.
@ The world is flat, so z stays zero. It is there so that tools can treat the demo as they do Lander.
        PARTICLE_SIZE = 32
        MAX_PARTICLES = 484

@ Its flags. Bits 0-7 are its colour, and bits 8-10 its kind, which picks a row of particleColours.
        KIND = 7 << 8
        FADES = 1 << 16
        IS_ROCK = 1 << 17
        BOUNCES = 1 << 19
        FALLS = 1 << 20
        DESTROYS = 1 << 21
        HURTS = 1 << 22
        BIG = 1 << 23
        EXPLODES = 1 << 24

        EXHAUST = (0 << 8) + FADES + BOUNCES + FALLS
        BULLET = (1 << 8) + FADES + DESTROYS
        ROCK = (2 << 8) + FADES + IS_ROCK + DESTROYS + HURTS + BIG + EXPLODES
        SMOKE = (3 << 8) + FADES
        DEBRIS = (4 << 8) + FADES + BOUNCES + FALLS
        SPARK = (5 << 8) + FADES + BOUNCES + FALLS
        FLAME = (6 << 8) + FADES + BIG
        FLAK = (7 << 8) + FADES + HURTS

        FULL = 3200                     @ a full tank, or a sound hull
        MAX_TARGETS = 128

@ R11 points at vars throughout.
        .bss
vars:
shipX:          .space 4
shipY:          .space 4
shipZ:          .space 4
shipVX:         .space 4
shipVY:         .space 4
shipVZ:         .space 4
nozzleX:        .space 4                @ the way the engine points, one tile long
nozzleY:        .space 4
nozzleZ:        .space 4
aimX:           .space 4                @ the way the gun points, likewise
aimY:           .space 4
facing:         .space 4                @ 0 for right, -1 for left
buttons:        .space 4
burnRate:       .space 4                @ HOVER and THRUST, while there is fuel
reload:         .space 4                @ frames until the gun can fire again
fuel:           .space 4
hull:           .space 4
score:          .space 4
bestScore:      .space 4
wave:           .space 4
phase:          .space 4
phaseTimer:     .space 4                @ frames left of WRECKED or CLEARED
frameCount:     .space 4
randomSeed:     .space 4
particleCount:  .space 4
targetCount:    .space 4
targetsLeft:    .space 4
cameraX:        .space 4                @ the left edge of the screen: a whole number of pixels
cameraLead:     .space 4                @ how far it looks ahead of the ship
bank:           .space 4                @ the hidden one, which is being drawn: 1 or 2
field:          .space 4                @ the address of the top left of its field of play
panelShown:     .space 2 * 16           @ for each bank: phase, score, targetsLeft, bestScore
digits:         .space 16
                .balign 256
targetList:     .space 4 * MAX_TARGETS  @ the targets' offsets in targetMap
stack:          .space 256
stackTop:

@ Heights in pixels, a byte for each column. Each table ends with a copy of its first screenful.
groundHeights:  .space 4096 + WIDTH
forestHeights:  .space 1024 + WIDTH
hillHeights:    .space 1024 + WIDTH
peakHeights:    .space 512 + WIDTH
radarPicture:   .space PANEL_ROWS * WIDTH

                .balign 4096
particles:      .space PARTICLE_SIZE * (MAX_PARTICLES + 1)      @ zero flags end the list
                .balign 4096
targetMap:      .space 256 * 256        @ a byte for each tile, at 256 x row + column
varsEnd:
