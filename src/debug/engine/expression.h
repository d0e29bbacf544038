/* Expressions: C's operators on 32-bit words, with registers, symbols and [ADDRESS].
 *
 * They are compiled once, since a breakpoint's condition may be asked a million times.
 */
#pragma once

#include "arclander/machine.h"
#include "formats/symbols/symbols.h"

#define EXPRESSION_MAX_NODES 128

typedef struct {
    uint8_t operation;
    uint8_t operands[3]; /* indices of earlier nodes */
    bool is_unsigned;
    uint32_t value, mask;
} ExpressionNode;

typedef struct {
    ExpressionNode nodes[EXPRESSION_MAX_NODES];
    unsigned count, root;
} Expression;

/* Compiles as much of `*text` as is an expression, and moves it past that and any blanks. */
bool expression_parse(Expression *expression, const char **text, const Symbols *symbols,
                      ArcError *error);

/* The same, for a text that must hold nothing else. */
bool expression_compile(Expression *expression, const char *text, const Symbols *symbols,
                        ArcError *error);

bool expression_evaluate(const Expression *expression, ArcMachine *machine, uint32_t *value,
                         ArcError *error);

/* If the whole expression is a comparison, gives the values that it compares. */
bool expression_sides(const Expression *expression, ArcMachine *machine, uint32_t *left,
                      uint32_t *right);

/* Something that can be assigned to: the bits `mask` of a register, or `size` bytes of memory. */
typedef struct {
    bool is_register;
    unsigned number;
    uint32_t mask;
    bool is_flag; /* its value is 0 or 1, not the bit in its place */
    uint32_t address, size;
} Place;

/* Whether the whole expression is a register or memory; if so, expression_place finds it. */
bool expression_is_register(const Expression *expression);
bool expression_is_memory(const Expression *expression);
bool expression_place(const Expression *expression, ArcMachine *machine, Place *place,
                      ArcError *error);

/* The names of the registers and counters, by index from 0; NULL past the last. */
const char *expression_name(size_t index);

/* The length of the name or word at the start of `text`. */
size_t expression_name_length(const char *text);
