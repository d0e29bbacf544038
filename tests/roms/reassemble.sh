#!/usr/bin/env bash
# Checks that the demo's committed binary and symbols are what its source assembles to.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=tests/support/xvfb.sh
source "$here/../support/xvfb.sh"
need arm-none-eabi-as arm-none-eabi-ld arm-none-eabi-objcopy arm-none-eabi-nm

demo=$here/../../roms/demo
bash "$demo/assemble.sh" "$scratch"
for file in demo.bin demo.sym; do
    cmp "$demo/$file" "$scratch/$file" ||
        fail "$file is out of date: run cmake --build build --target demo"
done
