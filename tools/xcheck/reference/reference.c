#include "xcheck/reference/reference.h"

#include <stdlib.h>

#include "xcheck/compare/encoding.h"
#include "xcheck/reference/adapter.h"
#include "xcheck/reference/engine.h"

/* An instruction here or above can read an R15 that has wrapped. */
#define WRAP_ADDRESS (MEMORY_SIZE - 12)

/* The ARM2 has fetched two words beyond the one that it executes. */
enum { PREFETCHED_WORDS = 2 };

typedef struct {
    bool overwritten;
    uint32_t word;
} Prefetched;

struct Reference {
    Engine *engine;
    Memory *memory;
    Registers registers; /* Unicorn's, as last read, with the rest of the PSR */
    /* The word in front of which it stands, or which it is running, and the two after it. */
    Prefetched pipeline[1 + PREFETCHED_WORDS];

    Step *next, *end; /* the batch being filled */
    Exits exits;
    Help help;        /* what `next` needs */
    bool in_flight;   /* Unicorn has begun `next` */
    bool wrote_ahead; /* Unicorn may be running a translation of what it has just overwritten */
};

static void empty_pipeline(Reference *reference)
{
    for (unsigned i = 0; i <= PREFETCHED_WORDS; i++) {
        reference->pipeline[i].overwritten = false;
    }
}

static void advance_pipeline(Reference *reference, const Step *step)
{
    Prefetched *pipeline = reference->pipeline;
    pipeline[0] = pipeline[1];
    pipeline[1] = pipeline[2];
    pipeline[2].overwritten = false;
    if ((pipeline[0].overwritten || pipeline[1].overwritten) && !step->skipped &&
        encoding_jumps(step->instruction)) {
        empty_pipeline(reference);
    }
}

static void on_store(void *context, Store store)
{
    Reference *reference = context;
    step_add_store(reference->next, store);
    uint32_t ahead = ((store.address & R15_ADDRESS) - reference->next->address) % MEMORY_SIZE;
    reference->wrote_ahead |= ahead < MEMORY_PAGE;
    if (ahead / 4 <= PREFETCHED_WORDS && !reference->pipeline[ahead / 4].overwritten) {
        reference->pipeline[ahead / 4] =
            (Prefetched){true, memory_word(reference->memory, store.address)};
    }
}

/* Fetches the next instruction and decides what help it needs. */
static void begin_step(Reference *reference)
{
    Step *step = reference->next;
    const Prefetched *prefetched = &reference->pipeline[0];
    step->address = next_address(&reference->registers);
    uint32_t in_memory = memory_word(reference->memory, step->address);
    step->instruction = prefetched->overwritten ? prefetched->word : in_memory;
    step->skipped = !encoding_condition_holds(step->instruction, reference->registers.r[PC]);
    step->store_count = 0;

    if (step->instruction != in_memory) {
        reference->help = HELP_PREFETCH;
    } else if (step->address >= WRAP_ADDRESS) {
        reference->help = HELP_WRAP;
    } else if (step->skipped) {
        /* Unicorn still tests the condition for itself, unless it is one that it has reused. */
        bool never = field(step->instruction, FIELD_CONDITION) == CONDITION_NEVER;
        reference->help = never ? HELP_NEVER : HELP_NONE;
    } else {
        reference->help = adapter_help_needed(step->instruction, &reference->registers);
    }
}

static void end_step(Reference *reference, StepEnd end)
{
    Step *step = reference->next++;
    step->end = end;
    step->after = reference->registers;
    step->help = (uint8_t)reference->help;
    reference->in_flight = false;
    advance_pipeline(reference, step);
    if (end != STEP_DONE) {
        reference->end = reference->next;
    }
}

static bool batch_is_over(const Reference *reference)
{
    uint32_t address = next_address(&reference->registers);
    return reference->next == reference->end || address == reference->exits.addresses[0] ||
           address == reference->exits.addresses[1];
}

/* ---- Instructions that Unicorn runs where they stand ---- */

