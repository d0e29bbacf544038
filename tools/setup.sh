# shellcheck shell=bash
# What the other scripts share: the packages, and the build. All output goes to standard error, so
# that the program's own can be piped.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${ARCLANDER_BUILD:-$root/build}
cores=$(getconf _NPROCESSORS_ONLN)

# Each line is a Debian package, and what it gives.
# shellcheck disable=SC2034
BUILD_PACKAGES="\
gcc                     a C11 compiler
libc6-dev               the C library's headers
cmake                   CMake 3.19 or later
make                    Make, or
ninja-build             Ninja, which is quicker
pkg-config              pkg-config
zlib1g-dev              zlib
libpng-dev              libpng
libzip-dev              libzip
libarchive-dev          libarchive, if you want gzip, xz, tar and 7-Zip files to open
libsdl2-dev             SDL 2.0.14 or later
libsdl2-ttf-dev         SDL2_ttf
libfontconfig-dev       Fontconfig
libedit-dev             libedit, if you want line editing in the terminal debugger
fonts-dejavu-core       a monospace font, for the debugger"

# shellcheck disable=SC2034
TEST_PACKAGES="\
python3                 Python 3
libcmocka-dev           cmocka
libunicorn-dev          Unicorn 2, for the cross-check
binutils-arm-none-eabi  GNU binutils for arm-none-eabi
gdb-multiarch           GDB with ARM support
xvfb                    Xvfb
xdotool                 xdotool
imagemagick             ImageMagick
ffmpeg                  ffmpeg
dpkg-dev                dpkg-shlibdeps, for the .deb
file                    file, likewise
desktop-file-utils      desktop-file-validate"

# shellcheck disable=SC2034
LINT_PACKAGES="\
clang-format            clang-format 14
clang-tidy              clang-tidy 14
mingw-w64-x86-64-dev    Windows' headers, for clang-tidy
pyflakes3               Pyflakes
shellcheck              ShellCheck
jq                      jq"

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

apt_install() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if ((EUID != 0)); then
        command -v sudo >/dev/null && sudo true || return
        command=(sudo "${command[@]}")
    fi
    # One broken source in the user's list need not stop the installation.
    "${command[@]}" update || true
    "${command[@]}" install --yes --no-install-recommends "$@" </dev/null
}

# install_packages LIST... installs what is missing. Where it cannot, it says what is needed and
# carries on, because the user may have that by other means.
install_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ ! -e $build/compile_commands.json || $# -gt 1 ]]; then
            echo "This is not Debian or Ubuntu. Install these, with their headers, if you lack them:"
            printf '%s\n' "$@" | sed 's/^[^ ]* */    /'
        fi
        return
    fi
    while read -r package _; do
        is_installed "$package" || missing+=("$package")
    done <<<"$(printf '%s\n' "$@")"
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}"
    if ! apt_install "${missing[@]}"; then
        echo "The packages could not be installed. If the build fails, run this as root:"
        echo "    apt-get update && apt-get install ${missing[*]}"
    fi
} >&2

# configure [CMAKE_OPTION...] creates or refreshes $build.
configure() {
    local generator=()
    if ! command -v cmake >/dev/null; then
        echo "CMake is not installed."
        return 1
    fi
    if [[ ! -e $build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$build" ${generator[@]+"${generator[@]}"} "$@" >/dev/null
} >&2

# compile [TARGET]
compile() {
    cmake --build "$build" --parallel "$cores" --target "${1:-all}"
} >&2
