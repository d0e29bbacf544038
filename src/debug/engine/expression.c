#include "debug/engine/expression.h"

#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "debug/engine/history.h"

/* clang-format off */
typedef enum {
    NUMBER, REGISTER, FLAG, FRAME, INSTRUCTION, TICKS,
    WORD_AT, BYTE_AT, NEGATE, INVERT, NOT, UNSIGNED,
    CHOOSE, OR_ELSE, AND_THEN,
    EQUAL, UNEQUAL, LESS, GREATER, AT_MOST, AT_LEAST,
    OR, XOR, AND, LEFT, RIGHT, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER,
} Operation;

/* Each comes before any that is a prefix of it. */
static const struct {
    char text[3];
    unsigned precedence;
    Operation operation;
} operators[] = {
    {"||", 1, OR_ELSE}, {"&&", 2, AND_THEN}, {"|", 3, OR},       {"^", 4, XOR},
    {"&", 5, AND},      {"==", 6, EQUAL},    {"!=", 6, UNEQUAL}, {"<<", 8, LEFT},
    {">>", 8, RIGHT},   {"<=", 7, AT_MOST},  {">=", 7, AT_LEAST}, {"<", 7, LESS},
    {">", 7, GREATER},  {"+", 9, ADD},       {"-", 9, SUBTRACT}, {"*", 10, MULTIPLY},
    {"/", 10, DIVIDE},  {"%", 10, REMAINDER},
};

#define ALL UINT32_MAX

typedef struct {
    const char *name;
    Operation operation;
    uint32_t number, mask;
} Name;

static const Name names[] = {
    {"r0", REGISTER, 0, ALL},   {"r1", REGISTER, 1, ALL},   {"r2", REGISTER, 2, ALL},
    {"r3", REGISTER, 3, ALL},   {"r4", REGISTER, 4, ALL},   {"r5", REGISTER, 5, ALL},
    {"r6", REGISTER, 6, ALL},   {"r7", REGISTER, 7, ALL},   {"r8", REGISTER, 8, ALL},
    {"r9", REGISTER, 9, ALL},   {"r10", REGISTER, 10, ALL}, {"r11", REGISTER, 11, ALL},
    {"r12", REGISTER, 12, ALL}, {"r13", REGISTER, 13, ALL}, {"r14", REGISTER, 14, ALL},
    {"r15", REGISTER, 15, ALL}, {"sp", REGISTER, 13, ALL},  {"lr", REGISTER, 14, ALL},
    {"pc", REGISTER, 15, ARC_PC_MASK}, {"psr", REGISTER, 15, ARC_PSR_MASK},
    {"$mode", REGISTER, 15, ARC_PSR_MODE},
    {"$n", FLAG, 15, ARC_PSR_N}, {"$z", FLAG, 15, ARC_PSR_Z}, {"$c", FLAG, 15, ARC_PSR_C},
    {"$v", FLAG, 15, ARC_PSR_V}, {"$i", FLAG, 15, ARC_PSR_I}, {"$f", FLAG, 15, ARC_PSR_F},
    {"$frame", FRAME, 0, 0}, {"$instruction", INSTRUCTION, 0, 0}, {"$ticks", TICKS, 0, 0},
};
/* clang-format on */

const char *expression_name(size_t index)
{
    return index < COUNT_OF(names) ? names[index].name : NULL;
}

size_t expression_name_length(const char *text)
{
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$");
}

/* ---- Compiling ---- */

/* Each parsing function leaves the index of its result in `expression->root`. */
typedef struct {
    Expression *expression;
    const char *text;
    const Symbols *symbols;
    ArcError *error;
    unsigned depth;
} Parser;

static bool parse_choice(Parser *parser);
static bool parse_unary(Parser *parser);

static void advance(Parser *parser, size_t length)
{
    parser->text += length;
    parser->text += strspn(parser->text, " \t");
}

static bool take(Parser *parser, const char *token)
{
    bool is_next = text_starts_with(parser->text, token);
    if (is_next) {
        advance(parser, strlen(token));
    }
    return is_next;
}

static bool fail_expecting(Parser *parser, const char *what)
{
    return *parser->text
               ? arc_fail(parser->error, "expected %s at '%s'", what, safe_text(parser->text).text)
               : arc_fail(parser->error, "expected %s at the end of the line", what);
}

static bool emit(Parser *parser, ExpressionNode node)
{
    Expression *expression = parser->expression;
    if (expression->count == EXPRESSION_MAX_NODES) {
        return arc_fail(parser->error, "the expression is too long");
    }
    expression->root = expression->count++;
    expression->nodes[expression->root] = node;
    return true;
}

static uint8_t latest(const Parser *parser)
{
    return (uint8_t)parser->expression->root;
}

