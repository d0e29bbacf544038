#include "debug/why/flow.h"

#include "cpu/instruction.h"

enum { STACK = 13, FIRST_DEVICE = 0x3000000, FIRST_ROM = 0x3400000, VECTORS_END = 0x20 };

/* In instructions. They keep each opening to about a tenth of a second. */
enum {
    REGISTER_REACH = 100000,
    FRAME_REACH = 4000000, /* for a program with no frames, or very long ones */
    EXACT_REACH = 8000000,
    MOST_EFFORT = 24000000,
    LONGEST_OS_CALL = 50000,
};

enum { POINTER_DEPTH = 4 };

typedef struct {
    const Flow *flow;
    Source source;
    bool is_far;
    uint64_t effort_limit;
    unsigned depth; /* of questions about pointers */
} Search;

static Source follow(Search search, Datum datum);

/* These and the functions that follow return true if the search is over. */
static bool end_as(Search *search, WhyKind kind)
{
    search->source.kind = kind;
    return true;
}

static bool end_at(Search *search, WhyKind kind, const Executed *step, uint64_t number)
{
    search->source.step = *step;
    search->source.number = number;
    search->source.frame = step->frame;
    return end_as(search, kind);
}

static bool move_to(Search *search, Datum datum, uint64_t copier)
{
    Source *source = &search->source;
    source->last_copy = source->last_copy ? source->last_copy : copier;
    source->made = datum;
    return false;
}

/* R15 is a constant, but for the flags in it. */
static bool move_to_register(Search *search, Datum datum, const Executed *step, uint64_t number)
{
    datum.flag = search->source.made.flag;
    if (datum.where != PC) {
        return move_to(search, datum, number);
    }
    return datum.flag ? move_to(search, datum_of_flag(step, number, datum.flag), number)
                      : end_at(search, WHY_CONSTANT, step, number);
}

/* ---- Pointers ---- */

static bool is_workspace(const Flow *flow, const Datum *datum)
{
    const Symbols *symbols = flow->symbols;
    return symbols->has_workspace && datum->holder == IN_REGISTER &&
           datum->where == symbols->workspace_register && datum->value == symbols->workspace;
}

/* Whether a pointer is the stack's or the workspace's, or was stepped on from a constant. */
static bool is_fixed(const Flow *flow, Datum pointer, uint32_t frame, unsigned depth)
{
    for (; depth < POINTER_DEPTH; depth++) {
        if (pointer.where == STACK || is_workspace(flow, &pointer)) {
            return true;
        }
        Source source = follow((Search){flow, .source.frame = frame, .depth = depth + 1}, pointer);
        if (source.kind != WHY_STEP) {
            return source.kind == WHY_CONSTANT ||
                   (source.kind == WHY_EARLIER && source.made.holder == IN_REGISTER);
        }
        Inputs inputs = flow_inputs(flow, &source);
        InstructionClass class = classify(source.step.word);
        Opcode opcode = opcode_field(source.step.word);
        if (inputs.count != 1 || inputs.items[0].use != USE_FIRST ||
            (class == CLASS_DATA && opcode != ADD && opcode != SUB && opcode != ORR)) {
            return false;
        }
        pointer = inputs.items[0].datum;
        /* Arithmetic must be seen to start from a constant; a walk along a list need not. */
        if (class == CLASS_DATA && depth + 1 == POINTER_DEPTH) {
            return false;
        }
    }
    return true;
}

static bool is_lookup(const Search *search, const Executed *step, uint64_t number)
{
    Inputs inputs = {0};
    inputs_of_address(&inputs, step, number, true);
    return inputs.count > 1 ||
           (classify(step->word) == CLASS_TRANSFER &&
            (bit(step->word, BIT_REGISTER_OFFSET) ||
             (!bit(step->word, BIT_BYTE) && effect_address(step) % 4 != 0))) ||
           (inputs.count == 1 &&
            !is_fixed(search->flow, inputs.items[0].datum, step->frame, search->depth));
}

/* ---- Registers and flags ---- */

/* Under a ROM, what the OS gives a program is put down to the call. Registers that it only saves
 * and restores are followed through. */
static bool ends_in_rom(Search *search, const Executed *step, uint64_t number)
{
    if (search->source.asked.mode != ARC_MODE_USER || executed_mode(step) == ARC_MODE_USER) {
        return false;
    }
    for (uint64_t call = number; call-- > 0 && number - call < LONGEST_OS_CALL;) {
        const Executed *earlier = past_executed(search->flow->past, call);
        if (!earlier || executed_mode(earlier) == ARC_MODE_USER) {
            if (!earlier || classify(earlier->word) != CLASS_SWI ||
                (earlier->next & ARC_PC_MASK) != 4 * ARC_EXCEPTION_SWI) {
                return false;
            }
            search->source.made.mode = executed_mode(step);
            search->source.made.before = number + 1;
            return end_at(search, WHY_OS, earlier, call);
        }
    }
    return false;
}

