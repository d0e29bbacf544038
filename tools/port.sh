#!/usr/bin/env bash
# Usage: tools/port.sh windows|web|aarch64 [--test]
# Installs what a port needs, and builds it in build-PORT/. With --test, runs its tests too.
set -euo pipefail

port=${1:-}
if [[ ! $port =~ ^(windows|web|aarch64)$ || ${2:---test} != --test || $# -gt 2 ]]; then
    echo "Usage: tools/port.sh windows|web|aarch64 [--test]" >&2
    exit 2
fi

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
# shellcheck source=tools/ports/debian.sh
source "$root/tools/ports/debian.sh"
build=$root/build-$port
mkdir -p "$build"

# A port's script defines build_port and test_port.
# shellcheck source=/dev/null
source "$root/tools/ports/$port.sh"
build_port
if (($# > 1)); then
    test_port
fi
