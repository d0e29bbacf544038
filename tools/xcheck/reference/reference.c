#include "xcheck/reference/reference.h"

#include <stdlib.h>
#include <string.h>

#include "xcheck/compare/encoding.h"
#include "xcheck/reference/adapter.h"
#include "xcheck/reference/engine.h"
#include "xcheck/reference/space.h"

/* An instruction here or above can read an R15 that has wrapped. */
#define WRAP_ADDRESS (MEMORY_SIZE - 12)

typedef struct {
    uint32_t word;
    bool aborted;
} Prefetched;

/* How far the step in hand has come. */
typedef enum { STAGE_NONE, STAGE_BEGUN, STAGE_IN_UNICORN, STAGE_EXECUTED } Stage;

struct Reference {
    Engine *engine;
    Registers registers; /* Unicorn's, as last read, with the rest of the PSR */
    Outside outside;
    bool is_connected;
    uint32_t heeded; /* the interrupts that have a handler, as R15_I and R15_F */
    uint64_t count;  /* of the steps that have ended */

    /* The ARM2 has fetched two words beyond the one that it executes. */
    Prefetched pipeline[2];
    bool must_refill;

    Step *next, *end; /* the batch being filled */
    Exits exits;

    /* The step in hand. */
    Stage stage;
    Plan plan;
    bool fetch_aborted;
    bool privileged;      /* as its accesses are */
    bool was_refused;     /* one of them */
    uint32_t low_lines;   /* of an unaligned STR's address, which Unicorn is not given */
    unsigned loads_to_pc; /* which of its loads, from 1, is a jump that Unicorn makes */

    Space space;
};

/* ---- Memory ---- */

/* A fetch does not disturb a device, and sees an undriven bus. */
static inline Prefetched fetch(Reference *reference, uint32_t address, bool privileged)
{
    const Page *page = space_page(&reference->space, address & R15_ADDRESS);
    unsigned rights = page->rights[privileged];
    return rights & READS_BYTES ? (Prefetched){page_word(page, address), false}
                                : (Prefetched){UINT32_MAX, !(rights & READS_DEVICE)};
}

static uint32_t on_load(void *context, uint32_t address, uint8_t size)
{
    Reference *reference = context;
    const Outside *outside = &reference->outside;
    const Page *page = space_page(&reference->space, address);
    unsigned rights = page->rights[reference->privileged];
    if (!(rights & (READS_BYTES | READS_DEVICE))) {
        reference->was_refused = true;
        return 0;
    }
    uint32_t word = rights & READS_BYTES
                        ? page_word(page, address)
                        : outside->read_device(outside->context, reference->count + 1, address);
    step_add_load(reference->next,
                  (Store){address, size == 1 ? word >> 8 * (address % 4) & 0xFF : word, size});
    return reference->next->load_count == reference->loads_to_pc ? word & R15_ADDRESS : word;
}

static bool has_handler(Reference *reference, Vector vector)
{
    if (!reference->outside.has_built_in_os) {
        return reference->is_connected;
    }
    Prefetched first = fetch(reference, 4 * vector, true);
    return !first.aborted && first.word != reference->outside.unclaimed;
}

static void look_at_vectors(Reference *reference)
{
    reference->heeded = (has_handler(reference, VECTOR_IRQ) ? R15_I : 0) |
                        (has_handler(reference, VECTOR_FIQ) ? R15_F : 0);
}

static void on_store(void *context, Store store)
{
    Reference *reference = context;
    Store on_the_lines = {store.address | reference->low_lines, store.value, store.size};
    if (!space_store(&reference->space, on_the_lines, reference->privileged)) {
        reference->was_refused = true;
        return;
    }
    step_add_store(reference->next, store);
    if (store.address % MEMORY_PAGE < 4 * VECTOR_COUNT || store.address >= DEVICES_ADDRESS) {
        look_at_vectors(reference);
    }
}

static bool block_is_clear(void *context, uint32_t word, uint32_t base)
{
    Reference *reference = context;
    uint32_t first = encoding_block_address(word, base & ~3U);
    uint32_t last = first + encoding_block_size(word) - 4;
    unsigned needed =
        word & TRANSFER_LOAD ? READS_BYTES | READS_DEVICE : WRITES_BYTES | WRITES_DEVICE;
    return first < MEMORY_SIZE && last < MEMORY_SIZE &&
           (space_page(&reference->space, first)->rights[reference->privileged] & needed) &&
           (space_page(&reference->space, last)->rights[reference->privileged] & needed);
}

/* ---- The beginning and the end of a step ---- */

