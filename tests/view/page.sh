# shellcheck shell=bash
# Follows a row of a page's table of steps, and counts its checks in $checks. Source drive.sh first.

# shellcheck disable=SC2016 # The backquotes are Markdown's.
perform() {
    local pressed='^Press `(.*)`( ([0-9]+) times)?$' typed='^Type `(.*)`$'
    local clicked='^Click `(.*)` in (.*)$'
    if [[ $1 =~ $pressed ]]; then
        press --repeat "${BASH_REMATCH[3]:-1}" "${BASH_REMATCH[1]}"
    elif [[ $1 =~ $typed ]]; then
        enter "${BASH_REMATCH[1]}"
    elif [[ $1 =~ $clicked ]]; then
        click "${BASH_REMATCH[2]}" "${BASH_REMATCH[1]}"
    elif [[ -n $1 ]]; then
        fail "the page has a step that cannot be followed: $1"
    fi
}

follow_row() {
    local action place texts pieces i
    IFS='|' read -r _ action place texts <<<"$1"
    action=${action# } place=${place# }
    perform "${action% }"
    place=${place% }
    IFS='`' read -ra pieces <<<"$texts"
    for ((i = 1; i < ${#pieces[@]}; i += 2)); do
        expect "${place/the status line/status}" "${pieces[i]}"
        ((++checks))
    done
}
