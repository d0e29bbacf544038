#ifndef ARCLANDER_TESTS_OS_SUITES_H
#define ARCLANDER_TESTS_OS_SUITES_H

int run_program_tests(void);
int run_screen_tests(void);
int run_input_tests(void);

#endif
