#pragma once

int run_program_tests(void);
int run_screen_tests(void);
int run_input_tests(void);
