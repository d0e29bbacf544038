/* Writing a trace: for each case, begin it, set its memory and registers, and add its steps. */
#pragma once

#include "arclander/machine.h"
#include "base/buffer.h"
#include "xcheck/compare/memory.h"

typedef struct {
    Buffer text;
    bool compact;
    uint64_t cases, instructions;

    bool has_registers;
    Registers registers;
    /* These wait to be written as one line. */
    Store pokes[8];
    unsigned poke_count;
    uint32_t fold_count, fold_crc;

    uint8_t *listed; /* a bit for each word: whether this case has a line for it */
} TraceWriter;

void trace_open(TraceWriter *trace, const ArcImage *image, bool compact);
void trace_close(TraceWriter *trace);

void trace_begin_case(TraceWriter *trace, const char *title, const Regions *regions);
void trace_poke(TraceWriter *trace, Store store);
void trace_set_registers(TraceWriter *trace, const Registers *registers);
void trace_step(TraceWriter *trace, const Step *step);

/* False once the trace is too long to be read back, or memory has run short. */
bool trace_has_room(const TraceWriter *trace, ArcError *error);

/* Ends the trace, and replaces the file atomically. */
bool trace_save(TraceWriter *trace, const char *path, ArcError *error);
