layer(host SOURCES host/*.c host/windows/clock.c host/windows/file*.c host/windows/win32.c
                   host/windows/thread.c host/windows/utf8.c ON base)
layer(host-programs FOLDER host ON host USES ws2_32
      SOURCES host/windows/desktop.c host/windows/entry.c host/windows/line_editor.c
              host/windows/process.c host/windows/signals.c host/windows/socket.c)
# Programs start in entry.c. They need no DLL of the compiler's, and have the stack that Linux gives.
target_link_options(layer-host-programs INTERFACE -municode)
target_link_options(layer-host INTERFACE -static LINKER:--stack,0x800000)

# mingw-w64's isfinite and isnan draw this warning from every double.
target_compile_options(layer-base PUBLIC -Wno-float-conversion)

# Windows decides from a program's header whether it gets a console, and whether a shell waits for
# it. So there are two of the same code: arclander.exe for a double click, and arclander.com, which
# a shell prefers when "arclander" is typed.
function(add_windows_programs)
  add_executable(arclander-console)
  foreach(property SOURCES COMPILE_DEFINITIONS LINK_LIBRARIES)
    get_target_property(value arclander ${property})
    set_target_properties(arclander-console PROPERTIES ${property} "${value}")
  endforeach()
  set_target_properties(arclander-console PROPERTIES OUTPUT_NAME arclander SUFFIX .com
                                                     ARCHIVE_OUTPUT_NAME arclander-console)
  set_target_properties(arclander PROPERTIES WIN32_EXECUTABLE ON)
  target_sources(arclander PRIVATE ${resources})
  target_sources(arclander-console PRIVATE ${resources})
endfunction()
cmake_language(DEFER CALL add_windows_programs)

find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
set(drawing ${PROJECT_SOURCE_DIR}/tools/package/arclander.svg)
foreach(size 16 24 32 48 64)
  list(APPEND draw COMMAND ${RSVG_CONVERT} -w ${size} -h ${size} -o icon-${size}.png ${drawing})
  list(APPEND icons icon-${size}.png)
endforeach()
add_custom_command(OUTPUT arclander.ico ${draw}
                   COMMAND ${RSVG_CONVERT} -w 256 -h 256 -o icon-256.png ${drawing}
                   COMMAND ${ICOTOOL} --create -o arclander.ico ${icons} --raw icon-256.png
                   DEPENDS ${drawing} VERBATIM)
configure_file(host/windows/arclander.rc.in arclander.rc @ONLY)
configure_file(host/windows/arclander.manifest . COPYONLY)
set(resources ${CMAKE_CURRENT_BINARY_DIR}/resources.obj)
add_custom_command(OUTPUT ${resources} COMMAND ${CMAKE_RC_COMPILER} arclander.rc ${resources}
                   DEPENDS arclander.ico ${CMAKE_CURRENT_BINARY_DIR}/arclander.rc
                           ${CMAKE_CURRENT_BINARY_DIR}/arclander.manifest VERBATIM)
