#!/usr/bin/env bash
# Usage: install.sh BUILD CMAKE COMPILER [LINK_OPTION...]
# Installs to a scratch prefix, moves it, and then uses the program and the library from there.
set -euo pipefail
# shellcheck source=tests/package/installed.sh
source "$(dirname "${BASH_SOURCE[0]}")/installed.sh"
cmake=$2 compiler=$3
shift 3

# Naming the component spares install_manifest.txt, the record of the user's own install.
"$cmake" --install "$build" --component Unspecified --prefix "$scratch/first"
prefix=$scratch/moved
mv first "$prefix"
check_prefix "$prefix"

manual=$(sed 's/\\-/-/g' "$prefix/share/man/man1/arclander.1")
for option in $("$prefix/bin/arclander" --help | awk '/^  --/ { print $1 }'); do
    grep -qF "\\fB\\&$option\\fI" <<<"$manual" || fail "the manual page has no entry for $option"
done

for header in "$prefix"/include/arclander/*.h; do
    "$compiler" -std=c11 -fsyntax-only -I "$prefix/include" "$header" ||
        fail "$header does not stand alone"
done

strays=$(nm -g --defined-only "$(find "$prefix" -name libarclander.a)" | awk 'NF == 3 && $3 !~ /^arc_/')
[[ -z $strays ]] || fail "the library exports names that could collide: $strays"

"$cmake" -S "$here/example" -B example -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_C_COMPILER="$compiler" -DCMAKE_EXE_LINKER_FLAGS="$*"
"$cmake" --build example

pc_file=$(find "$prefix" -name arclander.pc)
read -ra flags <<<"$(pkg-config --cflags --libs "$pc_file")"
"$compiler" -o embed "$here/example/embed.c" "${flags[@]}" "$@"

for program in example/embed ./embed; do
    said=$("$program" "$prefix/share/arclander/demo.bin")
    [[ $said == "320 x 256 pixels" ]] || fail "$program said: $said"
done
