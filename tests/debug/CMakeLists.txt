add_library(test-debug-rig STATIC rig.c)
target_link_libraries(test-debug-rig PUBLIC test-support)

foreach(suite commands history moments names objdump particles reading)
  arclander_test(debug-${suite} test_${suite}.c LIBRARIES test-debug-rig)
endforeach()

foreach(game lander big)
  add_test(NAME debug-particles-${game} COMMAND test-debug-particles ${game})
  set_tests_properties(debug-particles-${game} PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS}
                                                          TIMEOUT 300 LABELS slow)
endforeach()

foreach(program demo lander rom)
  arclander_script_test(debug-fronts-${program} fronts.sh ${program})
endforeach()

foreach(part demo nm lander rom)
  arclander_script_test(debug-sharing-${part} sharing.sh ${part})
endforeach()

# A benchmark, not a test: docs/performance.md quotes it.
add_executable(bench-history bench_history.c)
set_target_properties(bench-history PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(bench-history PRIVATE test-debug-rig)
