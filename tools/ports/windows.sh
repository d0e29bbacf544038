# shellcheck shell=bash disable=SC2034,SC2154
# The Windows port: mingw-w64 builds it, and Wine tests it. See docs/windows.md.

# shellcheck source=tools/ports/cross.sh
source "$root/tools/ports/cross.sh"

WINDOWS_PACKAGES="\
gcc-mingw-w64-x86-64-win32  mingw-w64's GCC
libz-mingw-w64-dev          zlib for it
librsvg2-bin                rsvg-convert, for the icon
icoutils                    icotool, likewise
fonts-dejavu-core           DejaVu Sans Mono"

WINE_PACKAGES="\
wine                        Wine
wine64                      its 64-bit loader
unzip                       unzip"

# Those that are linked into the program. cmocka is not.
LIBRARIES=(freetype libarchive libpng1.6 libsdl2 libsdl2-ttf libzip xz-utils)
FONT=/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf

system=Windows processor=AMD64 triplet=x86_64-w64-mingw32 prefix=$build/prefix
# This Wine has a Windows of its own, and neither offers downloads nor adds to the user's menus.
wine_settings=(WINEPREFIX="$build/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
    "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=")
emulator=(env "${wine_settings[@]}" wine)

gather_licences() {
    local folder=$1 package
    mkdir -p "$folder"
    for package in "${LIBRARIES[@]}"; do
        cp "$build/sources/$package/debian/copyright" "$folder/$package.txt"
    done
    for package in libz-mingw-w64-dev fonts-dejavu-core mingw-w64-common gcc-mingw-w64-base; do
        cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"
    done
    # Debian's notices point to these, which a Windows machine lacks.
    cp /usr/share/common-licenses/{Apache-2.0,GPL-3} "$folder"
    cp "$root/LICENSE" "$folder/arclander.txt"
}

make_zip() {
    local name
    name=arclander-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-windows
    local folder=$build/package/$name
    rm -rf "$build/package" "$build"/arclander-*-windows.zip
    gather_licences "$folder/licences"
    cp -r "$build"/arclander.{exe,com} "$FONT" "$root"/{README.md,docs,tools/gdbinit} "$folder"
    sed 's/$/\r/' "$root/tools/ports/windows/README.txt" >"$folder/README.txt"
    "$triplet-strip" "$folder"/arclander.{exe,com}
    (cd "$build/package" && cmake -E tar cf "$build/$name.zip" --format=zip "$name")
    echo "$build/$name.zip"
}

build_port() {
    install_packages "$CROSS_PACKAGES" "$WINDOWS_PACKAGES"
    fetch_sources "${LIBRARIES[@]}" cmocka
    cross_configure "$root/tools/ports/windows" "$build/libraries" -DSOURCES="$build/sources" \
        -DCMAKE_INSTALL_PREFIX="$prefix"
    cross_compile "$build/libraries" all
    # shellcheck disable=SC2119
    configure_port
    cross_compile "$build" arclander arclander-console
    make_zip
}

# Acts only on the programs of this build's Windows.
wine_server() {
    env "${wine_settings[@]}" wineserver "$@"
}

stop_wine() {
    wine_server --kill || true
    wine_server --wait
}

test_port() {
    local suites status=0
    install_packages "$WINE_PACKAGES"
    build_native
    suites=$(build_suites .)
    cp "$FONT" "$build/tests"
    # The suites look for the game and the ROM where they would on Linux.
    export XDG_DATA_HOME=${XDG_DATA_HOME:-$HOME/.local/share}
    unset DISPLAY WAYLAND_DISPLAY

    trap stop_wine EXIT
    mkdir -p "$build/wine"
    wine_server --persistent
    "${emulator[@]}" wineboot >"$build/wine.log" 2>&1
    run_tests --tests-regex "$suites|^port-" --exclude-regex '^port-window$' || status=$?
    # Wine keeps to the display that it started with, and this test has its own.
    stop_wine
    run_tests --tests-regex '^port-window$' || status=$?
    return "$status"
}
