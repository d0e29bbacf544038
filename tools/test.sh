#!/usr/bin/env bash
# Usage: tools/test.sh [CTEST_OPTION...]
# Installs any missing packages, builds everything, and runs the tests. It ends by naming those
# that were skipped or failed, and then prints "N passed, N failed, N skipped".
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "$BUILD_PACKAGES" "$TEST_PACKAGES"
configure -DBUILD_TESTING=ON
compile all

cd "$build"
status=0
ctest --parallel "$cores" --output-on-failure --no-tests=error "$@" | tee ctest.log || status=$?
touch Testing/Temporary/LastTest.log
awk -f "$root/tools/test-summary.awk" Testing/Temporary/LastTest.log ctest.log
exit "$status"