static void plan_step(Reference *reference, Step *step)
{
    uint32_t word = step->instruction;
    Plan *plan = &reference->plan;
    step->skipped =
        !reference->fetch_aborted && !encoding_condition_holds(word, reference->registers.r[PC]);
    if (reference->fetch_aborted) {
        *plan = (Plan){.help = HELP_ABORT};
    } else if (step->skipped) {
        /* Unicorn still tests the condition for itself, unless it is one that it has reused. */
        bool never = field(word, FIELD_CONDITION) == CONDITION_NEVER;
        *plan = (Plan){.help = never ? HELP_NEVER : HELP_NONE, .in_place = !never};
    } else {
        adapter_plan(plan, word, &reference->registers);
        reference->privileged &= !plan->is_translated;
        /* Unicorn would stop at the word that fails, where an ARM2 goes on. */
        if (plan->is_block && plan->in_place &&
            !block_is_clear(reference, word, reference->registers.r[field(word, FIELD_RN)])) {
            plan->help = HELP_ABORT;
            plan->in_place = false;
        }
    }
    if (step->address >= WRAP_ADDRESS) {
        plan->help = HELP_WRAP;
        plan->in_place = false;
    }
}

static void begin_step(Reference *reference)
{
    Step *step = reference->next;
    Prefetched *pipeline = reference->pipeline;
    uint32_t address = next_address(&reference->registers);
    bool privileged = mode_in(&reference->registers) != IN_USR;
    if (reference->must_refill) {
        pipeline[0] = fetch(reference, address, privileged);
        pipeline[1] = fetch(reference, address + 4, privileged);
    }
    step->address = address;
    step->instruction = pipeline[0].word;
    reference->fetch_aborted = pipeline[0].aborted;
    pipeline[0] = pipeline[1];
    pipeline[1] = fetch(reference, address + 8, privileged);

    step->mode = (uint8_t)mode_in(&reference->registers);
    step->end = STEP_DONE;
    step->entered = 0;
    step->has_banks = false;
    step->has_loads = true;
    step->store_count = step->load_count = 0;
    reference->stage = STAGE_BEGUN;
    reference->privileged = privileged;
    reference->was_refused = false;
    reference->low_lines = reference->loads_to_pc = 0;
    plan_step(reference, step);
    reference->must_refill = reference->plan.jumps;
}

static void close_step(Reference *reference)
{
    Step *step = reference->next++;
    step->after = reference->registers;
    step->help = (uint8_t)reference->plan.help;
    reference->count++;
    reference->stage = STAGE_NONE;
}

static bool batch_is_over(const Reference *reference)
{
    uint32_t address = next_address(&reference->registers);
    return reference->next == reference->end || address == reference->exits.addresses[0] ||
           address == reference->exits.addresses[1];
}

/* ---- Modes and exceptions ---- */

static bool run_stand_in(void *context, uint32_t word, Registers *registers)
{
    Reference *reference = context;
    reference->was_refused = false;
    return engine_run_word(reference->engine, word, registers) == ENGINE_STOPPED &&
           !reference->was_refused;
}

static void change_mode(void *context, Registers *registers, ProcessorMode mode)
{
    engine_change_mode(((Reference *)context)->engine, registers, mode);
}

static StandIn stand_in_of(Reference *reference)
{
    return (StandIn){reference, run_stand_in, block_is_clear, change_mode};
}

static void read_banks(Reference *reference, Step *step)
{
    Registers seen = reference->registers;
    /* The last change is back to the mode that it was in. */
    for (unsigned i = 1; i <= MODE_COUNT; i++) {
        ProcessorMode mode = (ProcessorMode)((mode_in(&reference->registers) + i) % MODE_COUNT);
        engine_change_mode(reference->engine, &seen, mode);
        memcpy(step->banks.r[mode], &seen.r[FIRST_BANKED], sizeof step->banks.r[mode]);
    }
    step->has_banks = true;
}

static void enter(Reference *reference, Vector vector, Help help)
{
    StandIn stand_in = stand_in_of(reference);
    adapter_enter(&stand_in, vector, &reference->registers);
    reference->next->entered |= (uint8_t)(1U << vector);
    reference->must_refill = true;
    reference->plan.help = reference->plan.help == HELP_NONE ? help : reference->plan.help;
}

/* Those that are raised, and that have a handler. It does not ask if all are masked. */
static inline Interrupts interrupts_raised(const Reference *reference)
{
    if (!(reference->heeded & ~reference->registers.r[PC])) {
        return (Interrupts){0};
    }
    Interrupts lines =
        reference->outside.interrupts(reference->outside.context, reference->count + 1);
    return (Interrupts){lines.at_end & reference->heeded, lines.after_entry & reference->heeded};
}

