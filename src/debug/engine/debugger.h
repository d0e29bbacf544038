/* The debugger: one engine and one command language for the window, the terminal, scripts and GDB.
 *
 * A command that runs the machine only sets a goal. The front end then pursues it in slices, and
 * between them may draw, sleep, read input or interrupt:
 *
 *     debugger_execute(debugger, "continue", &error);
 *     while (debugger_is_running(debugger)) {
 *         debugger_advance(debugger, &(ArcLimits){.field = true});
 *     }
 *
 * Looking never changes the machine. Questions about the past (the call stack, the profile) are
 * answered by replay and remembered, so asking again at the same instant is free.
 */
#pragma once

#include "arclander/input.h"
#include "debug/engine/call_stack.h"
#include "debug/engine/history.h"
#include "debug/source/commentary.h"

typedef struct Debugger Debugger;

/* Whether no frame has ended, and no input has come, for so long since `since` that none will. */
#define LONGEST_FRAME_SECONDS 120
bool machine_has_stalled(const ArcMachine *machine, ArcTime since);

/* Any callback may be NULL. */
typedef struct {
    void *context;
    /* As each frame ends while running forwards. `again` is set if that frame had ended before, and
     * was stepped back over. Return true to stop there, with DEBUG_STOP_LIMIT. */
    bool (*frame_ended)(void *context, bool again);
    ArcTime time_limit; /* stop with DEBUG_STOP_LIMIT at this time; 0 for never */
    bool has_keyboard;  /* a program that waits for a key may yet get one */
    bool counts_frames; /* a run is meant to end at a frame, so one that ends none is stuck */
} DebugHost;

/* Starts stopped, with a history that begins here. NULL if memory is short. */
Debugger *debugger_create(ArcMachine *machine, const DebugHost *host);
void debugger_destroy(Debugger *debugger);

/* Either may be NULL; both must last until they are replaced. */
void debugger_set_names(Debugger *debugger, const Symbols *symbols, const Commentary *commentary);

/* After a reset, or a new program or save state: stops, and forgets the past. Breakpoints stay. */
void debugger_restart(Debugger *debugger);

/* Whether the run goes back to power-on, and not just to a saved state. */
bool debugger_began_at_power_on(const Debugger *debugger);

ArcMachine *debugger_machine(const Debugger *debugger);
History *debugger_history(const Debugger *debugger);
const Symbols *debugger_symbols(const Debugger *debugger); /* never NULL */

/* ---- Commands ---- */

/* Obeys one line. A command that travels or runs interrupts the goal before it; one that only
 * looks, or sets a breakpoint, may be given while running. */
bool debugger_execute(Debugger *debugger, const char *line, ArcError *error);

/* What commands and stops have printed, as whole lines that are safe for a terminal. The front end
 * shows it and then empties it. */
Buffer *debugger_output(Debugger *debugger);

/* Whether each stop prints its address and instruction, as it does at first. */
void debugger_show_places(Debugger *debugger, bool on);

/* Whether an empty line should repeat this one, as it does for stepping. */
bool debugger_repeats(const Debugger *debugger, const char *line);
bool debugger_wants_quit(const Debugger *debugger);

/* Appends each way to finish the last word of `line` to `matches`, a whole word and '\n' each.
 * Returns where that word starts. */
size_t debugger_complete(const Debugger *debugger, const char *line, Buffer *matches);

bool debugger_evaluate(Debugger *debugger, const char *expression, uint32_t *value,
                       ArcError *error);

/* Closes the file of the `trace` command, if there is one. Fails if any of it was lost. */
bool debugger_end_trace(Debugger *debugger, ArcError *error);

/* ---- Running ---- */

typedef enum {
    DEBUG_STOP_START,
    DEBUG_STOP_ARRIVED, /* a step, or any other goal, is complete */
    DEBUG_STOP_INTERRUPT,
    DEBUG_STOP_BREAKPOINT,
    DEBUG_STOP_WATCHPOINT,
    DEBUG_STOP_HISTORY_START, /* going backwards, there was no more */
    DEBUG_STOP_NOT_FOUND,     /* a search of the past failed, and the machine is where it was */
    DEBUG_STOP_STARVED,       /* the program waits for a key that will never come */
    DEBUG_STOP_LIMIT,
    DEBUG_STOP_EXIT,
    DEBUG_STOP_FAULT,
    DEBUG_STOP_FAILED, /* a table or a profile could not be made, as the reason says */
} DebugStopKind;

