# shellcheck shell=bash
# For the scripts that run the program. Source it with the build directory in $1.

build=$(cd "$1" && pwd)
source_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
arclander=$build/arclander
users_data=${XDG_DATA_HOME:-}
timeout=$(command -v timeout)

# shellcheck source=tests/support/xvfb.sh
source "$source_folder/tests/support/xvfb.sh"
# shellcheck source=tests/support/game.sh
source "$source_folder/tests/support/game.sh"
cd "$scratch" || exit

# copy_game RELEASE FILE, or skip the test.
copy_game() {
    XDG_DATA_HOME=$users_data require_game "$build" "$1" "$2"
}

# expect STATUS ARGUMENT... runs the program, into the files out and err.
expect() {
    local wanted=$1 status=0
    shift
    "$timeout" "$PATIENCE_SECONDS" "$arclander" "$@" >out 2>err || status=$?
    ((status == wanted)) || fail "arclander $*: status $status, not $wanted: $(<err)"
}

# says FILE PATTERN
says() {
    grep -qE -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"
}

# words WORD... writes each as four bytes, the lowest first.
words() {
    local word shift
    for word in "$@"; do
        for shift in 0 8 16 24; do
            printf '%b' "\\x$(printf %02x $((word >> shift & 255)))"
        done
    done
}

# The CRC-32 of standard input, which gzip puts in its trailer.
crc() {
    gzip | tail -c 8 | od -An -tx1 -N4 | awk '{ print $4 $3 $2 $1 }'
}

demo_address() {
    awk -v name="$1" '$3 == name { print "0x" $1 }' "$source_folder/roms/demo/demo.sym"
}

# ---- In a window ----

# play ARGUMENT... starts the program, with its output in the file live, and sets $game and $window.
play() {
    spawn "$arclander" --scale 2 "$@" >live 2>err
    game=$spawned
    window=$(find_window ' - arclander')
    xdotool mousemove --window "$window" 320 256 windowfocus --sync "$window"
}

has_title() {
    xdotool getwindowname "$window" | grep -qE -- "$1"
}

await_title() {
    wait_until "a title with '$1'" has_title "$1"
}

# Waits for the program that is playing to end well.
await_exit() {
    wait_for_exit "$game" || fail "status $?: $(<err)"
}

# A column of the latest line of --digest. The first is the frame.
latest() {
    tail -n 1 live | cut -d ' ' -f "$1"
}

has_reached() {
    (($(latest 1) + 0 >= $1))
}

await_frames() {
    wait_until "$1 more frames" has_reached $(($(latest 1) + $1))
}

is_column() {
    [[ $(latest "$1") == "$2" ]]
}

is_not_column() {
    ! is_column "$@"
}

# await_word COLUMN VALUE waits until a range of one word holds that value.
await_word() {
    wait_until "column $1 to be $2" is_column "$1" "$(words "$2" | crc)"
}

# changes COLUMN COMMAND... runs the command, and waits for the column to change.
changes() {
    local column=$1 before
    before=$(latest "$1")
    shift
    "$@"
    wait_until "'$*' to change column $column" is_not_column "$column" "$before"
}

# replays ARGUMENT... checks that a headless run gives what was live. After a rewind, a frame's
# last line is the one that counts.
replays() {
    awk '{ line[$1] = $0; last = $1 } END { for (i = 1; i <= last; i++) print line[i] }' live >kept
    expect 0 --headless --frames "$(latest 1)" "$@"
    cmp kept out || fail "the replay differs from the live run"
}
