/* The comments in a program's source, by the address of the instruction that they stand beside.
 *
 * The source is in the syntax of BBC BASIC's assembler or of GNU as. It is not assembled: labels
 * fix the addresses, and a stretch between two labels is used only if its length comes out right.
 */
#pragma once

#include "arclander/machine.h"
#include "formats/symbols/symbols.h"

/* The strings are safe to show, never NULL, and have '\n' between their lines. */
typedef struct {
    uint32_t address;
    const char *code;    /* the instruction, as its author wrote it */
    const char *comment; /* often several lines, which may run on from the instruction before */
    const char *heading; /* the comment above a label: what the routine is for */
} Remark;

typedef struct Commentary Commentary;

/* `path` is a folder of sources or one file. `code` is the
 * program as it runs, to check against, or NULL. `warning` is left empty, or says what did not
 * match. Returns NULL on failure. */
Commentary *commentary_open(const char *path, const Symbols *symbols, const ArcImage *code,
                            ArcError *warning, ArcError *error);

/* The same, for text that is already open. */
Commentary *commentary_read(TextReader *text, const Symbols *symbols, const ArcImage *code,
                            ArcError *warning, ArcError *error);
void commentary_close(Commentary *commentary);

/* Adds the labels of the instructions that matched, if the symbols lacked them when it was read. */
void commentary_add_labels(const Commentary *commentary, Symbols *symbols);

/* NULL if there is none, or if `commentary` is NULL. */
const Remark *commentary_at(const Commentary *commentary, uint32_t address);
