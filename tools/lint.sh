#!/usr/bin/env bash
# Usage: tools/lint.sh [FILE...]
# Checks the files, or the whole project, with clang-format, shellcheck, Pyflakes and clang-tidy.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# The static analyser gives up on a function after this many steps. Its default, 225,000, is too
# slow for every commit.
ANALYSER_STEPS=${ANALYSER_STEPS:-20000}

install_packages "$BUILD_PACKAGES" "$TEST_PACKAGES" "$LINT_PACKAGES"
[[ -e $build/compile_commands.json ]] || configure -DBUILD_TESTING=ON

if (($# > 0)); then
    files=$(realpath --relative-to="$root" "$@")
    cd "$root"
else
    cd "$root"
    files=$(find .ci include roms/demo src tests tools -type f | sort)
fi

# Prints the files whose names match a pattern.
matching() {
    grep -E "$1" <<<"$files" || true
}

# clang-tidy checks a file once for each time that it is compiled. Once is enough.
mkdir -p "$build/lint"
jq 'unique_by(.file)' "$build/compile_commands.json" >"$build/lint/compile_commands.json"

status=0
matching '\.[ch]$' | xargs -r clang-format --dry-run -Werror || status=1
matching '\.sh$|^\.ci/run$' | xargs -r shellcheck --external-sources --source-path=SCRIPTDIR || status=1
matching '\.py$' | xargs -r pyflakes3 || status=1

# tidy ARGUMENT... checks the files on standard input, one for each process: given several,
# clang-tidy 14 misjudges va_list in the later ones.
tidy() {
    xargs -r -I FILE -P "$cores" clang-tidy --quiet --extra-arg=-fno-caret-diagnostics \
        --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang \
        --extra-arg="max-nodes=$ANALYSER_STEPS" FILE "$@"
}

WINDOWS_ONLY='windows|double_click|stand_in'
matching '\.c$' | sed -E "/$WINDOWS_ONLY/d" | tidy -p "$build/lint" || status=1
# Clang finds Windows' headers by itself only where the cross compiler is installed.
matching "($WINDOWS_ONLY).*\.c$" | tidy -- --target=x86_64-w64-mingw32 -std=c11 -Iinclude -Isrc \
    -Itests -idirafter /usr/x86_64-w64-mingw32/include -idirafter /usr/include \
    -DBINARY_DIR='""' || status=1
exit "$status"
