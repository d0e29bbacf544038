/* write-instructions basic|gnu COUNT: prints the same seeded random instructions in either dialect.
 * It makes text alone, and knows nothing of how they are encoded. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "support/test.h"

typedef struct {
    uint64_t seed;
    bool is_gnu;
    unsigned index, count;
} Writer;

static unsigned below(Writer *writer, uint32_t limit)
{
    return random_below(&writer->seed, limit);
}

/* Prints one of some words that are parted by blanks, where - is the empty word. */
static void one_of(Writer *writer, const char *words)
{
    unsigned count = 1;
    for (const char *at = words; *at; at++) {
        count += *at == ' ';
    }
    for (unsigned skip = below(writer, count); skip > 0; skip--) {
        words = strchr(words, ' ') + 1;
    }
    printf("%.*s", *words == '-' ? 0 : (int)strcspn(words, " "), words);
}

static void mnemonic(Writer *writer, const char *operations, const char *suffixes)
{
    one_of(writer, operations);
    one_of(writer, "- - - EQ NE CS HS CC LO MI PL VS VC HI LS GE LT GT LE AL");
    one_of(writer, suffixes);
    putchar(' ');
}

/* One of the first `limit` registers, and then `after`. */
static void reg(Writer *writer, unsigned limit, const char *after)
{
    unsigned number = below(writer, limit);
    if (number >= 13 && below(writer, 2)) {
        printf("%s%s", number == 13 ? "SP" : number == 14 ? "LR" : "PC", after);
    } else {
        printf("R%u%s", number, after);
    }
}

static void shift(Writer *writer, bool may_be_by_register)
{
    switch (below(writer, may_be_by_register ? 5 : 4)) {
    case 0: break;
    case 1: printf(", RRX"); break;
    case 2:
        one_of(writer, ",LSL ,ASL ,ROR");
        printf(" #%u", below(writer, 32));
        break;
    case 3:
        one_of(writer, ",LSR ,ASR");
        printf(" #%u", below(writer, 33));
        break;
    default:
        one_of(writer, ",LSL ,LSR ,ASR ,ROR");
        putchar(' ');
        reg(writer, 15, "");
    }
}

typedef enum { AS_IT_IS, OR_INVERTED, OR_NEGATED } Freedom;

static void second_operand(Writer *writer, Freedom freedom)
{
    uint32_t byte = below(writer, 256), rotation = 2 * below(writer, 16);
    uint32_t value = rotate_right(byte, rotation);
    if (freedom != AS_IT_IS && below(writer, 4) == 0) {
        value = freedom == OR_INVERTED ? ~value : -value;
    }
    switch (below(writer, 5)) {
    case 0: printf("#%u, %u", (unsigned)byte, (unsigned)rotation); break;
    case 1: printf("#%u", (unsigned)value); break;
    case 2: printf(writer->is_gnu ? "#0x%X" : "#&%X", (unsigned)value); break;
    default: reg(writer, 16, ""); shift(writer, true);
    }
}

static void data_operation(Writer *writer)
{
    static const struct {
        const char *operations, *suffixes;
        unsigned registers;
        Freedom freedom;
    } kinds[] = {{"MOV MVN", "- S", 1, OR_INVERTED},  {"AND BIC ADC SBC", "- S", 2, OR_INVERTED},
                 {"ADD SUB", "- S", 2, OR_NEGATED},   {"EOR ORR RSB RSC", "- S", 2, AS_IT_IS},
                 {"CMP CMN", "- - P", 1, OR_NEGATED}, {"TST TEQ", "- - P", 1, AS_IT_IS}};
    unsigned kind = below(writer, COUNT_OF(kinds));
    mnemonic(writer, kinds[kind].operations, kinds[kind].suffixes);
    /* GNU as reads ADD Rd, PC, #n as an ADR, and may make the same sum with SUB. */
    for (unsigned i = 0; i < kinds[kind].registers; i++) {
        reg(writer, i == 1 && kinds[kind].freedom == OR_NEGATED ? 15 : 16, ", ");
    }
    second_operand(writer, kinds[kind].freedom);
}

