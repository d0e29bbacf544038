#!/usr/bin/env bash
# Patches, constants, edited lines and reloading, through the debugger's commands.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
need patch

# Each frame reads the mouse, dawdles, and adds STEP to a score.
cat >original.arm <<'SOURCE'
 STEP = 20                     \ points
 DAWDLE = 100
.Frame
 SWI     OS_Mouse
 LDR     R3, trail
 ADD     R3, R0, R3, ROR #29   \ every reading counts, and so does their order
 STR     R3, trail
 MOV     R4, #DAWDLE * 256
.wait
 SUBS    R4, R4, #1
 BNE     wait
 LDR     R8, score
.Scoring
 ADD     R8, R8, #STEP         \ the score goes up
 STR     R8, score
 MOV     R0, #19
 SWI     OS_Byte
 B       Frame
.score EQUD 0
.trail EQUD 0
SOURCE

# obey STATUS [ARGUMENT...] runs the commands of standard input on a fresh game.arm.
obey() {
    cat >script
    cp original.arm game.arm
    expect "$1" game.arm --script script "${@:2}"
}

# The decimal values that were printed, on one line.
values() {
    awk '$1 ~ /^0x[0-9A-F]+$/ && $2 ~ /^-?[0-9]+$/ { printf "%s%s", gap, $2; gap = " " }' out
}

printed() {
    [[ $(values) == "$1" ]] || fail "printed '$(values)', not '$1': $(<out)"
}

a_patch_is_input() {
    obey 0 --record patched.flight <<'COMMANDS'
goto-frame 3
until Scoring
asm pc ADD R8, R8, #50 \ from the fourth frame on
read pc
goto-frame 5
print [score]
patches
reverse-frame 3
patches
goto-end
print [score]
unpatch
goto-frame 6
print [score]
asm Scoring add r8, r8, #STEP * 5
goto-frame 7
print [score]
COMMANDS
    printed "160 160 180 280"
    says out '<Scoring>  ADD R8, R8, #50  \(was ADD +R8, R8, #20\)$'
    says out 'later in the run'
    says out '^=>\+'
    [[ ! -s err ]] || fail "$(<err)"
    obey 0 --input patched.flight <<'COMMANDS'
goto-frame 7
print [score]
patches
reload
print [score]
COMMANDS
    printed "280 700"
    says out '<Scoring>  ADD +R8, R8, #100  \(was'
}

bad_patches_change_nothing() {
    local command cause
    while IFS='|' read -r command cause; do
        obey 1 <<<"$command"
        says err "$cause"
    done <<'CASES'
asm Scoring ADD R8, R8, #257|does not fit
asm Scoring B Fraem|did you mean 'Frame'
asm Scoring EQUB 1|make one word
asm Scoring+2 NOP|multiple of 4
asm 0x3000000 NOP|no RAM
asm Scoring INCBIN "game.arm"|no files
unpatch|there are no patches
define STEP = 257|game.arm:14:19: error:
define STPE = 1|Did you mean STEP
remove-line 99|lines 1 to 20
CASES
}

a_reload_keeps_the_place_the_breakpoints_and_the_patches() {
    obey 0 <<'COMMANDS'
goto-frame 4
asm Scoring ADD R8, R8, #STEP + 1
break Scoring+4 if [score] > 0
watch [trail]
disable 2
until wait
stepi 6
print r4
add-line 4 NOP: NOP
add-line 15 NOP
print r4
print $frame
print [score]
continue
print pc - Scoring
info breakpoints
change-line 16 ADD R8, R8, #1
print r8
COMMANDS
    printed "25597 25597 4 84 8 5"
    says out '<trail>'
    says out 'The patch ADD R8, R8, #STEP \+ 1 is dropped'
    cmp game.arm original.arm
}