static void take_interrupt(Reference *reference, uint32_t lines)
{
    uint32_t unmasked = lines & ~reference->registers.r[PC];
    if (unmasked) {
        enter(reference, unmasked & R15_F ? VECTOR_FIQ : VECTOR_IRQ, HELP_INTERRUPT);
    }
}

static bool may_end_frame(const Reference *reference, Vector raised)
{
    enum { NUMBER_WITHOUT_X = 0xFDFFFF, OS_BYTE = 6, WAIT_FOR_FLYBACK = 19 };
    return raised == VECTOR_SWI && (reference->next->instruction & NUMBER_WITHOUT_X) == OS_BYTE &&
           (uint8_t)reference->registers.r[0] == WAIT_FOR_FLYBACK;
}

/* Not while Unicorn is running. */
static void end_step(Reference *reference, Vector raised)
{
    Step *step = reference->next;
    if (raised != VECTOR_NONE && !has_handler(reference, raised)) {
        step->end = raised == VECTOR_SWI         ? STEP_CALL
                    : raised == VECTOR_UNDEFINED ? STEP_UNDEFINED
                                                 : STEP_ABORT;
        reference->must_refill = true;
    } else {
        if (raised != VECTOR_NONE) {
            enter(reference, raised, HELP_ABORT);
        }
        Interrupts lines = interrupts_raised(reference);
        take_interrupt(reference, lines.at_end);
        take_interrupt(reference, lines.after_entry);
    }
    if (step->end != STEP_DONE || may_end_frame(reference, raised)) {
        reference->end = step + 1;
    }
    if (step->entered || step->mode != mode_in(&reference->registers) ||
        reference->plan.moves_user_bank) {
        read_banks(reference, step);
    }
    close_step(reference);
}

/* ---- Instructions that Unicorn runs where they stand ---- */

static bool can_run_in_place(const Reference *reference)
{
    return reference->plan.in_place && engine_has_code(reference->engine, reference->next->address,
                                                       reference->next->instruction);
}

/* Unicorn would take the PSR's bits for part of an address, and stop for want of memory there.
 * The usual returns are spared that, by giving it the address alone. */
static void prepare_jump(Reference *reference)
{
    uint32_t word = reference->next->instruction;
    if (is_plain_return(word)) {
        engine_write_register(reference->engine, LR, reference->registers.r[LR] & R15_ADDRESS);
    } else {
        reference->loads_to_pc = reference->plan.is_block ? encoding_block_size(word) / 4 : 1;
    }
}

/* Asking Unicorn for a register is slow, so it is asked for those that the instruction names. At
 * the end of a batch, and so for every single instruction of `random`, it is asked for all. */
static void collect_results(Reference *reference, uint32_t next)
{
    Registers *registers = &reference->registers;
    const Step *step = reference->next;
    uint32_t word = step->instruction, psr = registers->r[PC] & R15_PSR;
    if (reference->plan.help == HELP_JUMP && is_plain_return(word)) {
        engine_write_register(reference->engine, LR, registers->r[LR]);
    }
    if (is_load_multiple(word) || step + 1 == reference->end) {
        engine_read_registers(reference->engine, registers);
    } else {
        engine_read_pair(reference->engine, is_branch(word) ? LR : field(word, FIELD_RD),
                         field(word, FIELD_RN), registers);
    }
    registers->r[PC] = (registers->r[PC] & R15_PSR) | (next & R15_ADDRESS);
    if (reference->plan.help == HELP_LINK) {
        registers->r[LR] |= psr;
        engine_write_register(reference->engine, LR, registers->r[LR]);
    }
    reference->stage = STAGE_EXECUTED;
}

static bool on_instruction(void *context, uint32_t address)
{
    Reference *reference = context;
    if (reference->stage == STAGE_IN_UNICORN) {
        if (reference->was_refused) {
            return false;
        }
        collect_results(reference, address);
        Interrupts lines = interrupts_raised(reference);
        if (((lines.at_end | lines.after_entry) & ~reference->registers.r[PC]) ||
            reference->plan.moves_user_bank || address != next_address(&reference->registers)) {
            return false;
        }
        close_step(reference);
        if (batch_is_over(reference)) {
            return false;
        }
        begin_step(reference);
    }
    if (reference->stage != STAGE_BEGUN || !can_run_in_place(reference)) {
        return false;
    }
    if (reference->plan.help == HELP_JUMP) {
        prepare_jump(reference);
    }
    reference->stage = STAGE_IN_UNICORN;
    return true;
}

