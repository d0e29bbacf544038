/* The disassembler against arm-none-eabi-objdump -m armv2, on seeded random words.
 *
 * Both texts are brought to one spelling, and must then be equal. objdump is given each word with
 * NV as AL, with the S bit of a comparison set, and with the unused field of a move cleared, since
 * later ARMs gave those other meanings.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arclander/cpu.h"
#include "arclander/disassemble.h"
#include "base/bits.h"
#include "base/number.h"
#include "base/text.h"
#include "host/file.h"
#include "support/test.h"

#define OBJDUMP "arm-none-eabi-objdump"
#define SAMPLE_FILE "objdump-sample.bin"
#define CONDITIONS "eq ne cs cc mi pl vs vc hi ls ge lt gt le nv"

enum { SAMPLE = 300000, LINE_SIZE = 256 };

static uint32_t sample_word(uint64_t *seed)
{
    /* objdump knows the other coprocessors' own instructions. */
    static const uint32_t coprocessors[] = {3, 7, 12, 13};
    uint32_t word = random_word(seed);
    switch (random_word(seed) % 16) {
    case 0: word = (word & 0xF03FFF0F) | 0x90; break;      /* multiplies are rare */
    case 1: word &= random_word(seed) | 0xFFFF0000; break; /* and so are zero fields, */
    case 2: word |= 0xF0000; break;                        /* and the PC as a base */
    default: break;
    }
    if (bits(word, 27, 24) >= 0xC && bits(word, 27, 24) <= 0xE) {
        word = (word & ~0xF00U) | coprocessors[bits(word, 9, 8)] << 8;
        word |= bits(word, 7, 0) == 0; /* it drops the writeback of a zero offset */
    }
    return word;
}

static uint32_t word_for_objdump(uint32_t word)
{
    bool is_move = bits(word, 27, 26) == 0 && (bits(word, 24, 21) & 13) == 13;
    bool is_test = bits(word, 27, 26) == 0 && bits(word, 24, 23) == 2;
    word |= is_test ? 1U << 20 : 0;
    word &= is_move ? ~0xF0000U : ~0U;
    return word >> 28 == 0xF ? word - 0x10000000 : word;
}

/* ---- One spelling ---- */

typedef struct {
    char operation[24], operands[LINE_SIZE];
} Text;

