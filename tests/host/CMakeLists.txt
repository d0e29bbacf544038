arclander_test(host-files test_files.c LIBRARIES test-forms)

if(WIN32)
  arclander_test(host-windows test_windows.c LIBRARIES test-forms arclander-host)
  add_executable(stand-in stand_in.c)
  set_target_properties(stand-in PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(stand-in PRIVATE arclander-host)
  add_dependencies(test-host-windows stand-in)
endif()
