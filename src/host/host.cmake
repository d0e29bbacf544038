if(EMSCRIPTEN)
  include(host/web/host.cmake)
  return()
endif()

# The library needs only files and a clock. The rest of the host is for the programs.
pkg_check_modules(FONTCONFIG REQUIRED IMPORTED_TARGET GLOBAL fontconfig)
pkg_check_modules(LIBEDIT IMPORTED_TARGET GLOBAL libedit)

layer(host SOURCES host/*.c host/posix/file.c host/posix/clock.c ON base)
layer(host-programs FOLDER host ON host USES PkgConfig::FONTCONFIG
      SOURCES host/posix/desktop.c host/posix/line_editor.c host/posix/process.c
              host/posix/signals.c host/posix/socket.c)
target_compile_definitions(layer-host PRIVATE _XOPEN_SOURCE=700)
target_compile_definitions(layer-host-programs PRIVATE _XOPEN_SOURCE=700)
if(LIBEDIT_FOUND)
  target_compile_definitions(layer-host-programs PRIVATE WITH_LIBEDIT)
  target_link_libraries(layer-host-programs PUBLIC PkgConfig::LIBEDIT)
endif()
