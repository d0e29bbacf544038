/* What a program's source says of it: statements, comments and headers, by address.
 *
 * Source that has been assembled gives these exactly, with its names and its data. Other source, in
 * the syntax of BBC BASIC's assembler or of GNU as, is matched: labels fix the addresses, and a
 * stretch between two labels is used only if its length comes out right.
 */
#pragma once

#include "arclander/machine.h"
#include "assembler/assembler.h"
#include "formats/symbols/symbols.h"

typedef enum { WORD_CODE, WORD_NUMBER, WORD_BYTES, WORD_TEXT } WordKind;

#define REMARK_NO_ADDRESS UINT32_MAX

/* The strings are safe to show, never NULL, and have '\n' between their lines. */
typedef struct {
    uint32_t address; /* REMARK_NO_ADDRESS for the definition of a constant */
    bool is_exact;    /* `code` is known to have made `word`, and nothing else */
    uint32_t word;
    const char *file;    /* from the folder of the source, and not made safe; or "" */
    unsigned line;       /* in that file, from 1; or 0 */
    const char *code;    /* the statement, as its author wrote it */
    const char *comment; /* often several lines, which may run on from the statement before */

    /* From the comment above it. One that is a form, with a Summary, is taken apart. */
    const char *heading;     /* what the routine is for */
    const char *arguments;   /* and what it returns: a line for each */
    const char *description; /* the rest */
} Remark;

typedef struct Commentary Commentary;

/* ---- Assembled source (assembled.c) ---- */

/* Neither result points into the assembly. The first is NULL if memory is short. */
Commentary *commentary_of_assembly(const Assembly *assembly);
Symbols symbols_of_assembly(const Assembly *assembly);

/* ---- Matched source (matched.c) ---- */

/* `path` is a folder of sources or one file. `code` is the
 * program as it runs, to check against, or NULL. `warning` is left empty, or says what did not
 * match. Returns NULL on failure. */
Commentary *commentary_open(const char *path, const Symbols *symbols, const ArcImage *code,
                            ArcError *warning, ArcError *error);

/* The same, for text that is already open. */
Commentary *commentary_read(TextReader *text, const Symbols *symbols, const ArcImage *code,
                            ArcError *warning, ArcError *error);

/* Adds the labels of the instructions that matched, if the symbols lacked them when it was read. */
void commentary_add_labels(const Commentary *commentary, Symbols *symbols);

/* ---- Either. `commentary` may be NULL, and each gives NULL or false if there is none. ---- */

void commentary_close(Commentary *commentary);

const Remark *commentary_at(const Commentary *commentary, uint32_t address);
const Remark *commentary_of_constant(const Commentary *commentary, const char *name);

/* By index from 0, in order of address. */
const Remark *commentary_item(const Commentary *commentary, size_t index);

bool commentary_word_kind(const Commentary *commentary, uint32_t address, WordKind *kind);