static bool is_unsigned(const Parser *parser, uint8_t index)
{
    return parser->expression->nodes[index].is_unsigned;
}

static bool emit_unary(Parser *parser, Operation operation)
{
    bool inherits = operation == INVERT && is_unsigned(parser, latest(parser));
    return emit(parser, (ExpressionNode){.operation = (uint8_t)operation,
                                         .operands = {latest(parser)},
                                         .is_unsigned = inherits || operation == UNSIGNED});
}

/* As in C, a number too large for an int is unsigned. */
static bool emit_number(Parser *parser, uint32_t value)
{
    return emit(parser, (ExpressionNode){.value = value, .is_unsigned = value > INT32_MAX});
}

static bool parse_number(Parser *parser)
{
    uint64_t value = 0;
    const char *end = number_scan(parser->text, &value);
    if (!end || expression_name_length(end) > 0 || value > UINT32_MAX) {
        int length = 1 + (int)expression_name_length(parser->text + 1);
        return arc_fail(parser->error, "'%.*s' is not a 32-bit number (hex starts with 0x or &)",
                        MIN(length, SYMBOL_NAME_SIZE), parser->text);
    }
    advance(parser, (size_t)(end - parser->text));
    return emit_number(parser, (uint32_t)value);
}

static bool fail_unknown(Parser *parser, const char *word)
{
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < symbols_count(parser->symbols); i++) {
        suggest_consider(&suggestion, symbols_item(parser->symbols, i)->name);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        suggest_consider(&suggestion, names[i].name);
    }
    if (suggestion.best) {
        return arc_fail(parser->error, "unknown name '%s'; did you mean '%s'?", word,
                        suggestion.best);
    }
    return arc_fail(parser->error, "unknown name '%s'; %s", word,
                    symbols_count(parser->symbols) ? "'info symbols' lists them"
                                                   : "--symbols would give this program names");
}

/* A register may have a $, as in GDB. A counter needs one only if a symbol has its name. */
static const Name *find_name(const char *word, bool is_symbol)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = names[i].name;
        if (text_equal(word, name) || (word[0] == '$' && text_equal(word + 1, name)) ||
            (name[0] == '$' && !is_symbol && text_equal(word, name + 1))) {
            return &names[i];
        }
    }
    return NULL;
}

typedef struct {
    char text[SYMBOL_NAME_SIZE];
} Word;

static Word next_word(const char *text)
{
    Word word;
    size_t length = MIN(expression_name_length(text), sizeof word.text - 1);
    snprintf(word.text, sizeof word.text, "%.*s", (int)length, text);
    return word;
}

static bool parse_name(Parser *parser)
{
    Word typed = next_word(parser->text);
    const char *word = typed.text;
    advance(parser, expression_name_length(parser->text));
    if (text_equal(word, "byte") && *parser->text == '[') {
        bool done = parse_unary(parser);
        if (done) {
            parser->expression->nodes[latest(parser)].operation = BYTE_AT;
        }
        return done;
    }
    if (text_equal(word, "unsigned") && *parser->text == '(') {
        return parse_unary(parser) && emit_unary(parser, UNSIGNED);
    }
    const Symbol *symbol = symbols_find(parser->symbols, word);
    const Name *name = find_name(word, symbol != NULL);
    if (name) {
        return emit(parser, (ExpressionNode){.operation = (uint8_t)name->operation,
                                             .value = name->number,
                                             .mask = name->mask});
    }
    return symbol ? emit_number(parser, symbol->value) : fail_unknown(parser, word);
}

/* As the disassembly writes it: [R11, #8], or [R11, #name] for a variable's workspace offset. */
static bool parse_offset(Parser *parser)
{
    ExpressionNode sum = {.operation = ADD, .operands = {latest(parser)}};
    take(parser, "#");
    const Symbol *symbol = symbols_find(parser->symbols, next_word(parser->text).text);
    if (symbol && symbol->kind == SYMBOL_VARIABLE && parser->symbols->has_workspace) {
        advance(parser, expression_name_length(parser->text));
        if (!emit_number(parser, symbol->value - parser->symbols->workspace)) {
            return false;
        }
    } else if (!parse_choice(parser)) {
        return false;
    }
    sum.operands[1] = latest(parser);
    return emit(parser, sum);
}

/* In GDB & takes an address, which a name is already. Hex digits make it a number instead. */
static bool is_address_of(const Parser *parser)
{
    if (*parser->text != '&') {
        return false;
    }
    Word word = next_word(parser->text + 1);
    return word.text[strspn(word.text, "0123456789ABCDEFabcdef")] != '\0' &&
           symbols_find(parser->symbols, word.text);
}

