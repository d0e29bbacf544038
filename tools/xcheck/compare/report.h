/* Showing instructions and differences, on standard output. */
#pragma once

#include "formats/symbols/symbols.h"
#include "xcheck/compare/step.h"

/* How many of the instructions before a difference are shown. */
enum { LEAD_UP = 12 };

typedef struct {
    const Symbols *symbols;
    uint64_t number; /* of the instruction, counting from 1 */
    /* It follows `earlier` steps in an array. In front of them is one more, of which only the
     * registers matter. */
    const Step *expected;
    size_t earlier;
    const Step *actual;
    const char *expected_name, *actual_name;
} Difference;

/* The instruction, those that led up to it, and both states with the differences marked. */
void report_difference(const Difference *difference);

/* Appends its address, symbol and disassembly, in columns. */
void report_append_instruction(Buffer *line, const Symbols *symbols, const Step *step);

/* Appends whether it was skipped, and which exceptions were entered. */
void report_append_remarks(Buffer *line, const Step *step);

/* Prints the line without its trailing blanks, and frees it. */
void report_line(Buffer *line);
