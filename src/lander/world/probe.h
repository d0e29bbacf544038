/* A spare ARM2 with a copy of the game's memory, on which to call the game's own routines. */
#pragma once

#include "lander/scene/map.h"

typedef struct Probe Probe;

/* NULL if memory is short, or the map is absurd. */
Probe *probe_create(const SceneMap *map);
void probe_destroy(Probe *probe);

/* Copies the game's code and variables afresh. Returns whether the code or its tables have changed.
 * The copy's map of objects is its own, and starts empty. */
bool probe_refresh(Probe *probe, const ArcMachine *machine);

ArcCpu *probe_cpu(Probe *probe);
uint32_t probe_load(Probe *probe, uint32_t address);
void probe_store(Probe *probe, uint32_t address, unsigned size, uint32_t value);

/* Readies a call, whose arguments are put in the registers. */
void probe_enter(Probe *probe, uint32_t routine, uint32_t most_clocks);

/* Makes the routine that is about to start end the call when it returns. */
void probe_end_after(Probe *probe);

/* Runs on to a breakpoint, and gives its address; or 0 once the call has ended. A call that hangs
 * or faults ends too, and so does every other until the code changes. */
uint32_t probe_run(Probe *probe);
bool probe_has_failed(const Probe *probe);
