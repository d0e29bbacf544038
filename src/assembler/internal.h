/* The inside of the assembler.
 *
 * The source is read once and cut into statements. These are then run, as BASIC would run them,
 * until every name that was used before it was set has kept its value. If any statement failed in
 * that run, one more run puts the failures into words.
 *
 * Source can be read in two ways. In the plain way a word is always whole, so TOTAL can be a name.
 * In BASIC's way a keyword or a mnemonic needs no space after it, and a colon ends a comment
 * between the brackets. The likelier way is tried first, and the other if that fails.
 *
 * A failure does not unwind. Parsing goes on to the end of the statement with harmless values, and
 * only its first failure counts. So an instruction takes its four bytes whatever is wrong with it,
 * and one mistake does not move every label after it. */
#pragma once

#include "assembler/assembler.h"
#include "base/text.h"

#define MAX_OUTPUT (4 * MEGABYTE)
#define MAX_NAME_LENGTH 255
#define MAX_TEXT_LENGTH 255
#define MAX_LOOP_DEPTH 128
#define MAX_DIMENSIONS 4
#define NONE UINT32_MAX

/* Some characters of a statement, which do not end in a zero. */
typedef struct {
    const char *start;
    int length;
} Word;

typedef struct Assembler Assembler;

typedef struct {
    double number;
    bool is_text, is_integer;
    /* Of text, in Assembler.strings, as Latin-1. An array's `start` is an index into `arrays`. */
    uint32_t start, length;
} Value;

/* What matters about a keyword when a line is cut up, or statements are passed over. */
/* clang-format off */
typedef enum {
    ROLE_NONE, ROLE_IF, ROLE_ELSE, ROLE_ENDIF, ROLE_CASE, ROLE_WHEN, ROLE_OTHERWISE, ROLE_ENDCASE,
    ROLE_WHILE, ROLE_ENDWHILE, ROLE_REPEAT, ROLE_DEF, ROLE_DATA, ROLE_ON,
} Role;
/* clang-format on */

typedef struct {
    const char *name;
    void (*run)(Assembler *as);
    Role role;
} Keyword;

typedef struct {
    const char *text;
    const Keyword *keyword; /* of BASIC, that it starts with; or NULL */
    uint32_t line, offset;
    uint32_t basic_line; /* the number that BASIC knows its line by */
    uint32_t line_end;   /* the first statement after those of its line */
    uint32_t binary;     /* for INCBIN: an index into Assembler.binaries, or NONE */
    bool starts_line, opens_block, is_define, has_run_strictly, is_reported;
} Statement;

/* An array's name ends in its opening bracket, and a routine's starts with FN or PROC. */
typedef struct {
    const char *text;
    Value value;
    NameKind kind;
    uint32_t statement;  /* the first in the source to set it, or NONE */
    uint32_t define;     /* the --define that overrules it, or NONE */
    uint32_t expression; /* where its expression starts in `statement` */
    uint32_t setter;     /* the last statement to set it */
    uint32_t routine;    /* its DEF, or NONE */
    unsigned shadows;    /* how many calls in progress have made it LOCAL */
    unsigned run;        /* the last in which it was set; 0 for none */
    bool is_sure;        /* its value rests on no unknown name */
    bool is_used, is_given, is_reported;
    /* It was used in this run before it was set, and had this value. */
    bool is_foreseen, was_sure;
    double foreseen;
} Name;

/* Somewhere that a value can be kept. */
typedef struct {
    enum {
        PLACE_NONE,
        PLACE_NAME,
        PLACE_ARRAY,
        PLACE_ELEMENT,
        PLACE_BYTE,
        PLACE_WORD,
        PLACE_TEXT
    } kind;
    Word name;
    uint32_t index; /* into Assembler.elements, or an address */
} Place;

typedef struct {
    uint32_t first, count; /* in Assembler.elements */
    uint32_t dimensions, sizes[MAX_DIMENSIONS];
} Array;

typedef struct {
    enum { LOOP_FOR, LOOP_REPEAT, LOOP_WHILE } kind;
    uint32_t statement;
    Place counter; /* PLACE_NONE if its FOR failed */
    double limit, step;
    const char *condition; /* of a WHILE */
    const char *body;      /* what follows in the same statement, with no colon */
} Loop;

/* What a name was before it was made LOCAL. */
typedef struct {
    uint32_t name;
    Value value;
    unsigned run;
    bool is_sure;
} Shadowed;

/* The next item for READ: at `at`, or with NULL in the first DATA from `statement` on. */
typedef struct {
    uint32_t statement;
    const char *at;
} DataPointer;

typedef struct {
    bool is_function, has_returned, is_unsure, keeps_data;
    unsigned outer_loops;
    Value result;
    DataPointer data; /* as LOCAL DATA found it */
} Call;

typedef struct {
    uint32_t store, address; /* O% and P% */
    uint32_t start, size;    /* in Assembler.emitted */
    uint32_t statement;
    PieceKind kind;
    bool is_poke; /* stored by ?, ! or $, and so without an address of its own */
} Emission;

