@ Pictures, banners and the colours of particles.

@ A row of a picture, a letter for each pixel.
        .macro  pixels letters
        .irpc   letter, \letters
        .byte   ink_\letter
        .endr
        .endm

        ink_. = BLACK                   @ clear
        ink_k = SOOT
        ink_d = CHARCOAL
        ink_l = SLATE
        ink_e = GREY
        ink_s = STEEL
        ink_v = SILVER
        ink_W = WHITE
        ink_m = MAROON
        ink_R = RED
        ink_O = ORANGE
        ink_A = GOLD
        ink_Y = YELLOW
        ink_C = CREAM
        ink_n = BROWN
        ink_p = PINE
        ink_g = GREEN
        ink_L = LIME
        ink_b = BLUE
        ink_t = TEAL
        ink_T = CYAN

        .section .rodata

shipPicture:
        pixels  .kk.....................
        pixels  kORk.......kkkkk........
        pixels  kRRRk....kkTWWTtkk......
        pixels  .kRRRkkkkbTWTTTttbk.....
        pixels  .kmRWWWWWbtTTtttbbWkkk..
        pixels  kkvWWWWWWWWWWWWWWWWWWWkk
        pixels  ksvvOOOOOOOOOOOOOOvvvvsk
        pixels  .klssssssssssssssssslkk.
        pixels  ..kkkllkkdeeeedkkllkk...
        pixels  ....ksk..kAOOAk..ksk....
        pixels  ...ksk....kkkk....ksk...
        pixels  ..vvvv............vvvv..

targetSprites:
        pixels  .....kkkkkk.....        @ balloon
        pixels  ...kkRCCCCRkk...
        pixels  ..kRRCCWWCCRRk..
        pixels  .kRROCCWWCCRRmk.
        pixels  .kROOCCCCCCRRmk.
        pixels  .kROOCCCCCARRmk.
        pixels  .kRRRCCCCCARRmk.
        pixels  .kRRRCCCCAARmmk.
        pixels  ..kRRRCCCARmmk..
        pixels  ...kRRCCAAmmk...
        pixels  ....kmRAAmmk....
        pixels  .....kmAAmk.....
        pixels  ......v..v......
        pixels  ......v..v......
        pixels  .....kAAAOk.....
        pixels  .....knOOnk.....

        pixels  ................        @ tank
        pixels  .......vv.......
        pixels  ....kkkeekkk....
        pixels  ..kkCCYYAAAOkk..
        pixels  .kCWCYYAAAAOOnk.
        pixels  .kCCYYAAAAAOOnk.
        pixels  kYCYYAAAAAAOOnnk
        pixels  kOWORRRRRRRRmmmk
        pixels  kROORRRRRRRmmmmk
        pixels  kAYYAAAAAAOOOnnk
        pixels  .kAAAAAAAOOOnnk.
        pixels  .kkOOOOOOOnnnkk.
        pixels  ..skknnnnnnkkl..
        pixels  ..s.skkkkkkl.l..
        pixels  ..ss........ll..
        pixels  .vvvv......ssss.

        pixels  .......RR.......        @ mast
        pixels  ..T...ROOR...T..
        pixels  .T..t..RR..t..T.
        pixels  .T.t...Wv...t.T.
        pixels  .T..t..Wv..t..T.
        pixels  ..T....Rm....T..
        pixels  ......R..m......
        pixels  ......RRmm......
        pixels  ......W..v......
        pixels  .....WvWv.v.....
        pixels  .....W.vW.v.....
        pixels  .....RR..mm.....
        pixels  ....R.RRmm.m....
        pixels  ....R.m..R.m....
        pixels  ...WWv....Wvv...
        pixels  ..ssssssssllll..

        pixels  ................        @ turret
        pixels  ....kWk..kWk....
        pixels  ....kvk..kvk....
        pixels  ....ksk..ksk....
        pixels  ....kskkkksk....
        pixels  ....kLLLLggk....
        pixels  ...kLCLLgggpk...
        pixels  ..kLLLkkkkggpk..
        pixels  ..kLLkRORRkgpk..
        pixels  ..kLggkkkkgppk..
        pixels  ..kggggggpppppk.
        pixels  .kkkkkkkkkkkkkk.
        pixels  .kvvsssssssslllk
        pixels  kAAkkAAkkAAkkOOk
        pixels  kAkkAAkkAAkkOOkk
        pixels  ssssssssssllllll

        .rept   9                       @ ruin
        pixels  ................
        .endr
        pixels  ...e............
        pixels  ...ed.......e...
        pixels  ..edd......ed...
        pixels  ..eddk..e.eddk..
        pixels  .eddmOkeddkRddk.
        pixels  .edkOAmddkmOmdk.
        pixels  edddkmRkdddkkddk

@ Sixteen for each kind, from the end of its life back to the start, two frames apiece.
particleColours:
        pixels  mROAYCWWWWWWWWWW        @ exhaust
        pixels  btTTWWWWWWWWWWWW        @ bullet
        pixels  AAAAAAAAAAAAAAAA        @ rock
        pixels  ddllllleeeesvOAA        @ smoke
        pixels  ddnnnmmeeRRvvOOA        @ debris
        pixels  mROOAAYYCWWWWWWW        @ spark
        pixels  mROAYCWWWWWWWWWW        @ flame
        pixels  pgLLLLLLLLLLLLLL        @ flak

        .balign 4
banners:
        .word   titleBanner, 0, wreckedBanner, clearedBanner

bannerColours:
        .irp    pixel, WHITE, CREAM, CREAM, YELLOW, GOLD, GOLD, ORANGE, ORANGE, CORAL, RED
        .word   \pixel * SOLID
        .endr

titleBanner:
        .ascii  "  ###  ##### ##### ##### ####   #### #      ###  #   #  "
        .ascii  " #   # #       #   #     #   # #     #     #   # #   #  "
        .ascii  " ##### ####    #   ####  ####  #  ## #     #   # # # #  "
        .ascii  " #   # #       #   #     #  #  #   # #     #   # ## ##  "
        .ascii  " #   # #       #   ##### #   #  #### #####  ###  #   #  "
wreckedBanner:
        .ascii  "       #   # ####  #####  #### #   # ##### ####         "
        .ascii  "       #   # #   # #     #     #  #  #     #   #        "
        .ascii  "       # # # ####  ####  #     ###   ####  #   #        "
        .ascii  "       ## ## #  #  #     #     #  #  #     #   #        "
        .ascii  "       #   # #   # #####  #### #   # ##### ####         "
clearedBanner:
        .ascii  "  #   # ##### #     #         ####   ###  #   # #####   "
        .ascii  "  #   # #     #     #         #   # #   # ##  # #       "
        .ascii  "  # # # ####  #     #         #   # #   # # # # ####    "
        .ascii  "  ## ## #     #     #         #   # #   # #  ## #       "
        .ascii  "  #   # ##### ##### #####     ####   ###  #   # #####   "
