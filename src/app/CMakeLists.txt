foreach(part src/machine/CMakeLists.txt roms/CMakeLists.txt src/formats/flight.c
             src/lander/releases_find.c)
  if(NOT EXISTS ${PROJECT_SOURCE_DIR}/${part})
    return()
  endif()
endforeach()

find_package(PNG REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.14)

# Everything but main(), so that tests can link it.
add_library(arclander-app STATIC
  choose.c headless.c option_table.c options.c report.c screenshot.c session.c)
target_link_libraries(arclander-app PUBLIC libarclander PNG::PNG PkgConfig::SDL2)
set_source_files_properties(choose.c PROPERTIES
                            COMPILE_DEFINITIONS ROMS_FOLDER="${PROJECT_SOURCE_DIR}/roms")

add_executable(arclander main.c)
target_compile_definitions(arclander PRIVATE VERSION="${PROJECT_VERSION}")
target_link_libraries(arclander PRIVATE arclander-app)
