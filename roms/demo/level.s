@ The world: 256 columns of tiles, in four stretches of three lines.
@
@   sky     a balloon's row of tiles, from 1 near the top
@   land    1 tank, 2 mast, 3 turret. Each needs three equal, even digits of ground under it
@   ground  its height, in half tiles above the lowest. It must be flat where the ends meet

        LAUNCH_COLUMN = 6

@ Each kind of line is gathered in a subsection of its own.
        .macro  gather name, subsection, label
        .subsection \subsection
\label:
        .macro  \name line
        .subsection \subsection
        .ascii  "\line"
        .endm
        .endm

        .section .rodata
        gather  sky, 1, levelBalloons
        gather  land, 2, levelTargets
        gather  ground, 3, levelGround

        sky     "...............6........4.............7.......................4."
        land    "............1...............2................1..........3......."
        ground  "2222222222222221000001234566666654321100000000012344444444321000"

        sky     "..........6.............3...3..................7..........5....."
        land    "..1..1.............2..............3.......1........1............"
        ground  "0000000012223456788888765444322222221100000001234444445665432222"

        sky     ".......4...........7...5...3..................6................."
        land    ".3....................1..............2..3...........1..1......2."
        ground  "2222100012344445543210000123456788888888887654321000000001234444"

        sky     "......5...........8.................4...4.............6........."
        land    "..........3...............1..2................3................."
        ground  "4543211222222345665432100000000123456787654322222210001234543222"
        .subsection 0