static void run_in_place(Reference *reference)
{
    EngineStop stop = engine_run(reference->engine, &reference->registers);
    if (reference->stage == STAGE_IN_UNICORN && stop == ENGINE_NO_CODE && !reference->was_refused) {
        collect_results(reference, engine_read_pc(reference->engine));
    }
    if (reference->stage == STAGE_EXECUTED) {
        end_step(reference, VECTOR_NONE);
    } else if (stop == ENGINE_REFUSED) {
        end_step(reference, VECTOR_UNDEFINED);
    } else if (reference->stage == STAGE_IN_UNICORN) {
        /* A single transfer that fails changes no register, so Unicorn's are not read. */
        end_step(reference, adapter_abort_at(encoding_single_address(reference->next->instruction,
                                                                     &reference->registers)));
    }
}

/* ---- The rest ---- */

static void run_with_help(Reference *reference)
{
    Registers *registers = &reference->registers;
    uint32_t word = reference->next->instruction;
    if (reference->fetch_aborted) {
        end_step(reference, VECTOR_PREFETCH_ABORT);
    } else if (reference->next->skipped) {
        registers->r[PC] = encoding_r15_ahead(registers->r[PC], 4);
        end_step(reference, VECTOR_NONE);
    } else {
        if (encoding_class(word) == CLASS_SINGLE) {
            reference->low_lines = encoding_single_address(word, registers) % 4;
        }
        StandIn stand_in = stand_in_of(reference);
        end_step(reference, adapter_execute(&stand_in, word, registers));
    }
}

static void show_code(Reference *reference)
{
    uint32_t address = reference->next->address;
    const Page *page = space_page(&reference->space, address);
    if (page->bytes) {
        engine_show_code(reference->engine, address, page->bytes);
    }
    if (!can_run_in_place(reference)) {
        reference->plan.help = HELP_PREFETCH;
        reference->plan.in_place = false;
    }
}

size_t reference_run(Reference *reference, Step *steps, size_t limit, Exits exits)
{
    reference->next = steps;
    reference->end = steps + limit;
    reference->exits = exits;
    look_at_vectors(reference);
    while (!batch_is_over(reference)) {
        if (reference->stage == STAGE_NONE) {
            begin_step(reference);
        }
        if (reference->plan.in_place && !can_run_in_place(reference)) {
            show_code(reference);
        }
        (reference->plan.in_place ? run_in_place : run_with_help)(reference);
    }
    if (reference->next > steps && !reference->next[-1].has_banks) {
        read_banks(reference, &reference->next[-1]);
    }
    return (size_t)(reference->next - steps);
}

/* ---- Life and state ---- */

static Reference *create(const Regions *regions, Controller *controller, ArcError *error)
{
    Reference *reference = calloc(1, sizeof *reference);
    if (!reference || (!controller && !(reference->space.memory = memory_create(regions)))) {
        arc_fail(error, "out of memory");
        free(reference);
        return NULL;
    }
    reference->space.controller = controller;
    reference->space.era = 1;
    reference->must_refill = true;
    EngineHooks hooks = {reference, on_instruction, on_load, on_store};
    reference->engine = engine_create(regions, &hooks, error);
    if (!reference->engine) {
        reference_destroy(reference);
        return NULL;
    }
    return reference;
}

Reference *reference_create(const Regions *regions, ArcError *error)
{
    return create(regions, NULL, error);
}

Reference *reference_create_on(Controller *controller, ArcError *error)
{
    return create(&(Regions){{{0, MEMORY_SIZE}}, 1}, controller, error);
}

void reference_destroy(Reference *reference)
{
    if (reference) {
        engine_destroy(reference->engine);
        free(reference->space.memory);
        free(reference);
    }
}

void reference_connect(Reference *reference, const Outside *outside)
{
    reference->outside = *outside;
    reference->is_connected = reference->space.has_guard = true;
    reference->space.era++;
}

const Memory *reference_memory(const Reference *reference)
{
    return reference->space.memory;
}

void reference_poke(Reference *reference, Store store)
{
    if (store.address < MEMORY_SIZE) {
        space_store(&reference->space, store, true);
    }
}

void reference_set_registers(Reference *reference, const Registers *registers)
{
    engine_change_mode(reference->engine, &reference->registers, mode_in(registers));
    reference->registers = *registers;
    reference->must_refill = true;
}

void reference_set_banks(Reference *reference, const Banks *banks)
{
    Registers *registers = &reference->registers;
    ProcessorMode current = mode_in(registers);
    for (unsigned i = 1; i <= MODE_COUNT; i++) {
        ProcessorMode mode = (ProcessorMode)((current + i) % MODE_COUNT);
        engine_change_mode(reference->engine, registers, mode);
        memcpy(&registers->r[FIRST_BANKED], banks->r[mode], sizeof banks->r[mode]);
    }
}
