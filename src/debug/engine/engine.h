/* The inside of the debugger, for the files of this folder alone. */
#pragma once

#include <stdio.h>

#include "debug/edit/patches.h"
#include "debug/engine/command.h"
#include "debug/engine/expression.h"
#include "debug/engine/goal.h"
#include "debug/engine/index.h"
#include "debug/engine/profiler.h"
#include "debug/source/code_map.h"

enum { SP = 13, LR = 14, PC = 15 };

/* ---- breakpoints.c ---- */

typedef struct {
    Breakpoint point;
    Expression condition;
    uint8_t *shadow; /* for BREAK_CHANGE: what the memory held */
    /* Set by the instruction that has just run. */
    bool is_triggered;
    ArcAccess access;
    uint32_t old_value;
} BreakEntry;

typedef struct {
    BreakEntry *entries[DEBUG_MAX_BREAKPOINTS];
    size_t count;
    unsigned last_number;
    bool is_triggered;
} BreakTable;

/* The breakpoints are watched only while a goal is pursued, so that replays run clear. */
ArcWatch *breakpoints_watch(BreakTable *table, ArcMachine *machine);
void breakpoints_read_memory(BreakTable *table, const ArcMachine *machine); /* for the shadows */

typedef struct {
    DebugStopKind kind;
    unsigned number;
    uint32_t address;
    char reason[sizeof((DebugStop){0}.reason)];
} Hit;

/* Whether a watchpoint was set off since the last check, or a breakpoint is at the PC, and its
 * condition holds. Neither counts the hit; breakpoints_stop_at does, and halts. */
bool breakpoints_check_watches(Debugger *debugger, Hit *hit);
bool breakpoints_check_pc(Debugger *debugger, Hit *hit);
void breakpoints_stop_at(Debugger *debugger, const Hit *hit);

/* Whether an instruction could be at this address; whether this range could be watched. */
bool breakpoints_check_code(uint32_t address, ArcError *error);
bool breakpoints_check_data(uint32_t address, uint32_t length, ArcError *error);

void breakpoints_print(Debugger *debugger);
BreakEntry *breakpoints_find(const Debugger *debugger, unsigned number);
bool breakpoints_set_condition(Debugger *debugger, BreakEntry *entry, const char *text,
                               ArcError *error);

const char *breakpoints_kind_name(BreakKind kind);

/* ---- reverse.c ---- */

typedef struct {
    Instant origin, cursor; /* all between them has been searched */
    AddressRange written;   /* if not empty, a store to it is sought, and not a breakpoint */
    bool was_written;
    uint32_t steps, steps_done; /* if there are any, nothing is sought */
} Search;

/* Searches one stretch between checkpoints, or takes one step. */
void reverse_advance(Debugger *debugger);

/* ---- backtrace.c ---- */

#define MAX_ANCHORS 32

typedef struct {
    Instant instant;
    CallStack stack;
} KnownStack;

typedef struct {
    KnownStack latest, anchors[MAX_ANCHORS]; /* anchors are places from which to replay */
    bool has_latest;
    unsigned anchor_count, next_anchor, revision;
} StackCache;

/* ---- trace.c ---- */

typedef struct {
    FILE *file;
    SafeText name;
    uint64_t lines;
    /* The instruction in hand, and the registers before it. */
    uint64_t instruction;
    uint32_t registers[16];
    CodeLine code;
} Trace;

bool trace_start(Debugger *debugger, const char *path, ArcError *error);
void trace_before(Debugger *debugger);
void trace_after(Debugger *debugger);

/* ---- code_line.c ---- */

typedef struct {
    CodeMap map;
    unsigned serial; /* of the stop at which it was made */
} KnownMap;

/* ---- edit/patches.c ---- */

typedef struct {
    PatchArray list;
    ArcImage code;
    bool is_as_loaded;
    HistoryFollower follower;
} PatchList;

/* ---- why/tree.c ---- */

typedef struct WhyTree WhyTree;

void why_forget(Debugger *debugger);

/* 'last-write' for a register or a flag. */
bool why_go_to_writer(Debugger *debugger, const char *what, ArcError *error);

/* ---- time/ ---- */

typedef struct Job Job;

void job_advance(Debugger *debugger);
const char *job_progress(const Debugger *debugger, double *done); /* returns its name */
void job_forget(Debugger *debugger);

/* The commands 'table' and 'profile'. */
bool request_table(Request *request);
bool request_profile(Request *request);

/* ---- The whole ---- */

typedef enum { STOPPED, FORWARDS, BACKWARDS, SWEEPING } Direction;

struct Debugger {
    ArcMachine *machine;
    ArcCpu *cpu;
    History *history;
    DebugHost host;
    const Symbols *symbols;
    Symbols no_symbols;
    const Commentary *commentary;
    KnownMap *known_map;
    Index index;
    CommandSet extra_commands;
    ARRAY(CommandSet) added_commands;

    Buffer output;
    bool hides_places, wants_quit;
    bool is_remote;                      /* commands come over a socket, and may not touch files */
    uint32_t next_listed, next_examined; /* where `list` and `x` go on from */

    Direction direction;
    Goal goal;
    Expression until_condition;

    ArcTime departure_time;
    uint64_t departure_frame;
    uint64_t departure; /* the instruction at which the goal began: no breakpoint stops that */
    uint64_t passing;   /* the instruction whose breakpoint has been dealt with */
    uint64_t asked;     /* the last in front of which a stepwise goal was asked */
    bool is_at_front;   /* nothing more can come before the instruction at the PC */
    StepOver step;
    bool is_stepping_over;
    Search search;
    DebugStop stop;
    uint32_t registers[16]; /* at the latest stop */

    BreakTable breakpoints;
    PatchList patches;
    bool began_at_power_on;
    ARRAY(struct WatchedValue) watch_list;
    Trace trace;
    StackCache stacks;
    FrameProfile profile;
    bool has_profile;
    unsigned profile_revision;
    Instant profile_end;
    WhyTree *why;
    Job *job; /* while it is SWEEPING */
    unsigned why_serial;
    unsigned names_serial; /* goes up when the names are replaced */
};

/* The number of the instruction at the PC. */
uint64_t debugger_instruction(const Debugger *debugger);

/* Ends any goal without a word. One that was searching the past goes back to where it began. */
void debugger_abandon(Debugger *debugger);

/* For traces, listings and stops, which show what the CPU sees and not what the source says. */
CodeLine debugger_disassemble(const Debugger *debugger, uint32_t address);

/* The commands 'list' and 'read'. */
bool request_list(Request *request, bool as_source);

/* Marked if it is at the PC. */
void debugger_print_code(Debugger *debugger, const CodeLine *line, bool marks_patch);
void debugger_print_comment(Debugger *debugger, const char *comment);
void debugger_print_place(Debugger *debugger);

/* Such as "nZCv if USR". */
typedef struct {
    char text[16];
} PsrText;

PsrText describe_psr(uint32_t psr);

/* Such as "0x8A1C <ProcessObjectDestruction+0x54>". */
typedef struct {
    char text[sizeof(SymbolText) + 16];
} AddressText;

AddressText debugger_describe(const Debugger *debugger, uint32_t address);
