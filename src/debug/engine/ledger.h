/* The rules by which time and calls are put down to the rows of a profile. */
#pragma once

#include "debug/engine/profiler.h"

enum { LEDGER_OS_ROW = 0 };

/* Where the program is, as far as a profile cares. A frame starts with all zeros. */
typedef struct {
    uint8_t row;     /* that is running */
    uint8_t depth;   /* how many calls wait for it */
    bool has_called; /* in the instruction just run */
    bool calls_os;   /* these two count once, for coming here */
    uint8_t entered; /* a row, or LEDGER_OS_ROW for none */
    uint8_t caller_rows[CALL_STACK_MAX], entry_rows[CALL_STACK_MAX];
    CallStack stack;
} Position;

/* An address that was looked up lately. */
typedef struct {
    uint32_t address;
    bool is_known, is_named;
    uint8_t row;
} KnownPlace;

typedef struct {
    ArcMachine *machine;
    const ArcCpu *cpu;
    const Symbols *symbols;
    FrameProfile *profile;
    KnownPlace places[1024];
} Ledger;

/* Empties the profile. */
void ledger_open(Ledger *ledger, ArcMachine *machine, const Symbols *symbols,
                 FrameProfile *profile);

/* These move a position: after a jump, and in front of an instruction. */
void ledger_jump(const Ledger *ledger, Position *position, uint32_t from);
void ledger_arrive(Ledger *ledger, Position *position, bool calls_os);

/* For `visits` to a position, which lasted `ticks` in all. */
void ledger_charge(Ledger *ledger, const Position *position, uint64_t visits, uint64_t ticks);

/* The row for a routine, which is added if it is new. With no name, it is called by its address. */
unsigned ledger_row_for(FrameProfile *profile, uint32_t address, const char *name);
