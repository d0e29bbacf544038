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
  choose.c headless.c movie.c option_table.c options.c report.c screenshot.c session.c states.c
  cmos_file.c drive.c session_start.c user_files.c wav.c)
target_link_libraries(arclander-app PUBLIC libarclander PNG::PNG PkgConfig::SDL2)

file(GLOB debug_sources CONFIGURE_DEPENDS debug_*.c)
if(debug_sources)
  target_compile_definitions(arclander-app PUBLIC WITH_DEBUGGER)
  target_sources(arclander-app PRIVATE debugging.c ${debug_sources})
  # The library has functions of these names too.
  target_compile_definitions(arclander-app PUBLIC text_columns=view_text_columns controls_type=window_controls_type)
  pkg_check_modules(LIBEDIT IMPORTED_TARGET GLOBAL libedit)
  if(LIBEDIT_FOUND)
    set_source_files_properties(debug_line_editor.c PROPERTIES COMPILE_DEFINITIONS WITH_LIBEDIT)
    target_link_libraries(arclander-app PRIVATE PkgConfig::LIBEDIT)
  endif()
  add_subdirectory(window)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/view/CMakeLists.txt)
    add_subdirectory(view)
  else()
    target_sources(arclander-app PRIVATE window/no_view.c)
  endif()
endif()

add_executable(arclander main.c)
target_compile_definitions(arclander PRIVATE VERSION="${PROJECT_VERSION}")
target_link_libraries(arclander PRIVATE arclander-app)
