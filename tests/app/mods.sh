#!/usr/bin/env bash
# mods.sh BUILD [game]: making a mod, sending it, and running it in another profile.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/common.sh"
need python3

# gives PATCH ORIGINAL BUILD MOST_BYTES
gives() {
    python3 "$source_folder/tests/app/apply_bps.py" "$1" "$2" | cmp - "$3" || fail "$1 does not give $3"
    (($(wc -c <"$1") <= $4)) || fail "$1 has $(wc -c <"$1") bytes"
}

# debug COMMANDS ARGUMENT...
debug() {
    printf '%b\n' "$1" >script
    expect 0 "${@:2}" --script script
}

# runs_as BUILD ARGUMENT...
runs_as() {
    expect 0 "$1" --headless --frames 20 --digest 0x8000:0x40000
    mv out wanted
    expect 0 "${@:2}" --headless --frames 20 --digest 0x8000:0x40000
    cmp out wanted || fail "${*:2} does not run as $1 does"
}

# put FILE OFFSET WORD
put() {
    words "$3" | dd of="$1" bs=1 seek=$(($2)) conv=notrunc status=none
}

if [[ ${2:-} == game ]]; then
    copy_game arthur GameCode >/dev/null
    copy_game packed packed >/dev/null
    copy_game riscos riscos >/dev/null
    cp riscos 'changed,ff8'
    put 'changed,ff8' 0x9C8+4 0xE1A00000
    debug 'share whole.moment' 'changed,ff8'
    ! grep -q '^mod ' whole.moment || fail "with no original to patch, the game was sent"
    expect 1 'changed,ff8' --make-patch mod.bps
    says err 'any copy of the game'
    mkdir -p "$XDG_DATA_HOME/arclander"
    cp packed "$XDG_DATA_HOME/arclander/"
    expect 0 'changed,ff8' --make-patch mod.bps
    gives mod.bps GameCode 'changed,ff8' 200
    runs_as 'changed,ff8' mod.bps
    runs_as 'changed,ff8' GameCode --patch mod.bps
    debug 'break ProcessObjectDestruction\nstep-frame 3\nparticles' mod.bps
    says out '89C8'
    expect 0 'changed,ff8' --make-patch other.bps --base riscos
    gives other.bps riscos 'changed,ff8' 100
    expect 1 GameCode --patch other.bps --headless --frames 1
    says err 'is for Lander \(RISC OS, unpacked\).*RunImage.bin'

    # Under a ROM too, a moment lands for someone who has another copy.
    rom=${users_data:-$HOME/.local/share}/arclander/riscos.rom
    [[ -f $rom ]] || exit 0
    for sent in GameCode 'changed,ff8'; do
        debug 'step-frame 2\nshare rom.moment' "$sent" --rom "$rom"
        debug 'print pc' rom.moment --rom "$rom"
    done
    exit
fi

# A binary: the demo with a word added at its end, and its first random seed changed.
demo=$source_folder/roms/demo/demo.bin
seed=$(python3 -c 'import sys; print(open(sys.argv[1], "rb").read().index(b"\x91\xF4\x45\x25"))' "$demo")
{ cat "$demo" && words 0; } >'changed,ff8'
put 'changed,ff8' "$seed" 12345
expect 0 'changed,ff8' --make-patch seed.bps
gives seed.bps "$demo" 'changed,ff8' 100
runs_as 'changed,ff8' seed.bps
runs_as 'changed,ff8' --demo --patch seed.bps
python3 -m zipfile -c seed.zip seed.bps "$source_folder/LICENSE"
runs_as 'changed,ff8' seed.zip
debug 'break hitTarget\nstep-frame 2\nparticles' seed.bps
says out "$(printf %X "$(demo_address hitTarget)")"

# A link carries it, and so does a link from that one.
debug 'step-frame 5\nshare link' 'changed,ff8'
[[ ! -s err ]] || fail "$(<err)"
debug 'print pc\nshare link' "$(grep -o '#moment=.*' out)"
debug 'make-patch again.bps' "$(grep -o '#moment=.*' out)"
cmp seed.bps again.bps

