/* Telling instructions from data in a program that has labels but no source.
 *
 * What can be reached from a label that plainly starts code is code. Of the rest, a word that such
 * code loads is data, and so is any stretch between labels that does not look like instructions.
 */
#pragma once

#include "debug/source/commentary.h"

/* Start from {0}. */
typedef struct {
    uint32_t start;
    Buffer marks; /* a byte for each word */
} CodeMap;

/* `pc` is known to be code. */
void code_map_make(CodeMap *map, const ArcMachine *machine, const Symbols *symbols, uint32_t pc);
void code_map_free(CodeMap *map);

/* WORD_CODE for any address that it knows nothing of. */
WordKind code_map_kind(const CodeMap *map, uint32_t address);

/* Whether the instruction after this one can follow it. */
bool code_goes_on(uint32_t word);
