# shellcheck shell=bash
# For tests that drive a real window. Source it, then:
#
#     need xdotool import                   # skips the test unless these are installed
#     start_display 1280x720                # an X server of its own, and DISPLAY
#     spawn "$build/arclander" --demo       # in the background; its id is in $spawned
#     window=$(find_window arclander)
#     wait_until "the ship to take off" some_command its arguments
#     wait_for_exit "$spawned"              # returns the process's status
#
# $scratch is an empty folder, and the XDG folders are inside it. On exit, every process that was
# spawned is ended and the folder is removed.

SKIP_STATUS=77
# Generous, because only a test that is failing waits this long.
PATIENCE_SECONDS=${PATIENCE_SECONDS:-60}

scratch=$(mktemp -d)
spawned_ids=()
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_STATE_HOME=$scratch/state
export XDG_CACHE_HOME=$scratch/cache XDG_RUNTIME_DIR=$scratch
export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy
# Software OpenGL is slow to start and leaks; a session bus would reach the user's own desktop.
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 DBUS_SESSION_BUS_ADDRESS=disabled:
unset DISPLAY WAYLAND_DISPLAY

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit "$SKIP_STATUS"
}

need() {
    local tool
    for tool in "$@"; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

spawn() {
    "$@" &
    spawned=$!
    spawned_ids+=("$spawned")
}

# wait_until WHAT COMMAND... repeats the command until it succeeds.
wait_until() {
    local what=$1 deadline=$((SECONDS + PATIENCE_SECONDS))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $what"
        sleep 0.05
    done
}

has_ended() {
    ! kill -0 "$1" 2>/dev/null
}

wait_for_exit() {
    wait_until "process $1 to end" has_ended "$1"
    wait "$1"
}

# start_display [WIDTHxHEIGHT]
start_display() {
    need Xvfb xdotool
    spawn Xvfb -displayfd 3 -screen 0 "${1:-1280x1024}x24" -nolisten tcp -noreset \
        3>"$scratch/display" 2>"$scratch/xvfb.log"
    wait_until "Xvfb to start" test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
}

# Prints the id of the visible window whose title matches a pattern, once there is one.
find_window() {
    wait_until "a window called $1" xdotool search --onlyvisible --limit 1 --name "$1"
}

# Latest first, so that programs end before their display does.
clean_up() {
    local i id
    for ((i = ${#spawned_ids[@]} - 1; i >= 0; i--)); do
        id=${spawned_ids[i]}
        if jobs -pr | grep -qx "$id"; then
            kill "$id" 2>/dev/null || true
            (PATIENCE_SECONDS=5 wait_until "process $id to end" has_ended "$id") || kill -KILL "$id"
            wait "$id" 2>/dev/null || true
        fi
    done
    rm -rf "$scratch"
}
trap clean_up EXIT
trap 'exit 1' INT TERM