# A patch whose result is a known program.
expect 0 "$demo" --make-patch back.bps --base 'changed,ff8'
expect 0 'changed,ff8' --patch back.bps --make-disc Back.adf
runs_as "$demo" Back.adf

# Patched instructions.
debug "asm $(demo_address quit) mov r0, r0\nmake-patch\nmake-patch" --demo
cp "$demo" patched
put patched "$(demo_address quit) - 0x8000" 0xE1A00000
gives "$XDG_DATA_HOME"/arclander/mods/Afterglow-mod.bps "$demo" patched 100
[[ $(ls "$XDG_DATA_HOME/arclander/mods") == Afterglow-mod.bps ]] || fail "the same mod was kept twice"
debug "asm $(demo_address quit) mov r1, r1\nnote No way out\nmake-patch" --demo
says out 'mods/No-way-out.bps'

# Source, for someone who has only the original binary.
cp "$source_folder/docs/examples/fountain.arm" .
expect 0 fountain.arm --assemble original
sed -E '0,/^ *MOV /s//.added\n MOV R0, R0\n&/' fountain.arm >longer.arm
expect 0 longer.arm --assemble longer
expect 0 longer.arm --make-patch longer.bps --base original
gives longer.bps original longer 2000
runs_as longer original --patch longer.bps
debug 'print added' longer.arm
mv out wanted
debug 'print added' original --patch longer.bps
cmp out wanted

# A link holds a small program whole, and of a larger one only what was changed.
debug 'step-frame 5\nprint [sprayed]\nshare link' longer.arm
grep -E '^0x[0-9A-F]+ [0-9]+$' out >wanted
debug 'print [sprayed]' "$(grep -o '#moment=.*' out)"
says out "^$(<wanted)"
{ cat original && head -c $((16385 - $(wc -c <original))) /dev/zero; } >'large,ff8'
debug 'share large.moment' 'large,ff8'
says err 'of large cannot hold it, so send it too'
! grep -q '^mod ' large.moment || fail "a large program was sent"

# A mod that is saved over is set aside.
cp longer.bps over.bps
expect 0 'changed,ff8' --make-patch over.bps
cmp longer.bps "$XDG_DATA_HOME"/arclander/replaced/*over.bps

# spell_out BUILD METADATA writes a patch of the demo that copies nothing, as a simple tool might.
spell_out() {
    python3 - "$demo" "$@" <<'END'
import struct, sys, zlib
demo, build = (open(path, "rb").read() for path in sys.argv[1:3])
text = sys.argv[3].encode()
def number(n):
    return bytes([n | 128]) if n < 128 else bytes([n & 127]) + number((n >> 7) - 1)
patch = b"BPS1" + number(len(demo)) + number(len(build)) + number(len(text)) + text
patch += number(len(build) - 1 << 2 | 1) + build + struct.pack("<2I", zlib.crc32(demo), zlib.crc32(build))
sys.stdout.buffer.write(patch + struct.pack("<I", zlib.crc32(patch)))
END
}

# Names follow their bytes even so.
{ head -c 400 "$demo" && words 1 2 && tail -c +401 "$demo"; } >moved
spell_out moved '' >moved.bps
debug "assert hitTarget == $(demo_address hitTarget) + 8" moved.bps

# One that changes no byte cannot change the names, by which scores are read.
spell_out "$demo" $'arclander mod 1\nlabel score 8000\n' >names.bps
debug "assert score == $(demo_address score)" names.bps

# Mistakes.

expect 1 longer.bps --headless --frames 1
says err 'The mod longer.bps is of another program'
expect 1 --demo --patch longer.bps --headless --frames 1
says err 'not for Afterglow'
head -c 40 seed.bps >short.bps
expect 1 short.bps --headless --frames 1
says err 'damaged or cut off'
diff -u fountain.arm longer.arm >mine.diff || true
expect 1 mine.diff --headless --frames 1
says err 'text diff.*git apply'
expect 1 'changed,ff8' --make-patch original
says err 'is there already, and is no patch'
expect 1 longer.arm --make-patch whole.bps --base "$demo"
says err 'too little in common'
