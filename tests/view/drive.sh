# shellcheck shell=bash
# Works the debugger view as a user does, with real clicks and keys. It finds things, and reads the
# answers, in the text that the view writes to $ARCLANDER_VIEW_TEXT as it draws.

tests=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
program=$1/arclander
# shellcheck source=tests/support/xvfb.sh
source "$tests/support/xvfb.sh"
export ARCLANDER_VIEW_TEXT=$scratch/view.txt

fail() {
    grep -Ev '^(@|toolbar|titles)' "$ARCLANDER_VIEW_TEXT" >&2 || true
    echo "FAILED: $*" >&2
    exit 1
}

# open_window ARGUMENT...
open_window() {
    : >"$ARCLANDER_VIEW_TEXT"
    spawn "$program" "$@"
    window=$(find_window arclander)
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

quit() {
    enter quit
    wait_for_exit "$spawned" || fail "the program ended with status $?"
}

# ---- Reading ----

# Prints the middle of the first place where a section shows some text, its spacing aside.
locate() {
    SECTION=$1 WANTED=$2 awk '
        BEGIN {
            pattern = ENVIRON["WANTED"]
            gsub(/[][(){}.*+?^$|\\]/, "\\\\&", pattern)
            gsub(/ +/, " +", pattern)
        }
        $1 == ENVIRON["SECTION"] && match(substr($0, length($1 $2 $3 $4) + 5), pattern) {
            print int($2 + (RSTART - 1 + RLENGTH / 2) * $4), $3
            found = 1
            exit
        }
        END { exit !found }' "$ARCLANDER_VIEW_TEXT"
}

shows() {
    locate "$@" >/dev/null
}

lacks() {
    ! shows "$@"
}

# expect SECTION TEXT... waits for each.
expect() {
    local section=$1 text
    shift
    for text in "$@"; do
        wait_until "$section to show '$text'" shows "$section" "$text"
    done
}

expect_no() {
    wait_until "$1 to stop showing '$2'" lacks "$@"
}

# Prints the left, top, width and height of a section. A pane's includes its title bar.
area_of() {
    awk -v name="@$1" '$1 == name { print $2, $3, $4, $5; exit }' "$ARCLANDER_VIEW_TEXT"
}

# ---- Doing ----

point_at() {
    local x y
    read -r x y < <(wait_until "$1 to show '$2'" locate "$1" "$2") || exit 1
    xdotool mousemove --window "$window" "$x" "$y"
}

# click SECTION TEXT [BUTTON]
click() {
    point_at "$1" "$2"
    xdotool click "${3:-1}"
}

# choose MENU ITEM, from the toolbar.
choose() {
    click toolbar "$1"
    click menu "$2"
    expect_no menu "$2"
}

double_click() {
    point_at "$1" "$2"
    xdotool click --repeat 2 --delay 1 1
}

# point_at_pixel X Y, of a picture of 320 x 256.
point_at_pixel() {
    local place
    place=$(awk -v x="$1" -v y="$2" '$1 == "@picture" {
        print int($2 + (x + 0.5) * $4 / 320), int($3 + (y + 0.5) * $5 / 256)
    }' "$ARCLANDER_VIEW_TEXT")
    xdotool mousemove --window "$window" "${place% *}" "${place#* }"
}

# A key that comes down again within 2 ms of going up is taken for a repeat, and may be dropped.
press() {
    xdotool key --delay 12 "$@"
}

type_text() {
    xdotool type --delay 2 -- "$1"
}

enter() {
    type_text "$1"
    press Return
}

resize() {
    xdotool windowsize "$window" "$1" "$2"
    wait_until "the view to fill $1 x $2" grep -qx "@window 0 0 $1 $2" "$ARCLANDER_VIEW_TEXT"
}

# Prints an expression's value in decimal, by asking in the console.
evaluate() {
    local tag=$BASHPID
    enter "print $1"
    enter "echo answer $tag"
    expect Console "> echo answer $tag"
    awk '$1 == "Console" && $5 ~ /^0x/ && NF == 6 { value = $6 } END { print value }' \
        "$ARCLANDER_VIEW_TEXT"
}
