arclander_test(os main.c test_program.c test_screen.c test_input.c LIBRARIES test-support)

arclander_test(os-probe probe.c ../board/risc_os.c LIBRARIES test-support)
add_test(NAME os-probe-risc-os COMMAND test-os-probe rom)
set_tests_properties(os-probe-risc-os PROPERTIES SKIP_RETURN_CODE ${SKIP_STATUS} TIMEOUT 300)
