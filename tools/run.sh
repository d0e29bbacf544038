#!/usr/bin/env bash
# Usage: tools/run.sh [ARGUMENT...]
# Installs any missing packages, builds arclander, and runs it with the arguments.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "$BUILD_PACKAGES"
configure --log-level=WARNING
compile arclander
exec "$build/arclander" "$@"
