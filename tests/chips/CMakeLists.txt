arclander_test(chips chips.c test_memc.c test_vidc.c test_beam.c test_ioc.c LIBRARIES test-support)
