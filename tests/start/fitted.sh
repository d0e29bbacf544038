#!/usr/bin/env bash
# Under RISC OS 3.10, each of these fills the screen with red if it was started as it needs.
set -euo pipefail
rom=${XDG_DATA_HOME:-$HOME/.local/share}/arclander/riscos.rom
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
[[ -f $rom && $(crc <"$rom") == ecac4ea6 ]] || skip "RISC OS 3.10 is not at $rom"
need convert
inputs=$source_folder/tests/start/inputs

shows() {
    local wanted=$1 colour
    shift
    expect 0 "$@" --rom "$rom" --headless --seconds 22 --screenshot screen.png
    colour=$(convert screen.png -scale '1x1!' -format '%[fx:round(r)]%[fx:round(g)]%[fx:round(b)]' info:)
    [[ $colour == "$wanted" ]] || fail "$* gave the colour $colour, not $wanted"
}
red=100 blue=001

shows $red "$inputs/own-boot" --record own-boot.flight
says own-boot.flight '^start 3$'
shows $red "$inputs/Roomy,ff8" --memory 4
shows $red "$inputs/plain-flight" --input "$inputs/plain.flight"
shows $red "$inputs/Tall,ff8" --memory 4
shows $red "$inputs/folder-name/Kit" --program Go
shows $red --disc "$inputs/disc-twins" --memory 2 --input "$inputs/disc-twins.flight"
shows $red "$inputs/Listing,fd1"

echo "So does a listing with no type, as Windows saves it"
{ printf '\357\273\277'; sed 's/$/\r/' "$inputs/Listing,fd1"; } >listing.txt
shows $red listing.txt

echo "And an application that is opened by itself, and needs a hard disc"
cp -r "$inputs/own-boot/!Probe" large
truncate -s 900K large/Filler,ffd
printf '$.large.Filler' >large/Path,ffd # so that start 3 lays its disc out in another way
shows $red large

echo "A flight of start 2 keeps that start, and so does a recording made over it"
printf 'version 2\nstart 2\n' >old.flight
expect 0 large --rom "$rom" --headless --seconds 1 --input old.flight --record again.flight --save-state old.state
says again.flight '^start 2$'

echo "Its state needs the disc that 0.2.0 made, and reads its files from that"
expect 1 --rom "$rom" --headless --load-state old.state
says err 'CRC-32 527b51fb' # as 0.2.0 itself reports
shows $blue large --load-state old.state --record later.flight
says later.flight '^start 2$'
printf more >>large/Path,ffd
expect 1 large --rom "$rom" --headless --load-state old.state
says err 'has changed since'

echo "A SWI's name gives the number that RISC OS knows it by"
printf 'break 0x8014\ncontinue\nprint [digits]\n' >script
expect 0 "$source_folder/tests/assembler/inputs/swi-name.arm" --rom "$rom" --script script
says out '3234' # "42"