static bool take_effect(Search *search, Effect effect, const Executed *step, uint64_t number)
{
    Datum datum = search->source.made;
    int copied = effect == EFFECT_CALCULATES ? effect_copied_register(step, &datum) : -1;
    if (copied >= 0 || effect == EFFECT_LINKS) {
        unsigned which = copied >= 0 ? (unsigned)copied : PC;
        return move_to_register(search, datum_of_register(step, number, which), step, number);
    }
    bool is_restore = effect == EFFECT_LOADS && rn_field(step->word) == STACK;
    bool is_skipped = !executed_ran(step);
    if (is_skipped && executed_mode(step) != ARC_MODE_USER &&
        search->source.asked.mode == ARC_MODE_USER) {
        search->source.made.before = number;
        return false;
    }
    if (!is_restore && ends_in_rom(search, step, number)) {
        return true;
    }
    if (effect == EFFECT_LOADS) {
        Datum loaded = effect_loaded(step, number, &datum);
        if (loaded.where >= FIRST_DEVICE && loaded.where < FIRST_ROM) {
            search->source.made = loaded;
            return end_at(search, WHY_DEVICE, step, number);
        }
        return is_lookup(search, step, number) ? end_at(search, WHY_LOOKUP, step, number)
                                               : move_to(search, loaded, number);
    }
    end_at(search,
           effect == EFFECT_CALLS_OS ? WHY_OS
           : is_skipped              ? WHY_SKIPPED
                                     : WHY_STEP,
           step, number);
    if (search->source.kind == WHY_STEP && flow_inputs(search->flow, &search->source).count == 0) {
        search->source.kind = WHY_CONSTANT;
    }
    return true;
}

static bool follow_register(Search *search)
{
    Datum *datum = &search->source.made;
    uint64_t start = datum->before;
    if (is_workspace(search->flow, datum)) {
        return end_as(search, WHY_CONSTANT);
    }
    for (const Executed *step; (step = past_executed(search->flow->past, datum->before - 1));) {
        uint64_t number = datum->before - 1;
        if (start - number > (search->is_far ? 4 : 1) * (uint64_t)REGISTER_REACH ||
            (!search->is_far && step->frame < search->source.frame)) {
            return end_as(search, WHY_EARLIER);
        }
        if (bit(step->set, datum->holder == IN_FLAG ? PC : datum->where)) {
            return end_as(search, WHY_OUTSIDE);
        }
        Effect effect = effect_on(step, datum);
        bool is_entry = executed_address(step) < VECTORS_END &&
                        executed_mode(step) != ARC_MODE_USER &&
                        datum_is_register(datum, executed_mode(step), LINK);
        if (effect != EFFECT_NONE || is_entry) {
            Executed kept = *step;
            return take_effect(search, effect != EFFECT_NONE ? effect : EFFECT_LINKS, &kept,
                               number);
        }
        datum->before = number;
    }
    return end_as(search, WHY_INITIAL);
}

/* ---- Memory ---- */

static bool end_without_store(Search *search, WhyKind kind)
{
    const Datum *datum = &search->source.made;
    bool is_constant =
        datum->where >= FIRST_ROM ||
        past_is_as_loaded(search->flow->past, datum->where, datum->size, datum->value);
    return end_as(search, is_constant ? WHY_CONSTANT : kind);
}

static bool take_store(Search *search, const Store *store)
{
    Datum *datum = &search->source.made;
    const ArcAccess *access = &store->access;
    if (!search->is_far && store->frame < search->source.frame) {
        search->source.left_from = store->frame + 1;
        return end_as(search, WHY_EARLIER);
    }
    if (access->size < datum->size) {
        search->source.frame = store->frame;
        return end_as(search, WHY_BYTES);
    }
    uint32_t part = access->value >> 8 * (datum->where - access->address);
    /* Of a saved PSR, only the flag is known. */
    if (!datum->flag && (datum->size == 1 ? part & 0xFF : part) != datum->value) {
        return end_as(search, WHY_OUTSIDE);
    }
    const Executed *step = past_executed(search->flow->past, store->number);
    if (!step) {
        return end_as(search, WHY_INITIAL);
    }
    if (classify(step->word) == CLASS_SWI) {
        return end_at(search, WHY_OS, step, store->number);
    }
    Datum stored = effect_stored(step, store->number, access);
    return datum->size == 1 && stored.value != datum->value
               ? end_at(search, WHY_STEP, step, store->number)
               : move_to_register(search, stored, step, store->number);
}

