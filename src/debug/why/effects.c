#include "debug/why/effects.h"

#include "cpu/alu.h"

enum { SWI_VECTOR = 4 * ARC_EXCEPTION_SWI, X_FORM = 0x20000 };

Datum datum_of_register(const Executed *step, uint64_t number, unsigned which)
{
    return (Datum){IN_REGISTER, which, .mode = executed_mode(step), .before = number,
                   .value = step->r[which]};
}

Datum datum_of_flag(const Executed *step, uint64_t number, uint32_t flag)
{
    return (Datum){IN_FLAG, .flag = flag, .mode = executed_mode(step), .before = number,
                   .value = (step->r[PC] & flag) != 0};
}

bool datum_is_register(const Datum *datum, ArcMode mode, unsigned which)
{
    return datum->holder == IN_REGISTER && datum->where == which &&
           (which < 8 || mode == datum->mode ||
            (which < 13 && mode != ARC_MODE_FIQ && datum->mode != ARC_MODE_FIQ));
}

/* ---- The built-in OS ---- */

/* A result may equal what the register held before, so seeing a change is not enough. */
typedef struct {
    uint32_t swi;
    uint16_t results, arguments; /* sets of registers */
    bool sets_carry;
} OsCall;

static OsCall os_call_of(const Executed *step)
{
    enum { OS_BYTE = 0x06, FIRST_BYTE_THAT_READS = 0x79 };
    static const OsCall calls[] = {
        {0x04, 0x1, 0x0, true},                             /* ReadC */
        {OS_BYTE, 0x6, 0x7, true}, {0x10, 0x7, 0x0, false}, /* GetEnv */
        {0x1C, 0xF, 0x0, false},                            /* Mouse */
        {0x28, 0x4, 0x1, false},                            /* BinaryToDecimal */
        {0x2C, 0x0, 0x0, true},                             /* ReadEscapeState */
        {0x42, 0x1, 0x0, false},                            /* ReadMonotonicTime */
    };
    uint32_t swi = bits(step->word, 23, 0) & ~(uint32_t)X_FORM;
    if (swi == OS_BYTE && (step->r[0] & 0xFF) < FIRST_BYTE_THAT_READS) {
        return (OsCall){swi, .arguments = 0x7};
    }
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (calls[i].swi == swi) {
            return calls[i];
        }
    }
    return (OsCall){swi, .arguments = 0x1};
}

static bool os_gives(const Executed *step, const Datum *datum)
{
    if ((step->next & ARC_PC_MASK) == SWI_VECTOR) {
        return false;
    }
    OsCall call = os_call_of(step);
    if (datum->holder == IN_FLAG) {
        return ((step->next ^ step->r[PC]) & datum->flag) ||
               (datum->flag == ARC_PSR_C && call.sets_carry);
    }
    return datum->where < 8 && bit(call.results | step->changed, datum->where);
}

/* ---- What it writes ---- */

static bool is_logical(Opcode opcode)
{
    return opcode <= EOR || opcode == TST || opcode == TEQ || opcode >= ORR;
}

static bool is_plain_register(uint32_t word)
{
    return !bit(word, BIT_IMMEDIATE) && bits(word, 11, 4) == 0;
}

static bool data_operation_writes(const Executed *step, const Datum *datum)
{
    uint32_t word = step->word;
    if (datum->holder == IN_REGISTER) {
        return !is_comparison(opcode_field(word)) &&
               datum_is_register(datum, executed_mode(step), rd_field(word));
    }
    if (!bit(word, BIT_SET_FLAGS) || !is_logical(opcode_field(word)) || rd_field(word) == PC) {
        return bit(word, BIT_SET_FLAGS);
    }
    bool shifts = bit(word, BIT_IMMEDIATE) ? immediate_rotation(word) : !is_plain_register(word);
    return datum->flag == ARC_PSR_C ? shifts : datum->flag != ARC_PSR_V;
}

static bool multiply_writes(const Executed *step, const Datum *datum)
{
    return datum->holder == IN_FLAG
               ? bit(step->word, BIT_SET_FLAGS) && (datum->flag & (ARC_PSR_N | ARC_PSR_Z))
               : datum_is_register(datum, executed_mode(step), rn_field(step->word));
}

static bool block_loads(const Executed *step, const Datum *datum)
{
    uint32_t word = step->word;
    bool hat = bit(word, BIT_HAT);
    if (datum->holder == IN_FLAG) {
        return hat && bit(word, PC);
    }
    return bit(word, datum->where) &&
           datum_is_register(datum, hat && !bit(word, PC) ? ARC_MODE_USER : executed_mode(step),
                             datum->where);
}

