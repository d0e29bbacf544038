arclander_test(host-files test_files.c LIBRARIES test-forms)

if(WIN32)
  arclander_test(host-windows test_windows.c LIBRARIES test-forms arclander-host)
  foreach(source stand_in double_click)
    string(REPLACE _ - helper ${source})
    add_executable(${helper} ${source}.c)
    set_target_properties(${helper} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${helper} PRIVATE arclander-host)
    add_dependencies(test-host-windows ${helper})
  endforeach()
endif()

if(NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(X11 QUIET IMPORTED_TARGET x11)
  if(X11_FOUND)
    add_executable(drop-file drop_file.c)
    set_target_properties(drop-file PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(drop-file PRIVATE PkgConfig::X11)
  endif()
endif()

# tools/port.sh names this machine's own build, for a port to be compared with.
if(NOT ARCLANDER_NATIVE)
  return()
endif()

function(port_test name script what)
  arclander_script_test(port-${name} ${script} ${ARCLANDER_NATIVE} ${what}
                        ${CMAKE_CROSSCOMPILING_EMULATOR})
endfunction()

foreach(what demo lander rom)
  port_test(${what} same_results.sh ${what})
endforeach()
if(WIN32)
  port_test(terminal windows_terminal.sh demo)
  port_test(window windows_window.sh any)
endif()
