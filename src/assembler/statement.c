/* Labels, data and the BASIC around the assembler. Every statement is allowed on either side of the
 * square brackets, so that a source needs no BASIC. */
#include <inttypes.h>
#include <string.h>

#include "assembler/internal.h"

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
    } else if (size < 4 && !as->is_program &&
               ((int32_t)word >= limit || (int32_t)word < -limit / 2)) {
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
    scan_skip_rest(as);
}

static void options(Assembler *as)
{
    as->run.options = expression_word(as);
}

/* ---- Names ---- */

/* In BASIC, `total = total + 1` finds a new name already there, as 0. */
static void start_from_zero(Assembler *as, Word name, const char *expression)
{
    uint32_t index = names_find(as, name);
    Word first = word_at(expression);
    if (as->is_program && index != NONE && name_at(as, index)->run != as->run_number &&
        first.length == name.length && memcmp(first.start, name.start, (size_t)name.length) == 0) {
        names_set(as, name, (Value){.is_text = name.start[name.length - 1] == '$'}, NAME_VARIABLE,
                  NULL);
    }
}

static void assign(Assembler *as, Word name)
{
    const char *expression = scan_here(as);
    uint32_t index = names_find(as, name);
    if (index != NONE && name_at(as, index)->define != NONE && name_at(as, index)->shadows == 0 &&
        !statement_at(as, as->statement)->is_define) {
        scan_skip_rest(as); /* it need not even make sense */
        names_set(as, name, name_at(as, index)->value, NAME_CONSTANT, expression);
    } else {
        start_from_zero(as, name, expression);
        names_set(as, name, expression_value(as), NAME_CONSTANT, expression);
    }
}

static void change(Assembler *as, Place place)
{
    const char *symbol = scan_here(as);
    if (scan_take(as, "+=") || scan_take(as, "-=")) {
        if (place.kind == PLACE_NAME) {
            start_from_zero(as, place.name, place.name.start);
        }
        Value old = place_get(as, place);
        Value sum = value_add(as, old, *symbol == '+' ? 1 : -1, expression_value(as), symbol);
        place_set(as, place, sum, NAME_VARIABLE);
        return;
    }
    scan_expect(as, "=");
    if (place.kind == PLACE_NAME) {
        assign(as, place.name);
    } else if (place.kind == PLACE_ARRAY) {
        place_fill(as, place);
    } else {
        place_set(as, place, expression_value(as), NAME_VARIABLE);
    }
}

static void let(Assembler *as)
{
    change(as, place_read(as));
}

static void swap(Assembler *as)
{
    Place first = place_read(as);
    scan_expect(as, ",");
    Place second = place_read(as);
    Value value = place_get(as, first);
    place_set(as, first, place_get(as, second), NAME_VARIABLE);
    place_set(as, second, value, NAME_VARIABLE);
}

/* Also GNU as's `.set NAME, VALUE`, in which lists of names are exported. */
static void label(Assembler *as)
{
    Place place = place_read(as);
    if (scan_is_done(as)) {
        place_set(as, place, word_value(as->run.address), NAME_LABEL);
        return;
    }
    Word name = scan_expect_name(as);
    scan_expect(as, ",");
    if (name.length > 0) {
        assign(as, name);
    }
}

/* ---- BASIC's keywords ---- */

static void nothing(Assembler *as)
{
    (void)as;
}

/* What only affects the screen does nothing, but for the functions that it calls. */
static void ignore(Assembler *as)
{
    for (bool is_quoted = false; *as->at && asm_is_listing(as) && !as->has_failed;) {
        Word word = word_at(as->at);
        is_quoted ^= *as->at == '"';
        as->at += MAX(word.length, 1);
        if (!is_quoted && strncmp(word.start, "USR", 3) == 0) {
            asm_unsupported(as, word.start, word_of("USR"));
        } else if (!is_quoted && word.length > 0 && routine_exists(as, word)) {
            routine_call(as, word);
        }
    }
    scan_skip_rest(as);
}

/* ON ERROR does nothing, since an error here stops no program; nor does ON alone, for the cursor.
 */
static void on(Assembler *as)
{
    const char *start = scan_here(as);
    if (!scan_is_done(as) && !scan_take_keyword(as, "ERROR")) {
        asm_unsupported(as, start, word_of("ON with GOTO, GOSUB or PROC"));
    }
    scan_skip_rest(as);
}

