/* A step as one line of text, for traces and for people: `r8=C r15=20008A08 [16600].b=18`. */
#pragma once

#include "base/buffer.h"
#include "xcheck/compare/step.h"

/* Each item is appended with a space in front. R15 is left out if it only moved on by a word. */
void step_text_append(Buffer *text, const Registers *before, const Step *step);

/* Those of `after` that differ from `before`; or all, if that is NULL. */
void step_text_append_registers(Buffer *text, const Registers *before, const Registers *after);
void step_text_append_stores(Buffer *text, const Store *stores, unsigned count);

/* Applies the items in `text`, which is cut up, to `step`. Returns the first that is wrong, or
 * NULL. R15 moves on by a word if `advance` is set, unless the items say otherwise. */
const char *step_text_parse(char *text, bool advance, Step *step);
