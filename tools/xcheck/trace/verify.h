/* Replaying a trace against our core. This needs no Unicorn. */
#pragma once

#include "arclander/machine.h"
#include "formats/symbols/symbols.h"

typedef struct {
    uint64_t cases, instructions;
    bool has_difference; /* which has been reported on standard output */
} Verdict;

/* False for a difference, for a damaged trace, and for one of another image. */
bool verify_trace(const char *name, const Buffer *trace, const ArcImage *image,
                  const Symbols *symbols, Verdict *verdict, ArcError *error);
