#include "debug/source/source_line.h"

#include <string.h>

#include "arclander/disassemble.h"
#include "base/bits.h"
#include "base/number.h"
#include "debug/engine/expression.h"

#define BLANKS " \t"

/* An assembler may swap those in one row, to make a constant fit. */
static const char *const families[] = {
    "MOV MVN", "ADD SUB ADR", "AND BIC", "CMP CMN", "ADC SBC", "EOR", "RSB", "RSC", "TST",
    "TEQ",     "ORR",         "MUL",     "MLA",     "LDR",     "STR", "LDM", "STM", "SWI SVC"};
enum { FAMILY_MOVE = 0, FAMILY_BRANCH = COUNT_OF(families), FAMILY_NONE };

static bool is_condition(const char *text)
{
    static const char conditions[] = "eqnecsccmiplvsvchilsgeltgtlealnvhslo";
    for (const char *pair = conditions; *pair; pair += 2) {
        if (text_lower(text[0]) == pair[0] && text_lower(text[1]) == pair[1]) {
            return true;
        }
    }
    return false;
}

static unsigned family_of(const char *statement)
{
    size_t length = strcspn(statement, BLANKS);
    for (unsigned i = 0; length <= strlen("LDMEQFD") && i < COUNT_OF(families); i++) {
        for (size_t at = 0; at < strlen(families[i]); at += 4) {
            char name[4] = {families[i][at], families[i][at + 1], families[i][at + 2]};
            if (text_starts_with(statement, name)) {
                return i;
            }
        }
    }
    bool links = length % 2 == 0; /* BL and BLEQ, but not B and BLE */
    bool is_branch = length <= 4 && text_starts_with(statement, links ? "BL" : "B") &&
                     (length <= 2 || is_condition(statement + length - 2));
    return is_branch ? FAMILY_BRANCH : FAMILY_NONE;
}

/* Like strpbrk, but passes over what is in quotes. */
static char *find_unquoted(char *text, const char *marks)
{
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '"';
        if (!is_quoted && strchr(marks, *text)) {
            return text;
        }
    }
    return NULL;
}

static uint32_t count_items(char *list)
{
    uint32_t count = 1;
    for (char *comma = find_unquoted(list, ","); comma; comma = find_unquoted(comma + 1, ",")) {
        count++;
    }
    return count;
}

static void classify(SourceLine *line, char *statement)
{
    static const struct {
        const char *name;
        StatementKind kind;
        uint32_t size;
    } directives[] = {
        {"EQUD", STATEMENT_DATA, 4},   {".word", STATEMENT_DATA, 4},   {"EQUW", STATEMENT_DATA, 2},
        {"EQUB", STATEMENT_DATA, 1},   {".byte", STATEMENT_DATA, 1},   {"OPT", STATEMENT_NONE, 0},
        {"ALIGN", STATEMENT_ALIGN, 0}, {".global", STATEMENT_NONE, 0}, {".set", STATEMENT_NONE, 0},
        {"[", STATEMENT_NONE, 0},      {"]", STATEMENT_NONE, 0},       {".equ", STATEMENT_NONE, 0},
    };
    char *operands = statement + strcspn(statement, BLANKS);
    operands += strspn(operands, BLANKS);
    line->kind = *statement && *operands != '=' ? STATEMENT_UNKNOWN : STATEMENT_NONE;
    if (line->kind == STATEMENT_UNKNOWN && family_of(statement) != FAMILY_NONE) {
        line->kind = STATEMENT_INSTRUCTION;
        line->size = 4;
    } else if (text_starts_with(statement, "EQUS") && *operands == '"' &&
               strchr(operands + 1, '"') == operands + strlen(operands) - 1) {
        line->kind = STATEMENT_DATA;
        line->size = (uint32_t)strlen(operands) - 2;
    }
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (text_starts_with(statement, directives[i].name)) {
            line->kind = directives[i].kind;
            line->size = directives[i].size * count_items(operands);
        }
    }
}

SourceLine source_line_parse(char *text)
{
    SourceLine line = {.label = ""};
    char *mark = find_unquoted(text, "\\@;");
    if (mark) {
        line.is_basic = *mark == '\\';
        line.is_heading = mark == text;
        line.comment = mark + 1 + (mark[1] == ' ');
        *mark = '\0';
    }
    char *start = text + strspn(text, BLANKS);
    char *end = start + expression_name_length(start);
    bool is_basic_label = text[0] == '.' && end[strspn(end, BLANKS)] == '\0';
    if (end > start && (*end == ':' || is_basic_label)) {
        line.label = *end == ':' ? start : start + 1;
        start = end + (*end != '\0');
        *end = '\0';
    }
    char *statement = text_trim(start);
    line.statement = statement;
    classify(&line, statement);
    return line;
}

/* The number of the register that is the first operand, or -1. */
static int first_register(const char *statement)
{
    const char *operand = statement + strcspn(statement, BLANKS);
    operand += strspn(operand, BLANKS);
    uint64_t number = 0;
    bool is_register = text_lower(*operand) == 'r' && number_scan_digits(operand + 1, 10, &number);
    return is_register && number < 15 ? (int)number : -1;
}

static bool ends_with_number(const char *statement, uint64_t *value)
{
    const char *hash = strrchr(statement, '#');
    return hash && number_parse(hash + 1, value);
}

bool source_line_matches(const char *statement, uint32_t word)
{
    ArcDisassembly code = arc_disassemble(word, 0, NULL);
    unsigned family = family_of(code.text);
    if (family != family_of(statement) && !(family == FAMILY_MOVE && strchr(statement, '='))) {
        return false;
    }
    uint64_t written = 0, assembled = 0;
    char operation[4] = {code.text[0], code.text[1], code.text[2]};
    if (text_starts_with(statement, operation) && ends_with_number(statement, &written) &&
        ends_with_number(code.text, &assembled) && written != assembled) {
        return false;
    }
    return first_register(statement) < 0 || first_register(statement) == first_register(code.text);
}
