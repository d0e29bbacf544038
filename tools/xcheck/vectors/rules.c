#include "xcheck/vectors/rules.h"

#include "xcheck/compare/encoding.h"
#include "xcheck/compare/memory.h"

typedef struct {
    Buffer *text;
    bool has_any;
    uint32_t word;
    const TestCase *test;
} Tags;

static void tag(Tags *tags, const char *name, bool applies)
{
    if (applies) {
        buffer_printf(tags->text, "%s\"%s\"", tags->has_any ? "," : "", name);
        tags->has_any = true;
    }
}

static bool is_pc(const Tags *tags, unsigned position)
{
    return field(tags->word, position) == PC;
}

static bool has_entered(const Tags *tags, Vector vector)
{
    return bit(tags->test->step.entered, vector);
}

static void tag_data(Tags *tags)
{
    uint32_t word = tags->word;
    const Registers *registers = &tags->test->registers;
    bool is_shifted = !(word & DATA_IMMEDIATE), is_late = shifts_by_register(word);
    bool reads_pc = (!is_move(word) && is_pc(tags, FIELD_RN)) ||
                    (is_shifted && is_pc(tags, FIELD_RM)) || (is_late && is_pc(tags, FIELD_RS));
    unsigned amount = is_late ? registers->r[field(word, FIELD_RS)] & 0xFF : bits(word, 11, 7);
    tag(tags, "compare_without_s", is_compare(word) && !(word & DATA_SET_FLAGS));
    tag(tags, is_late ? "r15_with_register_shift" : "r15_operand", reads_pc);
    tag(tags, "psr_written", is_pc(tags, FIELD_RD) && (word & DATA_SET_FLAGS));
    tag(tags, "shift_field_zero", is_shifted && !is_late && amount == 0 && bits(word, 6, 5) != 0);
    tag(tags, "shift_out_of_range",
        is_late && !is_pc(tags, FIELD_RS) && (amount == 0 || amount >= 32));
}

static void tag_multiply(Tags *tags)
{
    tag(tags, "multiply_into_rm",
        field(tags->word, FIELD_MULTIPLY_RD) == field(tags->word, FIELD_RM));
    tag(tags, "r15_in_multiply",
        is_pc(tags, FIELD_MULTIPLY_RD) || is_pc(tags, FIELD_RM) || is_pc(tags, FIELD_RS) ||
            ((tags->word & MULTIPLY_ACCUMULATE) && is_pc(tags, FIELD_MULTIPLY_RN)));
    tag(tags, "multiply_flags", tags->word & DATA_SET_FLAGS);
}

static void tag_single(Tags *tags)
{
    uint32_t word = tags->word;
    bool offset_is_pc = (word & SINGLE_REGISTER_OFFSET) && is_pc(tags, FIELD_RM);
    tag(tags, "r15_operand", is_pc(tags, FIELD_RN) || offset_is_pc);
    tag(tags, "r15_stored", is_pc(tags, FIELD_RD) && !(word & TRANSFER_LOAD));
    tag(tags, "r15_written_back", is_pc(tags, FIELD_RN) && single_writes_back(word));
    tag(tags, "r15_offset_written_back",
        offset_is_pc && single_writes_back(word) && (word & TRANSFER_LOAD));
    tag(tags, "unaligned",
        !(word & SINGLE_BYTE) && encoding_single_address(word, &tags->test->registers) % 4 != 0);
    tag(tags, "user_rights", single_is_translated(word));
}

static void tag_block(Tags *tags)
{
    uint32_t word = tags->word, first = 0;
    unsigned count = encoding_words_moved(word, &tags->test->registers, &first);
    tag(tags, "empty_list", !(word & BLOCK_LIST));
    tag(tags, "r15_block_base", is_pc(tags, FIELD_RN));
    tag(tags, "r15_stored", block_moves_pc(word) && !(word & TRANSFER_LOAD));
    tag(tags, "base_in_list", (word & TRANSFER_WRITE_BACK) && bit(word, field(word, FIELD_RN)));
    tag(tags, "psr_written", (word & BLOCK_CARET) && !block_moves_user_bank(word));
    tag(tags, "user_bank", block_moves_user_bank(word));
    tag(tags, "user_bank_written_back",
        block_moves_user_bank(word) && (word & TRANSFER_WRITE_BACK));
    tag(tags, "block_wraps", first < MEMORY_SIZE && first + 4 * count > MEMORY_SIZE);
    tag(tags, "aborted_ldm", is_load_multiple(word) && has_entered(tags, VECTOR_DATA_ABORT));
}

void rules_append(Buffer *text, const TestCase *test)
{
    static void (*const taggers[CLASS_COUNT])(Tags * tags) = {[CLASS_DATA] = tag_data,
                                                              [CLASS_MULTIPLY] = tag_multiply,
                                                              [CLASS_SINGLE] = tag_single,
                                                              [CLASS_BLOCK] = tag_block};
    Tags tags = {text, .word = test->step.instruction, .test = test};
    bool is_fetched = !has_entered(&tags, VECTOR_PREFETCH_ABORT);
    bool runs = is_fetched && encoding_condition_holds(tags.word, test->registers.r[PC]);
    tag(&tags, "condition_fails", is_fetched && !runs);
    if (runs && taggers[encoding_class(tags.word)]) {
        taggers[encoding_class(tags.word)](&tags);
    }
    tag(&tags, "reads_beyond_26_bits", has_entered(&tags, VECTOR_ADDRESS));
    tag(&tags, "pc_wraps", test->step.address >= MEMORY_SIZE - 12);
    tag(&tags, "interrupt_masked",
        test->interrupts && !has_entered(&tags, VECTOR_IRQ) && !has_entered(&tags, VECTOR_FIQ));
    tag(&tags, "fiq_first", test->interrupts == (R15_I | R15_F) && has_entered(&tags, VECTOR_FIQ));
}
