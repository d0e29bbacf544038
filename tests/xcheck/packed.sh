#!/usr/bin/env bash
# The harness on the user's copy of the RISC OS 2 release of Lander, which unpacks itself.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
require_game "$build" packed game >/dev/null

agrees '[0-9]{6}' lockstep game --frames 2
# Once unpacked it is the Arthur release, and so has the same traces.
agrees '[0-9]+' verify game "$root/tests/xcheck/traces/lander-exhaust.trace"
