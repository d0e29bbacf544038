/* Labels, data and the BASIC around the assembler. Every statement is allowed on either side of the
 * square brackets, so that a source needs no BASIC. */
#include <inttypes.h>
#include <string.h>

#include "assembler/internal.h"

static Word expect_name(Assembler *as)
{
    Word name = scan_name(as);
    if (name.length == 0) {
        scan_fail(as, "a name");
    }
    return name;
}

static void skip_rest(Assembler *as)
{
    as->at += strlen(as->at);
}

/* ---- Data ---- */

static void data_item(Assembler *as, PieceKind kind, unsigned size)
{
    const char *start = scan_here(as);
    Value value = expression_value(as);
    if (value.is_text && size == 1) {
        output_bytes(as, PIECE_TEXT, value_text(as, value), value.length);
        return;
    }
    uint32_t word = value_to_word(as, value.number, start);
    int32_t limit = size == 1 ? 0x100 : 0x10000;
    if (value.is_text) {
        asm_refuse(as, start, "this is text, where a number is needed. Use EQUS");
    } else if (size < 4 && ((int32_t)word >= limit || (int32_t)word < -limit / 2)) {
        asm_refuse(as, start, "%" PRId32 " does not fit in %u bits. Use %s, or AND it with &%X",
                   (int32_t)word, 8 * size, size == 1 ? "EQUW" : "EQUD", (unsigned)limit - 1);
    }
    uint8_t bytes[4];
    write_le32(bytes, word);
    output_bytes(as, kind, bytes, size);
}

static void data(Assembler *as, PieceKind kind, unsigned size)
{
    do {
        data_item(as, kind, size);
    } while (scan_take(as, ","));
}

static void bytes(Assembler *as)
{
    data(as, PIECE_BYTES, 1);
}

static void halfwords(Assembler *as)
{
    data(as, PIECE_HALFWORDS, 2);
}

static void words(Assembler *as)
{
    data(as, PIECE_WORDS, 4);
}

static void binary_file(Assembler *as)
{
    const Buffer *file = as->binaries.items + statement_at(as, as->statement)->binary;
    output_bytes(as, PIECE_BYTES, file->bytes, file->size);
    skip_rest(as);
}

/* ---- Names ---- */

static void assign(Assembler *as, Word name)
{
    const char *expression = scan_here(as);
    uint32_t index = names_find(as, name);
    if (index != NONE && name_at(as, index)->define != NONE &&
        !statement_at(as, as->statement)->is_define) {
        skip_rest(as); /* it need not even make sense */
        names_set(as, name, name_at(as, index)->value, NAME_CONSTANT, expression);
    } else {
        names_set(as, name, expression_value(as), NAME_CONSTANT, expression);
    }
}

static void adjust(Assembler *as, Word name, double sign)
{
    double old = names_get(as, name).number;
    double change = expression_number(as);
    names_set(as, name, (Value){.number = old + sign * change}, NAME_VARIABLE, NULL);
}

/* Also GNU as's `.set NAME, VALUE`, in which lists of names are exported. */
static void label(Assembler *as)
{
    Word name = expect_name(as);
    if (name.length > 0 && scan_is_done(as)) {
        names_set(as, name, (Value){.number = (int32_t)as->run.address}, NAME_LABEL, NULL);
    } else if (name.length > 0 && (name = expect_name(as)).length > 0) {
        scan_expect(as, ",");
        assign(as, name);
    }
}

static void let(Assembler *as)
{
    Word name = expect_name(as);
    scan_expect(as, "=");
    if (name.length > 0) {
        assign(as, name);
    }
}

/* Nothing is stored there. Blocks follow one another from where a program would load, so that code
 * which is assembled straight into one can run. */
static void dim(Assembler *as)
{
    do {
        Word name = expect_name(as);
        if (*as->at == '(') {
            asm_fail(as, as->at, "this assembler has no arrays. Use EQUD in a FOR loop");
        }
        uint32_t size = operand_range(as, "a DIM", -1, 4 * MAX_OUTPUT) + 1;
        if (name.length > 0) {
            names_set(as, name, (Value){.number = as->run.free_memory}, NAME_VARIABLE, NULL);
        }
        as->run.free_memory += (size + 3) & ~3U;
    } while (scan_take(as, ","));
}

/* ---- Loops: as in BASIC, the body always runs once ---- */

