set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
pkg_check_modules(FONTCONFIG REQUIRED IMPORTED_TARGET GLOBAL fontconfig)
pkg_check_modules(LIBEDIT IMPORTED_TARGET GLOBAL libedit)

layer(host SOURCES host/*.c host/posix/file.c host/posix/clock.c host/posix/thread.c
                   host/posix/utf8.c ON base USES Threads::Threads)
layer(host-programs FOLDER host ON host USES PkgConfig::FONTCONFIG ${CMAKE_DL_LIBS}
      SOURCES host/posix/desktop.c host/posix/line_editor.c host/posix/process.c
              host/posix/signals.c host/posix/socket.c)
# Asked for POSIX alone, macOS hides even INADDR_LOOPBACK.
foreach(layer host host-programs)
  target_compile_definitions(layer-${layer} PRIVATE _XOPEN_SOURCE=700
                             $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
endforeach()
if(LIBEDIT_FOUND)
  target_compile_definitions(layer-host-programs PRIVATE WITH_LIBEDIT)
  target_link_libraries(layer-host-programs PUBLIC PkgConfig::LIBEDIT)
endif()
