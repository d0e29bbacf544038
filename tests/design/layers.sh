#!/usr/bin/env bash
# Usage: layers.sh BUILD_DIRECTORY COMPILER INCLUDE_PATH_OF_THE_DEBUG_LAYER NM
# The rules of docs/design.md about what may include what.
set -euo pipefail
build=$1 compiler=$2 nm=$4
IFS=';' read -ra path <<<"$3"
cd "$(dirname "$0")/../../src"

fail() {
    echo "$*" >&2
    exit 1
}

debug_layer_finds() {
    echo "#include \"$1\"" | (cd / && "$compiler" "${path[@]/#/-I}" -E - >/dev/null 2>&1)
}

debug_layer_finds base/buffer.h || fail "debug cannot include base"
! debug_layer_finds lander/releases.h || fail "debug can include lander"
! grep -rn '#include "\.\./' . || fail "a relative include goes round the layers"

standard='assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|stdalign|stdarg|stdatomic'
standard+='|stdbool|stddef|stdint|stdio|stdlib|string|time'
libraries='SDL[a-z_]*|archive|archive_entry|png|zip|zlib'
! grep -rn --exclude-dir=host --include='*.[ch]' '#include <' . |
    grep -vE "<($standard|$libraries)\.h>" || fail "a system header outside host/"
! grep -rnE --exclude-dir=host '_WIN32|__EMSCRIPTEN__|__APPLE__|__linux__|__unix__' . ||
    fail "a platform's macro outside host/"

# A source file and its header count as one part. tsort names any circle of parts.
grep -r --include='*.[ch]' '#include "' app |
    sed -E 's/^([^.]*)\.[ch]:#include "([^.]*)\.h".*/\1 \2/' | tsort >/dev/null

# Files that share a header can call each other in a circle, which only their objects show.
calls=$(find "$build"/src/CMakeFiles/layer-*.dir/{app,keeper,launch} -name '*.o' 2>/dev/null |
    while read -r object; do
        source=${object##*.dir/}
        [[ ! -e ${source%.o} ]] || "$nm" -gP "$object" | sed "s|^|${source%.o} |"
    done | awk '$3 == "U" { used[NR] = $2; user[NR] = $1; next }
                { owner[$2] = $1 }
                END { for (i in used) if (used[i] in owner) print user[i], owner[used[i]] }' || true)
grep -q '^app/player/player.c app/player/window.c$' <<<"$calls" || fail "the calls were not found"
tsort <<<"$calls" >/dev/null