/* What OSCLI "SAVE", SYS "OS_File" and CALL have asked for. */
typedef struct {
    bool has_range, has_exec, has_load;
    uint32_t start, end, exec, load;
    uint32_t statement;
} Saving;

/* All that starts afresh with each run. */
typedef struct {
    uint32_t next;      /* statement */
    const char *resume; /* where in that to start, if not at its beginning */
    uint32_t address, store, options, free_memory;
    Loop loops[MAX_LOOP_DEPTH];
    unsigned loop_count, failures;
    Saving saving;
    uint32_t first_unsure; /* statement, or NONE */
    Call *call;            /* the innermost, or NULL */
    DataPointer data;
    bool is_in_brackets, has_called, has_ended;
    bool has_set_registers; /* one of A% to H%, since the last code */
    bool is_adrift;         /* it met something unsupported, so a loop might never end */
} Run;

/* The statement in hand, while another is run or read. */
typedef struct {
    uint32_t statement;
    const char *at, *evaluating;
    bool has_failed, is_unsure;
} Bookmark;

struct Assembler {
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
    ARRAY(Array) arrays;
    ARRAY(Value) elements;
    ARRAY(Shadowed) shadowed;
    ARRAY(uint8_t) emitted, image;
    ARRAY(uint8_t) memory; /* what has been stored in the blocks that DIM gave, from the origin */
    ARRAY(Emission) emissions;
    ARRAY(AssemblyPiece) pieces;
    ARRAY(AssemblyName) listed_names;
    size_t source_size, work;
    unsigned file_count, run_number, sharers;
    bool is_reporting, is_stopped, is_out_of_memory;
    bool reads_as_basic;
    bool has_brackets, has_basic; /* the second: line numbers, or more BASIC than a FOR loop */
    /* It has both, and is read as BASIC. So it may do what BASIC allows, however unwise. */
    bool is_program;
    Run run;

    /* The statement in hand. */
    uint32_t statement;
    const char *at;
    const char *evaluating; /* its EVAL, while `at` is in the text of that; or NULL */
    bool has_failed, is_unsure, has_emitted;
    unsigned depth;
    bool names_registers;
    Word numbered_register;
};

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

static inline Role role_at(const Assembler *as, uint32_t index)
{
    const Keyword *keyword = statement_at(as, index)->keyword;
    return keyword ? keyword->role : ROLE_NONE;
}

/* Whichever way it is being read. */
static inline bool asm_is_listing(const Assembler *as)
{
    return as->has_brackets && as->has_basic;
}

static inline uint32_t asm_origin(const Assembler *as)
{
    return as->input.has_origin ? as->input.origin : ASSEMBLER_DEFAULT_ORIGIN;
}

static inline Value number_value(double number)
{
    return (Value){.number = number};
}

static inline Value word_value(uint32_t word)
{
    return (Value){.number = (int32_t)word, .is_integer = true};
}

/* ---- assembler.c ---- */

/* Runs statements from `run.next`, until the source ends or the innermost call returns. */
void asm_run(Assembler *as);
/* Takes up another statement, just after its keyword. */
Bookmark asm_visit(Assembler *as, uint32_t index);
void asm_return(Assembler *as, Bookmark bookmark);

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
/* The same for BASIC that only a real one can run. `what` is such as "GOTO". */
void asm_unsupported(Assembler *as, const char *where, Word what);
/* Goes one level deeper into brackets or calls, or fails. Afterwards, take 1 from `depth`. */
bool asm_descend(Assembler *as);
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
/* A whole word in either case; or when reading as BASIC, the capitals that start a word. */
bool scan_take_keyword(Assembler *as, const char *keyword);
void scan_skip_rest(Assembler *as);
Word scan_expect_name(Assembler *as);
void scan_expect(Assembler *as, const char *symbol);
/* Fails with "expected WHAT, not ...". */
void scan_fail(Assembler *as, const char *what);
Word scan_name(Assembler *as); /* empty if there is none */
/* From `start` to the cursor, cut to a length that suits a message. */
Word scan_since(const Assembler *as, const char *start);

Word word_at(const char *text);
bool word_is(Word word, const char *keyword); /* in either case */

static inline Word word_of(const char *text)
{
    return (Word){text, (int)strlen(text)};
}

static inline const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\f");
}

/* ---- tokens.c ---- */

/* Any of BASIC's keywords that it would see at `text`; or an empty word. */
Word tokens_keyword_at(const char *text);

/* ---- cutting.c ---- */

/* Cuts lines into statements. Start from {reads_as_basic}. */
typedef struct {
    bool reads_as_basic, is_in_brackets;
    const char *at, *comment; /* the line's first comment so far, or NULL */
    bool is_first, has_if;
} Cutter;

typedef struct {
    const char *start, *end;
    const Keyword *keyword;
    bool starts_line, opens_block;
} Cut;

/* Returns the line's number, or NONE if it has none. */
uint32_t cutter_start_line(Cutter *cutter, const char *text);
bool cutter_next(Cutter *cutter, Cut *cut);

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
/* Until names_unshadow is given the count of `shadowed` from before, the name holds `value`. */
void names_shadow(Assembler *as, Word word, Value value);
void names_unshadow(Assembler *as, size_t count);
/* Makes the value suit a name of this ending. */
Value names_fit(Assembler *as, Word word, Value value);

