#include "xcheck/lockstep/lockstep.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arclander/board.h"
#include "cpu/state.h"
#include "host/signals.h"
#include "xcheck/compare/subject.h"
#include "xcheck/lockstep/run.h"

/* For a program that has no frames, at whose ends memory is otherwise compared. */
#define INSTRUCTIONS_BETWEEN_SWEEPS ((uint64_t)1 << 23)

/* ---- Our machine's stores ---- */

static void add_to_output(uint64_t *checksum, Store store)
{
    *checksum = (*checksum ^ ((uint64_t)store.address << 32 | store.value)) * 0x9E3779B97F4A7C15U;
    *checksum = (*checksum ^ *checksum >> 29) + store.size;
}

static bool on_store(void *context, const ArcAccess *access)
{
    Lockstep *run = context;
    Store store = {access->address, access->value, access->size};
    if (run->in_call) {
        give_store(run, store);
    } else if (run->watches) {
        step_add_store(&run->actual, store);
    } else if (store.address >= DEVICES_ADDRESS) {
        add_to_output(&run->actual_output, store);
    }
    return false;
}

static void set_in_call(Lockstep *run, bool in_call)
{
    run->in_call = in_call;
    if (!run->watches) {
        arc_cpu_watch(run->cpu, 0, DEVICES_ADDRESS, in_call ? ARC_WATCH_STORES : 0);
    }
}

static void expect_output(Lockstep *run, const Step *expected)
{
    for (unsigned i = 0; i < expected->store_count; i++) {
        if (expected->stores[i].address >= DEVICES_ADDRESS) {
            add_to_output(&run->expected_output, expected->stores[i]);
        }
    }
}

static void look_for_stores(Lockstep *run, const Step *expected)
{
    for (unsigned i = 0; i < expected->store_count; i++) {
        Store store = expected->stores[i];
        if (store.address < DEVICES_ADDRESS) {
            uint8_t bytes[4] = {0};
            arc_machine_peek(run->machine, store.address, bytes, store.size);
            store.value = read_le32(bytes);
        }
        step_add_store(&run->actual, store);
    }
}

/* ---- Following ---- */

static Progress finish(Lockstep *run, const char *ending)
{
    run->ending = ending;
    return FINISHED;
}

/* Runs the machine until it has done as many instructions as have been tallied. */
static ArcStop catch_up(Lockstep *run, bool in_call)
{
    return arc_machine_run(run->machine, &(ArcLimits){.time = in_call ? 0 : run->deadline,
                                                      .instruction = lockstep_number(run) + 1,
                                                      .frame = in_call,
                                                      .field = in_call});
}

/* Nearly every step has no banks, completes, and agrees. That is seen without copying anything. */
static inline bool plainly_agrees(const Lockstep *run, const Step *expected)
{
    const CpuState *cpu = cpu_state(run->cpu);
    uint32_t difference = (cpu->pc | cpu->psr) ^ expected->after.r[PC];
    for (unsigned number = 0; number < PC; number++) {
        difference |= cpu->r[number] ^ expected->after.r[number];
    }
    return difference == 0 && run->watches && !expected->has_banks && expected->end == STEP_DONE &&
           accesses_agree(expected->stores, expected->store_count, run->actual.stores,
                          run->actual.store_count);
}

static Progress follow_instruction(Lockstep *run, const Step *expected)
{
    Step *actual = &run->actual;
    actual->store_count = 0;
    ArcStop stop = catch_up(run, false);
    if (stop == ARC_STOP_INSTRUCTION && plainly_agrees(run, expected)) {
        return GO_ON;
    }
    actual->address = expected->address;
    actual->end = STEP_DONE;
    actual->has_banks = expected->has_banks;
    bool has_stopped = stop != ARC_STOP_INSTRUCTION && stop != ARC_STOP_TIME;
    if (has_stopped && arc_cpu_trap(run->cpu).exception == ARC_EXCEPTION_FIQ) {
        return report_fault(run); /* no instruction raised that, and it had no handler */
    }
    if (has_stopped) {
        actual->end = subject_trap_ending(run->cpu);
    }
    subject_read_registers(run->cpu, &actual->after);
    if (actual->has_banks) {
        subject_read_banks(run->cpu, &actual->banks);
    }
    if (!run->watches) {
        look_for_stores(run, expected);
    }
    if (!steps_agree(expected, actual) || stop == ARC_STOP_TIME) {
        return report_step(run, expected);
    }
    if (run->actual_output != run->expected_output) {
        return report_output(run);
    }
    return has_stopped ? report_fault(run) : GO_ON;
}

static bool time_is_up(const Lockstep *run)
{
    return run->time_limit && arc_machine_status(run->machine).time >= run->time_limit;
}

static Progress end_frame(Lockstep *run)
{
    Progress progress = sweep(run);
    return progress == GO_ON && run->frames == run->options->frames
               ? finish(run, "the last frame has ended")
               : progress;
}

/* ---- Calls that the built-in OS serves ---- */

