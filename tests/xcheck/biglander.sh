#!/usr/bin/env bash
# The harness on the user's copy of BigLander.
set -euo pipefail
# shellcheck source=tests/xcheck/common.sh
source "$(dirname "$0")/common.sh"
require_game "$build" big game >/dev/null

agrees '[0-9]{7}' lockstep game --frames 2
agrees '[0-9]{7,}' routines game --count 600
shows "^Object destruction in BigLander"
shows "^Full coverage$"