static void start_loop(Assembler *as)
{
    Word name = expect_name(as);
    scan_expect(as, "=");
    Value first = expression_value(as);
    if (!scan_take_keyword(as, "TO")) {
        scan_fail(as, "TO and the last value");
    }
    Loop loop = {.name = NONE, .statement = as->statement, .limit = expression_number(as)};
    const char *step = scan_here(as);
    loop.step = scan_take_keyword(as, "STEP") ? expression_number(as) : 1;
    if (loop.step == 0) {
        asm_refuse(as, step, "with a step of 0 the loop would never end. Give another");
    }
    if (name.length > 0) {
        names_set(as, name, first, NAME_VARIABLE, NULL);
        loop.name = as->has_failed || as->is_unsure ? NONE : names_find(as, name);
    }
    if (as->run.loop_count == MAX_LOOP_DEPTH) {
        asm_fail(as, name.start, "loops are nested more than %d deep. Check that each has its NEXT",
                 MAX_LOOP_DEPTH);
    } else {
        as->run.loops[as->run.loop_count++] = loop;
    }
}

/* Returns true if it goes round again. A loop whose FOR failed does not. */
static bool step_loop(Assembler *as, Word named)
{
    if (as->run.loop_count == 0) {
        asm_fail(as, statement_at(as, as->statement)->text, "this NEXT has no FOR. Take it out");
        return false;
    }
    const Loop *loop = &as->run.loops[as->run.loop_count - 1];
    Name *counter = loop->name == NONE ? NULL : name_at(as, loop->name);
    if (counter && named.length > 0 && names_find(as, named) != loop->name) {
        asm_fail(as, named.start, "the loop that ends here is of %s. Give that one its NEXT first",
                 counter->text);
    } else if (counter) {
        double value = counter->value.number += loop->step;
        if (loop->step > 0 ? value <= loop->limit : value >= loop->limit) {
            as->run.next = loop->statement + 1;
            return true;
        }
    }
    as->run.loop_count--;
    return false;
}

static void end_loop(Assembler *as)
{
    do {
        if (step_loop(as, scan_name(as))) {
            skip_rest(as);
        }
    } while (scan_take(as, ","));
}

/* ---- The rest ---- */

static void options(Assembler *as)
{
    as->run.options = expression_word(as);
}

static void command(Assembler *as)
{
    const char *start = scan_here(as);
    Value text = expression_value(as);
    if (!text.is_text) {
        asm_refuse(as, start, "OSCLI needs text. Put it in double quotes");
    }
    output_command(as, start, value_text(as, text));
}

static void call(Assembler *as)
{
    uint32_t entry = expression_word(as);
    if (!as->run.saving.has_exec) {
        as->run.saving.has_exec = true;
        as->run.saving.exec = entry;
    }
}

static void end(Assembler *as)
{
    as->run.next = NONE;
}

static void unsupported(Assembler *as)
{
    Word keyword = word_at(statement_at(as, as->statement)->text);
    asm_fail(as, keyword.start,
             "%.*s is more BASIC than this assembler has. Use constants and FOR loops instead",
             keyword.length, keyword.start);
}

/* clang-format off */
static const struct {
    const char *keyword;
    void (*run)(Assembler *as);
} keywords[] = {
    {"EQUD", words}, {"EQUW", halfwords}, {"EQUB", bytes}, {"EQUS", bytes},
    {"DCD", words}, {"DCW", halfwords}, {"DCB", bytes},
    {"ALIGN", output_align}, {"OPT", options}, {"INCBIN", binary_file}, {"INCLUDE", skip_rest},
    {"FOR", start_loop}, {"NEXT", end_loop}, {"LET", let}, {"DIM", dim},
    {"OSCLI", command}, {"CALL", call}, {"PRINT", skip_rest}, {"END", end},
    {"IF", unsupported}, {"DEF", unsupported}, {"REPEAT", unsupported}, {"WHILE", unsupported},
    {"GOTO", unsupported}, {"SYS", unsupported},
};
/* clang-format on */

static void named_statement(Assembler *as, Word word)
{
    if (scan_take(as, "=")) {
        assign(as, word);
        return;
    }
    if (scan_take(as, "+=") || scan_take(as, "-=")) {
        adjust(as, word, as->at[-2] == '+' ? 1 : -1);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (word_is(word, keywords[i].keyword)) {
            keywords[i].run(as);
            return;
        }
    }
    instruction_assemble(as, word);
}

void statement_run(Assembler *as)
{
    Word word = scan_name(as);
    if (word.length > 0) {
        named_statement(as, word);
    } else if (scan_take(as, ".")) {
        label(as);
    } else if (scan_take(as, "=")) {
        bytes(as);
    } else if (scan_take(as, "&")) {
        words(as);
    } else if (scan_take(as, "*")) {
        output_command(as, as->at, as->at);
        skip_rest(as);
    } else if (!scan_take(as, "[") && !scan_take(as, "]")) {
        scan_fail(as, "an instruction, a label or a comment");
    }
    if (!scan_is_done(as)) {
        asm_fail(as, as->at, "'%.40s' is left over. Take it out, or start a comment with \\",
                 as->at);
    }
}