static Progress serve_call(Lockstep *run, ArcStop stop)
{
    for (;; stop = catch_up(run, true)) {
        if (stop == ARC_STOP_FRAME) {
            run->frames++;
            Progress progress = end_frame(run);
            if (progress != GO_ON) {
                return progress;
            }
            give_pokes_of_frame(run);
        }
        if (stop == ARC_STOP_FAULT) {
            return report_fault(run);
        }
        if (stop == ARC_STOP_INSTRUCTION) {
            return GO_ON;
        }
        if (stop == ARC_STOP_EXIT) {
            return finish(run, "the program has ended");
        }
        if (arc_machine_status(run->machine).starved) {
            return finish(run, "the program waits for a key that the flight does not have");
        }
        if (signals_pending() || time_is_up(run)) {
            return finish(run, signals_pending() ? "interrupted" : "the time is up");
        }
    }
}

/* Runs as little as it can beyond the SWI, so that the last trap is not that of an interrupt. */
static ArcStop enter_call(Lockstep *run)
{
    ArcLimits limits = {.instruction = lockstep_number(run) + 1, .frame = true};
    ArcStop stop;
    do {
        limits.time = arc_machine_status(run->machine).time + 1;
        stop = arc_machine_run(run->machine, &limits);
    } while (stop == ARC_STOP_TIME &&
             arc_machine_status(run->machine).instructions < lockstep_number(run));
    return stop;
}

/* The core has to raise the SWI too. What the OS then does is taken on trust, and becomes the
 * step's result. */
static Progress follow_call(Lockstep *run, Step *expected)
{
    set_in_call(run, true);
    ArcStop stop = enter_call(run);
    ArcTrap trap = arc_cpu_trap(run->cpu);
    if (trap.exception != ARC_EXCEPTION_SWI || trap.detail != expected->instruction) {
        run->actual = (Step){.address = expected->address};
        subject_read_registers(run->cpu, &run->actual.after);
        return report_step(run, expected);
    }
    Progress progress = serve_call(run, stop);
    set_in_call(run, false);
    if (progress == GO_ON) {
        give_registers(run, &expected->after);
    }
    return progress;
}

/* ---- Batches ---- */

static Progress record_step(Lockstep *run, const Step *step)
{
    if (step->entered || step->mode != IN_USR) {
        arc_fail(run->error,
                 "the program leaves user mode at instruction %" PRIu64
                 ", and a trace cannot follow it there",
                 lockstep_number(run));
        return FAILED;
    }
    trace_step(run->trace, step);
    return GO_ON;
}

static Progress follow_batch(Lockstep *run, Step *steps, size_t count)
{
    uint64_t stride = MAX(run->options->stride, 1), behind = 0;
    Progress progress = GO_ON;
    for (size_t i = 0; i < count && progress == GO_ON; i++) {
        tally_add(&run->tally, &steps[i]);
        if (!run->watches) {
            expect_output(run, &steps[i]);
        }
        if (run->trace && record_step(run, &steps[i]) != GO_ON) {
            return FAILED;
        }
        if (steps[i].end == STEP_CALL) {
            progress = follow_call(run, &steps[i]);
        } else if (++behind == stride || i + 1 == count || steps[i + 1].end != STEP_DONE) {
            progress = follow_instruction(run, &steps[i]);
            behind = 0;
        }
    }
    return progress;
}

/* Where the guest's own code serves the calls, a frame ends, or a ROM's program begins, only at the
 * end of a batch. The machine has by then made that frame's pokes. */
static Progress notice_frame(Lockstep *run)
{
    uint64_t frames = arc_machine_status(run->machine).frames;
    bool has_ended = frames != run->frames;
    run->frames = frames;
    run->awaits_program = run->awaits_program && arc_board_status(run->machine).awaits_program;
    give_pokes_of_frame(run);
    if (has_ended) {
        return end_frame(run);
    }
    return run->tally.total - run->last_sweep >= INSTRUCTIONS_BETWEEN_SWEEPS ? sweep(run) : GO_ON;
}

static size_t run_reference(Lockstep *run, size_t limit)
{
    Exits exits = NO_EXITS;
    uint32_t entry = run->launched->start.awaited.exec;
    if (run->awaits_program && next_address(&run->steps[KEPT - 1].after) != entry) {
        exits.addresses[0] = entry;
    }
    return reference_run(run->reference, &run->steps[KEPT], limit, exits);
}

static Progress run_batch(Lockstep *run)
{
    const Options *options = run->options;
    uint64_t left = options->instructions ? options->instructions - run->tally.total : BATCH;
    if (left == 0 || signals_pending()) {
        return finish(run, left == 0 ? "the last instruction has run" : "interrupted");
    }
    if (time_is_up(run)) {
        return finish(run, "the time is up");
    }
    if (run->trace && !trace_has_room(run->trace, run->error)) {
        return FAILED;
    }
    run->deadline = arc_machine_status(run->machine).time + PATIENCE;
    size_t count = run_reference(run, (size_t)MIN(left, BATCH));
    Progress progress = follow_batch(run, &run->steps[KEPT], count);
    memmove(run->steps, &run->steps[count], KEPT * sizeof run->steps[0]);
    return progress == GO_ON ? notice_frame(run) : progress;
}

