#!/usr/bin/env bash
# Usage: minimal.sh BUILD CMAKE
# Configures with -DBUILD_TESTING=OFF where pkg-config knows neither cmocka nor Unicorn.
set -euo pipefail
# shellcheck source=tests/package/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"

mkdir pkgconfig
IFS=: read -ra folders <<<"${PKG_CONFIG_PATH:-}:$(pkg-config --variable pc_path pkg-config)"
for folder in "${folders[@]}"; do
    for file in "$folder"/*.pc; do
        [[ ! -e $file || -e pkgconfig/${file##*/} ]] || ln -s "$file" pkgconfig
    done
done
rm -f pkgconfig/{cmocka,unicorn}.pc

PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$scratch/pkgconfig \
    "$2" -S "$here/../.." -B minimal -DBUILD_TESTING=OFF
grep -q 'src/app/main\.c' minimal/compile_commands.json || fail "the program would not be built"

mapfile -t sources < <(sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' minimal/compile_commands.json)
if grep -lE 'include (<cmocka|<unicorn|"support/test\.h)' "${sources[@]}"; then
    fail "those files would be built"
fi
