/* The rig: runs cases on the reference and on both paths of our core, each from the same memory. */
#pragma once

#include "formats/symbols/symbols.h"
#include "xcheck/compare/case.h"
#include "xcheck/compare/subject.h"
#include "xcheck/reference/reference.h"
#include "xcheck/reference/tally.h"

enum { RIG_MAX_STEPS = 1 << 15 };

typedef struct {
    Regions regions;
    const Symbols *symbols;
    Tally *tally;
    Memory *pristine;
    Reference *reference;
    Subject *subject;

    Case state;  /* the last to be run */
    Step *steps; /* what the reference did with it; steps[-1] has the registers at the start */
    size_t step_count;
} Rig;

/* Memory starts as zeros. Close it after a failure too. */
bool rig_open(Rig *rig, const Regions *regions, const Symbols *symbols, Tally *tally,
              ArcError *error);
void rig_close(Rig *rig);

/* From now on both enter exceptions, and memory has its guard. The rig must then stay put. */
void rig_enter_exceptions(Rig *rig);

/* Changes the memory from which every case starts. */
void rig_load(Rig *rig, Store store);

/* Undoes the last case, and runs this one on the reference, for at most `limit` instructions. */
void rig_run(Rig *rig, const Case *state, size_t limit, Exits exits);

/* Has our core do the same, once. Reports the first difference and returns false. */
bool rig_compare(Rig *rig, bool show_each);
