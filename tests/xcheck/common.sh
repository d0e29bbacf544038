# shellcheck shell=bash
# For the harness's scripts, whose first argument is the build directory. They run in a scratch folder.

build=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
xcheck=$build/arclander-xcheck
# shellcheck source=tests/support/game.sh
source "$root/tests/support/game.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
    echo "FAILED: $*"
    tail -n 60 out err
    exit 1
}

# run STATUS ARGUMENT...: runs the harness, with its output in the files out and err.
run() {
    local expected=$1 status=0
    shift
    echo "${PLANTED_FAULT:+with $PLANTED_FAULT: }$*"
    "$xcheck" "$@" >out 2>err || status=$?
    ((status == expected)) || fail "the status is $status, not $expected"
}

# shows PATTERN, says PATTERN: a line of standard output, or of standard error, matches.
shows() { grep -Eq -- "$1" out || fail "the output lacks: $1"; }
says() { grep -Eq -- "$1" err || fail "the message lacks: $1"; }

# agrees COUNT ARGUMENT...: finds no difference in that many instructions. COUNT may be a pattern.
agrees() {
    local count=$1
    shift
    run 0 "$@"
    tail -n 1 out | grep -Eqx "$count instructions compared, no difference" ||
        fail "the last line does not give $count instructions"
}

# assemble FILE: writes the hex words that begin the lines of standard input.
assemble() {
    local word
    while read -r word _; do
        printf '%b' "\\x${word:6:2}\\x${word:4:2}\\x${word:2:2}\\x${word:0:2}"
    done >"$1"
}