static bool parse_primary(Parser *parser)
{
    if (take(parser, "(")) {
        return parse_choice(parser) && (take(parser, ")") || fail_expecting(parser, "')'"));
    }
    if (take(parser, "[")) {
        return parse_choice(parser) && (!take(parser, ",") || parse_offset(parser)) &&
               (take(parser, "]") || fail_expecting(parser, "']'")) && emit_unary(parser, WORD_AT);
    }
    if (is_address_of(parser)) {
        advance(parser, 1);
    }
    char first = *parser->text;
    if (first == '&' || (first >= '0' && first <= '9')) {
        return parse_number(parser);
    }
    return expression_name_length(parser->text) > 0 ? parse_name(parser)
                                                    : fail_expecting(parser, "a value");
}

static bool parse_prefixed(Parser *parser)
{
    static const struct {
        char text[2];
        Operation operation;
    } prefixes[] = {{"-", NEGATE}, {"~", INVERT}, {"!", NOT}, {"*", WORD_AT}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (take(parser, prefixes[i].text)) {
            return parse_unary(parser) && emit_unary(parser, prefixes[i].operation);
        }
    }
    return take(parser, "+") ? parse_unary(parser) : parse_primary(parser);
}

static bool parse_unary(Parser *parser)
{
    if (parser->depth == EXPRESSION_MAX_NODES) {
        return arc_fail(parser->error, "the expression is nested too deeply");
    }
    parser->depth++;
    bool done = parse_prefixed(parser);
    parser->depth--;
    return done;
}

static bool parse_binary(Parser *parser, unsigned precedence)
{
    for (bool ok = parse_unary(parser); ok;) {
        size_t i = 0;
        while (i < COUNT_OF(operators) && !text_starts_with(parser->text, operators[i].text)) {
            i++;
        }
        if (i == COUNT_OF(operators) || operators[i].precedence < precedence) {
            return true;
        }
        advance(parser, strlen(operators[i].text));
        ExpressionNode node = {.operation = (uint8_t)operators[i].operation,
                               .operands = {latest(parser)}};
        ok = parse_binary(parser, operators[i].precedence + 1);
        node.operands[1] = latest(parser);
        node.is_unsigned = node.operation >= OR && (is_unsigned(parser, node.operands[0]) ||
                                                    is_unsigned(parser, node.operands[1]));
        ok = ok && emit(parser, node);
    }
    return false;
}

static bool parse_choice(Parser *parser)
{
    if (!parse_binary(parser, 1)) {
        return false;
    }
    if (!take(parser, "?")) {
        return true;
    }
    ExpressionNode node = {.operation = CHOOSE, .operands = {latest(parser)}};
    if (!parse_choice(parser) || !(take(parser, ":") || fail_expecting(parser, "':'"))) {
        return false;
    }
    node.operands[1] = latest(parser);
    if (!parse_choice(parser)) {
        return false;
    }
    node.operands[2] = latest(parser);
    node.is_unsigned = is_unsigned(parser, node.operands[1]) || is_unsigned(parser, latest(parser));
    return emit(parser, node);
}

bool expression_parse(Expression *expression, const char **text, const Symbols *symbols,
                      ArcError *error)
{
    Parser parser = {.expression = expression, .text = *text, .symbols = symbols, .error = error};
    expression->count = expression->root = 0;
    expression->nodes[0] = (ExpressionNode){0};
    advance(&parser, 0);
    bool done = parse_choice(&parser);
    *text = parser.text;
    return done;
}

bool expression_compile(Expression *expression, const char *text, const Symbols *symbols,
                        ArcError *error)
{
    if (!expression_parse(expression, &text, symbols, error)) {
        return false;
    }
    return !*text || arc_fail(error, "unexpected '%s'%s", safe_text(text).text,
                              *text == '=' ? "; to compare, write ==" : "");
}

/* ---- Evaluating ---- */

typedef struct {
    const ExpressionNode *nodes;
    ArcMachine *machine;
    ArcError *error;
    bool has_failed;
} Evaluator;

static uint32_t evaluate(Evaluator *evaluator, unsigned index);

static uint32_t load(Evaluator *evaluator, uint32_t address, size_t size)
{
    uint8_t bytes[4] = {0};
    if (!evaluator->has_failed && !arc_machine_peek(evaluator->machine, address, bytes, size)) {
        arc_fail(evaluator->error, "there is no memory at 0x%08X", (unsigned)address);
        evaluator->has_failed = true;
    }
    return read_le32(bytes);
}

/* Both operands are widened, so that nothing overflows. */
static int64_t calculate(Operation operation, int64_t a, int64_t b)
{
    switch (operation) {
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case LESS: return a < b;
    case GREATER: return a > b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case OR: return a | b;
    case XOR: return a ^ b;
    case AND: return a & b;
    case LEFT: return (uint32_t)b < 32 ? (uint32_t)a << b : 0;
    case RIGHT: return (uint32_t)b < 32 ? (uint32_t)a >> b : 0;
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case MULTIPLY: return (uint32_t)((uint32_t)a * (uint32_t)b);
    case DIVIDE: return a / b;
    case REMAINDER: return a % b;
    default: return 0;
    }
}

