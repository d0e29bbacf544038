/* The kinds of case that `export` gives a file each. */
#pragma once

#include "xcheck/compare/memory.h"

typedef enum {
    KIND_DATA_IMMEDIATE,
    KIND_DATA_CONSTANT_SHIFT,
    KIND_DATA_REGISTER_SHIFT,
    KIND_DATA_R15,
    KIND_MULTIPLY,
    KIND_MULTIPLY_FLAGS,
    KIND_SINGLE,
    KIND_BLOCK,
    KIND_BRANCH,
    KIND_SWI,
    KIND_UNDEFINED,
    KIND_ADDRESS_EXCEPTION,
    KIND_DATA_ABORT,
    KIND_PREFETCH_ABORT,
    KIND_UNSETTLED,
    KIND_INTERRUPT, /* any of the settled kinds, with a line that rises; kind_of never gives it */
    KIND_COUNT,
} Kind;

/* Its file's name, without the ending. */
const char *kind_name(Kind kind);

/* Worked out without running it, which would take a hundred times as long. */
Kind kind_of(uint32_t word, const Registers *registers, const Memory *memory);
