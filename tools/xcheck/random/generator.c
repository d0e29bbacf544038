#include "xcheck/random/generator.h"

#include "xcheck/compare/encoding.h"

enum { LOW_CODE, DATA, GUARDED, HIGH_CODE };

const Regions generator_regions = {{[LOW_CODE] = {0, 2 * MEMORY_PAGE},
                                    [DATA] = {MEMORY_SIZE / 2 - 2 * MEMORY_PAGE, 2 * MEMORY_PAGE},
                                    [GUARDED] = {MEMORY_SIZE / 2, MEMORY_PAGE},
                                    [HIGH_CODE] = {MEMORY_SIZE - MEMORY_PAGE, MEMORY_PAGE}},
                                   4};

bool generator_is_code(uint32_t address)
{
    Region data = generator_regions.items[DATA];
    return address - data.address >= data.size;
}

/* Often at the edge of a page. */
static uint32_t address_in(Dice *dice, unsigned which)
{
    enum { EDGE = 64 };
    Region region = generator_regions.items[which];
    uint32_t offset = dice_below(dice, region.size);
    if (dice_one_in(dice, 8)) {
        offset = offset - offset % MEMORY_PAGE + (offset % EDGE - EDGE / 2) % MEMORY_PAGE;
    }
    return region.address + offset;
}

static uint32_t code_address(Dice *dice)
{
    unsigned which = dice_one_in(dice, 24) ? GUARDED : dice_one_in(dice, 4) ? HIGH_CODE : LOW_CODE;
    return address_in(dice, which) & R15_ADDRESS;
}

static uint32_t data_address(Dice *dice)
{
    uint32_t address = dice_one_in(dice, 8)
                           ? code_address(dice)
                           : address_in(dice, dice_one_in(dice, 16) ? GUARDED : DATA);
    return dice_one_in(dice, 4) ? address : address & ~3U;
}

static uint32_t shift_amount(Dice *dice)
{
    static const uint32_t edges[] = {0, 1, 31, 32, 32, 32, 33, 63, 64, 128, 255};
    uint32_t ignored = dice_word(dice) << 8;
    return ignored | DICE_PICK(dice, edges);
}

static uint32_t any_value(Dice *dice)
{
    static const uint32_t edges[] = {0,          1,          2,          0xFF,
                                     0x100,      0x40000000, 0x7FFFFFFF, 0x80000000,
                                     0x80000001, 0xFFFFFFFE, 0xFFFFFFFF};
    uint32_t word = dice_word(dice);
    switch (dice_below(dice, 8)) {
    case 0:
    case 1: return DICE_PICK(dice, edges);
    case 2: return word % 40;
    case 3: return shift_amount(dice);
    case 4: return (word & R15_PSR) | code_address(dice);
    default: return word;
    }
}

/* Unicorn translates as far as the next branch, so code is all branches. */
Store generator_background(uint32_t address)
{
    Dice dice = dice_for(0, address);
    uint32_t value =
        generator_is_code(address) ? BRANCH_TO_ITSELF ^ dice_word(&dice) >> 8 : any_value(&dice);
    return (Store){address, value, 4};
}

/* ---- Instructions ---- */

static uint32_t data_operation(Dice *dice, uint32_t word)
{
    word &= 0x03FFFFFF;
    if (shifts_by_register(word)) {
        word &= ~0x80U;
        word |= dice_one_in(dice, 2) ? DATA_SET_FLAGS : 0; /* or its carry would seldom be seen */
    } else if (dice_one_in(dice, 4)) {
        word &= ~0xF80U; /* an amount of 0 has meanings of its own */
    }
    if (dice_one_in(dice, 16)) {
        word = with_field(word, FIELD_RD, PC);
    }
    /* Mostly as an assembler would write it, which Unicorn can run unaided. */
    if (is_compare(word) && !dice_one_in(dice, 4)) {
        word = with_field(word, FIELD_RD, dice_one_in(dice, 8) ? PC : 0) | DATA_SET_FLAGS;
    } else if (is_move(word) && !dice_one_in(dice, 4)) {
        word = with_field(word, FIELD_RN, 0);
    }
    return word;
}

