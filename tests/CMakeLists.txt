pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka was not found: the tests will not be built")
  return()
endif()

set(SKIP_STATUS 77)
add_compile_definitions(_XOPEN_SOURCE=700)

# arclander_test(NAME SOURCE... [LIBRARIES LIBRARY...]) adds a cmocka suite. ctest can only report
# a whole suite as skipped, so tests that need a user's file go in a suite of their own, which
# exits with SKIP_STATUS without it.
function(arclander_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  add_executable(test-${name} ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test-${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                  BINARY_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(test-${name} PRIVATE ${arg_LIBRARIES} libarclander PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
endfunction()

# arclander_script_test(NAME SCRIPT [ARGUMENT...]) runs `bash SCRIPT BUILD_DIRECTORY ARGUMENT...`.
function(arclander_script_test name script)
  add_test(NAME ${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
endfunction()

foreach(part support cpu chips os machine timing board formats lander debug why gdb roms app start menu view
             host keeper pilot effects assembler xcheck design package)
  add_subdirectory(${part})
endforeach()