static void multiply(Writer *writer)
{
    bool accumulates = below(writer, 2);
    unsigned result = below(writer, 15);
    mnemonic(writer, accumulates ? "MLA" : "MUL", "- S");
    printf("R%u, R%u, ", result, (result + 1 + below(writer, 14)) % 15);
    reg(writer, 15, accumulates ? ", " : "");
    if (accumulates) {
        reg(writer, 15, "");
    }
}

static void label_within(Writer *writer, unsigned reach)
{
    unsigned target = writer->index + below(writer, 2 * reach);
    target -= MIN(target, reach);
    printf("at%u", MIN(target, writer->count - 1));
}

static void offset(Writer *writer)
{
    const char *sign = below(writer, 2) ? "-" : "";
    if (below(writer, 2)) {
        printf("#%s%u", sign, below(writer, 8) ? below(writer, 4096) : 0);
    } else {
        printf("%s", sign);
        reg(writer, 15, "");
        shift(writer, false);
    }
}

static void transfer(Writer *writer)
{
    unsigned form = below(writer, 5);
    mnemonic(writer, "LDR STR", form < 2 ? "- B T BT" : "- B");
    reg(writer, 15, ", ");
    if (form == 4) {
        label_within(writer, 1000);
        return;
    }
    putchar('[');
    reg(writer, 15, form == 0 ? "]" : form == 1 ? "], " : ", ");
    if (form > 0) {
        offset(writer);
    }
    printf("%s", form == 2 ? "]" : form == 3 ? "]!" : "");
}

static void block_transfer(Writer *writer)
{
    mnemonic(writer, "LDM STM", "IA IB DA DB FD ED FA EA");
    reg(writer, 15, below(writer, 2) ? "!, {" : ", {");
    for (unsigned first = below(writer, 8), last; first < 16; first = last + 1 + below(writer, 8)) {
        last = first + below(writer, 4);
        last = MIN(last, 15);
        printf(last > first ? "R%u-R%u, " : "R%u, ", first, last);
    }
    printf("R%u}", below(writer, 16));
    one_of(writer, "- - - ^");
}

static void coprocessor(Writer *writer)
{
    static const unsigned unclaimed[] = {0, 3, 4, 5, 6, 7, 8, 12, 13, 14};
    unsigned kind = below(writer, 3);
    mnemonic(writer,
             kind == 0   ? "CDP"
             : kind == 1 ? "MCR MRC"
                         : "LDC STC",
             kind == 2 ? "- L" : "-");
    printf(writer->is_gnu ? "p%u, " : "CP%u, ", unclaimed[below(writer, COUNT_OF(unclaimed))]);
    unsigned fields[5];
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        fields[i] = below(writer, 15);
    }
    if (kind < 2) {
        printf("%u, %c%u, C%u, C%u, %u", kind == 0 ? fields[0] : fields[0] % 8, "CR"[kind],
               fields[1], fields[2], fields[3], fields[4] % 8);
        return;
    }
    int distance = 4 * ((int)below(writer, 511) - 255);
    printf("C%u, [R%u", fields[0], fields[1]);
    switch (fields[2] % 4) {
    case 0: printf(", #%d]", distance); break;
    case 1: printf(", #%d]!", distance); break;
    case 2: printf("], #%d", distance); break;
    default: printf("], {%d}", abs(distance) / 4);
    }
}

static void instruction(Writer *writer)
{
    switch (below(writer, 12)) {
    case 0: multiply(writer); break;
    case 1: block_transfer(writer); break;
    case 2: coprocessor(writer); break;
    case 3:
        mnemonic(writer, "B BL", "-");
        label_within(writer, writer->count);
        break;
    case 4:
        mnemonic(writer, "SWI", "-");
        printf("%u", below(writer, 1 << 24));
        break;
    case 5:
        mnemonic(writer, "ADR", "-");
        reg(writer, 15, ", ");
        label_within(writer, 250);
        break;
    case 6:
    case 7: transfer(writer); break;
    default: data_operation(writer);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    Writer writer = {.seed = 1987,
                     .is_gnu = strcmp(argv[1], "gnu") == 0,
                     .count = (unsigned)strtoul(argv[2], NULL, 10)};
    for (; writer.index < writer.count; writer.index++) {
        printf(writer.is_gnu ? "at%u: " : ".at%u ", writer.index);
        instruction(&writer);
        putchar('\n');
    }
    return 0;
}
