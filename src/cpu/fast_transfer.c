/* Fast handlers for LDR and STR. Each has a twin, to which it passes an access that has no
 * shortcut: one to ROM, to a page that holds code, or for an unaligned word. */
#include "cpu/fast.h"

/* These return false, having done nothing, if they cannot make the access. */

ALWAYS_INLINE bool load_from(const uint8_t *page, uint32_t address, bool byte, uint32_t *value)
{
    if (page) {
        *value = byte ? page[address % ARC_PAGE_SIZE]
                      : rotate_loaded_word(read_le32(page + word_in_page(address)), address);
    }
    return page;
}

ALWAYS_INLINE bool store_to(uint8_t *page, uint32_t address, bool byte, uint32_t value)
{
    if (page && byte) {
        page[address % ARC_PAGE_SIZE] = (uint8_t)value;
    } else if (page) {
        write_le32(page + word_in_page(address), value);
    }
    return page;
}

/* Makes a word of decoded code stale, unless the pipeline has fetched it, an idiom may run it, or
 * its page is to go. */
ALWAYS_INLINE bool release_word(CodePage *code, const Op *op, uint32_t address)
{
    unsigned word = address / 4 % WORDS_PER_PAGE;
    Op *target = &code->ops[word];
    if (target == op + 1 || target == op + 2 || code->is_in_idiom[word] ||
        code->stores >= STORES_BEFORE_EVICTION) {
        return false;
    }
    target->handler = fast_undecoded;
    code->stores++;
    return true;
}

/* The page for a twin's access, or NULL. It adds what that takes beyond one to DRAM. */
ALWAYS_INLINE uint8_t *page_elsewhere(ArcCpu *cpu, const Op *op, uint32_t address, bool load,
                                      Cost *cost)
{
    const ArcPage *page = quiet_page(cpu, address, !load);
    if (!page ||
        (!load && cpu->code[page->frame] && !release_word(cpu->code[page->frame], op, address))) {
        return NULL;
    }
    *cost += (page->speed.n - ARC_DRAM_SPEED.n) * COST_CLOCK;
    return page->memory;
}

/* The bits that an aligned address within the address space may have. */
ALWAYS_INLINE uint32_t plain_bits(bool byte)
{
    return byte ? ARC_ADDRESS_SPACE - 1 : ARC_PC_MASK;
}

/* If the base is the PC, `constant` includes its value. */
ALWAYS_INLINE uint32_t indexed_address(const ArcCpu *cpu, const Op *op, Flags flags,
                                       OffsetForm form)
{
    const uint32_t *r = cpu->state.r;
    uint32_t base = r[op->rn] + op->constant;
    if (form != OFFSET_OTHER) {
        return form == OFFSET_IMMEDIATE
                   ? base
                   : base + (rotate_right(r[op->rm], op->amount) & op->index_mask);
    }
    uint32_t offset = shift_by_constant(op->shift_type, r[op->rm], op->amount, flags).value;
    return op->down ? base - offset : base + offset;
}

