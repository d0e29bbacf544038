# shellcheck shell=bash disable=SC2154
# What the Windows and AArch64 ports share: building with one of Debian's cross-compilers, and
# testing under an emulator. A port sets:
#   system, processor   as CMake names them
#   triplet             the start of the compiler's name
#   prefix              where the target's libraries are, with their pkg-config files
#   emulator            an array: the command that runs the target's programs here

# shellcheck disable=SC2034
CROSS_PACKAGES="\
cmake                   CMake 3.19 or later
ninja-build             Ninja
pkg-config              pkg-config
dpkg-dev                dpkg-source
jq                      jq"

# The ports are compared with this machine's own build.
native=${ARCLANDER_BUILD:-$root/build}

# Runs a command for which pkg-config knows only the target's libraries. A build needs that too,
# since it may configure again.
for_target() {
    PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:$prefix/lib/$triplet/pkgconfig "$@"
}

# cross_configure SOURCE_FOLDER BUILD_FOLDER [CMAKE_OPTION...] asks pkg-config afresh.
cross_configure() {
    for_target cmake -S "$1" -B "$2" -G Ninja -Wno-dev --no-warn-unused-cli -U '__pkg_config_*' \
        -DCMAKE_SYSTEM_NAME="$system" -DCMAKE_SYSTEM_PROCESSOR="$processor" \
        -DCMAKE_C_COMPILER="$triplet-gcc" -DCMAKE_FIND_ROOT_PATH="$prefix" \
        -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
        "${@:3}" >/dev/null
} >&2

# cross_compile BUILD_FOLDER TARGET...
cross_compile() {
    for_target cmake --build "$1" --parallel "$cores" --target "${@:2}" -- -k 0
} >&2

# configure_port [CMAKE_OPTION...]
configure_port() {
    local IFS=';'
    cross_configure "$root" "$build" -DCMAKE_CROSSCOMPILING_EMULATOR="${emulator[*]}" \
        -DARCLANDER_NATIVE="$native" -DARCLANDER_WERROR="${ARCLANDER_WERROR:-OFF}" "$@"
}

build_native() {
    local build=$native
    install_packages "$BUILD_PACKAGES" "$TEST_PACKAGES"
    configure -DBUILD_TESTING=ON
    compile arclander
    compile copy-game
    compile drop-file
}

# suites name|target PATTERN prints those of the tests that run a program of the target's, and whose
# names match. They are the cmocka suites; the rest are scripts for Linux.
suites() {
    (cd "$build" && ctest --show-only=json-v1 --tests-regex "$2") |
        jq --raw-output --arg field "$1" --arg tests "$build/tests/test-" '
            .tests[] | {name, target: .command[]? | select(startswith($tests))} |
            .target |= (sub(".*/"; "") | rtrimstr(".exe")) | .[$field]' | sort -u
}

# build_suites PATTERN builds the cmocka suites whose names match, and prints a pattern for ctest
# that has just those.
build_suites() {
    local targets
    mapfile -t targets < <(suites target "$1")
    cross_compile "$build" "${targets[@]}" || return
    echo "^($(suites name "$1" | paste -sd'|'))\$"
}

# run_tests CTEST_OPTION... ends as tools/test.sh does, by naming what was skipped or failed.
run_tests() (
    local status=0
    cd "$build" || exit
    ctest --parallel "$cores" --output-on-failure --no-tests=error "$@" | tee ctest.log || status=$?
    awk -f "$root/tools/test-summary.awk" Testing/Temporary/LastTest.log ctest.log
    exit "$status"
)
