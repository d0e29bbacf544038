/* An ARM2 assembler for the dialect of BBC BASIC V, which docs/assembler.md describes.
 *
 *     Assembly *assembly = assemble(&(AssemblerInput){.path = "game.arm", .read = read_file});
 *     if (assembly && assembly->problem_count == 0) { ... assembly->bytes ... }
 *     assembly_free(assembly);
 *
 * Source is untrusted. Time and memory are bounded, and files come only through `read`. Text in the
 * result is UTF-8 as the author wrote it: apart from the problems, it is not yet safe to show. */
#pragma once

#include "base/buffer.h"

#define ASSEMBLER_DEFAULT_ORIGIN 0x8000U
#define ASSEMBLER_MAX_FILE_SIZE (8U << 20)
#define ASSEMBLY_NO_LINE UINT32_MAX

typedef struct {
    /* The source, as a path from the top of its checkout, with '/' between the parts. */
    const char *path;
    /* What goes before each path in a message, such as "lander/"; or NULL. */
    const char *prefix;
    /* "NAME=VALUE" texts for buffer_next_text, which give or overrule constants; or NULL. */
    const Buffer *defines;
    /* Where P% starts, if not at ASSEMBLER_DEFAULT_ORIGIN. */
    bool has_origin;
    uint32_t origin;

    void *context;
    /* Fills `contents`, which starts empty. An included path never leaves the top, nor has a part
     * that starts with a dot. Links are the caller's to refuse. */
    bool (*read)(void *context, const char *path, Buffer *contents, ArcError *error);
    /* Gives a name that the source does not define. May be NULL. */
    bool (*look_up)(void *context, const char *name, uint32_t *value);
} AssemblerInput;

typedef struct {
    const char *file; /* as given to `read`; "--define" for one of those */
    unsigned number;  /* from 1; 0 for a define */
    const char *text; /* the whole line */
    /* Within `text`: what follows the \ or ; or REM, with its blanks. NULL if there is none. */
    const char *comment;
    uint32_t address, size; /* of the first bytes that it made; `size` is 0 if there are none */
} AssemblyLine;

typedef enum {
    PIECE_INSTRUCTION,
    PIECE_WORDS,     /* EQUD */
    PIECE_HALFWORDS, /* EQUW */
    PIECE_BYTES,     /* EQUB and INCBIN */
    PIECE_TEXT,      /* EQUS */
    PIECE_PADDING,   /* ALIGN */
} PieceKind;

/* The bytes that one statement made. A statement in a loop makes a piece each time round. */
typedef struct {
    uint32_t address, size;
    PieceKind kind;
    uint32_t line;    /* an index into `lines` */
    uint32_t offset;  /* where the statement starts in the line's text */
    const char *text; /* the statement alone, such as "CMP     R8, #LIMIT" */
} AssemblyPiece;

typedef enum {
    NAME_LABEL,
    NAME_CONSTANT, /* given one value, in one place */
    NAME_VARIABLE, /* a loop's counter, a DIM, or anything else that changes; its last value */
} NameKind;

typedef struct {
    const char *name;
    NameKind kind;
    uint32_t value;
    double number;     /* the same with its sign and any fraction */
    uint32_t line;     /* where it is first given a value: an index into `lines` */
    bool is_overruled; /* its value is from `defines` */
    /* A constant's expression on that line, such as "TILE * 3 / 2", and where it starts in the
     * line's text. NULL for other kinds. */
    const char *expression;
    uint32_t offset;
} AssemblyName;

typedef struct {
    uint32_t line;       /* an index into `lines`, or ASSEMBLY_NO_LINE */
    unsigned column;     /* from 1 */
    const char *message; /* the cause, and what to do */
    const char *report;  /* "FILE:LINE:COLUMN: error: MESSAGE" */
} AssemblyProblem;

typedef struct {
    /* With any problem there are no bytes and no pieces, but there are lines and names. */
    const AssemblyProblem *problems;
    size_t problem_count;
    bool takes_defines; /* the source sets or uses every name in `defines` */
    bool needs_basic;   /* one is that the source is a program for a real BASIC to run */

    const uint8_t *bytes;
    size_t size;
    uint32_t load, exec;

    const AssemblyLine *lines; /* all of them, with an included file's after its INCLUDE */
    size_t line_count;
    const AssemblyPiece *pieces; /* in order of address, and never overlapping */
    size_t piece_count;
    const AssemblyName *names; /* numbers only, in the order of their lines */
    size_t name_count;
} Assembly;

/* NULL only if memory is short. The result does not point into `input`. */
Assembly *assemble(const AssemblerInput *input);
/* The same, with `text` as the contents of `input->path`. `input->read` may be NULL. */
Assembly *assemble_text(const AssemblerInput *input, const void *text, size_t size);
/* Returns it, and it must then be freed once more. */
Assembly *assembly_share(Assembly *assembly);
void assembly_free(Assembly *assembly);

/* Each returns NULL if there is none. Names are matched exactly. */
const AssemblyPiece *assembly_piece_at(const Assembly *assembly, uint32_t address);
const AssemblyName *assembly_find(const Assembly *assembly, const char *name);

/* Fails with as many whole reports as fit, one to a line. */
bool assembly_fail(const Assembly *assembly, ArcError *error);

/* Whether a file looks like source in this dialect, as text or tokenised. */
bool assembler_recognises(const void *bytes, size_t size);