static bool follow(Lockstep *run)
{
    const Options *options = run->options;
    Progress progress = GO_ON;
    signals_catch(false);
    while (progress == GO_ON) {
        progress = run_batch(run);
        tally_show_progress(&run->tally, "frame", run->frames, options->frames);
    }
    if (progress == FINISHED && sweep(run) == DIFFERED) {
        progress = DIFFERED;
    }
    tally_clear_progress(&run->tally);
    if (progress == FINISHED) {
        printf("Stopped after %" PRIu64 " frames: %s\n", run->frames, run->ending);
    }
    tally_print(&run->tally, progress == DIFFERED ? "1 difference" : "no difference");
    if (progress == FINISHED && signals_pending() &&
        (options->frames || options->instructions || options->seconds > 0)) {
        return arc_fail(run->error, "interrupted before the end");
    }
    return progress == FINISHED;
}

/* ---- Starting ---- */

/* A state may have been saved inside a call, or with words in the pipeline that memory no longer
 * holds. The reference begins at the first instruction that is clear of both. */
static bool come_to_an_instruction(Lockstep *run)
{
    for (;;) {
        run->skipped = arc_machine_status(run->machine).instructions;
        ArcStop stop = catch_up(run, true);
        ArcStatus status = arc_machine_status(run->machine);
        if (stop == ARC_STOP_FAULT) {
            report_fault(run);
            return false;
        }
        if (status.has_ended || status.starved) {
            return arc_fail(run->error, "there is nothing to follow: the program %s",
                            status.starved ? "waits for a key that the flight does not have"
                                           : "has ended");
        }
        if (stop == ARC_STOP_INSTRUCTION && !cpu_state(run->cpu)->pipeline_is_stale) {
            return true;
        }
        if (stop == ARC_STOP_INSTRUCTION) {
            arc_machine_run(run->machine, &(ArcLimits){.instruction = run->skipped + 2});
        }
    }
}

static bool set_limits(Lockstep *run)
{
    const Options *options = run->options;
    ArcStatus status = arc_machine_status(run->machine);
    run->frames = status.frames;
    run->awaits_program = arc_board_status(run->machine).awaits_program;
    if (options->seconds > 0) {
        run->time_limit = status.time + (ArcTime)(options->seconds * (double)ARC_SECOND) + 1;
    }
    return options->frames == 0 || options->frames > run->frames ||
           arc_fail(run->error, "%s was saved after frame %" PRIu64 ", so --frames must be more",
                    options->launch.load_state, run->frames);
}

static bool check_flight(const ArcFlight *flight, const char *path, ArcError *error)
{
    for (size_t i = 0; i < flight->count; i++) {
        const ArcStampedInput *event = &flight->events[i];
        if (arc_input_is_set(&event->input)) {
            return arc_fail(
                error, "%s has a change that was made in the debugger, which Unicorn cannot follow",
                path);
        }
        if (event->kind == ARC_AT_TIME && event->input.kind == ARC_INPUT_POKE) {
            return arc_fail(error,
                            "%s pokes memory at a time in seconds, and Unicorn keeps no time; give "
                            "the poke a frame instead",
                            path);
        }
    }
    return true;
}

/* The device log is watched as the machine is, so that it takes the same paths through the core. */
static bool start(Lockstep *run)
{
    run->machine = run->launched->machine;
    run->cpu = arc_machine_cpu(run->machine);
    ArcMachine *twin = come_to_an_instruction(run) && set_limits(run)
                           ? run_start_twin(run->launched, run->error)
                           : NULL;
    if (!twin) {
        return false;
    }
    uint32_t first_watched = run->watches ? 0 : DEVICES_ADDRESS;
    arc_cpu_watch(arc_machine_cpu(twin), first_watched, MEMORY_SIZE, ARC_WATCH_STORES);
    arc_cpu_watch(run->cpu, first_watched, MEMORY_SIZE, ARC_WATCH_STORES);
    arc_cpu_observe(run->cpu, &(ArcObserver){.context = run, .access = on_store});
    run->device_log = device_log_create(twin, run->skipped);
    return run->device_log
               ? give_first_state(run, run->options->launch.rom && !run->options->launch.load_state)
               : arc_fail(run->error, "out of memory");
}

bool lockstep_command(Target *target, const Options *options, TraceWriter *trace, ArcError *error)
{
    Lockstep *run = calloc(1, sizeof *run);
    if (!run) {
        return arc_fail(error, "out of memory");
    }
    run->options = options;
    run->symbols = &target->info.symbols;
    run->trace = trace;
    run->error = error;
    run->watches = !options->unwatched && !options->stride;
    run->launched = &target->run;
    bool ok = check_flight(&target->run.flight, options->launch.input, error) && start(run) &&
              follow(run);
    reference_destroy(run->reference);
    free(run->controller);
    device_log_destroy(run->device_log);

    free(run);
    return ok;
}
