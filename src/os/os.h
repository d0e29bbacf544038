/* The built-in OS, which stands in for Acorn's ROM.
 *
 * It is written in C, and reaches the chips through the bus as a ROM would. It does its work at
 * once, and owes the machine the time that RISC OS 3.10 would have taken. */
#pragma once

#include "arclander/input.h"

enum { OS_SCREEN_SIZE = 160 * 1024, OS_KEY_BUFFER_SIZE = 256, OS_MAX_VDU_PARAMETERS = 9 };

/* What the call in progress has still to do before it returns. */
typedef enum {
    OS_RETURN,
    OS_PRINT_STRING,
    OS_PRINT_INLINE_STRING,
    OS_PRINT_BYTES,
    OS_AWAIT_FLYBACK,
    OS_AWAIT_CHARACTER,
    OS_AWAIT_CHARACTER_OR_TIME,
    OS_TASKS,
} OsTask;

typedef struct {
    uint8_t mode;         /* its number, without the 128 of a shadow mode */
    uint8_t default_bank; /* banks count from 1, and 0 stands for this one */
    uint8_t drawn_bank, shown_bank;
    uint8_t column, row;
    uint8_t colour[2], tint[2]; /* of the text, then of its background */
    uint16_t palette[2][16];    /* the two colours between which each entry flashes */
    bool is_disabled;           /* by VDU 21 */
    uint8_t code, received, awaited;
    uint8_t parameters[OS_MAX_VDU_PARAMETERS];
    bool is_redefined[256];
    uint8_t redefined[256][8];
} Vdu;

typedef struct {
    uint8_t buffer[OS_KEY_BUFFER_SIZE];
    uint8_t oldest, newest;
    bool escape, escape_is_a_character;
    uint8_t cursor_keys; /* as OS_Byte 4 set them, though they never edit the screen here */
    bool is_down[128];

    int16_t x, y, left, bottom, right, top;
    uint8_t buttons, clicks; /* `clicks` have been pressed since the program last looked */
} Devices;

typedef struct {
    uint64_t owed_clocks;
    uint64_t centiseconds, flybacks;
    uint64_t frame_flyback; /* the one at which the last frame's wait ended */
    uint32_t memory_limit;

    uint32_t swi;
    uint8_t task;
    uint32_t cursor, remaining; /* in the text being printed */
    uint64_t deadline;          /* in flybacks or centiseconds */

    bool has_exited, has_faulted;
    char fault[240];
    /* What the program went without: a SWI instruction and an address, or 0. */
    uint32_t refused_swi, missing_address;
    bool lacks_floating_point;

    Vdu vdu;
    Devices devices;
} OsState;

/* The OS's state, with its surroundings. */
typedef struct {
    OsState *state;
    ArcCpu *cpu;
    ArcBus bus;
    const uint32_t *fields_per_frame; /* OS_Byte 19 returns no more often than this */
    void (*echo)(void *context, uint8_t character);
    void *echo_context;
} Os;

/* Whether the program fits, and starts within itself. */
bool os_accepts(const ArcImage *image, uint32_t ram_size, ArcError *error);

/* Sets up the chips and the registers. The caller then copies the image in. */
void os_start(Os *os, const ArcImage *image, uint32_t ram_size);

/* Whether the SWI is OS_Byte 19, and whether it is OS_Word 21. These hold for Acorn's ROMs too. */
bool os_call_ends_frame(const ArcCpu *cpu, uint32_t instruction);
bool os_call_controls_pointer(const ArcCpu *cpu, uint32_t instruction);

/* The first byte of OS_Word 21's block. */
enum { OS_POINTER_SET_BOX = 1, OS_POINTER_SET = 3, OS_POINTER_READ = 4 };

/* Whether the program has put a handler of its own on the exception's vector. */
bool os_vector_is_claimed(Os *os, ArcException exception);

/* For every exception but a SWI. */
void os_take_exception(Os *os, ArcTrap trap);
void os_serve_interrupts(Os *os);

typedef enum { OS_CALL_WORKS, OS_CALL_WAITS, OS_CALL_RETURNED } OsProgress;

/* A call goes on in steps, so that no step costs the host much. */
void os_begin_call(Os *os, uint32_t instruction);
OsProgress os_continue_call(Os *os);

void os_take_input(Os *os, const ArcInput *input);
bool os_has_character(const OsState *state);

/* Stops the program. The first cause given is the one kept. */
ARC_PRINTF(2) void os_fault(OsState *state, const char *format, ...);

/* The logical address of the bank that text goes to. */
uint32_t os_drawn_bank_address(const OsState *state);

bool os_state_is_possible(const OsState *state);