/* ---- expression.c ---- */

Value expression_value(Assembler *as);
double expression_number(Assembler *as);
uint32_t expression_word(Assembler *as);
/* A number, a name or a bracket, without the operators that may follow it. */
double expression_factor(Assembler *as);
/* As BASIC makes an integer, but a number up to 2^32 - 1 is taken as unsigned. */
uint32_t value_to_word(Assembler *as, double number, const char *where);
const char *value_text(const Assembler *as, Value value);
Value value_of_text(Assembler *as, const char *text, size_t length, const char *where);
/* Fails if the number is not finite. In a program it is rounded to BASIC's 32 bits. */
Value value_of_real(Assembler *as, double number, const char *where);
/* Adds or joins; or with a `sign` of -1, subtracts. */
Value value_add(Assembler *as, Value left, int sign, Value right, const char *where);
/* Less than, equal to or more than 0. */
int value_compare(Assembler *as, Value left, Value right, const char *where);
Value expression_operand(Assembler *as); /* a factor of either type */
Value expression_text(Assembler *as);

/* ---- functions.c ---- */

/* If one of BASIC's functions is at the cursor, reads it and its arguments. */
bool function_call(Assembler *as, Value *result);

/* ---- places.c: names, arrays and indirection ---- */

Place place_read(Assembler *as);
/* The same, when the name has been read. */
Place place_after(Assembler *as, Word name);
/* Whether an array's bracket, a ? or a ! follows the name that has just been read. */
bool place_goes_on(Assembler *as, Word name);
Value place_get(Assembler *as, Place place);
void place_set(Assembler *as, Place place, Value value, NameKind kind);
/* The array whose name and bracket these are. NULL after a failure. */
const Array *place_array(Assembler *as, Word name);
/* Each reads the rest of its statement: a DIM, or the values after `name() =`. */
void place_dim(Assembler *as);
void place_fill(Assembler *as, Place array);

/* ---- flow.c: each runs the statement of its name ---- */

void flow_if(Assembler *as);
void flow_else(Assembler *as);
void flow_case(Assembler *as);
void flow_when(Assembler *as);
void flow_for(Assembler *as);
void flow_next(Assembler *as);
void flow_repeat(Assembler *as);
void flow_until(Assembler *as);
void flow_while(Assembler *as);
void flow_endwhile(Assembler *as);
void flow_skip_line(Assembler *as);
void flow_end(Assembler *as);
/* After a run: fails for each loop that is still open. */
void flow_check_loops(Assembler *as);

/* ---- routines.c ---- */

void routine_define(Assembler *as, uint32_t statement);
bool routine_exists(Assembler *as, Word name);
/* The name has been read. */
Value routine_call(Assembler *as, Word name);
/* The statements PROC, ENDPROC, = and LOCAL. */
void routine_proc(Assembler *as);
void routine_endproc(Assembler *as);
void routine_result(Assembler *as);
void routine_local(Assembler *as);

/* ---- data.c ---- */

void data_read(Assembler *as);
void data_restore(Assembler *as);

/* ---- commands.c: what BASIC would ask of the OS ---- */

/* Obeys the command if it is SAVE, by noting what would be saved. */
void command_obey(Assembler *as, const char *where, const char *command);
void command_oscli(Assembler *as);
void command_sys(Assembler *as);
void command_call(Assembler *as);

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
/* For ADRL: puts out the first instruction, and gives the second. */
uint32_t operand_far(Assembler *as, uint32_t word);
/* A SWI, by its number or its name. */
uint32_t operand_call(Assembler *as);

/* ---- instruction.c ---- */

/* The mnemonic has been read. Returns false, having done nothing, if it is none. */
bool instruction_assemble(Assembler *as, Word mnemonic);
/* Fails for an unknown mnemonic, which still takes its four bytes. */
void instruction_fail(Assembler *as, Word mnemonic);
bool instruction_is_mnemonic(Word word);
/* As much of the word as BASIC would take for a mnemonic, which may be nothing. */
Word instruction_starting(Word word);

/* ---- statement.c ---- */

/* The keyword of BASIC that starts a statement, or NULL. */
const Keyword *statement_keyword(const char *text, bool reads_as_basic);
/* Whether it is a sign of a BASIC program, and not just of the loop around an assembly. */
bool statement_is_basic(const char *text);
/* Whether it is plainly a label, a closing bracket, a macro, a directive or an instruction. */
bool statement_is_code(const char *text);
/* Runs what is at the cursor. */
void statement_run(Assembler *as, const Keyword *keyword);

/* ---- output.c ---- */

void output_bytes(Assembler *as, PieceKind kind, const void *bytes, size_t size);
void output_instruction(Assembler *as, uint32_t word);
void output_align(Assembler *as);
void output_poke(Assembler *as, uint32_t address, PieceKind kind, const void *bytes, size_t size);
uint8_t output_peek(Assembler *as, uint32_t address, const char *where);
void output_finish(Assembler *as);