static void error(Assembler *as)
{
    const char *start = scan_here(as);
    scan_take_keyword(as, "EXT");
    expression_word(as);
    scan_expect(as, ",");
    Value text = expression_text(as);
    asm_fail(as, start, "the source gives the error \"%s\"", value_text(as, text));
}

/* A keyword comes before any that begins it. The first few are what any assembly may have. */
enum { COMMON_KEYWORDS = 8 };
/* clang-format off */
static const Keyword keywords[] = {
    {"FOR", .run = flow_for}, {"NEXT", .run = flow_next}, {"LET", .run = let},
    {"DIM", .run = place_dim}, {"OSCLI", .run = command_oscli}, {"CALL", .run = command_call},
    {"PRINT", .run = ignore}, {"END", .run = flow_end},
    {"IF", flow_if, ROLE_IF}, {"ELSE", flow_else, ROLE_ELSE}, {"ENDIF", nothing, ROLE_ENDIF},
    {"CASE", flow_case, ROLE_CASE}, {"WHEN", flow_when, ROLE_WHEN},
    {"OTHERWISE", flow_when, ROLE_OTHERWISE}, {"ENDCASE", nothing, ROLE_ENDCASE},
    {"WHILE", flow_while, ROLE_WHILE}, {"ENDWHILE", flow_endwhile, ROLE_ENDWHILE},
    {"REPEAT", flow_repeat, ROLE_REPEAT}, {"UNTIL", .run = flow_until},
    {"DEF", flow_skip_line, ROLE_DEF}, {"PROC", .run = routine_proc},
    {"ENDPROC", .run = routine_endproc}, {"LOCAL", .run = routine_local},
    {"DATA", scan_skip_rest, ROLE_DATA}, {"READ", .run = data_read},
    {"RESTORE", .run = data_restore},
    {"SWAP", .run = swap}, {"SYS", .run = command_sys}, {"ON", on, ROLE_ON},
    {"ERROR", .run = error}, {"STOP", .run = flow_end}, {"QUIT", .run = flow_end},
    {"MODE", .run = ignore}, {"CLS", .run = ignore}, {"CLG", .run = ignore},
    {"COLOUR", .run = ignore}, {"COLOR", .run = ignore},
    {"VDU", .run = ignore}, {"OFF", .run = ignore},
    {"REPORT", .run = ignore}, {"WIDTH", .run = ignore},
    {"TRACE", .run = ignore},
};
/* clang-format on */

static bool starts_assignment(const char *text)
{
    text = skip_blanks(text);
    return text[*text == '+' || *text == '-'] == '=';
}

static bool is_keyword_at(const Keyword *keyword, Word word, bool reads_as_basic)
{
    const char *after = word.start + word.length;
    size_t length = strlen(keyword->name);
    bool is_in_capitals = strncmp(word.start, keyword->name, length) == 0;
    if (keyword->run == routine_proc) {
        return is_in_capitals && !starts_assignment(after);
    }
    if (reads_as_basic && is_in_capitals) {
        bool is_idle = keyword->run == ignore || keyword->role == ROLE_DATA ||
                       keyword->run == flow_end || keyword->run == on || keyword->run == data_read;
        return !(is_idle && starts_assignment(after)) &&
               (length == (size_t)word.length ||
                (size_t)tokens_keyword_at(word.start).length == length);
    }
    return word_is(word, keyword->name) && !starts_assignment(after) &&
           !(reads_as_basic && *after && strchr("(!?", *after));
}

const Keyword *statement_keyword(const char *text, bool reads_as_basic)
{
    Word word = word_at(text);
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++) {
        if (fold(*text) == fold(*keyword->name) && fold(text[1]) == fold(keyword->name[1]) &&
            is_keyword_at(keyword, word, reads_as_basic)) {
            return keyword;
        }
    }
    return NULL;
}

bool statement_is_basic(const char *text)
{
    const Keyword *keyword = statement_keyword(text, true);
    Word word = word_at(text);
    if (!keyword || starts_assignment(text + word.length)) {
        return keyword && keyword->role == ROLE_IF;
    }
    return keyword >= keywords + COMMON_KEYWORDS || !word_is(word, keyword->name);
}

/* ---- Any statement ---- */

/* clang-format off */
static const Keyword directives[] = {
    {"EQUD", .run = words}, {"EQUW", .run = halfwords}, {"EQUB", .run = bytes},
    {"EQUS", .run = bytes},
    {"DCD", .run = words}, {"DCW", .run = halfwords}, {"DCB", .run = bytes},
    {"ALIGN", .run = output_align}, {"OPT", .run = options},
};
/* clang-format on */

