arclander_test(cpu main.c rig.c test_data.c test_transfers.c test_exceptions.c test_cycles.c
               test_running.c test_random.c LIBRARIES test-support)