static Effect effect_of_transfer(const Executed *step, const Datum *datum, bool is_block)
{
    uint32_t word = step->word;
    ArcMode mode = executed_mode(step);
    if (bit(word, BIT_LOAD) &&
        (is_block ? block_loads(step, datum) : datum_is_register(datum, mode, rd_field(word)))) {
        return EFFECT_LOADS;
    }
    bool writes_back = is_block ? bit(word, BIT_WRITEBACK) : transfer_writes_back(word);
    return writes_back && datum_is_register(datum, mode, rn_field(word)) ? EFFECT_WRITES_BACK
                                                                         : EFFECT_NONE;
}

Effect effect_on(const Executed *step, const Datum *datum)
{
    InstructionClass class = classify(step->word);
    if (class == CLASS_DATA || class == CLASS_MULTIPLY) {
        bool writes = (class == CLASS_DATA ? data_operation_writes : multiply_writes)(step, datum);
        bool is_jump = class == CLASS_DATA && rd_field(step->word) == PC;
        return writes && (!is_jump || executed_ran(step)) ? EFFECT_CALCULATES : EFFECT_NONE;
    }
    if (!executed_ran(step)) {
        return EFFECT_NONE;
    }
    switch (class) {
    case CLASS_TRANSFER:
    case CLASS_BLOCK: return effect_of_transfer(step, datum, class == CLASS_BLOCK);
    case CLASS_BRANCH:
        return bit(step->word, BIT_LINK) && datum_is_register(datum, executed_mode(step), LINK)
                   ? EFFECT_LINKS
                   : EFFECT_NONE;
    case CLASS_SWI: return os_gives(step, datum) ? EFFECT_CALLS_OS : EFFECT_NONE;
    default: return EFFECT_NONE;
    }
}

/* As when a handler adjusts its return address, or changes another flag. */
static bool keeps_flag(uint32_t word, uint32_t flag)
{
    enum { LARGEST_ADJUSTMENT = 12 };
    uint32_t constant = immediate_value(word);
    switch (opcode_field(word)) {
    case ADD:
    case SUB: return constant <= LARGEST_ADJUSTMENT;
    case ORR:
    case BIC:
    case EOR:
    case TEQ: return !(constant & flag);
    default: return false;
    }
}

int effect_copied_register(const Executed *step, const Datum *datum)
{
    uint32_t word = step->word;
    bool is_psr = datum->holder == IN_FLAG ? rd_field(word) == PC : datum->flag != 0;
    if (classify(word) != CLASS_DATA || !executed_ran(step) ||
        (!is_psr && (datum->holder == IN_FLAG || condition_field(word) != CONDITION_ALWAYS))) {
        return -1;
    }
    if (opcode_field(word) == MOV && is_plain_register(word)) {
        return is_psr || rm_field(word) != PC ? (int)rm_field(word) : -1;
    }
    return is_psr && bit(word, BIT_IMMEDIATE) && rn_field(word) != PC &&
                   keeps_flag(word, datum->flag)
               ? (int)rn_field(word)
               : -1;
}

/* ---- Loads and stores ---- */

static uint32_t base_of(const Executed *step)
{
    unsigned rn = rn_field(step->word);
    return rn == PC ? executed_address(step) + 8 : step->r[rn];
}

uint32_t effect_address(const Executed *step)
{
    uint32_t word = step->word, offset = bits(word, 11, 0);
    if (!bit(word, BIT_PRE_INDEX)) {
        return base_of(step);
    }
    if (bit(word, BIT_REGISTER_OFFSET)) {
        offset = shift_by_constant(shift_type_field(word), step->r[rm_field(word)],
                                   shift_amount_field(word), step->r[PC] >> FLAGS_SHIFT)
                     .value;
    }
    return bit(word, BIT_UP) ? base_of(step) + offset : base_of(step) - offset;
}

static uint32_t block_address(const Executed *step, const Block *block, unsigned index)
{
    return (base_of(step) + (uint32_t)block->start + 4 * index) & ARC_PC_MASK;
}

Datum effect_loaded(const Executed *step, uint64_t number, const Datum *datum)
{
    Datum loaded = {IN_MEMORY,           .size = 4,        .flag = datum->flag,
                    .mode = datum->mode, .before = number, .value = datum->value};
    if (classify(step->word) == CLASS_BLOCK) {
        Block block = block_of(step->word);
        unsigned index = 0;
        while (index + 1 < block.count &&
               (datum->holder == IN_FLAG || block.registers[index] != datum->where)) {
            index++;
        }
        loaded.where = block_address(step, &block, index);
    } else if (bit(step->word, BIT_BYTE)) {
        loaded.where = effect_address(step);
        loaded.size = 1;
    } else {
        loaded.where = effect_address(step) & ~3U;
        loaded.value = rotate_right(datum->value, 32 - 8 * (effect_address(step) % 4));
    }
    return loaded;
}

