/* Starting our machine as the emulator would: from a program, a ROM or a saved state. */
#pragma once

#include "arclander/snapshot.h"
#include "formats/start/rom_start.h"
#include "xcheck/target.h"

/* The files, read once, from which any number of machines start alike. */
typedef struct {
    const Options *options;
    const Target *target;
    Buffer rom;
    RomStart start;
    ArcSnapshot *state; /* or NULL */
} Launch;

/* Close it after a failure too. */
bool launch_open(Launch *launch, const Target *target, const Options *options, ArcError *error);
void launch_close(Launch *launch);

/* With the flight queued. */
ArcMachine *launch_machine(const Launch *launch, ArcError *error);
