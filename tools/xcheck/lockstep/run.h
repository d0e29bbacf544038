/* What the parts of `lockstep` share. */
#pragma once

#include "xcheck/compare/report.h"
#include "xcheck/lockstep/device_log.h"
#include "xcheck/reference/tally.h"
#include "xcheck/target.h"
#include "xcheck/trace/trace_writer.h"

/* The reference runs ahead by a batch, and the machine follows. */
enum { BATCH = 1024, KEPT = LEAD_UP + 1 };

typedef enum { GO_ON, FINISHED, FAILED, DIFFERED } Progress;

typedef struct {
    const Options *options;
    const Symbols *symbols;
    TraceWriter *trace;
    ArcError *error;
    bool watches; /* the stores to memory. Those to devices are always watched */

    Run *launched;
    ArcMachine *machine;
    ArcCpu *cpu;
    DeviceLog *device_log;
    Controller *controller;
    Reference *reference;

    uint64_t skipped; /* instructions that the machine had counted at the start */
    Tally tally;
    uint64_t frames, last_sweep;
    ArcTime time_limit; /* or 0 */
    ArcTime deadline;   /* for the batch: a faulty core may enter interrupts for ever */
    size_t next_event;  /* of the flight */
    bool awaits_program, in_call;
    const char *ending;

    /* Checksums of the stores to devices, which cannot be looked for in memory. */
    uint64_t expected_output, actual_output;
    Step actual;
    Step steps[KEPT + BATCH]; /* the end of the last batch, and then this one */
} Lockstep;

/* The number that the debugger gives to the instruction last tallied. */
static inline uint64_t lockstep_number(const Lockstep *run)
{
    return run->skipped + run->tally.total;
}

/* ---- reference_input.c: all that the reference is given, besides what the device log tells it
 * ---- */

/* Creates the reference: just out of reset, or else in the state that the machine is in. */
bool give_first_state(Lockstep *run, bool from_reset);

/* What a call of the built-in OS stores, and what it returns. */
void give_store(Lockstep *run, Store store);
void give_registers(Lockstep *run, Registers *registers);

void give_pokes_of_frame(Lockstep *run);

/* ---- verdict.c ---- */

Progress report_step(Lockstep *run, const Step *expected);
Progress report_output(Lockstep *run);
Progress report_fault(Lockstep *run);

/* Compares the whole of RAM. The two processors must be at the same instruction. */
Progress sweep(Lockstep *run);