typedef struct {
    DebugStopKind kind;
    unsigned breakpoint;                 /* its number, for a breakpoint or watchpoint */
    uint32_t address;                    /* what was accessed, for a watchpoint */
    char reason[SYMBOL_NAME_SIZE + 160]; /* a phrase for a status line; empty after a plain step */
    /* Goes up at each stop and each edit: what was read from the machine is then out of date. */
    unsigned serial;
    uint32_t previous[16]; /* the registers at the stop before, for showing what changed */
} DebugStop;

const DebugStop *debugger_stop(const Debugger *debugger);

/* `continue` and a pause, without a word of output: for plain play. */
void debugger_resume(Debugger *debugger);
void debugger_pause(Debugger *debugger);

/* Stops, and says where. */
void debugger_interrupt(Debugger *debugger);

bool debugger_is_running(const Debugger *debugger);

/* What it is running until, such as "the next exhaust plume"; or "". */
const char *debugger_goal(const Debugger *debugger);

/* The same for any work that has an end, such as " until the table is made (40%)"; or "". */
typedef struct {
    char text[96];
} ProgressText;

ProgressText debugger_progress(const Debugger *debugger);

/* True while the goal is one to reach as fast as possible, and not at the pace of play. If it lies
 * in the past, the machine's state between slices is not worth showing. */
bool debugger_is_hurrying(const Debugger *debugger);
void debugger_hurry(Debugger *debugger); /* makes the present goal such a one */

/* Pursues the goal, no further than `slice->time` or `slice->field` allow. Returns ARC_STOP_TIME or
 * ARC_STOP_FIELD if it met that limit. It may return sooner, still running, so that no slice takes
 * the host more than some tens of milliseconds. */
ArcStop debugger_advance(Debugger *debugger, const ArcLimits *slice);

/* ---- Breakpoints and watchpoints ---- */

typedef enum {
    BREAK_EXECUTE,
    BREAK_CHANGE, /* a store that changes the value */
    BREAK_WRITE,  /* any store */
    BREAK_READ,
    BREAK_ACCESS,
} BreakKind;

#define DEBUG_MAX_BREAKPOINTS 256
#define DEBUG_CONDITION_SIZE 200

typedef struct {
    unsigned number;
    BreakKind kind;
    uint32_t address, length;
    char condition[DEBUG_CONDITION_SIZE]; /* empty for none */
    bool enabled, temporary;
    uint64_t hits;
} Breakpoint;

/* By index from 0; NULL past the last. Valid until one is added or deleted. */
const Breakpoint *debugger_breakpoint(const Debugger *debugger, size_t index);
const Breakpoint *debugger_find_breakpoint(const Debugger *debugger, BreakKind kind,
                                           uint32_t address);

/* Returns the new number, or 0. `wanted->number` and `hits` are ignored. */
unsigned debugger_add_breakpoint(Debugger *debugger, const Breakpoint *wanted, ArcError *error);
bool debugger_delete_breakpoint(Debugger *debugger, unsigned number);

/* ---- Looking and editing ---- */

uint32_t debugger_pc(const Debugger *debugger);

typedef struct {
    uint32_t address, word;
    bool is_memory; /* if not, only `address` and `label` are valid */
    const char *label;
    ArcDisassembly code; /* data too has a target, if it is a label's address */
    bool is_data;
    char text[SYMBOL_NAME_SIZE + sizeof(ArcDisassembly)]; /* as the source has it, or would */
    const Remark *remark;                                 /* the source's commentary, or NULL */
    bool is_current;
    bool passes;    /* its condition holds under the present flags */
    unsigned ticks; /* its cost if it were next, DMA aside */
} CodeLine;

CodeLine debugger_code_line(const Debugger *debugger, uint32_t address);

/* Costs a few milliseconds of replay at each new instant, so do not ask while running. */
const CallStack *debugger_call_stack(Debugger *debugger);

/* Each enters by the input queue, and drops the old future. Register 15 includes the PSR. */
bool debugger_set(Debugger *debugger, const ArcInput *sets, size_t count, ArcError *error);
bool debugger_set_register(Debugger *debugger, unsigned number, uint32_t value, ArcError *error);
bool debugger_set_memory(Debugger *debugger, uint32_t address, const void *bytes, size_t length,
                         ArcError *error);
