#!/usr/bin/env bash
# The user's copy of RISC OS 3.10 in lockstep: from reset, through its self-test, into the demo.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
rom=${XDG_DATA_HOME:-${HOME:-}/.local/share}/arclander/riscos.rom
if [[ ! -f $rom ]]; then
    echo "Skipped: RISC OS 3.10 is not at $rom"
    exit 77
fi

agrees '[0-9]{8}' lockstep --demo --rom "$rom" --frames 2
shows "^Stopped after 2 frames"
# The self-test provokes aborts, and the floppy's bytes arrive by FIQ.
for vector in SWI "data abort" IRQ FIQ; do
    shows "^ +[0-9]{3,} entries at the $vector vector$"
done
