/* Runs to compare, and the means to compare them. */
#pragma once

#include "support/guest.h"

/* A machine with a seeded program that makes every kind of call, programs the chips, changes its
 * own code, and folds all that it reads into a checksum. It never ends. */
ArcMachine *busy_machine(ArcConfig config, uint64_t seed);

ArcInput any_input(uint64_t *seed);

/* Runs towards `end`, and stops for a random reason on the way. */
void run_a_little(ArcMachine *machine, ArcTime end, uint64_t *seed);
void run_until(ArcMachine *machine, ArcTime end);

/* In time, counts, registers, chips and RAM. */
void assert_same_machine(ArcMachine *one, ArcMachine *other);

int run_running_tests(void);
int run_replay_tests(void);
int run_state_tests(void);
int run_hostile_tests(void);
