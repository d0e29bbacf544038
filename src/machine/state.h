/* All that a machine is, apart from its processor and its RAM. This is plain data. Whoever adds to
 * it must also add to the table in state_fields.c, and to state_is_possible if a bad value could
 * do harm. */
#ifndef ARCLANDER_MACHINE_STATE_H
#define ARCLANDER_MACHINE_STATE_H

#include "chips/ioc.h"
#include "chips/memc.h"
#include "chips/vidc.h"
#include "cpu/state.h"
#include "os/os.h"

enum { MEGABYTE = 1 << 20, MAX_RAM_SIZE = 4 * MEGABYTE };
enum { REAL_DISPLAY_MICROHERTZ = 50080128 };

/* ArcConfig, in whole numbers. */
typedef struct {
    uint32_t ram_size;
    bool memc1;
    uint32_t clock_period;
    uint32_t display_microhertz; /* what becomes of a 50.08 Hz display */
    uint32_t fields_per_frame;
} Setup;

/* Of two that are due together, the earlier in this list happens first. */
typedef enum { EVENT_FLYBACK, EVENT_LINE, EVENT_SOUND, EVENT_TIMER, EVENT_INPUT, EVENTS } Event;

typedef enum {
    PHASE_EMPTY,       /* nothing is loaded */
    PHASE_STARTING,    /* the input for frame 0 is still to come */
    PHASE_RUNNING,
    PHASE_FRAME_ENDED, /* the caller has not been told */
    PHASE_FRAME_INPUT, /* the input for that frame is still to come */
    PHASE_CALLED,      /* a SWI has been counted, but not begun */
    PHASE_IN_CALL,
    PHASES,
} Phase;

typedef struct {
    uint16_t line;
    uint8_t video_bytes; /* displayed, beyond the last whole burst that was charged */
    /* Since the last line: the CPU's count then, and how many of its clocks left the bus free. */
    uint64_t clocks_at_line;
    uint32_t idle_clocks;
} Display;

typedef struct {
    Setup setup;
    ArcTime now;
    ArcTime due[EVENTS];

    uint8_t phase;
    uint32_t swi; /* the instruction, outside PHASE_RUNNING */
    uint64_t frames, fields;
    ArcTime frame_end, previous_frame_end;

    Memc memc;
    Vidc vidc;
    Ioc ioc;
    Display display;
    OsState os;
} MachineState;

/* What a snapshot holds besides RAM. */
typedef struct {
    MachineState machine;
    CpuState cpu;
} WholeState;

void state_power_on(MachineState *state, const Setup *setup);

/* Whether a state from outside is safe to run. */
bool state_is_possible(const WholeState *state);

#endif
