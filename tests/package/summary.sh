#!/usr/bin/env bash
# Usage: summary.sh BUILD
# Checks the last lines of tools/test.sh against a project whose tests end in every way.
set -euo pipefail
# shellcheck source=tests/package/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"

cat >CTestTestfile.cmake <<'END'
add_test(passes true)
add_test(fails false)
add_test(crashes sh -c "kill -KILL $$")
add_test(is-missing ./no-such-program)
add_test(skips sh -c "echo chatter; echo 'skipped: no disc'; exit 77")
add_test(passes-too true)
set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
END
ctest >ctest.log 2>&1 && fail "ctest reported success"

diff - <(awk -f "$here/../../tools/test-summary.awk" Testing/Temporary/LastTest.log ctest.log) <<'END'

Skipped skips: no disc
Failed fails
Failed crashes
Failed is-missing
2 passed, 3 failed, 1 skipped
END