static bool runs_in_place(Help help)
{
    return help == HELP_NONE || help == HELP_LINK;
}

static void end_step_in_place(Reference *reference)
{
    Registers *registers = &reference->registers;
    uint32_t psr = registers->r[PC] & R15_PSR;
    engine_read_registers(reference->engine, registers);
    registers->r[PC] |= psr & ~R15_FLAGS;
    if (reference->help == HELP_LINK) {
        registers->r[LR] |= psr;
        engine_write_link(reference->engine, registers->r[LR]);
    }
    end_step(reference, STEP_DONE);
}

static bool on_instruction(void *context, uint32_t address)
{
    Reference *reference = context;
    (void)address;
    if (reference->in_flight) {
        end_step_in_place(reference);
        if (batch_is_over(reference) || reference->wrote_ahead) {
            return false;
        }
        begin_step(reference);
    }
    reference->in_flight = runs_in_place(reference->help);
    return reference->in_flight;
}

static void run_in_place(Reference *reference)
{
    reference->wrote_ahead = false;
    EngineStop stop = engine_run(reference->engine, &reference->registers);
    if (stop == ENGINE_NO_CODE && reference->in_flight) {
        end_step_in_place(reference);
    } else if (stop != ENGINE_STOPPED) {
        end_step(reference, stop == ENGINE_REFUSED ? STEP_UNDEFINED : STEP_ABORT);
    }
}

/* ---- The rest ---- */

static bool run_stand_in(void *context, uint32_t word, Registers *registers)
{
    return engine_run_word(context, word, registers) == ENGINE_STOPPED;
}

static void run_with_help(Reference *reference)
{
    Registers *registers = &reference->registers;
    if (reference->next->skipped) {
        registers->r[PC] = encoding_r15_ahead(registers->r[PC], 4);
        end_step(reference, STEP_DONE);
    } else {
        StandIn stand_in = {reference->engine, run_stand_in};
        end_step(reference, adapter_execute(&stand_in, reference->next->instruction, registers));
    }
}

size_t reference_run(Reference *reference, Step *steps, size_t limit, Exits exits)
{
    reference->next = steps;
    reference->end = steps + limit;
    reference->exits = exits;
    while (!batch_is_over(reference)) {
        begin_step(reference);
        if (!memory_has(reference->memory, next_address(&reference->registers))) {
            end_step(reference, STEP_ABORT);
        } else if (runs_in_place(reference->help)) {
            run_in_place(reference);
        } else {
            run_with_help(reference);
        }
    }
    return (size_t)(reference->next - steps);
}

/* ---- Life and state ---- */

static bool set_up(Reference *reference, const Regions *regions, ArcError *error)
{
    EngineHooks hooks = {reference, on_instruction, on_store};
    reference->engine = engine_create(reference->memory, &hooks, error);
    for (unsigned i = 0; i < regions->count && reference->engine; i++) {
        if (!engine_add_memory(reference->engine, regions->items[i], error)) {
            return false;
        }
    }
    return reference->engine != NULL;
}

Reference *reference_create(const Regions *regions, ArcError *error)
{
    Reference *reference = calloc(1, sizeof *reference);
    if (!reference || !(reference->memory = memory_create(regions))) {
        arc_fail(error, "out of memory");
    } else if (set_up(reference, regions, error)) {
        return reference;
    }
    reference_destroy(reference);
    return NULL;
}

void reference_destroy(Reference *reference)
{
    if (reference) {
        engine_destroy(reference->engine);
        free(reference->memory);
        free(reference);
    }
}

const Memory *reference_memory(const Reference *reference)
{
    return reference->memory;
}

void reference_poke(Reference *reference, Store store)
{
    if (memory_has(reference->memory, store.address)) {
        memory_store(reference->memory, store);
        engine_word_changed(reference->engine, store.address);
    }
}

void reference_set_registers(Reference *reference, const Registers *registers)
{
    reference->registers = *registers;
    empty_pipeline(reference);
}
