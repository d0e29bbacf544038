arclander_test(timing test_loops.c LIBRARIES test-support)
arclander_test(timing-lander test_flights.c LIBRARIES test-support)
set_tests_properties(timing-lander PROPERTIES LABELS slow)
