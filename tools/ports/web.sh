# shellcheck shell=bash disable=SC2154
# The browser: static files in build-web/site/. See docs/browser.md.

# shellcheck source=tools/ports/web/libraries.sh
source "$root/tools/ports/web/libraries.sh"

WEB_PACKAGES="\
emscripten              Emscripten 3.1.6
cmake                   CMake 3.19 or later
ninja-build             Ninja
pkg-config              pkg-config
dpkg-dev                dpkg-source, for the libraries' sources
fonts-dejavu-core       the page's font"

WEB_TEST_PACKAGES="\
chromium                Chromium
firefox-esr             Firefox"

FONT=/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf

write_licences() {
    local package
    echo "arclander"
    cat "$root/LICENSE"
    for package in "${LIBRARY_SOURCES[@]}"; do
        printf '\n\n==== %s\n\n' "$package"
        cat "$build/sources/$package/debian/copyright"
    done
    for package in emscripten fonts-dejavu-core; do
        printf '\n\n==== %s\n\n' "$package"
        cat "/usr/share/doc/$package/copyright"
    done
}

build_port() {
    install_packages "$WEB_PACKAGES"
    build_libraries
    # An empty PKG_CONFIG_PATH keeps the host's libraries out.
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH='' \
        configure -DBUILD_TESTING=OFF -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH=/ \
        -DARCLANDER_WERROR="${ARCLANDER_WERROR:-OFF}" \
        -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
    # Only Debian's own Node.js looks there unasked for the modules that Emscripten needs.
    NODE_PATH=/usr/share/nodejs compile arclander-web
    cp "$root"/src/host/web/site/* "$root/docs/examples/fountain.arm" "$build/site"
    cp "$root/tools/package/arclander.svg" "$build/site/icon.svg"
    cp "$FONT" "$build/site/font.ttf"
    write_licences >"$build/site/licences.txt"
    echo "The site is in $build/site" >&2
}

# npm's modules stay out of the checkout, so the scripts are checked and run in a copy.
test_port() {
    local checks=$build/checks status=0 browser
    install_packages "$WEB_TEST_PACKAGES"
    command -v npm >/dev/null || install_packages "npm                     npm"
    rm -rf "$checks/src" "$checks/tests"
    mkdir -p "$checks"
    (cd "$root" && cp -r --parents src/host/web tests/{web,flights,states} roms/demo docs/examples "$checks")
    cd "$checks" || return
    mv src/host/web/core.d.ts src/host/web/site
    mv tests/web/{.npmrc,package.json,package-lock.json,eslint.config.js,tsconfig.json} .
    if ! cmp -s package-lock.json node_modules/installed; then
        npm ci --ignore-scripts --no-audit --no-fund
        cp package-lock.json node_modules/installed
    fi
    node_modules/.bin/prettier --check src/host/web tests/web || status=1
    node_modules/.bin/eslint . || status=1
    node_modules/.bin/tsc || status=1
    for browser in chromium firefox; do
        echo "In $browser:"
        ARCLANDER_BROWSER=$browser ARCLANDER_ROMS=$root/roms node --test --test-concurrency=1 \
            --test-reporter=spec tests/web/*.test.js || status=1
    done
    return "$status"
}
