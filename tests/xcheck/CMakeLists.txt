arclander_test(traces test_traces.c trace_file.c LIBRARIES xcheck-verify)
arclander_test(traces-lander test_lander_traces.c trace_file.c LIBRARIES xcheck-verify test-support)

if(NOT TARGET arclander-xcheck)
  add_test(NAME xcheck COMMAND sh -c "echo 'Skipped: Unicorn 2 (libunicorn-dev) is missing'; exit ${SKIP_STATUS}")
  set_tests_properties(xcheck PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS})
  return()
endif()

arclander_test(xcheck-reference test_reference.c LIBRARIES xcheck-commands)
arclander_script_test(xcheck-commands commands.sh)
arclander_script_test(xcheck-demo demo.sh)
arclander_script_test(xcheck-lander lander.sh)
arclander_script_test(xcheck-biglander biglander.sh)
arclander_script_test(xcheck-packed packed.sh)

set_tests_properties(xcheck-demo xcheck-lander xcheck-biglander PROPERTIES LABELS slow)

add_custom_target(demo-traces
                  COMMAND arclander-xcheck record --demo demo-routines.trace --compact
                  COMMAND arclander-xcheck record --demo demo-flight.trace --compact
                          --input ../../flights/demo.flight --frames 30
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/traces
                  COMMENT "Recording the demo's traces")
