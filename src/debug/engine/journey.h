/* Going to a place in a run, at full speed and past any breakpoints. Reloads and moments go this
 * way.
 *
 *     static void go_on(void *context)
 *     {
 *         if (journey_reach(&journey, &place)) { ... }
 *     }
 */
#pragma once

#include "debug/engine/debugger.h"
#include "formats/moment/moment_file.h"

typedef struct {
    MomentPlace exact; /* in a run that goes as it did before; or zeros */
    /* In another build: the end of a frame, then so many visits to an address, and then so many
     * instructions. */
    uint64_t frame;
    uint32_t address;
    uint64_t visits, instructions;
} RunPlace;

/* Set the first four, and zero the rest. It must not move until the debugger stops. */
typedef struct {
    Debugger *debugger;
    const char *quest; /* to show meanwhile */
    void (*go_on)(void *context);
    void *context;
    RunPlace place;
    unsigned leg;
    uint64_t visits;
    bool has_returned;
    bool has_missed; /* the frame or the visits never came */
} Journey;

/* Returns true if the machine is there, or can get no nearer. Otherwise it sets the debugger's
 * goal, at whose end `go_on` is called and must ask again. */
bool journey_reach(Journey *journey, const RunPlace *place);

/* Calls `go_on` in front of the first instruction, by way of a goal, so that every front end sees a
 * stop. */
void journey_set_off(Journey *journey);

bool journey_is_under_way(const Journey *journey);

/* How often the PC has come to where it is, since the last frame ended. It leaves the machine in
 * place. */
uint64_t journey_count_visits(Debugger *debugger);
