#!/usr/bin/env bash
# Usage: tools/bench/compare.sh OLD_ARCLANDER NEW_ARCLANDER GAME ROM [ROUNDS]
# Races two builds by turns, and prints the median of the new one's rate over the old one's.
set -euo pipefail
(($# >= 4)) || { sed -n '2s/^# //p' "$0" >&2 && exit 2; }
old=$1 new=$2 game=$3 rom=$4 rounds=${5:-15}
flight=$(dirname "$0")/../../tests/flights/rockfall.flight
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints how many instructions a build ran, and how many a CPU second.
measure() {
    "$@" --bench --seconds 20 | awk '$1 == "instructions" { print $2, $3 }'
}

race() {
    local title=$1 round
    shift
    for ((round = 0; round < rounds; round++)); do
        echo "$(measure "$old" "$@") $(measure "$new" "$@")"
    done | awk '$1 != $3 { print "The builds ran different instructions" >"/dev/stderr"; exit 1 }
                { print $4 / $2 }' | sort -n >"$scratch/ratios"
    awk -v title="$title" '{ ratio[NR] = $1 }
        END { printf "%-32s %.2f\n", title, ratio[int((NR + 1) / 2)] }' "$scratch/ratios"
}

# Both start from the old build's states, so booting is left out.
"$old" "$game" --rom "$rom" --headless --frames 2 --save-state "$scratch/game"
"$old" --rom "$rom" --headless --seconds 25 --save-state "$scratch/desktop"
race "The launchpad" "$game"
race "The rockfall flight" "$game" --input "$flight"
race "The launchpad, under RISC OS" --rom "$rom" --load-state "$scratch/game"
race "The rockfall flight, under it" --rom "$rom" --load-state "$scratch/game" --input "$flight"
race "Its desktop" --rom "$rom" --load-state "$scratch/desktop"
