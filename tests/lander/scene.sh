#!/bin/bash
# Usage: scene.sh BUILD_DIRECTORY pictures|clips
# The commands scene and clip, through the real program.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh" "$1"

# obey STATUS COMMANDS, where the commands have ; between them.
obey() {
    tr ';' '\n' <<<"$2" >commands
    expect "$1" --script commands --demo --input "$source_folder/tests/flights/demo.flight"
}

pictures() {
    obey 0 'next-destruction; scene side a.png; scene game b.png; scene side again.png; stepi 400;
            scene side later.png; scene top t.png; scene chase c.png; assert [score] == 20'
    says out 'It hits the tank on tile 12, 11'
    cmp a.png again.png
    [[ $(cat a.png b.png later.png | grep -ac IHDR) == 3 && $(crc <a.png) != $(crc <b.png) &&
        $(crc <a.png) != $(crc <later.png) ]]
    # A reload applies the patch from the start, and so bends a path that is already over.
    cp "$source_folder"/roms/demo/demo.{bin,bin.inf,sym} .
    printf '%s\n' next-collision 'follow current' next-death 'asm updateParticle+40 ADD R4, R4, #0x40000' \
        'scene side old.png' reload 'scene side both.png' 'scene clear' 'scene side new.png' birth >commands
    expect 0 demo.bin --symbols demo.sym --script commands --input "$source_folder/tests/flights/demo.flight"
    [[ $(crc <both.png) != $(crc <new.png) ]] || fail "a reload left no ghost"
    obey 1 'scene side early.png'
    says err 'not laid out'
    obey 1 'next-plume; scene below a.png'
    says err 'game, side, top or chase'
    obey 1 'next-plume; scene side'
    says err 'name a file'
    echo precious >kept.png
    obey 1 'next-plume; scene side kept.png'
    obey 1 'next-plume; clip side 2-9 kept.png'
    says kept.png precious
    obey 1 'clip side 9-2 a.gif'
    says err 'should rise'
    obey 1 'clip side 2-9 slow 0 a.gif'
    says err 'from 1 to 32'
}

count_pictures() {
    ffprobe -v error -count_frames -select_streams v -show_entries stream=nb_read_frames -of csv=p=0 "$1"
}

# The demo has a frame for every two fields.
clips() {
    command -v ffmpeg >/dev/null || exit 77
    obey 0 'goto-frame 3; clip game 10-16 a.mp4; clip side 10-16 slow 2 a.gif; assert frame == 3'
    says out 'Saved a.gif'
    [[ $(count_pictures a.mp4) == 1[23] && $(count_pictures a.gif) == 2[45] ]]
    # The sky, which no fixed palette has.
    [[ $(ffmpeg -v error -i a.gif -frames:v 1 -vf crop=1:1:0:0 -f rawvideo -pix_fmt rgb24 - | od -An -tx1) == ' 0c 12 26' ]]
    obey 1 'clip side 10-16 nowhere/a.gif'
    # The machine's own pictures have few enough colours to be kept exactly.
    expect 0 --demo --headless --input "$source_folder/tests/flights/demo.flight" --frames 8 \
        --video whole.gif --screenshot last.png
    ffmpeg -v error -i last.png -vf scale=640:512:flags=neighbor -f rawvideo -pix_fmt rgb24 last.rgb
    ffmpeg -v error -i whole.gif -f rawvideo -pix_fmt rgb24 - | tail -c $((640 * 512 * 3)) | cmp - last.rgb
}

"$2"
