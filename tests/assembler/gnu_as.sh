#!/usr/bin/env bash
# Random instructions of every form come out as GNU as makes them, in capitals or not.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"
need arm-none-eabi-as arm-none-eabi-objcopy
count=30000

"$build/tests/write-instructions" gnu $count | tr '[:upper:]' '[:lower:]' >gnu.s
arm-none-eabi-as -W -march=armv2 -o gnu.o gnu.s 2>err || fail "$(grep -m5 Error err)"
arm-none-eabi-objcopy -O binary gnu.o gnu.bin
(($(wc -c <gnu.bin) == 4 * count)) || fail "GNU as did not make $count words"

"$build/tests/write-instructions" basic $count >capitals.arm
tr '[:upper:]' '[:lower:]' <capitals.arm >small.arm
for source in capitals.arm small.arm; do
    expect 0 $source --assemble ours.bin
    byte=$(cmp -l gnu.bin ours.bin | awk 'NR == 1 { print $1 }') || true
    [[ -z $byte ]] || fail "GNU as differs on $(sed -n "$(((byte + 3) / 4))p" $source)"
    cmp gnu.bin ours.bin
done
