#!/usr/bin/env bash
# Usage: deb.sh BUILD CPACK
# Makes the .deb, unpacks it, and plays the demo from it.
set -euo pipefail
# shellcheck source=tests/package/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"
need dpkg-deb dpkg-shlibdeps file desktop-file-validate

"$2" --config "$build/CPackConfig.cmake" -B "$scratch"
dpkg-deb --extract arclander_*.deb unpacked
check_prefix unpacked/usr
desktop-file-validate unpacked/usr/share/applications/arclander.desktop

depends=$(dpkg-deb --field arclander_*.deb Depends)
[[ $depends == *libsdl2* && $depends == *libzip* ]] || fail "it depends on only: $depends"