static uint32_t multiply(Dice *dice, uint32_t word)
{
    word = (word & 0x003FFF0F) | 0x90;
    bool keeps_rn = (word & MULTIPLY_ACCUMULATE) || dice_one_in(dice, 4);
    return keeps_rn ? word : with_field(word, FIELD_MULTIPLY_RN, 0);
}

static uint32_t single_transfer(Dice *dice, uint32_t word)
{
    word = (word & 0x03FFFFFF) | 0x04000000;
    if (word & SINGLE_REGISTER_OFFSET) {
        word &= dice_one_in(dice, 4) ? ~0xF90U : ~0x10U;
    }
    return word;
}

static uint32_t block_transfer(Dice *dice, uint32_t word)
{
    uint32_t list = dice_one_in(dice, 32) ? BLOCK_LIST : word & BLOCK_LIST;
    while (dice_one_in(dice, 3)) {
        list &= dice_word(dice);
    }
    word = (word & 0x01FF0000) | 0x08000000 | list;
    return dice_one_in(dice, 2) ? word : word & ~(uint32_t)(BLOCK_CARET | BLOCK_LISTS_PC);
}

static uint32_t branch(Dice *dice, uint32_t word, uint32_t address)
{
    uint32_t offset = dice_one_in(dice, 4) ? word : (code_address(dice) - address - 8) / 4;
    return 0x0A000000 | (word & BRANCH_LINK) | (offset & 0x00FFFFFF);
}

static uint32_t any_operation(Dice *dice, uint32_t address)
{
    uint32_t word = dice_word(dice);
    uint32_t percentile = dice_below(dice, 100);
    if (percentile < 45) {
        return data_operation(dice, word);
    }
    if (percentile < 52) {
        return multiply(dice, word);
    }
    if (percentile < 72) {
        return single_transfer(dice, word);
    }
    if (percentile < 86) {
        return block_transfer(dice, word);
    }
    /* The rest are any bits at all: SWIs, coprocessors and the gaps in the instruction set too. */
    return percentile < 92 ? branch(dice, word, address) : word;
}

Store generator_instruction(Dice *dice)
{
    uint32_t address = code_address(dice);
    unsigned condition = dice_one_in(dice, 2) ? CONDITION_ALWAYS : dice_below(dice, 16);
    return (Store){address, with_field(any_operation(dice, address), FIELD_CONDITION, condition),
                   4};
}

/* ---- States ---- */

/* Moves the base so that the transfer lands in memory. One that is R15 or the offset may miss. */
static void aim_transfer(Dice *dice, uint32_t word, Registers *registers)
{
    unsigned rn = field(word, FIELD_RN);
    uint32_t target = data_address(dice);
    if (rn == PC) {
        return;
    }
    registers->r[rn] = 0;
    registers->r[rn] =
        target - (encoding_class(word) == CLASS_BLOCK ? encoding_block_address(word, 0)
                                                      : encoding_single_address(word, registers));
}

Case generator_state(Dice *dice, Store instruction)
{
    Case state = {0};
    uint32_t *r = state.registers.r;
    for (unsigned i = 0; i < PC; i++) {
        r[i] = any_value(dice);
    }
    if (dice_one_in(dice, 8)) {
        r[field(instruction.value, FIELD_RN)] = r[field(instruction.value, FIELD_RM)];
    }
    r[PC] = instruction.address | (dice_word(dice) & R15_PSR);
    for (ProcessorMode mode = 0; mode < MODE_COUNT; mode++) {
        for (unsigned i = 0; i < BANKED_COUNT; i++) {
            bool is_own = FIRST_BANKED + i >= first_own_register(mode);
            state.banks.r[mode][i] = is_own ? dice_word(dice) : state.banks.r[IN_USR][i];
        }
    }
    if (dice_one_in(dice, 16)) {
        state.interrupts = dice_word(dice) & (R15_I | R15_F);
    }
    InstructionClass class = encoding_class(instruction.value);
    if ((class == CLASS_SINGLE || class == CLASS_BLOCK) && !dice_one_in(dice, 64)) {
        aim_transfer(dice, instruction.value, &state.registers);
    } else if (class == CLASS_DATA && shifts_by_register(instruction.value) &&
               field(instruction.value, FIELD_RS) != PC && !dice_one_in(dice, 4)) {
        r[field(instruction.value, FIELD_RS)] = shift_amount(dice);
    }
    banks_take_visible(&state.banks, &state.registers);
    return state;
}
