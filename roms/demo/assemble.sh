#!/usr/bin/env bash
# Usage: assemble.sh FOLDER
# Writes demo.bin and demo.sym to FOLDER. Needs binutils-arm-none-eabi.
set -euo pipefail

output=${1:?usage: assemble.sh FOLDER}
sources=$(dirname "${BASH_SOURCE[0]}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

arm-none-eabi-as --fatal-warnings -march=armv2 -I "$sources" -o "$scratch/demo.o" "$sources/demo.s"
arm-none-eabi-ld -T "$sources/demo.ld" -o "$scratch/demo.elf" "$scratch/demo.o"
arm-none-eabi-objcopy -O binary "$scratch/demo.elf" "$scratch/demo.bin"
cat "$scratch/demo.bin" >"$output/demo.bin"
# Constants are left out: a debugger would take them for addresses.
LC_ALL=C arm-none-eabi-nm -n "$scratch/demo.elf" | grep -v ' a ' >"$output/demo.sym"
