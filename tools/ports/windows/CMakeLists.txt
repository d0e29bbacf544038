# Builds static libraries for Windows from Debian's source packages in SOURCES, into the install
# prefix, with their headers and pkg-config files. ../windows.sh runs this.
#
# Their own builds would spend minutes on probing the compiler, and on tools, formats and drivers
# that arclander never calls. Most also come with a ready-made configuration, which is used here.
cmake_minimum_required(VERSION 3.19)
project(libraries C)

set(prefix ${CMAKE_INSTALL_PREFIX})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
set(CMAKE_C_FLAGS "-O2 -w -DNDEBUG")
include_directories(${prefix}/include)

# describe(NAME PACKAGE CFLAGS LIBS) writes NAME.pc, with the version of Debian's source PACKAGE.
function(describe name package cflags libs)
  file(STRINGS ${SOURCES}/${package}/debian/changelog latest LIMIT_COUNT 1)
  string(REGEX MATCH "\\(([0-9]+:)?([0-9.]+[0-9])" latest "${latest}")
  file(CONFIGURE OUTPUT ${prefix}/lib/pkgconfig/${name}.pc CONTENT "\
Name: ${name}
Description: ${package}
Version: ${CMAKE_MATCH_2}
Cflags: -I\"${prefix}/include\" ${cflags}
Libs: -L\"${prefix}/lib\" ${libs}
")
endfunction()

# library(NAME PACKAGE FILES GLOB... [WITHOUT PATTERN] HEADERS GLOB... [INCLUDE FOLDER...]
#         [DEFINE MACRO...]). The paths start from the source package.
function(library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" WITHOUT "FILES;HEADERS;INCLUDE;DEFINE")
  foreach(paths FILES HEADERS INCLUDE)
    list(TRANSFORM arg_${paths} PREPEND ${SOURCES}/${package}/)
  endforeach()
  file(GLOB files RELATIVE ${SOURCES} ${arg_FILES})
  if(arg_WITHOUT)
    list(FILTER files EXCLUDE REGEX ${arg_WITHOUT})
  endif()
  list(TRANSFORM files PREPEND ${SOURCES}/)
  file(GLOB headers ${arg_HEADERS})
  file(COPY ${headers} DESTINATION ${prefix}/include)
  add_library(${name} STATIC ${files})
  target_include_directories(${name} BEFORE PRIVATE ${arg_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
endfunction()

# configure(TARGET TEXT) starts each of its sources with the text. That is compiled only once, which
# matters: windows.h takes longer to read than most of them take to compile.
function(configure target text)
  file(CONFIGURE OUTPUT ${target}-config.h CONTENT "#pragma once\n${text}\n")
  target_precompile_headers(${target} PRIVATE ${PROJECT_BINARY_DIR}/${target}-config.h)
endfunction()

# ---- zlib, which Debian has built; cmocka, libzip and libpng ----

set(mingw /usr/x86_64-w64-mingw32)
file(COPY ${mingw}/include/zlib.h ${mingw}/include/zconf.h DESTINATION ${prefix}/include)
file(COPY ${mingw}/lib/libz.a DESTINATION ${prefix}/lib)

library(cmocka cmocka FILES src/cmocka.c HEADERS include/cmocka.h INCLUDE include
        DEFINE HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_SNPRINTF HAVE_VSNPRINTF
               HAVE_GCC_THREAD_LOCAL_STORAGE)
describe(cmocka cmocka "" -lcmocka)

# libzip has no ready-made configuration, so it makes its own.
foreach(extra BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC LIBZIP_DO_INSTALL
              ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO
              ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD)
  set(${extra} OFF CACHE BOOL "")
endforeach()
set(ZLIB_INCLUDE_DIR ${prefix}/include)
set(ZLIB_LIBRARY ${prefix}/lib/libz.a)
set(CMAKE_MESSAGE_LOG_LEVEL ERROR) # it would warn that it has no encryption
add_subdirectory(${SOURCES}/libzip libzip)
file(COPY ${SOURCES}/libzip/lib/zip.h ${PROJECT_BINARY_DIR}/libzip/zipconf.h
     DESTINATION ${prefix}/include)
describe(libzip libzip "" "-lzip -lz")

library(png libpng1.6 FILES png*.c WITHOUT pngtest HEADERS png.h pngconf.h)
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${prefix}/include/pnglibconf.h
               COPYONLY)
configure(png "#include \"${SOURCES}/libpng1.6/pngpriv.h\"")

# ---- Archives: tar and 7-Zip, with gzip and xz, for reading ----

set(parts api check common delta lz lzma rangecoder simple)
list(TRANSFORM parts PREPEND src/liblzma/)
list(TRANSFORM parts APPEND /*.c OUTPUT_VARIABLE files)
library(lzma xz-utils FILES ${files} WITHOUT "encoder|_mt|_small|tablegen|hardware|outqueue|string_"
        HEADERS src/liblzma/api/lzma* INCLUDE ${parts} src/common
        DEFINE HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H HAVE_STRING_H HAVE_LIMITS_H
               HAVE_VISIBILITY=0 LZMA_API_STATIC HAVE_DECODERS HAVE_LZIP_DECODER HAVE_CHECK_CRC32
               HAVE_CHECK_CRC64 HAVE_CHECK_SHA256)
foreach(filter LZMA1 LZMA2 DELTA X86 ARM ARM64 ARMTHUMB IA64 POWERPC SPARC)
  target_compile_definitions(lzma PRIVATE HAVE_DECODER_${filter})
endforeach()

set(files acl check_magic cmdline entry entry_sparse entry_xattr options ppmd7 read read_open_memory
          read_set_options read_support_filter_gzip read_support_filter_none
          read_support_filter_program read_support_filter_xz read_support_format_7zip
          read_support_format_empty read_support_format_raw read_support_format_tar string
          string_sprintf util virtual windows)
list(TRANSFORM files REPLACE ".+" libarchive/archive_\\0.c)
library(archive libarchive FILES ${files} libarchive/filter_fork_windows.c
        HEADERS libarchive/archive.h libarchive/archive_entry.h
        INCLUDE libarchive contrib/android/config
        DEFINE LIBARCHIVE_STATIC LZMA_API_STATIC PLATFORM_CONFIG_H=<windows_host.h>
               HAVE_ZLIB_H HAVE_LZMA_H HAVE_LIBLZMA)
# It spells names in the locale's code page, and msvcrt has no locale whose page is UTF-8.
configure(archive "#include <archive_platform.h>
#include <locale.h>
#define setlocale(category, name) \"Unicode.65001\"
#define GetOEMCP() CP_UTF8")
describe(libarchive libarchive -DLIBARCHIVE_STATIC "-larchive -llzma -lz")

# ---- SDL, which draws with Direct3D 9 or 11, or in software ----

library(SDL2 libsdl2
        FILES src/*.c src/*/*.c src/*/windows/*.c src/*/dummy/*.c src/audio/directsound/*.c
              src/audio/disk/*.c src/audio/wasapi/*.c src/joystick/hidapi/*.c src/joystick/virtual/*.c
              src/render/direct3d/*.c src/render/direct3d11/*.c src/render/software/*.c
              src/thread/generic/SDL_syscond.c src/video/yuv2rgb/*.c
        WITHOUT "src/(test|main|hidapi/windows|(filesystem|loadso|locale|misc|timer)/dummy)/"
        HEADERS include/*.h DEFINE HAVE_LIBC)
# A static SDL cannot be swapped for another at run time, so it needs no table of jumps (dynapi).
configure(SDL2 "#define SDL_dynapi_h_
#define SDL_DYNAMIC_API 0
#define SDL_HAVE_YUV 0
#define SDL_HAVE_BLIT_N_RGB565 0
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL_config.h>
#undef HAVE_WINDOWS_GAMING_INPUT_H
#undef SDL_AUDIO_DRIVER_WINMM
#undef SDL_JOYSTICK_WGI
#undef SDL_VIDEO_OPENGL
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_OPENGL_WGL
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN
#include \"${SOURCES}/libsdl2/src/SDL_internal.h\"
#include \"${SOURCES}/libsdl2/src/core/windows/SDL_windows.h\"")
set(sdl "-lSDL2 -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm")
describe(sdl2 libsdl2 "-DHAVE_LIBC -DSDL_MAIN_HANDLED -DSDL_DISABLE_IMMINTRIN_H" ${sdl})

# ---- TrueType fonts ----

file(CONFIGURE OUTPUT freetype-modules.h CONTENT "\
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
")
set(files base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
          base/ftsystem autofit/autofit gzip/ftgzip psnames/psnames raster/raster sfnt/sfnt
          smooth/smooth truetype/truetype)
list(TRANSFORM files REPLACE ".+" src/\\0.c)
library(freetype freetype FILES ${files} HEADERS include/* INCLUDE include
        DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB
               FT_CONFIG_MODULES_H="${PROJECT_BINARY_DIR}/freetype-modules.h")

library(SDL2_ttf libsdl2-ttf FILES SDL_ttf.c HEADERS SDL_ttf.h)
describe(SDL2_ttf libsdl2-ttf "" "-lSDL2_ttf -lfreetype -lz ${sdl}")