/* `twin` is NULL in the twin itself. */
ALWAYS_INLINE Next transfer(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, Handler *twin,
                            bool load, bool byte, OffsetForm form, bool writeback, bool conditional)
{
    if (conditional && !passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t *r = cpu->state.r;
    uint32_t indexed = indexed_address(cpu, op, flags, form);
    uint32_t address = !writeback || op->pre_index ? indexed : r[op->rn];
    uint32_t value = r[op->rd];
    if (twin && !LIKELY(!(address & ~plain_bits(byte)))) {
        return (Next){twin, op, meter, flags};
    }
    address &= twin ? plain_bits(byte) : UINT32_MAX; /* no change, but it saves later tests */
    Cost extra = 0;
    uint8_t *page = twin ? NULL : page_elsewhere(cpu, op, address, load, &extra);
    if (!LIKELY(load
                    ? load_from(twin ? page_for_load(cpu, address) : page, address, byte, &value)
                    : store_to(twin ? page_for_store(cpu, address) : page, address, byte, value))) {
        return (Next){twin ? twin : fast_defer, op, meter, flags};
    }
    if (writeback) {
        r[op->rn] = indexed;
    }
    if (load) {
        r[op->rd] = value;
    }
    return finish(op, meter + extra, flags);
}

/* Defines the handlers of one mnemonic, such as LDRB_immediate_writeback, and their table. */
#define TRANSFER(...) transfer(cpu, op, meter, flags, __VA_ARGS__)
/* clang-format off */
#define TWINS(name, ...)                                                                           \
    static HANDLER(name##_elsewhere, TRANSFER(NULL, __VA_ARGS__, false));                          \
    static HANDLER(name##_if, TRANSFER(name##_elsewhere, __VA_ARGS__, true));                      \
    static HANDLER(name, TRANSFER(name##_elsewhere, __VA_ARGS__, false));                          \
    static Handler *const name##_pair[] = {name, name##_if}
#define TRANSFER_HANDLERS(name, load, byte)                                                        \
    TWINS(name##_immediate, load, byte, OFFSET_IMMEDIATE, false);                                  \
    TWINS(name##_immediate_writeback, load, byte, OFFSET_IMMEDIATE, true);                         \
    TWINS(name##_index, load, byte, OFFSET_INDEX, false);                                          \
    TWINS(name##_other, load, byte, OFFSET_OTHER, false);                                          \
    TWINS(name##_other_writeback, load, byte, OFFSET_OTHER, true);                                 \
    static const TransferHandlers name##_handlers = {{                                                     \
        [OFFSET_IMMEDIATE] = {name##_immediate_pair, name##_immediate_writeback_pair},             \
        [OFFSET_INDEX] = {name##_index_pair, NULL}                       ,                         \
        [OFFSET_OTHER] = {name##_other_pair, name##_other_writeback_pair},                         \
    }}
/* clang-format on */

typedef struct {
    Handler *const *by_form[OFFSET_FORMS][2];
} TransferHandlers;

TRANSFER_HANDLERS(STR, false, false);
TRANSFER_HANDLERS(STRB, false, true);
TRANSFER_HANDLERS(LDR, true, false);
TRANSFER_HANDLERS(LDRB, true, true);

Handler *fast_transfer_handler(bool load, bool byte, OffsetForm form, bool writeback,
                               bool conditional)
{
    static const TransferHandlers *const by_kind[2][2] = {{&STR_handlers, &STRB_handlers},
                                                          {&LDR_handlers, &LDRB_handlers}};
    return by_kind[load][byte]->by_form[form][writeback][conditional];
}

/* LDR PC, without writeback. */
ALWAYS_INLINE Next load_and_jump(ArcCpu *cpu, const Op *op, Cost meter, Flags flags, Handler *twin,
                                 OffsetForm form)
{
    if (!passes(op, flags)) {
        return skip(op, meter, flags);
    }
    uint32_t address = indexed_address(cpu, op, flags, form);
    if (twin && !LIKELY(!(address & ~plain_bits(false)))) {
        return (Next){twin, op, meter, flags};
    }
    address &= twin ? plain_bits(false) : UINT32_MAX;
    Cost cost = op->cost;
    const uint8_t *page =
        twin ? page_for_load(cpu, address) : page_elsewhere(cpu, op, address, true, &cost);
    uint32_t target = 0;
    const CodePage *code =
        load_from(page, address, false, &target) ? code_at(cpu, target & ARC_PC_MASK) : NULL;
    return code ? land(code, target, meter + cost, flags)
                : (Next){twin ? twin : fast_defer, op, meter, flags};
}
static HANDLER(LDR_PC_elsewhere, load_and_jump(cpu, op, meter, flags, NULL, OFFSET_IMMEDIATE));
HANDLER(fast_load_and_jump,
        load_and_jump(cpu, op, meter, flags, LDR_PC_elsewhere, OFFSET_IMMEDIATE));
HANDLER(fast_index_and_jump, load_and_jump(cpu, op, meter, flags, NULL, OFFSET_OTHER));