static bool follow_memory(Search *search)
{
    Source *source = &search->source;
    Past *past = search->flow->past;
    Datum *datum = &source->made;
    if (!source->variable && !datum->flag) {
        source->variable = symbols_at(search->flow->symbols, datum->where);
    }
    if (datum->where >= FIRST_ROM) {
        return end_as(search, WHY_CONSTANT);
    }
    uint64_t reach = search->is_far ? EXACT_REACH : FRAME_REACH;
    StoreSearch stores = {datum->where, datum->size, datum->before,
                          .frame = search->is_far ? 0 : source->frame,
                          .floor = datum->before - MIN(datum->before, reach)};
    Store store;
    StoreResult result = past_last_store(past, &stores, &store);
    if (result == STORE_FURTHER_BACK && !search->is_far) {
        return end_without_store(search, WHY_EARLIER);
    }
    if (result != STORE_FOUND) {
        uint64_t searched = stores.before;
        if (!past_skip_unchanged(past, &stores, datum->value)) {
            return end_without_store(search, WHY_INITIAL);
        }
        source->is_last_change |= stores.before < searched;
        stores.floor = stores.before;
        result = past_last_store(past, &stores, &store);
    }
    return result == STORE_FOUND ? take_store(search, &store) : end_as(search, WHY_OUTSIDE);
}

/* ---- The whole way ---- */

static Source follow(Search search, Datum datum)
{
    Source *source = &search.source;
    source->asked = source->made = datum;
    while (!(source->made.holder == IN_MEMORY ? follow_memory : follow_register)(&search)) {
        if (search.is_far && past_effort(search.flow->past) > search.effort_limit &&
            source->made.holder == IN_MEMORY && source->made.before < datum.before) {
            end_as(&search, WHY_EARLIER);
            break;
        }
    }
    return *source;
}

Source flow_within_frame(const Flow *flow, Datum datum, uint32_t frame)
{
    return follow((Search){flow, .source.frame = frame}, datum);
}

Source flow_through_history(const Flow *flow, Datum datum)
{
    return follow(
        (Search){flow, .is_far = true, .effort_limit = past_effort(flow->past) + MOST_EFFORT},
        datum);
}

static void inputs_of_step(Inputs *inputs, const Source *source)
{
    const Executed *step = &source->step;
    if (source->made.holder == IN_MEMORY) {
        ArcAccess access = {.address = source->made.where & ~3U};
        Datum stored = effect_stored(step, source->number, &access);
        stored.value = step->r[stored.where];
        if (stored.where != PC) {
            inputs_add(inputs, USE_FIRST, stored);
        }
    } else if (effect_on(step, &source->made) == EFFECT_WRITES_BACK) {
        inputs_of_address(inputs, step, source->number, false);
    } else {
        inputs_of_calculation(inputs, step, source->number, &source->made);
        inputs_of_condition(inputs, step, source->number);
    }
}

Inputs flow_inputs(const Flow *flow, const Source *source)
{
    Inputs all = {0}, inputs = {0};
    const Executed *step = &source->step;
    Datum datum = source->made;
    if (source->kind == WHY_STEP) {
        inputs_of_step(&all, source);
    } else if (source->kind == WHY_SKIPPED) {
        datum.before = source->number;
        inputs_add(&all, USE_FIRST, datum);
        inputs_of_condition(&all, step, source->number);
    } else if (source->kind == WHY_LOOKUP) {
        inputs_add(&all, USE_FIRST, effect_loaded(step, source->number, &datum));
        inputs_of_address(&all, step, source->number, true);
    } else if (source->kind == WHY_OS && (step->next & ARC_PC_MASK) != 4 * ARC_EXCEPTION_SWI) {
        inputs_of_os_call(&all, step, source->number);
    }
    for (unsigned i = 0; source->kind == WHY_BYTES && i < 4; i++) {
        inputs_add(&all, USE_OTHER,
                   (Datum){IN_MEMORY, datum.where + i, 1, .mode = datum.mode,
                           .before = datum.before, .value = datum.value >> 8 * i & 0xFF});
    }
    for (unsigned i = 0; i < all.count; i++) {
        if (!is_workspace(flow, &all.items[i].datum)) {
            inputs_add(&inputs, all.items[i].use, all.items[i].datum);
        }
    }
    return inputs;
}

bool source_is_same(const Source *a, const Source *b)
{
    const Datum *x = &a->made, *y = &b->made;
    return a->kind == b->kind && a->number == b->number && x->holder == y->holder &&
           x->where == y->where && x->flag == y->flag && x->size == y->size &&
           x->value == y->value && (a->number != 0 || a->frame == b->frame);
}
