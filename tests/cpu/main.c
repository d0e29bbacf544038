#include "rig.h"

int main(void)
{
    int failures = 0;
    for (int general = 0; general <= 1; general++) {
        print_message("Through the %s:\n", general ? "general executor" : "fast handlers");
        rig_use_general_executor(general);
        failures += run_data_tests();
        failures += run_transfer_tests();
        failures += run_exception_tests();
        failures += run_cycle_tests();
    }
    rig_use_general_executor(false);
    failures += run_running_tests();
    failures += run_watch_tests();
    failures += run_random_tests();
    return failures > 0;
}
