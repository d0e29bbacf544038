# shellcheck shell=bash
# What the package tests share. Source it with the build directory in $1.

build=$1
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/support/xvfb.sh
source "$here/../support/xvfb.sh"
cd "$scratch" || exit

# Checks that everything is under a prefix, and that the demo draws there what it does in the build.
check_prefix() {
    local prefix=$1 file
    for file in share/man/man1/arclander.1 share/applications/arclander.desktop \
        share/icons/hicolor/scalable/apps/arclander.svg share/doc/arclander/LICENSE \
        share/doc/arclander/docs/demo.md share/arclander/{demo.bin,gdbinit} \
        share/arclander/traces/demo-flight.trace include/arclander/machine.h; do
        [[ -s $prefix/$file ]] || fail "$file was not installed"
    done
    local play=(--demo --headless --input "$here/../flights/demo.flight" --frames 30)
    "$build/arclander" "${play[@]}" --screenshot built.png
    "$prefix/bin/arclander" "${play[@]}" --screenshot installed.png
    cmp built.png installed.png || fail "the installed program draws another picture"
}
