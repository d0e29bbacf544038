/* All that a machine is, apart from its processor, memory and discs. This is plain data. Whoever
 * adds to it must also add to the table in state_fields.c, and to state_check.c if a bad value
 * could do harm. */
#pragma once

#include "chips/hd63463.h"
#include "chips/ioc.h"
#include "chips/keyboard.h"
#include "chips/memc.h"
#include "chips/pcf8583.h"
#include "chips/vidc.h"
#include "chips/wd1772.h"
#include "cpu/state.h"
#include "os/os.h"

enum { MAX_RAM_SIZE = 4 * MEGABYTE };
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
typedef enum {
    EVENT_FLYBACK,
    EVENT_LINE,
    EVENT_SOUND,
    EVENT_TIMER,
    EVENT_BOARD,
    EVENT_INPUT,
    EVENTS,
} Event;

typedef enum {
    PHASE_EMPTY,    /* nothing is loaded */
    PHASE_STARTING, /* the input for frame 0 is still to come */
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

/* Which ROM or hard disc is fitted; all zeros for none. Its bytes are no part of the state. */
typedef struct {
    uint32_t size, crc;
} ImageName;

/* Where the program that a ROM is to start will be entered, and the bytes that will be there. */
typedef struct {
    bool is_awaited;
    uint8_t length;
    uint32_t address, crc;
} Entry;

/* What has been seen of the ROM's doings, from the SWIs that were called. */
typedef struct {
    bool has_desktop, has_prompted;
    uint32_t exits;
} CallsSeen;

/* The hands on the keyboard and mouse. */
typedef struct {
    uint8_t text[256], oldest, newest; /* still to be typed */
    int16_t x, y;                      /* where the pointer should be by now */
} InputLink;

typedef struct {
    Keyboard keyboard;
    InputLink link;
    Pcf8583 clock;
    Wd1772 controller;
    Drive drives[ARC_FLOPPY_DRIVES];
    bool has_two_drives, is_fitted;
    Hd63463 hard_controller;
    uint64_t hard_disc_writes;
} Board;

typedef struct {
    Setup setup;
    ImageName rom, hard_disc;
    Entry entry;
    CallsSeen seen;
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
    Board board;
    OsState os;
} MachineState;

/* What a snapshot holds besides RAM and the discs. */
typedef struct {
    MachineState machine;
    CpuState cpu;
} WholeState;

void state_power_on(MachineState *state, const Setup *setup);

/* Whether a state from outside is safe to run. */
bool state_is_possible(const WholeState *state);
