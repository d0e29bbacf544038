#include "runs.h"

int main(void)
{
    int failures = run_running_tests();
    failures += run_replay_tests();
    failures += run_state_tests();
    failures += run_hostile_tests();
    return failures > 0;
}
