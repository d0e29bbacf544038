arclander_test(os main.c test_program.c test_screen.c test_input.c LIBRARIES test-support)
