#!/usr/bin/env bash
# A video's sound and colours, as ffmpeg reads them back.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"

need ffmpeg ffprobe
run=(--demo --headless --input "$source_folder/tests/flights/demo.flight" --frames 25)

# probe FILE ENTRY
probe() {
    ffprobe -v error -show_entries "stream=$2" -of csv=p=0 "$1" | xargs
}

# The time in milliseconds at which a file's first silence ends.
first_sound() {
    ffmpeg -nostdin -i "$1" -vn -af silencedetect=n=-50dB:d=0.1 -f null - 2>&1 |
        awk '/silence_end/ && !seen++ { print int($5 * 1000) }'
}

echo "A video has sound only when the run has, and that is in step with the WAV file"
expect 0 "${run[@]}" --video loud.mp4 --effects --wav loud.wav
expect 0 --demo --headless --frames 8 --video quiet.mkv --screenshot still.png
[[ $(probe loud.mp4 codec_type) == 'video audio' ]] || fail "$(probe loud.mp4 codec_type)"
[[ $(probe quiet.mkv codec_type) == video ]] || fail "a silent run has a sound track"
in_wav=$(first_sound loud.wav) in_video=$(first_sound loud.mp4)
((in_wav > 100 && in_video - in_wav < 40 && in_wav - in_video < 40)) ||
    fail "the first shot is at $in_wav ms in the WAV file, and $in_video ms in the video"

echo "A format that has no sound still works"
expect 0 --demo --headless --frames 4 --video silent.y4m --effects

echo "Colours are converted as BT.709, and tagged"
[[ $(probe quiet.mkv color_space) == bt709 ]] || fail "tagged $(probe quiet.mkv color_space)"
# One pixel of the hull gauge, which is plain teal. BT.709 gives its luma.
read -r red green blue < <(ffmpeg -nostdin -v error -i still.png -vf crop=2:2:260:10 \
    -f rawvideo -pix_fmt rgb24 - | od -An -tu1 -N3)
luma=$(ffmpeg -nostdin -v error -i quiet.mkv -vf crop=2:2:520:22 -f rawvideo - | tail -c 6 |
    od -An -tu1 -N1)
wanted=$((16 + (2126 * red + 7152 * green + 722 * blue) * 219 / 2550000))
other=$((16 + (2990 * red + 5870 * green + 1140 * blue) * 219 / 2550000))
((wanted != other && (luma - wanted) ** 2 < (luma - other) ** 2)) ||
    fail "the luma is $luma; BT.709 gives $wanted, and BT.601 $other"
