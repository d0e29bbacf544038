#include "board/rig.h"

int main(void)
{
    int failures = run_boot_tests() + run_keyboard_tests() + run_clock_tests();
    return failures + run_floppy_tests() + run_sound_tests() != 0;
}
