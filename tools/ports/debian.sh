# shellcheck shell=bash disable=SC2154
# Fetches Debian's packages into the build folder. apt runs with lists and a cache of its own
# there, so it needs no root and changes nothing of the user's. tools/setup.sh comes first.

# private_apt apt-get|apt-cache ARGUMENT... runs in $build/apt/, which takes the downloads.
private_apt() (
    cd "$build/apt" &&
        "$1" -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- \
            -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Acquire::Retries=3 \
            -o Dir::State::status=/dev/null -o "APT::Sandbox::User=$(id -un)" "${@:2}"
)

# start_apt deb|deb-src [APT_OPTION...] reads the indexes of the distribution's own repositories,
# among those that the user has.
start_apt() {
    mkdir -p "$build/apt/lists/partial" "$build/apt/cache/archives/partial"
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(ORIGIN) $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' |
        awk -v type="$1" '$1 ~ /^(Debian|Ubuntu)$/ && NF == 4 { print type, $2, $3, $4 }' |
        sort -u >"$build/apt/sources.list"
    if [[ ! -s $build/apt/sources.list ]]; then
        echo "apt knows no Debian or Ubuntu repository. Run apt-get update as root, and try again."
        return 1
    fi
    private_apt apt-get "${@:2}" update
}

# A mirror may list a version whose source it lacks, so this takes the newest that it has. Where two
# suites list one version, apt tries only the first, so each suite is then asked by name.
download_source() {
    local version
    for version in $(private_apt apt-cache madison "$1" | awk '{ print "=" $3 }' | sort -urV) \
        $(awk '{ print "/" $3 }' "$build/apt/sources.list" | sort -u); do
        rm -f "$build/apt/$1"_*.dsc
        private_apt apt-get source --only-source --download-only "$1$version" && return
        echo "The source of $1$version cannot be had. Looking for another."
    done
    echo "The source of $1 could not be fetched."
    return 1
}

# fetch_sources SOURCE_PACKAGE... unpacks each that is not yet there as $build/sources/PACKAGE, with
# Debian's patches applied. Its licence is debian/copyright. This needs dpkg-dev.
fetch_sources() {
    local package missing=()
    for package; do
        [[ -d $build/sources/$package ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Fetching the sources of ${missing[*]}"
    mkdir -p "$build/sources"
    start_apt deb-src
    for package in "${missing[@]}"; do
        download_source "$package"
        rm -rf "$build/sources/partial"
        # apt has checked the download against the repository's signed index.
        dpkg-source --no-check --no-copy -q --extract "$build/apt/${package}"_*.dsc \
            "$build/sources/partial"
        mv "$build/sources/partial" "$build/sources/$package"
    done
} >&2
