# shellcheck shell=bash disable=SC2034,SC2154
# The library and the program for 64-bit ARM Linux, against Debian's own arm64 libraries, and tested
# under qemu-user. On such a machine itself, tools/run.sh is all that is needed.

# shellcheck source=tools/ports/cross.sh
source "$root/tools/ports/cross.sh"

AARCH64_PACKAGES="\
gcc-aarch64-linux-gnu   GCC for AArch64
libc6-dev-arm64-cross   its C library"

# The second are taken without what they depend on, which is the headers of a whole desktop.
LIBRARIES=(libarchive13 libcmocka0 libfontconfig1 libpng16-16 libsdl2-ttf-2.0-0 libzip4)
HEADERS=(libarchive-dev libcmocka-dev libfontconfig-dev libpng-dev libsdl2-dev libsdl2-ttf-dev
    libzip-dev zlib1g-dev)

# The suites of the machine itself, where a difference between processors would show.
SUITES='^(cpu|chips|os|machine)$'

sysroot=$build/sysroot
system=Linux processor=aarch64 triplet=aarch64-linux-gnu prefix=$sysroot/usr
emulator=(qemu-aarch64 -L "$sysroot")

# Points the links that start at the root into the folder instead.
mend_links() {
    local link
    while IFS= read -r link; do
        ln -sfn "$sysroot$(readlink "$link")" "$link"
    done < <(find "$sysroot" -type l -lname '/*')
}

fetch_sysroot() {
    local wanted="${LIBRARIES[*]} ${HEADERS[*]}" package
    local arm64=(-o APT::Architecture=arm64 -o APT::Architectures=arm64)
    [[ -e $sysroot/packages && $(<"$sysroot/packages") == "$wanted" ]] && return
    echo "Fetching Debian's arm64 libraries"
    rm -rf "$sysroot" "$build/apt"
    start_apt deb "${arm64[@]}"
    private_apt apt-get "${arm64[@]}" install --download-only --no-install-recommends "${LIBRARIES[@]}"
    private_apt apt-get "${arm64[@]}" download "${HEADERS[@]}"
    for package in "$build"/apt/*.deb "$build"/apt/cache/archives/*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
    mend_links
    sed -i -E "/^(Requires|Libs\.private)/d; s|(=\|-[IL])/usr|\1$prefix|g" \
        "$prefix/lib/$triplet"/pkgconfig/*.pc
    echo "$wanted" >"$sysroot/packages"
} >&2

build_port() {
    install_packages "$CROSS_PACKAGES" "$AARCH64_PACKAGES"
    fetch_sysroot
    local folders=$prefix/lib/$triplet:$prefix/lib/$triplet/pulseaudio:$sysroot/lib/$triplet
    configure_port -DCMAKE_LIBRARY_ARCHITECTURE="$triplet" -DCMAKE_SKIP_RPATH=ON \
        -DCMAKE_C_STANDARD_INCLUDE_DIRECTORIES="$prefix/include/$triplet" \
        -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$folders"
    cross_compile "$build" arclander arclander-sealed
    printf '%s\n' "$build/arclander" "$build/tools/package/libarclander.a"
}

test_port() {
    local suites
    install_packages "qemu-user  QEMU's user-mode emulator"
    build_native
    suites=$(build_suites "$SUITES")
    run_tests --tests-regex "$suites|^port-"
}