static uint32_t evaluate_binary(Evaluator *evaluator, const ExpressionNode *node)
{
    uint32_t a = evaluate(evaluator, node->operands[0]);
    uint32_t b = evaluate(evaluator, node->operands[1]);
    if (b == 0 && (node->operation == DIVIDE || node->operation == REMAINDER)) {
        if (!evaluator->has_failed) {
            arc_fail(evaluator->error, "division by zero");
        }
        evaluator->has_failed = true;
        return 0;
    }
    if (evaluator->nodes[node->operands[0]].is_unsigned ||
        evaluator->nodes[node->operands[1]].is_unsigned) {
        return (uint32_t)calculate(node->operation, a, b);
    }
    return (uint32_t)calculate(node->operation, (int32_t)a, (int32_t)b);
}

static uint32_t evaluate(Evaluator *evaluator, unsigned index)
{
    const ExpressionNode *node = &evaluator->nodes[index];
    const uint8_t *operands = node->operands;
    ArcMachine *machine = evaluator->machine;
    switch (node->operation) {
    case NUMBER: return node->value;
    case REGISTER: return arc_cpu_register(arc_machine_cpu(machine), node->value) & node->mask;
    case FLAG: return (arc_cpu_register(arc_machine_cpu(machine), node->value) & node->mask) != 0;
    case FRAME: return (uint32_t)arc_machine_status(machine).frames;
    case INSTRUCTION: return (uint32_t)instant_next_instruction(instant_of(machine));
    case TICKS: return (uint32_t)(arc_machine_status(machine).time / ARC_TICK);
    case WORD_AT: return load(evaluator, evaluate(evaluator, operands[0]), 4);
    case BYTE_AT: return load(evaluator, evaluate(evaluator, operands[0]), 1);
    case NEGATE: return -evaluate(evaluator, operands[0]);
    case INVERT: return ~evaluate(evaluator, operands[0]);
    case NOT: return !evaluate(evaluator, operands[0]);
    case UNSIGNED: return evaluate(evaluator, operands[0]);
    case CHOOSE: return evaluate(evaluator, operands[evaluate(evaluator, operands[0]) ? 1 : 2]);
    case OR_ELSE: return evaluate(evaluator, operands[0]) || evaluate(evaluator, operands[1]);
    case AND_THEN: return evaluate(evaluator, operands[0]) && evaluate(evaluator, operands[1]);
    default: return evaluate_binary(evaluator, node);
    }
}

static bool evaluate_from(const Expression *expression, unsigned index, ArcMachine *machine,
                          uint32_t *value, ArcError *error)
{
    Evaluator evaluator = {.nodes = expression->nodes, .machine = machine, .error = error};
    *value = evaluate(&evaluator, index);
    return !evaluator.has_failed;
}

bool expression_evaluate(const Expression *expression, ArcMachine *machine, uint32_t *value,
                         ArcError *error)
{
    return evaluate_from(expression, expression->root, machine, value, error);
}

bool expression_sides(const Expression *expression, ArcMachine *machine, uint32_t *left,
                      uint32_t *right)
{
    const ExpressionNode *node = &expression->nodes[expression->root];
    return node->operation >= EQUAL && node->operation <= AT_LEAST &&
           evaluate_from(expression, node->operands[0], machine, left, NULL) &&
           evaluate_from(expression, node->operands[1], machine, right, NULL);
}

/* ---- Places ---- */

bool expression_is_register(const Expression *expression)
{
    Operation operation = expression->nodes[expression->root].operation;
    return operation == REGISTER || operation == FLAG;
}

bool expression_is_memory(const Expression *expression)
{
    Operation operation = expression->nodes[expression->root].operation;
    return operation == WORD_AT || operation == BYTE_AT;
}

bool expression_place(const Expression *expression, ArcMachine *machine, Place *place,
                      ArcError *error)
{
    const ExpressionNode *node = &expression->nodes[expression->root];
    if (expression_is_register(expression)) {
        *place = (Place){.is_register = true,
                         .number = node->value,
                         .mask = node->mask,
                         .is_flag = node->operation == FLAG};
        return true;
    }
    if (!expression_is_memory(expression)) {
        return arc_fail(error, "only a register, [ADDRESS] or byte[ADDRESS] can be changed; a "
                               "name is an address, so write [NAME] for what it holds");
    }
    *place = (Place){.size = node->operation == WORD_AT ? 4 : 1};
    return evaluate_from(expression, node->operands[0], machine, &place->address, error);
}
