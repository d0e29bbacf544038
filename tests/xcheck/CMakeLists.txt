arclander_test(traces test_traces.c trace_file.c LIBRARIES xcheck-verify)
arclander_test(traces-lander test_lander_traces.c trace_file.c LIBRARIES xcheck-verify test-support)
arclander_test(cases test_cases.c LIBRARIES xcheck-verify)

if(NOT TARGET arclander-xcheck)
  add_test(NAME xcheck COMMAND sh -c "echo 'Skipped: Unicorn 2 (libunicorn-dev) is missing'; exit ${SKIP_STATUS}")
  set_tests_properties(xcheck PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS})
  return()
endif()

arclander_test(xcheck-reference test_reference.c LIBRARIES xcheck-commands)
arclander_script_test(xcheck-commands commands.sh)
arclander_script_test(xcheck-machine machine.sh)
arclander_script_test(xcheck-risc-os risc_os.sh)
arclander_script_test(xcheck-demo demo.sh)
arclander_script_test(xcheck-lander lander.sh)
arclander_script_test(xcheck-biglander biglander.sh)
arclander_script_test(xcheck-packed packed.sh)

# The harness again, around a copy of the core with faults planted in it. Its objects come before
# the library's, and so take their place. A test builds it, so that an edit to the core that
# loses one of the faults fails that test and not the build.
set(faulty ${CMAKE_CURRENT_BINARY_DIR}/faulty)
file(GLOB core_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cpu/*.[ch])
list(FILTER core_files EXCLUDE REGEX disassemble)
list(APPEND core_files ${PROJECT_SOURCE_DIR}/src/chips/memc.c ${PROJECT_SOURCE_DIR}/src/machine/run.c)
list(TRANSFORM core_files REPLACE "^.*/" ${faulty}/cpu/ OUTPUT_VARIABLE faulty_files)
add_custom_command(OUTPUT ${faulty_files}
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${core_files}" -DOUTPUT=${faulty}/cpu
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/plant_faults.cmake
                   DEPENDS ${core_files} plant_faults.cmake
                   COMMENT "Planting faults in a copy of the core"
                   VERBATIM)
set(faulty_handlers ${faulty_files})
list(FILTER faulty_handlers INCLUDE REGEX "/fast_[a-z]*\\.c$")
set_source_files_properties(${faulty_handlers} PROPERTIES HEADER_FILE_ONLY ON) # see dispatch.c
add_executable(xcheck-faulty EXCLUDE_FROM_ALL ${faulty_files} planted.c)
set_target_properties(xcheck-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                                               EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(xcheck-faulty BEFORE PRIVATE ${faulty} ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(xcheck-faulty PRIVATE -Og -w)
target_link_libraries(xcheck-faulty PRIVATE xcheck-main)

add_test(NAME xcheck-plant-faults
         COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target xcheck-faulty)
arclander_script_test(xcheck-faults faults.sh)
arclander_script_test(xcheck-rom-faults rom_faults.sh)
arclander_script_test(xcheck-vectors vectors.sh)
set_tests_properties(xcheck-plant-faults PROPERTIES FIXTURES_SETUP faulty-core RUN_SERIAL ON)
set_tests_properties(xcheck-faults xcheck-rom-faults xcheck-vectors
                     PROPERTIES FIXTURES_REQUIRED faulty-core)
set_tests_properties(xcheck-demo xcheck-lander xcheck-biglander xcheck-plant-faults xcheck-faults
                     xcheck-risc-os xcheck-rom-faults xcheck-vectors
                     PROPERTIES LABELS slow)

add_custom_target(demo-traces
                  COMMAND arclander-xcheck record --demo demo-routines.trace --compact
                  COMMAND arclander-xcheck record --demo demo-flight.trace --compact
                          --input ../../flights/demo.flight --frames 30
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/traces
                  COMMENT "Recording the demo's traces")
