cmake_minimum_required(VERSION 3.19)
project(arclander VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "An Acorn Archimedes emulator for playing and studying Lander")

option(BUILD_TESTING "Build the tests" ON)
option(ARCLANDER_WERROR "Treat warnings as errors" OFF)
option(ARCLANDER_SANITIZE "Build with ASan and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings)
if(ARCLANDER_WERROR)
  add_compile_options(-Werror)
endif()
if(ARCLANDER_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)

if(BUILD_TESTING)
  enable_testing()
endif()

foreach(part src roms tools/xcheck tools/bench tools/fuzz tools/package)
  add_subdirectory(${part})
endforeach()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
