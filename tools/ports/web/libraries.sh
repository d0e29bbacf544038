# shellcheck shell=bash disable=SC2154
# Compiles the libraries for the browser, from $build/sources into $build/libraries. Their own build
# systems would spend minutes in probing the compiler, so this names the files and settings itself.

LIBRARY_SOURCES=(zlib libpng1.6 libzip freetype libsdl2 libsdl2-ttf)
prefix=$build/libraries

# library NAME VERSION FLAG... -- FILE... makes libNAME.a, and tells pkg-config of it.
library() {
    local name=$1 version=$2 flags=() objects
    shift 2
    while [[ $1 != -- ]]; do
        flags+=("$1")
        shift
    done
    shift
    objects=$(mktemp -d "$prefix/objects.XXXXXX")
    # emcc is slow to start, so each takes many files.
    realpath -z "$@" | (cd "$objects" &&
        xargs -0 -n 12 -P "$cores" emcc -c -w -DNDEBUG -I"$prefix/include" "${flags[@]}")
    emar rcs "$prefix/lib/lib${name#lib}.a" "$objects"/*.o
    rm -r "$objects"
    # shellcheck disable=SC2016
    printf '%s\n' "Name: $name" "Description: $name" "Version: $version" \
        'Cflags: -I${pcfiledir}/../../include' "Libs: -L\${pcfiledir}/.. -l${name#lib}" \
        >"$prefix/lib/pkgconfig/$name.pc"
}

build_zlib() {
    cp zlib.h zconf.h "$prefix/include"
    library z "$1" -O2 -- {adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
}

build_libpng1.6() {
    cp png.h pngconf.h "$prefix/include"
    cp scripts/pnglibconf.h.prebuilt "$prefix/include/pnglibconf.h"
    library png "$1" -Os -- png{,error,get,mem,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
}

build_libzip() {
    local made=$prefix/libzip file files=()
    mkdir -p "$made"
    cp lib/zip.h "$prefix/include"
    # shellcheck disable=SC2016
    sed -E -e '/cmakedefine|LIBZIP_VERSION_|NULLABLE/d' -e "s/\\$\\{libzip_VERSION\\}/$1/" \
        -e 's/\$\{LIBZIP_TYPES_INCLUDE\}/#include <inttypes.h>/' \
        -e 's/\$\{ZIP_(U?INT[0-9]+_T)\}/\L\1/' cmake-zipconf.h.in >"$prefix/include/zipconf.h"
    {
        echo '#include "zipconf.h"'
        printf '#define HAVE_%s\n' FILENO FSEEKO FTELLO LOCALTIME_R MKSTEMP SNPRINTF STDBOOL_H \
            STRCASECMP STRDUP STRINGS_H STRTOLL STRTOULL UNISTD_H
        printf '#define SIZEOF_%s\n' 'OFF_T 8' 'SIZE_T 4'
    } >"$made/config.h"
    # zip.h has each error's kind and wording in a comment.
    awk -F '/[*] | [*]/' '/^#define ZIP_ER_/ {
            kinds = kinds substr($2, 1, 1) ","
            texts = texts "\"" substr($2, 3) "\","
        }
        END {
            print "#include \"zipint.h\"\nenum { N = ZIP_ET_NONE, S = ZIP_ET_SYS, Z = ZIP_ET_ZLIB };"
            print "const char *const _zip_err_str[] = {" texts "};"
            print "const int _zip_err_type[] = {" kinds "};"
            print "const int _zip_nerr_str = sizeof _zip_err_type / sizeof(int);"
        }' lib/zip.h >"$made/zip_err_str.c"
    for file in lib/*.c "$made/zip_err_str.c"; do
        [[ ${file##*/} =~ win32|uwp|crypto|aes|bzip2|xz ]] || files+=("$file")
    done
    library libzip "$1" -Os -DHAVE_CONFIG_H -I"$made" -I"$PWD/lib" -- "${files[@]}"
}

# Only what it takes to draw a TrueType font with light hinting.
build_freetype() {
    cp -r include/* "$prefix/include"
    printf 'FT_USE_MODULE(%s)\n' 'FT_Module_Class, autofit_module_class' \
        'FT_Driver_ClassRec, tt_driver_class' 'FT_Module_Class, sfnt_module_class' \
        'FT_Renderer_Class, ft_smooth_renderer_class' >"$prefix/include/freetype/config/ftmodule.h"
    sed -i -E '/^#define FT_CONFIG_OPTION_(USE_ZLIB|USE_LZW|MAC_FONTS|SVG)\b/d' \
        "$prefix/include/freetype/config/ftoption.h"
    library freetype "$1" -Os -DFT2_BUILD_LIBRARY -- src/autofit/autofit.c src/sfnt/sfnt.c \
        src/base/ft{base,bitmap,debug,glyph,init,mm,stroke,system}.c src/smooth/smooth.c \
        src/truetype/truetype.c
}

build_libsdl2() {
    cp include/*.h "$prefix/include"
    library sdl2 "$1" -O2 -DSDL_HAVE_YUV=0 -- src/*.c \
        src/{atomic,audio,cpuinfo,events,file,haptic,hidapi,joystick,render,sensor,stdlib}/*.c \
        src/{thread,timer,video,audio/disk,thread/generic,timer/unix,loadso/dlopen}/*.c \
        src/{audio,filesystem,joystick,video}/emscripten/*.c src/{audio,haptic,sensor}/dummy/*.c \
        src/render/{opengles2,software}/*.c
}

build_libsdl2-ttf() {
    cp SDL_ttf.h "$prefix/include"
    library SDL2_ttf "$1" -Os -- SDL_ttf.c
    sed -i 's/^Libs: .*/& -lfreetype/' "$prefix/lib/pkgconfig/SDL2_ttf.pc"
}

# Does nothing if this script has not changed since it last succeeded.
build_libraries() {
    local package
    ! cmp -s "${BASH_SOURCE[0]}" "$prefix/recipe" || return 0
    fetch_sources "${LIBRARY_SOURCES[@]}"
    rm -rf "$prefix"
    mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
    for package in "${LIBRARY_SOURCES[@]}"; do
        echo "Compiling $package"
        (
            cd "$build/sources/$package" || exit
            "build_$package" "$(dpkg-parsechangelog -S Version | grep -oE '[0-9]+(\.[0-9]+)+' | head -1)"
        )
    done
    cp "${BASH_SOURCE[0]}" "$prefix/recipe"
} >&2
