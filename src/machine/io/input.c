/* The input queue. It keeps no place of its own: the state's time and frame say what is past. */
#include "machine/internal.h"

#include <stdlib.h>
#include <string.h>

static size_t first_from(const InputList *list, uint64_t stamp)
{
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->events[middle].stamp < stamp) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static size_t first_after(const InputList *list, uint64_t stamp)
{
    return stamp == UINT64_MAX ? list->count : first_from(list, stamp + 1);
}

static bool is_at_power_on(const ArcMachine *machine)
{
    return machine->state.due[EVENT_LINE] == 0;
}

static size_t first_to_come(const ArcMachine *machine, ArcStampKind kind)
{
    const MachineState *state = &machine->state;
    const InputList *list = &machine->input[kind];
    if (kind == ARC_AT_TIME) {
        /* A stop comes after all that is due. Only at power-on is the present still to come. */
        return is_at_power_on(machine) ? 0 : first_after(list, state->now);
    }
    bool frame_is_open = state->phase <= PHASE_STARTING || state->phase == PHASE_FRAME_ENDED ||
                         state->phase == PHASE_FRAME_INPUT || state->entry.is_awaited;
    return frame_is_open ? first_from(list, state->frames) : first_after(list, state->frames);
}

static void schedule_from(ArcMachine *machine, size_t index)
{
    const InputList *list = &machine->input[ARC_AT_TIME];
    machine_schedule(machine, EVENT_INPUT, index < list->count ? list->events[index].stamp : NEVER);
}

void input_schedule(ArcMachine *machine)
{
    schedule_from(machine, first_to_come(machine, ARC_AT_TIME));
}

static bool store(ArcMachine *machine, const ArcInput *input)
{
    uint8_t bytes[4];
    write_le32(bytes, input->value);
    uint32_t size = input->kind == ARC_INPUT_SET_BYTE ? 1 : 4,
             r15 = arc_cpu_register(machine->cpu, 15);
    uint32_t pc = r15 & ARC_PC_MASK;
    if (!arc_machine_poke(machine, input->address, bytes, size)) {
        return false;
    }
    /* The ARM2 would run the old words of its pipeline, but the user means the new ones. */
    if (arc_input_is_set(input) && input->address < pc + 8 && input->address + size > pc &&
        !arc_machine_status(machine).in_call) {
        arc_cpu_set_register(machine->cpu, 15, r15);
    }
    return true;
}

static void apply(ArcMachine *machine, const ArcInput *input)
{
    if (input->kind == ARC_INPUT_SET_REGISTER) {
        arc_cpu_set_register(machine->cpu, input->code % 16U, input->value);
    } else if (input->kind == ARC_INPUT_POKE || arc_input_is_set(input)) {
        if (!store(machine, input)) {
            os_fault(&machine->state.os, "the input pokes 0x%08X, where there is no memory",
                     input->address);
        }
    } else if (machine->rom) {
        input_link_take_input(machine, input);
    } else {
        os_take_input(&machine->os, input);
    }
}

/* Returns the index of the event that follows. */
static size_t apply_all(ArcMachine *machine, ArcStampKind kind, uint64_t stamp)
{
    const InputList *list = &machine->input[kind];
    size_t index = first_from(list, stamp);
    for (; index < list->count && list->events[index].stamp == stamp; index++) {
        apply(machine, &list->events[index].input);
    }
    return index;
}

void input_due(ArcMachine *machine, ArcTime due)
{
    schedule_from(machine, apply_all(machine, ARC_AT_TIME, due));
}

/* Returning takes no time, so a change that was made just after it has the time of just before. */
void input_repeat_sets(ArcMachine *machine)
{
    const InputList *list = &machine->input[ARC_AT_TIME];
    ArcTime now = machine->state.now;
    for (size_t i = first_from(list, now); i < list->count && list->events[i].stamp == now; i++) {
        if (arc_input_is_set(&list->events[i].input)) {
            apply(machine, &list->events[i].input);
        }
    }
}

void input_apply_frame(ArcMachine *machine)
{
    apply_all(machine, ARC_AT_FRAME, machine->state.frames);
}

bool input_has_timed_character(const ArcMachine *machine)
{
    const InputList *list = &machine->input[ARC_AT_TIME];
    size_t index = first_to_come(machine, ARC_AT_TIME);
    while (index < list->count && list->events[index].input.kind != ARC_INPUT_CHARACTER) {
        index++;
    }
    return index < list->count;
}

bool arc_input_queue(ArcMachine *machine, const ArcStampedInput *event)
{
    ArcStampedInput copy = *event; /* it may be one of the queue's own */
    InputList *list = &machine->input[copy.kind == ARC_AT_TIME];
    if (list->count == list->capacity) {
        size_t capacity = MAX(2 * list->capacity, 64);
        ArcStampedInput *events = realloc(list->events, capacity * sizeof *events);
        if (!events) {
            return false;
        }
        list->events = events;
        list->capacity = capacity;
    }
    size_t index = first_after(list, copy.stamp);
    memmove(&list->events[index + 1], &list->events[index], (list->count - index) * sizeof copy);
    list->events[index] = copy;
    list->count++;
    /* Whoever made this one saw it in the machine before anything ran. */
    if (arc_input_is_set(&copy.input) && copy.kind == ARC_AT_TIME && copy.stamp == 0 &&
        is_at_power_on(machine)) {
        apply(machine, &copy.input);
    }
    input_schedule(machine);
    return true;
}

bool arc_input_now(ArcMachine *machine, const ArcInput *input)
{
    return arc_input_queue(machine,
                           &(ArcStampedInput){ARC_AT_TIME, machine_now(machine) + 1, *input});
}

bool arc_input_at_once(ArcMachine *machine, const ArcInput *input)
{
    bool is_queued =
        arc_input_queue(machine, &(ArcStampedInput){ARC_AT_TIME, machine_now(machine), *input});
    if (is_queued) {
        apply(machine, input);
    }
    return is_queued;
}

const ArcStampedInput *arc_input_events(const ArcMachine *machine, ArcStampKind kind, size_t *count)
{
    *count = machine->input[kind].count;
    return machine->input[kind].events;
}

void arc_input_drop_future(ArcMachine *machine, ArcStampKind kind)
{
    machine->input[kind].count = first_to_come(machine, kind);
    input_schedule(machine);
}

void arc_input_clear(ArcMachine *machine)
{
    machine->input[ARC_AT_FRAME].count = machine->input[ARC_AT_TIME].count = 0;
    input_schedule(machine);
}

void arc_input_forget_before(ArcMachine *machine, ArcTime time)
{
    InputList *list = &machine->input[ARC_AT_TIME];
    size_t forgotten = MIN(first_from(list, time), first_to_come(machine, ARC_AT_TIME));
    if (forgotten > 0) {
        list->count -= forgotten;
        memmove(list->events, list->events + forgotten, list->count * sizeof *list->events);
    }
}
