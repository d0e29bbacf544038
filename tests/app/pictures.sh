#!/usr/bin/env bash
# --picture from the command line: sizes, videos, states, and a program that cannot be redrawn.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"

# has_size FILE WIDTH HEIGHT, by the PNG's header.
has_size() {
    local size
    size=$(od -An -tu1 -j16 -N8 "$1" | awk '{ print $3 * 256 + $4, $7 * 256 + $8 }')
    [[ $size == "$2 $3" ]] || fail "$1 measures $size, not $2 $3"
}

if [[ ${2:-} != game ]]; then
    expect 2 --demo --picture blurred
    says err "takes original, sharp or smooth, not 'blurred'"
    expect 0 --demo --headless --frames 5 --screenshot original.png
    expect 0 --demo --headless --frames 5 --screenshot asked.png --picture smooth --scale 3
    says err "drawn from Lander's own routines"
    cmp original.png asked.png || fail "the demo's picture is not VIDC's"
    exit
fi

need ffmpeg
copy_game arthur Lander
flight=(Lander --headless --input "$source_folder/tests/flights/sortie.flight")

for picture in original sharp smooth; do
    # --bench draws every field.
    expect 0 "${flight[@]}" --bench --frames 40 --ticks --digest 0x1FD8000:0x28000,0x8000:0x20000 \
        --picture $picture --scale 1
    grep -v 'CPU second' out >$picture.run
    cmp original.run $picture.run || fail "the $picture picture changes the run"
    expect 0 "${flight[@]}" --frames 103 --picture $picture --scale 3 --screenshot $picture.png
    [[ ! -s err ]] || fail "$(<err)"
done
has_size original.png 320 256
has_size sharp.png 960 768
cmp sharp.png smooth.png || fail "a smooth screenshot is not of the frame on the screen"

# The debugger's screenshot replays from a snapshot, which may lie within the frame on the screen.
for frame in {96..103}; do
    printf 'goto-frame %d\nscreenshot at-%d.png\n' "$frame" "$frame"
done >script
expect 0 "${flight[@]}" --picture sharp --distance 12 --scale 1 --script script
[[ -z $(find . -name 'at-*.png' -size -12k) ]] || fail "a screenshot is of the original picture"

# A state is enough, without the game's file.
expect 0 "${flight[@]}" --frames 100 --save-state state
resumed=(--load-state state "${flight[@]:1}" --scale 3 --picture)
expect 0 "${resumed[@]}" sharp --frames 103 --screenshot resumed.png
cmp sharp.png resumed.png || fail "the picture differs after loading a state"
expect 0 "${resumed[@]}" sharp --frames 101 --screenshot early.png
has_size early.png 960 768

expect 0 "${resumed[@]}" smooth --seconds 0.6 --video flight.y4m
ffmpeg -loglevel error -i flight.y4m -f framecrc sums
says sums 'dimensions 0: 960x768'
fields=$(grep -vc '^#' sums)
different=$(grep -v '^#' sums | cut -d , -f 6 | uniq | wc -l)
# The picture waits at the first frame that it can know, which takes up to four fields.
((fields >= 29 && different >= fields - 4)) || fail "$different of the $fields fields differ"
