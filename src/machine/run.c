/* The clock, the scheduler and the run loop.
 *
 * Every stop comes after all the events that are due, and the loop keeps nothing between turns but
 * what is in the state. That is why stopping changes nothing. */
#include "machine/internal.h"

static void (*const event_handlers[EVENTS])(ArcMachine *machine, ArcTime due) = {
    [EVENT_FLYBACK] = display_flyback_due,

    [EVENT_SOUND] = sound_burst_due,
    [EVENT_TIMER] = bus_timer_due,
    [EVENT_BOARD] = board_due,
    [EVENT_INPUT] = input_due,
};

static Event earliest_but_line(const MachineState *state)
{
    Event earliest = EVENT_FLYBACK;
    for (Event event = EVENT_LINE + 1; event < EVENTS; event++) {
        earliest = state->due[event] < state->due[earliest] ? event : earliest;
    }
    return earliest;
}

/* `next_due` may be left too early, which only makes the loop look again. */
void machine_schedule(ArcMachine *machine, Event event, ArcTime due)
{
    machine->state.due[event] = due;
    if (due < machine->next_due) {
        machine->next_due = due;
        arc_cpu_yield(machine->cpu);
    }
}

static void fire_due_events(ArcMachine *machine)
{
    MachineState *state = &machine->state;
    for (;;) {
        Event event = earliest_but_line(state);
        ArcTime due = machine->next_due = state->due[event];
        ArcTime line = state->due[EVENT_LINE];
        if (MIN(due, line) > state->now) {
            return;
        }
        if (line < due || (line == due && EVENT_LINE < event)) {
            display_line_due(machine);
        } else {
            state->due[event] = NEVER;
            event_handlers[event](machine, due);
        }
    }
}

static void catch_up_with_cpu(ArcMachine *machine)
{
    machine->state.now = machine_now(machine);
    machine->clocks_at_now = cpu_state(machine->cpu)->counts.clocks;
}

static ArcTime next_deadline(const ArcMachine *machine, ArcTime limit)
{
    return MIN(MIN(machine->next_due, limit), machine->state.due[EVENT_LINE]);
}

static uint64_t clocks_until(const MachineState *state, ArcTime deadline)
{
    return (deadline - state->now - 1) / state->setup.clock_period + 1;
}

static void take_trap(ArcMachine *machine, ArcTrap trap)
{
    MachineState *state = &machine->state;
    if (trap.exception == ARC_EXCEPTION_SWI) {
        state->swi = trap.detail;
        state->phase = PHASE_CALLED;
        if (machine->rom) {
            input_link_note_call(machine, trap.detail);
        }
        if (os_call_ends_frame(machine->cpu, trap.detail) && !state->entry.is_awaited) {
            state->phase = PHASE_FRAME_ENDED;
            state->frames++;
            state->previous_frame_end = state->frame_end;
            state->frame_end = state->now;
        }
    } else if (os_vector_is_claimed(&machine->os, trap.exception)) {
        arc_cpu_enter(machine->cpu, trap.exception);
        catch_up_with_cpu(machine);
    } else {
        os_take_exception(&machine->os, trap);
    }
}

/* With no clocks, it takes one step. */
static inline ArcCpuStop run_cpu(ArcMachine *machine, uint64_t clocks)
{
    ArcCpuStop stop = clocks ? arc_cpu_run(machine->cpu, (uint32_t)MIN(clocks, UINT32_MAX))
                             : arc_cpu_step(machine->cpu);
    catch_up_with_cpu(machine);
    if (stop == ARC_CPU_TRAP) {
        take_trap(machine, arc_cpu_trap(machine->cpu));
    }
    return stop;
}

/* The built-in OS's time passes as the CPU's does, so DMA holds it up too. */
static void pay_for_os(MachineState *state, ArcTime deadline)
{
    uint64_t clocks = MIN(state->os.owed_clocks, clocks_until(state, deadline));
    state->os.owed_clocks -= clocks;
    state->now += clocks * state->setup.clock_period;
}

/* Nine events in ten are lines. This passes one that is due, and says whether the main loop would
 * then have nothing to look at. */
static inline bool pass_quiet_line(ArcMachine *machine, ArcTime limit)
{
    MachineState *state = &machine->state;
    if (state->now < state->due[EVENT_LINE] || state->now >= machine->next_due) {
        return false;
    }
    display_line_due(machine);
    return state->now < next_deadline(machine, limit) && state->display.line != 0;
}