# The mouse moves in every field, so a frame that took another's input would show in the trail.
each_frame_keeps_its_input_when_the_timing_changes() {
    local field dawdle
    for field in {1..150}; do
        printf '%d.%03ds mouse %d 0 0\n' $((field / 50)) $((field % 50 * 20 + 7)) $((field * 7))
    done >timed.flight
    obey 0 --input timed.flight <<<$'goto-frame 40\nprint [trail]'
    local trail
    trail=$(values)
    for dawdle in 2 255; do
        obey 0 --input timed.flight --define DAWDLE=$dawdle <<<$'goto-frame 40\nprint [trail]'
        [[ $(values) != "$trail" ]] || fail "DAWDLE = $dawdle does not upset the timing"
        obey 0 --input timed.flight --record again.flight <<COMMANDS
goto-frame 40
goto-frame 20
define DAWDLE = $dawdle
print \$frame
goto-end
print [trail]
COMMANDS
        printed "20 $trail"
        obey 0 --input again.flight --define DAWDLE=$dawdle <<<$'goto-frame 40\nprint [trail]'
        printed "$trail"
    done
    obey 0 --input timed.flight <<'COMMANDS'
goto-frame 40
add-line 4 EQUD &E7FFFFFF
undo-edit
print [trail]
COMMANDS
    says out 'has crashed'
    printed "$trail"
}

a_reload_that_falls_short_keeps_the_recording() {
    local ending
    obey 0 --input timed.flight --record whole.flight <<<'goto-frame 40'
    for ending in 'add-line 4 SWI OS_Exit' $'add-line 4 SWI OS_Exit\nadd-line 4 NOP'; do
        obey 0 --input timed.flight --record kept.flight <<<$'goto-frame 40\n'"$ending"
        cmp kept.flight whole.flight
        says err 'the recording is of the run before'
    done
    obey 0 --input timed.flight --record kept.flight <<'COMMANDS'
goto-frame 40
add-line 4 SWI OS_Exit
undo-edit
asm Scoring NOP
COMMANDS
    says kept.flight ' poke '
    says kept.flight ' mouse 1050 '
}

the_diff_makes_what_was_running() {
    obey 0 <<'COMMANDS'
define DAWDLE = 2 * 3
add-line 4 NOP
remove-line 8
change-line 20 .trail EQUD 5
asm Scoring SUB R8, R8, #1
constants daw
diff changes.diff
COMMANDS
    says out '^DAWDLE +6 .* in place of 100'
    says changes.diff '^\+ SUB     R8, R8, #1            \\ the score goes up$'
    patch -s -p1 <changes.diff
    sed -e 's/= 100/= 2 * 3/; s/^\.Frame/&\n NOP/; /STR     R3/d; s/^\.trail.*/.trail EQUD 5/' \
        -e 's/ADD     R8, R8, #STEP/SUB     R8, R8, #1   /' original.arm | cmp - game.arm
    obey 1 <<<$'define STEP = 1\ndiff game.arm'
    cmp game.arm original.arm
}

edits_are_saved_or_rescued() {
    sed 's/$/\r/' original.arm >windows.arm
    expect 0 windows.arm --headless --debug <<<$'change-line 2 DAWDLE = 1\nsave-source'
    sed 's/= 100/= 1/; s/$/\r/' original.arm | cmp - windows.arm
    expect 0 game.arm --headless --debug <<<$'change-line 1 STEP = ?\ngoto-frame 2\nprint [score]'
    says err 'game.arm:1:9: error:'
    printed 40
    says err 'edits that were not saved'
    expect 0 game.arm --headless --debug <<<$'restore-edits\ndiff'
    says out '^\+ STEP = \?$'
    local data=$XDG_DATA_HOME/arclander
    rm -r "$data/edits" && touch "$data/edits"
    expect 1 game.arm --headless --debug <<<$'define DAWDLE = 7\nasm Scoring SUB R8, R8, #1'
    says err 'A copy is in .*rescued/.*edits'
    grep -aq 'DAWDLE *= *7' "$data"/rescued/*.edits || fail "the copy lacks the constant"
    grep -aq 'SUB R8, R8, #1' "$data"/rescued/*.edits || fail "the copy lacks the patch"
}

a_patch_is_input
bad_patches_change_nothing
a_reload_keeps_the_place_the_breakpoints_and_the_patches
each_frame_keeps_its_input_when_the_timing_changes
a_reload_that_falls_short_keeps_the_recording
the_diff_makes_what_was_running
edits_are_saved_or_rescued
