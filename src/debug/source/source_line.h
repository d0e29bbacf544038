/* One line of assembly source, in the syntax of BBC BASIC's assembler or of GNU as. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STATEMENT_NONE,
    STATEMENT_INSTRUCTION,
    STATEMENT_DATA,
    STATEMENT_ALIGN,
    STATEMENT_UNKNOWN, /* it may take any amount of room */
} StatementKind;

typedef struct {
    const char *label, *statement; /* "" if there is none */
    const char *comment;           /* NULL if there is none */
    bool is_basic;                 /* the comment starts with a backslash */
    bool is_heading;               /* the comment starts the line */
    StatementKind kind;
    uint32_t size;
} SourceLine;

/* Cuts up `text`, into which the result points. */
SourceLine source_line_parse(char *text);

/* Whether `word` could have been assembled from this instruction. Names are not looked up. */
bool source_line_matches(const char *statement, uint32_t word);