Datum effect_stored(const Executed *step, uint64_t number, const ArcAccess *access)
{
    if (classify(step->word) != CLASS_BLOCK) {
        return datum_of_register(step, number, rd_field(step->word));
    }
    Block block = block_of(step->word);
    unsigned index = 0;
    while (index + 1 < block.count && block_address(step, &block, index) != access->address) {
        index++;
    }
    Datum stored = datum_of_register(step, number, block.registers[index]);
    stored.mode = bit(step->word, BIT_HAT) ? ARC_MODE_USER : stored.mode;
    stored.value = access->value;
    /* A base that is not the first to be stored has been written back by then. */
    stored.before +=
        index > 0 && bit(step->word, BIT_WRITEBACK) && stored.where == rn_field(step->word);
    return stored;
}

/* ---- What it reads ---- */

void inputs_add(Inputs *inputs, Use use, Datum datum)
{
    if (inputs->count < COUNT_OF(inputs->items)) {
        inputs->items[inputs->count].datum = datum;
        inputs->items[inputs->count++].use = use;
    }
}

static void add_register(Inputs *inputs, Use use, const Executed *step, uint64_t number,
                         unsigned which)
{
    if (which != PC) {
        inputs_add(inputs, use, datum_of_register(step, number, which));
    }
}

static void add_flags(Inputs *inputs, Use use, const Executed *step, uint64_t number,
                      uint32_t flags)
{
    for (uint32_t flag = ARC_PSR_N; flag >= ARC_PSR_V; flag >>= 1) {
        if (flags & flag) {
            inputs_add(inputs, use, datum_of_flag(step, number, flag));
        }
    }
}

static void inputs_of_data_operation(Inputs *inputs, const Executed *step, uint64_t number,
                                     const Datum *datum)
{
    uint32_t word = step->word;
    Opcode opcode = opcode_field(word);
    bool is_shifters = datum->holder == IN_FLAG && datum->flag == ARC_PSR_C && is_logical(opcode) &&
                       rd_field(word) != PC;
    bool uses_carry = opcode >= ADC && opcode <= RSC;
    bool cancels = is_plain_register(word) && rn_field(word) == rm_field(word) && opcode != AND &&
                   opcode != TST && opcode != ORR && opcode != MOV && opcode != MVN &&
                   opcode != ADD && opcode != ADC && opcode != CMN;
    if (opcode != MOV && opcode != MVN && !is_shifters && !cancels) {
        add_register(inputs, USE_FIRST, step, number, rn_field(word));
    }
    if (!bit(word, BIT_IMMEDIATE) && !cancels) {
        add_register(inputs, USE_SECOND, step, number, rm_field(word));
        add_flags(inputs, USE_OTHER, step, number, rm_field(word) == PC ? ARC_PSR_FLAGS : 0);
        if (shifts_by_register(word)) {
            add_register(inputs, USE_THIRD, step, number, rs_field(word));
            uses_carry |= is_shifters && (step->r[rs_field(word)] & 0xFF) == 0;
        } else {
            uses_carry |=
                !is_shifters && shift_type_field(word) == ROR && shift_amount_field(word) == 0;
        }
    }
    add_flags(inputs, USE_CARRY, step, number, uses_carry ? ARC_PSR_C : 0);
}

void inputs_of_calculation(Inputs *inputs, const Executed *step, uint64_t number,
                           const Datum *datum)
{
    uint32_t word = step->word;
    if (classify(word) == CLASS_DATA) {
        inputs_of_data_operation(inputs, step, number, datum);
        return;
    }
    add_register(inputs, USE_SECOND, step, number, rm_field(word));
    add_register(inputs, USE_THIRD, step, number, rs_field(word));
    if (bit(word, BIT_ACCUMULATE)) {
        add_register(inputs, USE_FIRST, step, number, rd_field(word));
    }
}

void inputs_of_condition(Inputs *inputs, const Executed *step, uint64_t number)
{
    /* For EQ, CS, MI, VS, HI, GE, GT and AL, and for their opposites. */
    static const Flags tested[] = {
        FLAG_Z, FLAG_C, FLAG_N, FLAG_V, FLAG_C | FLAG_Z, FLAG_N | FLAG_V, FLAG_N | FLAG_V | FLAG_Z,
        0};
    add_flags(inputs, USE_CONDITION, step, number,
              tested[condition_field(step->word) / 2] << FLAGS_SHIFT);
}

void inputs_of_address(Inputs *inputs, const Executed *step, uint64_t number, bool is_lookup)
{
    uint32_t word = step->word;
    add_register(inputs, is_lookup ? USE_ADDRESS : USE_FIRST, step, number, rn_field(word));
    if (classify(word) == CLASS_TRANSFER && bit(word, BIT_REGISTER_OFFSET) &&
        (!is_lookup || bit(word, BIT_PRE_INDEX))) {
        add_register(inputs, is_lookup ? USE_ADDRESS : USE_SECOND, step, number, rm_field(word));
    }
}

void inputs_of_os_call(Inputs *inputs, const Executed *step, uint64_t number)
{
    for (unsigned which = 0; which < 8; which++) {
        if (bit(os_call_of(step).arguments, which)) {
            add_register(inputs, USE_OTHER, step, number, which);
        }
    }
}
