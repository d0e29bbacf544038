/* The inside of the assembler.
 *
 * The source is read once and cut into statements. These are then run, as BASIC would run them,
 * until every name that was used before it was set has kept its value. If any statement failed in
 * that run, one more run puts the failures into words.
 *
 * A failure does not unwind. Parsing goes on to the end of the statement with harmless values, and
 * only its first failure counts. So an instruction takes its four bytes whatever is wrong with it,
 * and one mistake does not move every label after it. */
#pragma once

#include "assembler/assembler.h"
#include "base/text.h"

#define MAX_OUTPUT (4 * MEGABYTE)
#define MAX_NAME_LENGTH 255
#define MAX_LOOP_DEPTH 32
#define NONE UINT32_MAX

/* Some characters of a statement, which do not end in a zero. */
typedef struct {
    const char *start;
    int length;
} Word;

typedef struct {
    double number;
    bool is_text;
    uint32_t start, length; /* of text, in Assembler.strings, as Latin-1 */
} Value;

typedef struct {
    const char *text;
    uint32_t line, offset;
    uint32_t binary; /* for INCBIN: an index into Assembler.binaries, or NONE */
    bool is_define, has_run_strictly, is_reported;
} Statement;

typedef struct {
    const char *text;
    Value value;
    NameKind kind;
    uint32_t statement;  /* the first in the source to set it, or NONE */
    uint32_t define;     /* the --define that overrules it, or NONE */
    uint32_t expression; /* where its expression starts in `statement` */
    unsigned run;        /* the last in which it was set; 0 for none */
    bool is_sure;        /* its value rests on no unknown name */
    bool is_used, is_given, is_reported;
    /* It was used in this run before it was set, and had this value. */
    bool is_foreseen, was_sure;
    double foreseen;
} Name;

typedef struct {
    uint32_t name, statement;
    double limit, step;
} Loop;

typedef struct {
    uint32_t store, address; /* O% and P% */
    uint32_t start, size;    /* in Assembler.emitted */
    uint32_t statement;
    PieceKind kind;
} Emission;

/* What OSCLI "SAVE" and CALL have asked for. */
typedef struct {
    bool has_range, has_exec, has_load;
    uint32_t start, end, exec, load;
    uint32_t statement;
} Saving;

/* All that starts afresh with each run. */
typedef struct {
    uint32_t next; /* statement */
    uint32_t address, store, options, free_memory;
    Loop loops[MAX_LOOP_DEPTH];
    unsigned loop_count, failures;
    Saving saving;
    uint32_t first_unsure; /* statement, or NONE */
} Run;

typedef struct {
    Assembly result; /* first, so that the caller's pointer leads to all of this */
    AssemblerInput input;
    ARRAY(char *) owned;
    ARRAY(AssemblyLine) lines;
    ARRAY(Statement) statements;
    ARRAY(Buffer) binaries;
    ARRAY(AssemblyProblem) problems;
    ARRAY(Name) names;
    ARRAY(uint32_t) name_slots;
    ARRAY(char) strings;
    ARRAY(uint8_t) emitted, image;
    ARRAY(Emission) emissions;
    ARRAY(AssemblyPiece) pieces;
    ARRAY(AssemblyName) listed_names;
    size_t source_size, work;
    unsigned file_count, run_number;
    bool is_reporting, is_stopped, is_out_of_memory;
    Run run;

    /* The statement in hand. */
    uint32_t statement;
    const char *at;
    bool has_failed, is_unsure, has_emitted;
    unsigned depth;
    bool names_registers;
    Word numbered_register;
} Assembler;

