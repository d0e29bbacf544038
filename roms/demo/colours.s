@ MODE 13's colours, by name.

@ Defines NAME as the pixel for 0xRGB. The three guns share their two low bits.
        .macro  colour name, rgb
        .if     ((\rgb) & 0x333) != ((\rgb) & 3) * 0x111
        .error  "MODE 13 has no colour \rgb"
        .endif
        \name = ((\rgb) & 3) | ((\rgb) >> 8 & 4) | ((\rgb) << 1 & 8) | ((\rgb) >> 7 & 0x10)
        \name = \name | ((\rgb) >> 1 & 0x60) | ((\rgb) << 4 & 0x80)
        .endm

@ Multiplying a pixel by this gives a word of them.
        SOLID = 0x01010101

        colour  BLACK, 0x000
        colour  SOOT, 0x111
        colour  CHARCOAL, 0x333
        colour  SLATE, 0x559
        colour  GREY, 0x777
        colour  STEEL, 0x99D
        colour  SILVER, 0xCCC
        colour  WHITE, 0xFFF

        colour  MIDNIGHT, 0x004
        colour  NAVY, 0x115
        colour  INDIGO, 0x226
        colour  PLUM, 0x515
        colour  PURPLE, 0x626
        colour  GRAPE, 0x737
        colour  MAUVE, 0x848
        colour  HEATHER, 0x959
        colour  BERRY, 0xB37
        colour  ROSE, 0xB77
        colour  CORAL, 0xE66
        colour  PEACH, 0xEA6
        colour  APRICOT, 0xFB7
        colour  CREAM, 0xFFB

        colour  YELLOW, 0xFF3
        colour  GOLD, 0xFB3
        colour  ORANGE, 0xF73
        colour  RED, 0xE22
        colour  MAROON, 0x911
        colour  BROWN, 0x622

        colour  LIME, 0xAE6
        colour  GREEN, 0x595
        colour  PINE, 0x155
        colour  TEAL, 0x2AA
        colour  CYAN, 0x7FF
        colour  BLUE, 0x37B
