/* Calls and loops, each taken as one step. They are known by their jumps, and need no names. */
#include "debug/why/flow.h"

#include "cpu/instruction.h"

enum { LONGEST_FOLD = 4096, LONGEST_LOOP = 16, MOST_RETURNS = 64 };

static bool is_branch(const Executed *step, bool links)
{
    return classify(step->word) == CLASS_BRANCH && bit(step->word, BIT_LINK) == links &&
           executed_ran(step);
}

/* The innermost call that was in progress, and where it is to return; or 0. */
static uint64_t find_call(Past *past, uint64_t inside, uint32_t *back)
{
    uint32_t returns[MOST_RETURNS];
    unsigned count = 0;
    const Executed *step = NULL;
    for (uint64_t number = inside - 1;
         inside - number < LONGEST_FOLD && (step = past_executed(past, number)); number--) {
        uint32_t after = executed_address(step) + 4, next = step->next & ARC_PC_MASK;
        if (is_branch(step, true)) {
            unsigned depth = count;
            while (depth > 0 && returns[depth - 1] != after) {
                depth--;
            }
            if (depth == 0) {
                *back = after;
                return number;
            }
            count = depth - 1;
        } else if (next != after && !is_branch(step, false)) {
            if (count == MOST_RETURNS) {
                break;
            }
            returns[count++] = next;
        }
    }
    return 0;
}

static bool arrives(Past *past, uint32_t address, uint64_t from, uint64_t until)
{
    const Executed *step = NULL;
    for (uint64_t number = from;
         number < MIN(until, from + LONGEST_FOLD) && (step = past_executed(past, number));
         number++) {
        if ((step->next & ARC_PC_MASK) == address) {
            return true;
        }
    }
    return false;
}

/* The addresses of a short loop that had gone round at least once; or none. */
static AddressRange find_loop(Past *past, const Source *source)
{
    const Executed *step = NULL;
    for (uint64_t back = 1;
         back <= LONGEST_LOOP && (step = past_executed(past, source->number - back)); back++) {
        AddressRange loop = {step->next & ARC_PC_MASK, executed_address(step) + 4};
        if (is_branch(step, false) && loop.end - loop.start <= 4 * LONGEST_LOOP &&
            range_contains(loop, executed_address(&source->step))) {
            return loop;
        }
    }
    return (AddressRange){0};
}

static bool is_within(Past *past, AddressRange loop, uint64_t number)
{
    const Executed *step = past_executed(past, number);
    return step && range_contains(loop, executed_address(step));
}

static bool is_worked_out(const Source *source)
{
    return source->kind == WHY_STEP || source->kind == WHY_SKIPPED || source->kind == WHY_LOOKUP;
}

Fold flow_fold(const Flow *flow, const Source *source, uint64_t user)
{
    if (!is_worked_out(source)) {
        return (Fold){WHY_STEP, 0};
    }
    uint32_t back = 0;
    uint64_t first = find_call(flow->past, source->number, &back);
    if (first && arrives(flow->past, back, source->number, user)) {
        return (Fold){WHY_ROUTINE, first};
    }
    AddressRange loop = find_loop(flow->past, source);
    if (loop.end == 0 || is_within(flow->past, loop, user)) {
        return (Fold){WHY_STEP, 0};
    }
    for (first = source->number;
         source->number - first < LONGEST_FOLD && is_within(flow->past, loop, first - 1);) {
        first--;
    }
    return (Fold){WHY_LOOP, first};
}

static void add_once(SourceArray *sources, const Source *source)
{
    for (size_t i = 0; i < sources->count; i++) {
        if (source_is_same(&sources->items[i], source)) {
            return;
        }
    }
    array_push(sources, *source);
}

void flow_inputs_of_fold(const Flow *flow, const Source *source, Fold fold, SourceArray *inputs)
{
    SourceArray inside = {0};
    array_push(&inside, *source);
    for (size_t next = 0; next < inside.count; next++) {
        Inputs used = flow_inputs(flow, &inside.items[next]);
        for (unsigned i = 0; i < used.count; i++) {
            Source input = flow_within_frame(flow, used.items[i].datum, source->frame);
            if (is_worked_out(&input) && input.number >= fold.first) {
                add_once(&inside, &input);
            } else if (input.kind != WHY_CONSTANT ||
                       (input.made.holder == IN_MEMORY && used.items[i].use != USE_ADDRESS)) {
                add_once(inputs, &input);
            }
        }
    }
    inputs->failed |= inside.failed;
    array_free(&inside);
}
