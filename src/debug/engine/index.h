/* Finding one's way about a program. Each question replaces the debugger's list of findings. */
#pragma once

#include "debug/engine/debugger.h"

#define INDEX_MAX_FINDINGS 2000

typedef enum { FOUND_CODE, FOUND_MEMORY, FOUND_CONSTANT } FindingKind;

/* The texts are single lines, and safe to show. */
typedef struct {
    FindingKind kind;
    uint32_t address; /* or a constant's value */
    SymbolText name;
    char text[200];
} IndexEntry;

typedef struct {
    char title[sizeof(SymbolText) + 64];
    ARRAY(IndexEntry) entries;
    size_t left_out; /* beyond INDEX_MAX_FINDINGS */
    unsigned serial; /* goes up at each question */
} Index;

const Index *debugger_index(const Debugger *debugger);
const IndexEntry *index_entry(const Index *index, size_t number); /* NULL past the last */

/* The routines, and the names and comments, that hold `text` in any letter case. */
void index_routines(Debugger *debugger, const char *text);
void index_search(Debugger *debugger, const char *text);

/* These find what the code plainly says, and add what was seen to happen in the last frame: a call
 * through a table, or an access through a pointer. */
void index_callers(Debugger *debugger, uint32_t address);
void index_touches(Debugger *debugger, uint32_t address, uint32_t length);

void index_uses(Debugger *debugger, const Symbol *constant);
