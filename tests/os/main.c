#include "suites.h"

int main(void)
{
    int failures = run_program_tests();
    failures += run_screen_tests();
    failures += run_input_tests();
    return failures > 0;
}
