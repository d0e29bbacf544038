/* An instruction's work, written as arithmetic. */
#pragma once

#include "debug/why/flow.h"

typedef enum { BINDS_LOOSELY, BINDS_AS_SUM, BINDS_AS_PRODUCT, BINDS_TIGHTLY } Binding;

typedef struct {
    char text[240];
    Binding binding;
} Formula;

ARC_PRINTF(2) Formula formula_of(Binding binding, const char *format, ...);
Formula formula_of_number(uint32_t value);

/* For a WHY_STEP or a WHY_SKIPPED. `terms` are its inputs, by their Use; one that is empty is
 * written as its register. */
Formula formula_of_step(const Source *source, const Formula terms[FORMULA_USES]);
