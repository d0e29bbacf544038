#include "xcheck/random/kinds.h"

#include "xcheck/compare/encoding.h"

const char *kind_name(Kind kind)
{
    static const char *const names[KIND_COUNT] = {
        [KIND_DATA_IMMEDIATE] = "data_immediate",
        [KIND_DATA_CONSTANT_SHIFT] = "data_constant_shift",
        [KIND_DATA_REGISTER_SHIFT] = "data_register_shift",
        [KIND_DATA_R15] = "data_r15",
        [KIND_MULTIPLY] = "mul_mla",
        [KIND_MULTIPLY_FLAGS] = "muls_mlas",
        [KIND_SINGLE] = "ldr_str",
        [KIND_BLOCK] = "ldm_stm",
        [KIND_BRANCH] = "b_bl",
        [KIND_SWI] = "swi",
        [KIND_UNDEFINED] = "undefined",
        [KIND_ADDRESS_EXCEPTION] = "address_exception",
        [KIND_DATA_ABORT] = "data_abort",
        [KIND_PREFETCH_ABORT] = "prefetch_abort",
        [KIND_UNSETTLED] = "unsettled",
        [KIND_INTERRUPT] = "interrupts",
    };
    return names[kind];
}

static bool is_pc(uint32_t word, unsigned position)
{
    return field(word, position) == PC;
}

/* The rows of "Where the ARM2's behaviour is not certain", in docs/design.md, that an encoding
 * alone can tell. */
static bool is_unsettled(uint32_t word)
{
    switch (encoding_class(word)) {
    case CLASS_DATA:
        return (is_compare(word) && !(word & DATA_SET_FLAGS)) ||
               (shifts_by_register(word) &&
                (is_pc(word, FIELD_RN) || is_pc(word, FIELD_RM) || is_pc(word, FIELD_RS)));
    case CLASS_MULTIPLY:
        return is_pc(word, FIELD_MULTIPLY_RD) || is_pc(word, FIELD_MULTIPLY_RN) ||
               is_pc(word, FIELD_RM) || is_pc(word, FIELD_RS) ||
               field(word, FIELD_MULTIPLY_RD) == field(word, FIELD_RM);
    case CLASS_SINGLE:
        return single_writes_back(word) &&
               (is_pc(word, FIELD_RN) ||
                ((word & TRANSFER_LOAD) && (word & SINGLE_REGISTER_OFFSET) &&
                 is_pc(word, FIELD_RM)));
    case CLASS_BLOCK:
        return !(word & BLOCK_LIST) || (is_pc(word, FIELD_RN) && (word & TRANSFER_WRITE_BACK));
    case CLASS_UNDEFINED: return (word >> 25 & 7) == 0;
    default: return false;
    }
}

static bool is_refused(const Memory *memory, uint32_t address, bool privileged)
{
    return !memory_has(memory, address) || (!privileged && memory_is_guarded(address));
}

static Kind kind_of_transfer(uint32_t word, const Registers *registers, const Memory *memory)
{
    bool is_block = encoding_class(word) == CLASS_BLOCK;
    bool privileged = mode_in(registers) != IN_USR && (is_block || !single_is_translated(word));
    uint32_t first = 0;
    unsigned count = encoding_words_moved(word, registers, &first);
    bool fails = is_refused(memory, first, privileged) ||
                 is_refused(memory, (first + 4 * (count - 1)) & R15_ADDRESS, privileged);
    if (!fails || !encoding_condition_holds(word, registers->r[PC])) {
        return is_block ? KIND_BLOCK : KIND_SINGLE;
    }
    if (is_load_multiple(word)) {
        return KIND_UNSETTLED;
    }
    return first >= MEMORY_SIZE ? KIND_ADDRESS_EXCEPTION : KIND_DATA_ABORT;
}

static Kind kind_of_data(uint32_t word)
{
    if (is_pc(word, FIELD_RD)) {
        return KIND_DATA_R15;
    }
    if (word & DATA_IMMEDIATE) {
        return KIND_DATA_IMMEDIATE;
    }
    return shifts_by_register(word) ? KIND_DATA_REGISTER_SHIFT : KIND_DATA_CONSTANT_SHIFT;
}

Kind kind_of(uint32_t word, const Registers *registers, const Memory *memory)
{
    if (is_refused(memory, next_address(registers), mode_in(registers) != IN_USR)) {
        return KIND_PREFETCH_ABORT;
    }
    if (is_unsettled(word)) {
        return KIND_UNSETTLED;
    }
    switch (encoding_class(word)) {
    case CLASS_DATA: return kind_of_data(word);
    case CLASS_MULTIPLY: return word & DATA_SET_FLAGS ? KIND_MULTIPLY_FLAGS : KIND_MULTIPLY;
    case CLASS_SINGLE:
    case CLASS_BLOCK: return kind_of_transfer(word, registers, memory);
    case CLASS_BRANCH: return KIND_BRANCH;
    case CLASS_SWI: return KIND_SWI;
    default: return KIND_UNDEFINED;
    }
}
