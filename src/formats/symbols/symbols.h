/* Names for addresses and numbers. Start from {0}; names are matched in any letter case. */
#pragma once

#include "arclander/disassemble.h"
#include "base/text.h"

#define SYMBOL_NAME_SIZE 256
#define SYMBOLS_MAX 200000

/* Where several names share a value, the earlier kind is shown. */
typedef enum {
    SYMBOL_LABEL,    /* the start of a routine or of data */
    SYMBOL_LOCAL,    /* a place inside a routine */
    SYMBOL_VARIABLE, /* in the workspace; its value is its full address */
    SYMBOL_CONSTANT,
} SymbolKind;

typedef struct {
    char name[SYMBOL_NAME_SIZE];
    uint32_t value;
    SymbolKind kind;
} Symbol;

typedef ARRAY(Symbol) SymbolArray;

typedef struct {
    uint32_t start, end;
} AddressRange;

static inline bool range_contains(AddressRange range, uint32_t address)
{
    return address >= range.start && address < range.end;
}

/* That a routine's immediates stand for this constant, where they have its value. */
typedef struct {
    const char *routine, *constant;
} ConstantUse;

typedef struct {
    SymbolArray table;  /* in order of value */
    AddressRange image; /* a label covers the addresses up to the next label, but only in here */
    /* The program keeps `workspace` in this register, except in the code at `borrowed`. */
    bool has_workspace;
    unsigned workspace_register;
    uint32_t workspace;
    AddressRange borrowed;

    const ConstantUse *uses; /* not its own, and ended by one with no routine; or NULL */
} Symbols;

Symbols symbols_copy(const Symbols *symbols);
void symbols_free(Symbols *symbols);

/* Call symbols_sort after adding or changing any. `table.failed` is set if memory ran short. */
void symbols_add(Symbols *symbols, const char *name, uint32_t value, SymbolKind kind);
void symbols_sort(Symbols *symbols);

size_t symbols_count(const Symbols *symbols);
Symbol *symbols_item(const Symbols *symbols, size_t index);

/* Each returns NULL if there is none. */
const Symbol *symbols_find(const Symbols *symbols, const char *name);
const Symbol *symbols_at(const Symbols *symbols, uint32_t address);      /* never a constant */
const Symbol *symbols_routine(const Symbols *symbols, uint32_t address); /* the label covering it */

const Symbol *symbols_constant_used(const Symbols *symbols, uint32_t address, uint32_t value);

/* The addresses that the label covering `address` covers; empty if there is none. */
AddressRange symbols_routine_range(const Symbols *symbols, uint32_t address);

typedef struct {
    char text[SYMBOL_NAME_SIZE + 16];
} SymbolText;

/* "MainLoop", "MainLoop+0x18", or "" for an address that has no name. */
SymbolText symbols_describe(const Symbols *symbols, uint32_t address);

/* For arc_disassemble. Valid as long as `symbols` is. */
ArcNames symbols_names(const Symbols *symbols);

/* ---- Reading files (listing.c) ---- */

/* A byte that a listing shows at an address. */
typedef struct {
    uint32_t address;
    uint8_t value;
} ListedByte;

typedef ARRAY(ListedByte) ListedByteArray;

/* Adds the symbols of a vasm listing, of `.set` exports or of nm's output. Exports do not say what
 * is a label, so `symbols->image` decides. `listed` may be NULL, and receives ListedBytes. */
bool symbols_read(Symbols *symbols, TextReader *reader, ListedByteArray *listed, ArcError *error);

/* SYMBOL_LOCAL for a name such as "loop2" or ".next"; otherwise SYMBOL_LABEL. */
SymbolKind symbols_label_kind(const char *name);