static void advance_call(ArcMachine *machine, ArcTime limit)
{
    MachineState *state = &machine->state;
    if (state->phase == PHASE_CALLED &&
        (machine->rom || os_vector_is_claimed(&machine->os, ARC_EXCEPTION_SWI))) {
        arc_cpu_enter(machine->cpu, ARC_EXCEPTION_SWI);
        catch_up_with_cpu(machine);
        state->phase = PHASE_RUNNING;
    } else if (ioc_irq(&state->ioc)) {
        os_serve_interrupts(&machine->os); /* an OS call enables them */
    } else if (state->phase == PHASE_CALLED) {
        state->phase = PHASE_IN_CALL;
        os_begin_call(&machine->os, state->swi);
    } else {
        OsProgress progress = os_continue_call(&machine->os);
        if (progress == OS_CALL_WAITS) {
            do {
                state->now = next_deadline(machine, limit);
            } while (pass_quiet_line(machine, limit));
        } else if (progress == OS_CALL_RETURNED) {
            state->phase = PHASE_RUNNING;
            input_repeat_sets(machine);
        }
    }
}

/* One call of arc_machine_run. */
typedef struct {
    ArcMachine *machine;
    const ArcLimits *limits;
    uint64_t first_instruction, first_field;
    ArcStop stop;
} Run;

static bool stop_for(Run *run, ArcStop reason)
{
    run->stop = reason;
    return true;
}

/* These and the functions that follow return true to end the run. */
static bool reaches_limit(Run *run)
{
    MachineState *state = &run->machine->state;
    if (state->os.has_faulted) {
        return stop_for(run, ARC_STOP_FAULT);
    }
    if (state->os.has_exited || state->phase == PHASE_EMPTY) {
        return stop_for(run, ARC_STOP_EXIT);
    }
    if (run->limits->field && state->fields != run->first_field) {
        return stop_for(run, ARC_STOP_FIELD);
    }
    if (state->phase == PHASE_FRAME_ENDED) {
        state->phase = PHASE_FRAME_INPUT;
        if (run->limits->frame) {
            return stop_for(run, ARC_STOP_FRAME);
        }
    }
    return run->limits->time && state->now >= run->limits->time && stop_for(run, ARC_STOP_TIME);
}

/* No instruction takes less than a clock, so the count of them cannot pass `last`. */
static ArcCpuStop run_through_lines(ArcMachine *machine, ArcTime limit, uint64_t last)
{
    const CpuState *cpu = cpu_state(machine->cpu);
    ArcCpuStop stop;
    do {
        stop = run_cpu(machine, MIN(clocks_until(&machine->state, next_deadline(machine, limit)),
                                    last - cpu->counts.instructions));
    } while (stop == ARC_CPU_DONE && pass_quiet_line(machine, limit) && !interrupt_pending(cpu) &&
             cpu->pc != machine->state.entry.address && cpu->counts.instructions < last);
    return stop;
}

/* Here nothing stands between the machine and its next instruction. */
static bool run_instructions(Run *run, ArcTime limit)
{
    ArcMachine *machine = run->machine;
    const ArcLimits *limits = run->limits;
    uint64_t counted = cpu_state(machine->cpu)->counts.instructions;
    if (machine->observer_is_waiting) {
        machine->observer_is_waiting = false;
        return stop_for(run, ARC_STOP_OBSERVER);
    }
    uint64_t last = limits->instruction ? limits->instruction - 1 : UINT64_MAX;
    if (counted >= last) {
        return stop_for(run, ARC_STOP_INSTRUCTION);
    }
    ArcCpuStop stop = limits->pass_breakpoint && counted == run->first_instruction
                          ? run_cpu(machine, 0)
                          : run_through_lines(machine, limit, last);
    return stop == ARC_CPU_BREAKPOINT && stop_for(run, ARC_STOP_BREAKPOINT);
}

static bool advance(Run *run)
{
    ArcMachine *machine = run->machine;
    MachineState *state = &machine->state;
    ArcTime limit = run->limits->time ? run->limits->time : NEVER;
    if (state->phase == PHASE_STARTING || state->phase == PHASE_FRAME_INPUT) {
        state->phase = state->phase == PHASE_STARTING ? PHASE_RUNNING : PHASE_CALLED;
        input_apply_frame(machine);
    } else if (state->os.owed_clocks > 0) {
        pay_for_os(state, next_deadline(machine, limit));
    } else if (state->phase != PHASE_RUNNING) {
        advance_call(machine, limit);
    } else if (interrupt_pending(cpu_state(machine->cpu))) {
        run_cpu(machine, 0);
    } else if (boot_is_at_entry(machine)) {
        boot_enter_program(machine);
    } else {
        return run_instructions(run, limit);
    }
    return false;
}

ArcStop arc_machine_run(ArcMachine *machine, const ArcLimits *limits)
{
    Run run = {.machine = machine,
               .limits = limits,
               .first_instruction = arc_cpu_counts(machine->cpu).instructions,
               .first_field = machine->state.fields};
    do {
        machine->observer_is_waiting |= cpu_take_observer_request(machine->cpu);
        if (next_deadline(machine, NEVER) <= machine->state.now) {
            fire_due_events(machine);
        }
    } while (!reaches_limit(&run) && !advance(&run));
    return run.stop;
}
