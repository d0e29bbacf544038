find_package(PNG REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.14)

# Everything but main(), so that tests can link it.
add_library(arclander-app STATIC
  choose.c cmos_file.c debug_tools.c debugging.c drive.c file_checks.c headless.c movie.c
  option_table.c options.c report.c screenshot.c session.c session_start.c states.c user_files.c
  wav.c front/common.c front/gdb_server.c front/line_editor.c front/script.c front/terminal.c)
target_link_libraries(arclander-app PUBLIC libarclander PNG::PNG PkgConfig::SDL2)

pkg_check_modules(LIBEDIT IMPORTED_TARGET GLOBAL libedit)
if(LIBEDIT_FOUND)
  set_source_files_properties(front/line_editor.c PROPERTIES COMPILE_DEFINITIONS WITH_LIBEDIT)
  target_link_libraries(arclander-app PRIVATE PkgConfig::LIBEDIT)
endif()

add_subdirectory(window)
add_subdirectory(view)

add_executable(arclander main.c)
target_compile_definitions(arclander PRIVATE VERSION="${PROJECT_VERSION}")
target_link_libraries(arclander PRIVATE arclander-app)
