arclander_test(gdb-protocol test_protocol.c LIBRARIES test-debug-rig)
arclander_script_test(gdb-demo session.sh demo)
arclander_script_test(gdb-lander session.sh lander)