/* As text_lower, which is too slow a call for every letter of every pass. */
static inline int fold(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static inline Statement *statement_at(const Assembler *as, uint32_t index)
{
    return as->statements.items + index;
}

static inline AssemblyLine *line_at(const Assembler *as, uint32_t index)
{
    return as->lines.items + index;
}

static inline Name *name_at(const Assembler *as, uint32_t index)
{
    return as->names.items + index;
}

/* ---- assembler.c ---- */

/* Each returns NULL, and stops the assembly, if memory is short. */
/* Passes on what was added to an array, and stops the assembly if that is NULL. */
void *asm_added(Assembler *as, void *added);
char *asm_keep(Assembler *as, Buffer *contents); /* takes them over, until assembly_free */
char *asm_copy(Assembler *as, const char *text, size_t length);

/* ---- problems.c ---- */

/* The statement in hand is wrong at `where`, a place in its text. */
ARC_PRINTF(3) void asm_fail(Assembler *as, const char *where, const char *format, ...);
/* The same for a wrong value, which is passed over if it may come of a name that is not known. */
ARC_PRINTF(3) void asm_refuse(Assembler *as, const char *where, const char *format, ...);
/* A problem outside the runs, or one that ends them. `line` may be ASSEMBLY_NO_LINE. */
ARC_PRINTF(4)
void asm_problem(Assembler *as, uint32_t line, size_t offset, const char *format, ...);
/* Whether a failure now would be put into words, and so is worth a search for advice. */
bool asm_would_report(const Assembler *as);
/* Counts work against the limit, and stops the assembly there. */
void asm_charge(Assembler *as, size_t work);

/* ---- scan.c: each passes over blanks first ---- */

const char *scan_here(Assembler *as);
bool scan_is_done(Assembler *as);
bool scan_take(Assembler *as, const char *symbol);
bool scan_take_keyword(Assembler *as, const char *keyword);
void scan_expect(Assembler *as, const char *symbol);
/* Fails with "expected WHAT, not ...". */
void scan_fail(Assembler *as, const char *what);
Word scan_name(Assembler *as); /* empty if there is none */
/* From `start` to the cursor, cut to a length that suits a message. */
Word scan_since(const Assembler *as, const char *start);

Word word_at(const char *text);
bool word_is(Word word, const char *keyword); /* in either case */

/* ---- source.c ---- */

/* `text` may be NULL, to read the file. */
void source_load(Assembler *as, const void *text, size_t size);

/* ---- names.c ---- */

/* Each gives an index, or NONE. */
uint32_t names_find(Assembler *as, Word word);
uint32_t names_add(Assembler *as, Word word);

Value names_get(Assembler *as, Word word);
/* `expression` is the place in the statement of a constant's value. */
void names_set(Assembler *as, Word word, Value value, NameKind kind, const char *expression);
bool names_is_set_anywhere(Assembler *as, Word word);
/* After a run: a name that was used early with a value that it did not end with, or NONE. */
uint32_t names_end_run(Assembler *as);
void names_check_defines(Assembler *as);
void names_list(Assembler *as);
/* The number of "OS_Byte", "XOS_Byte" and the like. */
bool names_find_swi(Assembler *as, const char *name, uint32_t *number);

/* ---- expression.c ---- */

Value expression_value(Assembler *as);
double expression_number(Assembler *as);
uint32_t expression_word(Assembler *as);
/* A number, a name or a bracket, without the operators that may follow it. */
double expression_factor(Assembler *as);
/* As BASIC makes an integer, but a number up to 2^32 - 1 is taken as unsigned. */
uint32_t value_to_word(Assembler *as, double number, const char *where);
const char *value_text(const Assembler *as, Value value);

/* ---- operands.c: each gives bits of an instruction ---- */

uint32_t operand_register(Assembler *as);
/* From `least` to `most`. */
uint32_t operand_range(Assembler *as, const char *what, int32_t least, int32_t most);
uint32_t operand_register_list(Assembler *as);
/* These add to `word`, whose operation they may turn into its opposite. */
uint32_t operand_second(Assembler *as, uint32_t word);
uint32_t operand_relative(Assembler *as, uint32_t word);
uint32_t operand_address(Assembler *as, bool is_coprocessor);
uint32_t operand_branch(Assembler *as);

/* ---- instruction.c ---- */

/* The mnemonic has been read. */
void instruction_assemble(Assembler *as, Word mnemonic);
bool instruction_is_mnemonic(Word word);

/* ---- statement.c ---- */

void statement_run(Assembler *as);

/* ---- output.c ---- */

void output_bytes(Assembler *as, PieceKind kind, const void *bytes, size_t size);
void output_align(Assembler *as);
/* Obeys the command if it is SAVE, by noting what would be saved. */
void output_command(Assembler *as, const char *where, const char *command);
void output_finish(Assembler *as);
