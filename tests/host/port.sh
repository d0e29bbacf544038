# shellcheck shell=bash
# For the scripts that run a port's program. Source it with their arguments:
#     PORT_BUILD_DIRECTORY NATIVE_BUILD_DIRECTORY WHAT EMULATOR...
# It is tests/app/common.sh, with $arclander as the port's program and $native as this machine's.

port_build=$1
# shellcheck disable=SC2034
what=$3
emulator=("${@:4}")
# shellcheck source=tests/app/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../app/common.sh" "$2"
# shellcheck disable=SC2034
native=$arclander

# use PROGRAM makes that the one that runs.
use() {
    arclander=$scratch/run
    printf '#!/usr/bin/env bash\nexec %s "$@"\n' "$(printf '%q ' "${emulator[@]}" "$1")" >"$arclander"
    chmod +x "$arclander"
}

if [[ -e $port_build/arclander.exe ]]; then
    # What users get, in a folder that a careless program would not find its way about.
    unset SDL_VIDEODRIVER
    unzip -q "$port_build"/arclander-*-windows.zip
    home="$scratch/Мои игры (1987)"
    mv arclander-*-windows "$home"
    use "$home/arclander.com"
else
    use "$port_build/arclander"
fi