static bool is_among(const char *word, const char *list)
{
    for (size_t length = strlen(word); *list; list += strcspn(list, " "), list += *list == ' ') {
        if (strncmp(list, word, length) == 0 && (list[length] == ' ' || list[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static void replace(char *text, const char *from, const char *to)
{
    char *place = strstr(text, from);
    if (place) {
        size_t length = strlen(to);
        memmove(place + length, place + strlen(from), strlen(place + strlen(from)) + 1);
        for (size_t i = 0; i < length; i++) {
            place[i] = to[i];
        }
    }
}

/* Lower case, no blanks, numbers in decimal, and ranges of registers written out. */
static void spell_operands(const char *text, char *out)
{
    for (uint64_t number = 0, last = 0; *text && *text != '@' && *text != ';';) {
        const char *after = number_scan(text, &number);
        if (after) {
            out += snprintf(out, 12, "%u", (unsigned)number);
            last = number;
            text = after;
        } else if (text[0] == '-' && text[1] == 'R' && isdigit(text[-1])) {
            for (text = number_scan(text + 2, &number); last < number;) {
                out += snprintf(out, 12, ",r%u", (unsigned)++last);
            }
        } else {
            *out = text_lower(*text++);
            out += !isspace(*out);
        }
    }
    *out = '\0';
}

static Text split(const char *line)
{
    Text text = {{0}, {0}};
    size_t length = strcspn(line, " \t\n");
    for (size_t i = 0; i < length && i + 1 < sizeof text.operation; i++) {
        text.operation[i] = text_lower(line[i]);
    }
    spell_operands(line + length, text.operands);
    while (strstr(text.operands, "pc")) {
        replace(text.operands, "pc", "r15");
    }
    return text;
}

/* Acorn puts the condition after three letters, and GNU at the end. */
static void move_condition(char *operation)
{
    size_t length = strlen(operation);
    char condition[3] = {0};
    if (length >= 5) {
        memcpy(condition, operation + 3, 2);
    }
    if (length >= 5 && is_among(condition, CONDITIONS)) {
        memmove(operation + 3, operation + 5, length - 5);
        memcpy(operation + length - 2, condition, 2);
    }
    if (text_ends_with(operation, "nv")) {
        operation[length - 2] = '\0';
    }
}

static Text ours(uint32_t word, uint32_t address)
{
    static const char *const stacks[][2] = {
        {"ldmfd", "ldmia"}, {"ldmed", "ldmib"}, {"ldmfa", "ldmda"}, {"ldmea", "ldmdb"},
        {"stmfd", "stmdb"}, {"stmed", "stmda"}, {"stmfa", "stmib"}, {"stmea", "stmia"},
    };
    Text text = split(arc_disassemble(word, address, NULL).text);
    move_condition(text.operation);
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        replace(text.operation, stacks[i][0], stacks[i][1]);
    }
    replace(text.operation, "ldmia", "ldm");
    replace(text.operation, "stmia", "stm");
    replace(text.operation, "swi", "svc");
    replace(text.operands, "cp", "");
    return text;
}

/* Undoes GNU's shorthands for shifts and for the stack. */
static void expand_shorthand(Text *text, uint32_t word)
{
    char name[8], operands[LINE_SIZE];
    memcpy(operands, text->operands, LINE_SIZE);
    snprintf(name, 4, "%.3s", text->operation);
    bool pushes = strcmp(name, "pus") == 0;
    if (is_among(name, "lsl lsr asr ror rrx")) {
        char *amount = name[1] == 'r' ? strchr(operands, '\0') : strrchr(operands, ',');
        snprintf(text->operands, LINE_SIZE, "%.*s,%s%s", (int)(amount - operands), operands, name,
                 amount + (*amount == ','));
        replace(text->operation, name, "mov");
    } else if (strcmp(name, "nop") == 0) {
        *text = (Text){"mov", "r0,r0"};
    } else if ((pushes || strcmp(name, "pop") == 0) && bit(word, 27)) {
        snprintf(text->operands, LINE_SIZE, "r13!,%.200s", operands);
        replace(text->operation, pushes ? "push" : "pop", pushes ? "stmdb" : "ldm");
    } else if (pushes || strcmp(name, "pop") == 0) {
        snprintf(text->operands, LINE_SIZE, "%.*s,%s", (int)strlen(operands) - 2, operands + 1,
                 pushes ? "[r13,#-4]!" : "[r13],#4");
        replace(text->operation, pushes ? "push" : "pop", pushes ? "str" : "ldr");
    }
}

/* GNU writes a constant as a signed number, or as a byte and its rotation. */
static void work_out_constant(Text *text)
{
    char *hash = strrchr(text->operands, '#'), *end = NULL;
    if (hash && hash[-1] == ',') {
        uint32_t value = (uint32_t)strtoll(hash + 1, &end, 10);
        value = *end == ',' ? rotate_right(value, (unsigned)strtol(end + 1, NULL, 10)) : value;
        snprintf(hash + 1, 12, "%u", (unsigned)value);
    }
}

/* Where GNU gives an offset from the PC, Acorn gives the address that it comes to. */
static void work_out_address(Text *text, uint32_t address)
{
    bool is_sum = text_starts_with(text->operation, "add") && strlen(text->operation) % 2 == 1;
    bool is_difference =
        text_starts_with(text->operation, "sub") && strlen(text->operation) % 2 == 1;
    char *base = strstr(text->operands, is_sum || is_difference ? ",r15,#" : ",[r15"), *end = NULL;
    if (!base) {
        return;
    }
    char *hash = strstr(base, "r15,#");
    int64_t offset = hash ? strtoll(hash + 5, &end, 10) : 0;
    if (is_sum || is_difference ? offset >= ARC_ADDRESS_SPACE
                                : strcmp(hash ? end : base + 5, "]") != 0) {
        return;
    }
    uint32_t target = address + 8 + (uint32_t)(is_difference ? -offset : offset);
    snprintf(base + 1, 12, "%u", (unsigned)(target % ARC_ADDRESS_SPACE));
    replace(text->operation, is_sum ? "add" : "sub", "adr");
}

static Text theirs(const char *line, uint32_t word, uint32_t address)
{
    Text text = split(line);
    expand_shorthand(&text, word);
    replace(text.operation, "ldmia", "ldm");
    replace(text.operation, "stmia", "stm");
    replace(text.operation, "ldmfd", "ldm");
    replace(text.operation, "stmfd", "stmdb");
    replace(text.operands, "apsr_nzcv", "r15");
    while (strstr(text.operands, "cr")) {
        replace(text.operands, "cr", "c");
    }
    if (bits(word, 27, 25) == 1) {
        work_out_constant(&text);
    } else if (bits(word, 27, 25) == 5) {
        snprintf(text.operands, 12, "%lu", strtoul(text.operands, NULL, 10) % ARC_ADDRESS_SPACE);
    } else if (bits(word, 27, 24) == 0xE) {
        replace(text.operands, "{", "");
        replace(text.operands, "}", "");
    }
    work_out_address(&text, address);
    return text;
}

/* ---- Comparing ---- */

/* objdump decodes a few of later ARMs' instructions even so. It also takes for a move or a TEQ
 * some words with bits 7 and 4 set, which no data operation has. */
static bool is_not_arm2(const Text *text, uint32_t word)
{
    static const char *const later[] = {"ldrh", "strh", "ldrs", "udf"};
    bool is_later =
        bits(word, 27, 25) == 0 && (word & 0x90) == 0x90 &&
        (text_starts_with(text->operation, "mov") || text_starts_with(text->operation, "teq"));
    for (size_t i = 0; i < COUNT_OF(later); i++) {
        is_later |= text_starts_with(text->operation, later[i]);
    }
    return is_later || text->operation[0] == '\0';
}

static bool agree(const Text *a, const Text *b, uint32_t word)
{
    if (strcmp(a->operation, "dcd") == 0) {
        return is_not_arm2(b, word);
    }
    bool is_named = strstr(a->operands, "os_") != NULL;
    return strcmp(a->operation, b->operation) == 0 &&
           (is_named || strcmp(a->operands, b->operands) == 0);
}

static void write_sample(uint64_t seed)
{
    Buffer bytes = {0};
    for (int i = 0; i < SAMPLE; i++) {
        buffer_append_le32(&bytes, word_for_objdump(sample_word(&seed)));
    }
    assert_true(file_write(SAMPLE_FILE, bytes.bytes, bytes.size, NULL));
    buffer_free(&bytes);
}

static void both_disassemblers_agree(void **state)
{
    (void)state;
    uint64_t seed = 1987;
    write_sample(seed);
    FILE *pipe = popen(OBJDUMP " -D -z -b binary -m armv2 -M reg-names-raw " SAMPLE_FILE, "r");
    assert_non_null(pipe);
    unsigned compared = 0, undefined = 0, differences = 0;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, pipe);) {
        const char *code = strstr(line, " \t");
        if (!code) {
            continue;
        }
        uint32_t word = sample_word(&seed), address = 4 * compared++;
        Text a = ours(word, address), b = theirs(code + 2, word, address);
        undefined += strcmp(a.operation, "dcd") == 0;
        if (!agree(&a, &b, word) && differences++ < 40) {
            print_error("%08X: %s %s, but %s %s\n", (unsigned)word, a.operation, a.operands,
                        b.operation, b.operands);
        }
    }
    assert_int_equal(pclose(pipe), 0);
    unlink(SAMPLE_FILE);
    assert_int_equal(compared, SAMPLE);
    assert_int_equal(differences, 0);
    assert_in_range(undefined, SAMPLE / 20, SAMPLE / 8);
}

int main(void)
{
    if (system(OBJDUMP " --version >/dev/null 2>&1") != 0) {
        puts("skipped: " OBJDUMP " is not installed");
        return SKIP_STATUS;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_disassemblers_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
