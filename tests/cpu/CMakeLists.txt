arclander_test(cpu main.c rig.c test_data.c test_transfers.c test_exceptions.c test_cycles.c
               test_running.c test_watches.c test_random.c LIBRARIES test-support)
arclander_script_test(cpu-stack stack.sh)