bool statement_is_code(const char *text)
{
    Word word = word_at(text);
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (word_is(word, directives[i].name)) {
            return true;
        }
    }
    bool has_operands = text[strcspn(text, ",:")] == ',' || (*text >= 'A' && *text <= 'Z');
    return *text == ']' || (*text == '.' && word_at(text + 1).length > 0) ||
           strncmp(text, "FN", 2) == 0 || (has_operands && instruction_is_mnemonic(word));
}

static bool run_directive(Assembler *as, Word word, bool may_run_on)
{
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        int length = may_run_on ? MIN((int)strlen(directives[i].name), word.length) : word.length;
        if (word_is((Word){word.start, length}, directives[i].name)) {
            as->at = word.start + length;
            directives[i].run(as);
            return true;
        }
    }
    return false;
}

/* The file was read with the source, if the statement is nothing else. */
static bool run_inclusion(Assembler *as, Word word)
{
    bool is_binary = word_is(word, "INCBIN");
    if (!is_binary && !word_is(word, "INCLUDE")) {
        return false;
    }
    if (word.start != statement_at(as, as->statement)->text) {
        asm_fail(as, word.start, "put THEN before this");
    } else if (is_binary) {
        binary_file(as);
    }
    scan_skip_rest(as);
    return true;
}

static void unknown_statement(Assembler *as, Word word, bool may_be_code)
{
    Word keyword = tokens_keyword_at(word.start);
    bool is_mistyped = may_be_code && word_is(keyword, "MOVE");
    if (keyword.length > 0 && !is_mistyped && (keyword.length >= word.length || !may_be_code)) {
        asm_unsupported(as, word.start, keyword);
    } else if (!may_be_code && *as->at == '(') {
        place_array(as, (Word){word.start, word.length + 1});
        scan_fail(as, "=");
    } else {
        instruction_fail(as, word);
    }
}

static void named_statement(Assembler *as, Word word)
{
    bool may_be_code = as->run.is_in_brackets || !as->has_brackets;
    bool may_run_on = as->reads_as_basic && may_be_code;
    if (starts_assignment(as->at) || place_goes_on(as, word)) {
        change(as, place_after(as, word));
    } else if (strncmp(word.start, "FN", 2) == 0) {
        routine_call(as, word);
    } else if (!run_directive(as, word, may_run_on) && !run_inclusion(as, word)) {
        Word mnemonic = may_run_on ? instruction_starting(word) : (Word){0};
        if (mnemonic.length > 0) {
            as->at = word.start + mnemonic.length;
            instruction_assemble(as, mnemonic);
        } else if (!instruction_assemble(as, word)) {
            unknown_statement(as, word, may_be_code);
        }
    }
}

static void symbol_statement(Assembler *as)
{
    Run *run = &as->run;
    if (scan_take(as, ".")) {
        label(as);
    } else if (scan_take(as, "=")) {
        bool is_result =
            !run->is_in_brackets && (run->call ? run->call->is_function : as->is_program);
        (is_result ? routine_result : bytes)(as);
    } else if (scan_take(as, "&")) {
        words(as);
    } else if (scan_take(as, "*")) {
        command_obey(as, as->at, as->at);
        scan_skip_rest(as);
    } else if (scan_take(as, "[") || scan_take(as, "]")) {
        run->is_in_brackets = as->at[-1] == '[';
    } else if (scan_take(as, "@%")) {
        scan_skip_rest(as); /* how PRINT lays out numbers */
    } else if (*as->at && strchr("?!$|", *as->at)) {
        let(as);
    } else if (as->has_basic && *as->at >= '0' && *as->at <= '9') {
        asm_unsupported(as, as->at, word_of("going to a line by its number"));
    } else {
        scan_fail(as, "an instruction, a label or a comment");
    }
}

void statement_run(Assembler *as, const Keyword *keyword)
{
    Word word = keyword ? (Word){0} : scan_name(as);
    if (keyword) {
        as->at += strlen(keyword->name);
        keyword->run(as);
    } else if (word.length > 0) {
        named_statement(as, word);
    } else {
        symbol_statement(as);
    }
    if (!scan_is_done(as)) {
        asm_fail(as, as->at, "'%.40s' is left over. Take it out, or start a comment with \\",
                 as->at);
    }
}
