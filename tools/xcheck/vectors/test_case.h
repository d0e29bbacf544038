/* An exported case: one instruction, with all that it starts from and all that it does.
 * docs/test-vectors.md has the format. */
#pragma once

#include "base/text.h"
#include "xcheck/compare/step.h"

enum { MAX_LISTED_WORDS = 32 };

/* A transaction's kind. SingleStepTests has 0 for a fetch, and those are left out. */
enum { TRANSACTION_READ = 1, TRANSACTION_WRITE = 2 };

typedef struct {
    Store words[MAX_LISTED_WORDS];
    unsigned count;
} Listing;

typedef enum { WITNESS_UNICORN, WITNESS_ADAPTER, WITNESS_NETLIST, WITNESS_COUNT } Witness;

extern const char *const witness_names[WITNESS_COUNT];

typedef struct {
    SafeText name;
    Registers registers; /* at the start, as the mode sees them */
    Banks banks;
    Listing ram, final_ram;
    Step step; /* with its banks and loads */
    uint32_t n, s, i;
    uint32_t interrupts; /* R15_I and R15_F, for the lines that rise during it */
    Witness witness;
} TestCase;

/* As one JSON object, on one line. */
void test_case_append(Buffer *text, const TestCase *test);

/* Reads an array of cases one at a time, so that a large file needs no tree. */
typedef struct {
    TextReader text;
    const char *cursor; /* within a line. NULL after a mistake */
    ArcError *error;
    uint64_t count; /* of the cases begun */
} CaseReader;

/* A failure leaves nothing to close. */
bool case_reader_open(CaseReader *reader, const char *name, const Buffer *file, ArcError *error);

/* False at the end, or at a mistake. */
bool case_reader_next(CaseReader *reader, TestCase *test);

/* False if there was a mistake. */
bool case_reader_close(CaseReader *reader);
