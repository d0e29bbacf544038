arclander_test(machine main.c runs.c test_running.c test_replay.c test_states.c test_hostile.c
               LIBRARIES test-support)
arclander_script_test(old-states old_states.sh)
