#!/usr/bin/env bash
# The Windows zip, used from a terminal.
# shellcheck disable=SC2016 # $pc is GDB's
set -euo pipefail
# shellcheck source=tests/host/port.sh
source "$(dirname "$0")/port.sh"
need gdb-multiarch script

# Wine shows the whole file system as drive Z.
windows_path() {
    local path=Z:$scratch/$1
    echo "${path//\//\\}"
}

echo "The programs need only what Windows has, and only one of them has a console"
for program in "exe Windows GUI" "com Windows CUI"; do
    x86_64-w64-mingw32-objdump -p "$home/arclander.${program%% *}" >header
    says header "^Subsystem.*${program#* }"
    ! grep 'DLL Name' header |
        grep -viE ' (advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm|ws2_32)\.dll' ||
        fail "it needs another DLL"
done
says "$home/licences/libsdl2.txt" 'Sam Lantinga'
says "$home/licences/fonts-dejavu-core.txt" Bitstream

echo "Output, errors and statuses are those of Linux"
like_linux() {
    local wanted=$1 status=0
    shift
    "$native" "$@" >wanted.out 2>wanted.err <input || status=$?
    ((status == wanted)) || fail "on Linux, $* gives status $status"
    expect "$wanted" "$@" <input
    diff wanted.out out || fail "$*: the output differs"
    diff wanted.err err || fail "$*: the messages differ"
}
printf 'step 3\r\ninfo registers\nnonsense\nquit\n' >input
like_linux 0 --help
like_linux 2 --frame
like_linux 1 --headless 'нет такого'
like_linux 1 --demo --headless --screenshot none/picture.png
like_linux 0 --demo --headless --debug
use "$home/arclander.exe"
like_linux 0 --version
like_linux 2 --frame
use "$home/arclander.com"

echo "Paths may have a drive, backslashes, spaces and any script"
mkdir '游戏 é'
cp "$source_folder"/roms/demo/demo.bin{,.inf} '游戏 é'
"$native" --headless --demo --frames 3 --digest 0x1FD8000:0x28000 >wanted
for image in "$(windows_path '游戏 é/demo.bin')" "游戏 é\\"; do
    expect 0 --headless "$image" --frames 3 --digest 0x1FD8000:0x28000 \
        --save-state "$(windows_path '游戏 é/../ذاكرة 🚀')"
    cmp wanted out || fail "$image is not the demo"
    rm 'ذاكرة 🚀'
done
printf 'trace %s\nstepi\ntrace off\n' "$(windows_path '游戏 é/a trace.txt')" >input
expect 0 --demo --script input
says '游戏 é/a trace.txt' '^1 0000'
expect 1 --headless --demo --screenshot OUT.png --save-state '.\out.PNG'
says err 'would both write it'

echo "Archives open, with the names that Linux finds in them"
for archive in 'czf a.tar.gz' 'cJf a.tar.xz --format=gnutar' 'cf a.7z --format=7zip' \
    'cf a.zip --format=zip'; do
    read -ra how <<<"$archive"
    LC_ALL=C.UTF-8 cmake -E tar "${how[@]}" '游戏 é'
    like_linux 0 --list "${how[1]}"
    says out '游戏 é/demo.bin'
    like_linux 0 --headless "${how[1]}" --frames 3 --digest 0x1FD8000:0x28000
done

echo "Slots go under the application-data folder"
XDG_DATA_HOME='' expect 0 --headless --demo --frames 2 --save-state 7
roaming=$(find "$port_build/wine/drive_c/users" -path '*/AppData/Roaming/arclander')
[[ $(find "$roaming" -name '*-7.state' | wc -l) == 1 ]] || fail "the slot is not there"
rm -r "$roaming"

echo "--video feeds the ffmpeg that is on the path"
expect 1 --headless --demo --frames 2 --video film.mp4
says err 'ffmpeg is not installed'
mkdir tools linux-tools
cp "$port_build/tests/stand-in.exe" tools/ffmpeg.exe
printf '#!/usr/bin/env bash\nlast=${*: -1}\ncat >"${last#file:}"\n' >linux-tools/ffmpeg
chmod +x linux-tools/ffmpeg
PATH=$PWD/linux-tools:$PATH "$native" --headless --demo --frames 5 --video wanted.mp4
WINEPATH=$(windows_path tools) expect 0 --headless --demo --frames 5 --video 'мой фильм.mp4'
[[ -s wanted.mp4 ]] || fail "on Linux, ffmpeg was sent nothing"
cmp wanted.mp4 'мой фильм.mp4' || fail "ffmpeg was sent other pictures"

echo "GDB connects, runs to a breakpoint and ends the program"
spawn "$arclander" --demo --gdb 0 --input "$source_folder/tests/flights/demo.flight" 2>err
wait_until "the port" grep -q '127.0.0.1:[0-9]' err
gdb-multiarch -batch -nx -x "$home/gdbinit" -ex "target remote $(grep -o '127.0.0.1:[0-9]*' err)" \
    -ex "break *$(demo_address destroyTarget)" -ex continue -ex 'printf "at 0x%08x\n", $pc' >out 2>&1
says out "at $(demo_address destroyTarget)"
wait_for_exit "$spawned" || fail "status $?"

echo "In a console, Tab completes, Ctrl+C stops a run, and the state is saved"
# Wine's console draws with escape codes, which may stand for spaces.
has_shown() {
    sed 's/\x1B\[[0-9;?]*[A-Za-z]//g' screen | tr -d ' ' | grep -qF -- "${1// /}"
}
type_and_await() {
    printf '%b' "$1" >&3
    wait_until "the console to show '$2'" has_shown "$2"
}
mkfifo keys
exec 3<>keys
: >screen
# A shell that stayed behind, as dash would, would hear Ctrl+C too, and give its own status.
in_console() {
    SHELL=/bin/sh exec script --quiet --flush --return \
        --command "stty cols 120 rows 40; exec ./run $*" screen <keys >/dev/null
}
spawn in_console --demo --headless --debug --save-state console.state
type_and_await '' '(arclander)'
type_and_await 'break destroyTa\t' 'break destroyTarget'
type_and_await '\r' 'Breakpoint 1'
type_and_await 'continue\r' 'continue'
sleep 1
type_and_await '\003' 'Interrupted'
printf 'quit\r' >&3
wait_for_exit "$spawned" || fail "status $?"
[[ -s console.state ]] || fail "the state was not saved"
