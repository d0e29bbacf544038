#!/usr/bin/env bash
# The handlers jump to one another, or return to a loop: either way a small stack is enough. With
# the clock raised, there are thousands of instructions between one event and the next.
set -euo pipefail
# shellcheck source=tests/app/common.sh
source "$(dirname "$0")/../app/common.sh"

# ADD R0,R0,#1; STR R0,[R13,#-4]; LDR R1,[R13,#-4]; STMDB R13,{R0,R1}; and a branch back.
words 0xE2800001 0xE50D0004 0xE51D1004 0xE90D0003 0xEAFFFFFA >loop,ff8
ulimit -s 256
expect 0 --headless loop,ff8 --clock 1000 --seconds 0.05
expect 0 --headless --demo --input "$source_folder/tests/flights/demo.flight" --frames 100
