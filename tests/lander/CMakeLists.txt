arclander_test(lander test_lander.c LIBRARIES test-support)
set_tests_properties(lander PROPERTIES LABELS slow)

# Each release is skipped by itself.
foreach(suite risc-os packed big)
  add_test(NAME lander-${suite} COMMAND test-lander ${suite})
  set_tests_properties(lander-${suite} PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
endforeach()
set_tests_properties(lander-risc-os lander-big PROPERTIES LABELS slow)
