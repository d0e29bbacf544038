#include "xcheck/lockstep/lockstep.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arclander/flight.h"
#include "base/bits.h"
#include "host/signals.h"
#include "xcheck/compare/report.h"
#include "xcheck/compare/subject.h"
#include "xcheck/reference/reference.h"
#include "xcheck/reference/tally.h"

/* The reference runs ahead by a batch, or as far as the next SWI, and the machine follows. */
enum { BATCH = 1024, KEPT = LEAD_UP + 1 };

/* For a program that has no frames, at whose ends memory is otherwise compared. */
#define INSTRUCTIONS_BETWEEN_SWEEPS ((uint64_t)1 << 23)

#define LOGICAL_MEMORY_SIZE 0x02000000U

typedef enum { GO_ON, FINISHED, FAILED, DIFFERED } Progress;

typedef struct {
    const Options *options;
    const Symbols *symbols;
    TraceWriter *trace;
    ArcError *error;
    bool watches;

    ArcFlight flight;
    size_t next_event;
    ArcMachine *machine;
    ArcCpu *cpu;
    Regions regions;
    Reference *reference;

    Tally tally;
    uint64_t frames, last_sweep;
    const char *ending;
    bool in_call;
    Step actual;
    Step steps[KEPT + BATCH]; /* the end of the last batch, and then this one */
} Lockstep;

/* ---- What the reference is given: its first state, a flight's pokes, and what calls return ----
 */

static void give_store(Lockstep *run, Store store)
{
    const Memory *memory = reference_memory(run->reference);
    if (memory_has(memory, store.address) && memory_recall(memory, store).value != store.value) {
        reference_poke(run->reference, store);
        if (run->trace) {
            trace_poke(run->trace, store);
        }
    }
}

static void give_registers(Lockstep *run, Registers *registers)
{
    subject_read_registers(run->cpu, registers);
    reference_set_registers(run->reference, registers);
    if (run->trace) {
        trace_set_registers(run->trace, registers);
    }
}

static void give_pokes_of_frame(Lockstep *run)
{
    for (; run->next_event < run->flight.count; run->next_event++) {
        const ArcStampedInput *event = &run->flight.events[run->next_event];
        if (event->kind == ARC_AT_FRAME && event->stamp > run->frames) {
            return;
        }
        for (unsigned i = 0; event->input.kind == ARC_INPUT_POKE && i < 4; i++) {
            give_store(run,
                       (Store){event->input.address + i, event->input.value >> 8 * i & 0xFF, 1});
        }
    }
}

static bool on_store(void *context, const ArcAccess *access)
{
    Lockstep *run = context;
    Store store = {access->address, access->value, access->size};
    if (run->in_call) {
        give_store(run, store);
    } else {
        step_add_store(&run->actual, store);
    }
    return false;
}

static void set_in_call(Lockstep *run, bool in_call)
{
    run->in_call = in_call;
    if (!run->watches) {
        arc_cpu_watch(run->cpu, 0, MEMORY_SIZE, in_call ? ARC_WATCH_STORES : 0);
    }
}

/* ---- Starting ---- */

static bool read_flight(Lockstep *run)
{
    const char *path = run->options->input;
    if (path && !arc_flight_read(&run->flight, path, run->error)) {
        return false;
    }
    for (size_t i = 0; i < run->flight.count; i++) {
        const ArcStampedInput *event = &run->flight.events[i];
        if (event->kind == ARC_AT_TIME && event->input.kind == ARC_INPUT_POKE) {
            return arc_fail(run->error,
                            "%s pokes memory at a time in seconds, and Unicorn keeps no time; give "
                            "the poke a frame instead",
                            path);
        }
    }
    return true;
}

static bool start_machine(Lockstep *run, const ArcImage *image)
{
    ArcConfig config = run->flight.config;
    config.megabytes = run->options->memory ? (unsigned)run->options->memory : config.megabytes;
    run->machine = arc_machine_create(&config, run->error);
    if (!run->machine || !arc_machine_load(run->machine, image, run->error) ||
        !arc_flight_queue(&run->flight, run->machine, run->error)) {
        return false;
    }
    run->cpu = arc_machine_cpu(run->machine);
    arc_cpu_observe(run->cpu, &(ArcObserver){.context = run, .access = on_store});
    arc_cpu_watch(run->cpu, 0, MEMORY_SIZE, run->watches ? ARC_WATCH_STORES : 0);
    return true;
}

static void find_regions(Lockstep *run)
{
    Regions *regions = &run->regions;
    uint32_t word = 0, end = NOWHERE;
    for (uint32_t page = 0; page < LOGICAL_MEMORY_SIZE; page += MEMORY_PAGE) {
        if (!arc_machine_peek_word(run->machine, page, &word) ||
            (page != end && regions->count == MAX_REGIONS)) {
            continue;
        }
        if (page != end) {
            regions->items[regions->count++] = (Region){page, 0};
        }
        regions->items[regions->count - 1].size += MEMORY_PAGE;
        end = page + MEMORY_PAGE;
    }
}

static bool start_reference(Lockstep *run, const ArcImage *image)
{
    find_regions(run);
    run->reference = reference_create(&run->regions, run->error);
    if (!run->reference) {
        return false;
    }
    if (run->trace) {
        trace_begin_case(run->trace, "a run from the start", &run->regions);
    }
    for (uint32_t i = 0; i < image->size; i++) {
        reference_poke(run->reference, (Store){image->load + i, image->bytes[i], 1});
    }
    for (unsigned i = 0; i < run->regions.count; i++) {
        Region region = run->regions.items[i];
        for (Store store = {region.address, 0, 4}; store.address < region.address + region.size;
             store.address += 4) {
            arc_machine_peek_word(run->machine, store.address, &store.value);
            give_store(run, store);
        }
    }
    give_pokes_of_frame(run);
    give_registers(run, &run->steps[KEPT - 1].after);
    return true;
}

/* ---- Differences ---- */

static void print_debugger_command(const Lockstep *run, uint64_t number)
{
    Buffer line = {0};
    buffer_append_text(&line, "To open the debugger there:\n  arclander");
    options_append_program(&line, run->options);
    buffer_printf(&line, " --debug --at %" PRIu64 "\n", number);
    report_line(&line);
}

static Progress report_step(Lockstep *run, const Step *expected)
{
    uint64_t number = run->tally.total;
    size_t earlier = (size_t)MIN(number - 1, LEAD_UP);
    tally_clear_progress(&run->tally);
    report_difference(&(Difference){run->symbols, number, expected, earlier, &run->actual,
                                    "Unicorn", "arclander"});
    print_debugger_command(run, number);
    const char *remark = "";
    if (run->actual.after.r[PC] & R15_MODE) {
        remark = ". Ours has left user mode, as it would for a program's own interrupt handler";
    } else if (run->options->stride > 1) {
        remark = ", or earlier in its stride";
    }
    arc_fail(run->error, "the processors differ at instruction %" PRIu64 "%s", number, remark);
    return DIFFERED;
}

static Progress report_memory(Lockstep *run, uint32_t address)
{
    uint32_t actual = 0, expected = memory_word(reference_memory(run->reference), address);
    while (arc_machine_peek_word(run->machine, address, &actual) && actual == expected) {
        address += 4;
        expected = memory_word(reference_memory(run->reference), address);
    }
    tally_clear_progress(&run->tally);
    printf("Difference in memory at %07X %s: Unicorn has %08X and arclander has %08X\n\n", address,
           symbols_describe(run->symbols, address).text, expected, actual);
    print_debugger_command(run, run->last_sweep + 1);
    arc_fail(run->error,
             "the memories came to differ between instructions %" PRIu64 " and %" PRIu64,
             run->last_sweep + 1, run->tally.total);
    return DIFFERED;
}

/* Compares the whole of memory. The two processors must be at the same instruction. */
static Progress sweep(Lockstep *run)
{
    const Memory *memory = reference_memory(run->reference);
    for (uint32_t page = 0; page < LOGICAL_MEMORY_SIZE; page += MEMORY_PAGE) {
        uint8_t bytes[MEMORY_PAGE];
        if (memory_has(memory, page) &&
            (!arc_machine_peek(run->machine, page, bytes, sizeof bytes) ||
             memcmp(bytes, &memory->bytes[page], sizeof bytes) != 0)) {
            return report_memory(run, page);
        }
    }
    run->last_sweep = run->tally.total;
    return GO_ON;
}

/* ---- Following ---- */

static Progress finish(Lockstep *run, const char *ending)
{
    run->ending = ending;
    return FINISHED;
}

static Progress fail_with_fault(Lockstep *run)
{
    ArcError fault;
    if (arc_machine_fault(run->machine, &fault)) {
        arc_fail(run->error, "the program stopped at instruction %" PRIu64 ": %s", run->tally.total,
                 fault.message);
    } else {
        arc_fail(run->error,
                 "the program leaves user mode at instruction %" PRIu64
                 ", and Unicorn cannot follow it there",
                 run->tally.total);
    }
    return FAILED;
}

/* Runs the machine until it has done as many instructions as have been tallied. */
static ArcStop catch_up(Lockstep *run, bool in_call)
{
    return arc_machine_run(
        run->machine,
        &(ArcLimits){.instruction = run->tally.total + 1, .frame = in_call, .field = in_call});
}

static void look_for_stores(Lockstep *run, const Step *expected)
{
    for (unsigned i = 0; i < expected->store_count; i++) {
        Store store = expected->stores[i];
        uint8_t bytes[4] = {0};
        arc_machine_peek(run->machine, store.address, bytes, store.size);
        store.value = read_le32(bytes);
        step_add_store(&run->actual, store);
    }
}

/* An exception that the program handles itself has left us nothing to compare but its kind. */
static void note_exception(Lockstep *run, const Step *expected)
{
    run->actual.end = subject_trap_ending(run->cpu);
    if (run->actual.after.r[PC] & R15_MODE) {
        run->actual.after = expected[-1].after;
    }
}

static Progress follow_instruction(Lockstep *run, const Step *expected)
{
    Step *actual = &run->actual;
    actual->address = expected->address;
    actual->store_count = 0;
    actual->end = STEP_DONE;
    ArcStop stop = catch_up(run, false);
    subject_read_registers(run->cpu, &actual->after);
    if (stop != ARC_STOP_INSTRUCTION ||
        (expected->end != STEP_DONE && (actual->after.r[PC] & R15_MODE))) {
        note_exception(run, expected);
    }
    if (!run->watches) {
        look_for_stores(run, expected);
    }
    if (!steps_agree(expected, actual)) {
        return report_step(run, expected);
    }
    return expected->end == STEP_DONE ? GO_ON : fail_with_fault(run);
}

static Progress end_frame(Lockstep *run)
{
    run->frames++;
    Progress progress = sweep(run);
    if (progress == GO_ON && run->frames == run->options->frames) {
        return finish(run, "the last frame has ended");
    }
    give_pokes_of_frame(run);
    return progress;
}

static Progress serve_call(Lockstep *run, ArcStop stop)
{
    for (;; stop = catch_up(run, true)) {
        Progress progress = stop == ARC_STOP_FRAME ? end_frame(run) : GO_ON;
        if (progress != GO_ON) {
            return progress;
        }
        if (stop == ARC_STOP_FAULT || (arc_cpu_register(run->cpu, PC) & R15_MODE)) {
            return fail_with_fault(run);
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
        if (signals_pending()) {
            return finish(run, "interrupted");
        }
    }
}

/* Runs as little as it can beyond the SWI, so that the last trap is not that of an interrupt. */
static ArcStop enter_call(Lockstep *run)
{
    ArcLimits limits = {.instruction = run->tally.total + 1, .frame = true};
    ArcStop stop;
    do {
        limits.time = arc_machine_status(run->machine).time + 1;
        stop = arc_machine_run(run->machine, &limits);
    } while (stop == ARC_STOP_TIME &&
             arc_machine_status(run->machine).instructions < run->tally.total);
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

static Progress follow_batch(Lockstep *run, Step *steps, size_t count)
{
    uint64_t stride = MAX(run->options->stride, 1), behind = 0;
    Progress progress = GO_ON;
    for (size_t i = 0; i < count && progress == GO_ON; i++) {
        tally_add(&run->tally, &steps[i]);
        if (run->trace) {
            trace_step(run->trace, &steps[i]);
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

static Progress run_batch(Lockstep *run)
{
    const Options *options = run->options;
    uint64_t left = options->instructions ? options->instructions - run->tally.total : BATCH;
    if (left == 0 || signals_pending()) {
        return finish(run, left == 0 ? "the last instruction has run" : "interrupted");
    }
    if (run->trace && !trace_has_room(run->trace, run->error)) {
        return FAILED;
    }
    size_t count =
        reference_run(run->reference, &run->steps[KEPT], (size_t)MIN(left, BATCH), NO_EXITS);
    Progress progress = follow_batch(run, &run->steps[KEPT], count);
    memmove(run->steps, &run->steps[count], KEPT * sizeof run->steps[0]);
    if (progress == GO_ON && run->tally.total - run->last_sweep >= INSTRUCTIONS_BETWEEN_SWEEPS) {
        progress = sweep(run);
    }
    return progress;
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
    if (progress == FINISHED && signals_pending() && (options->frames || options->instructions)) {
        return arc_fail(run->error, "interrupted before the end");
    }
    return progress == FINISHED;
}

bool lockstep_command(const Target *target, const Options *options, TraceWriter *trace,
                      ArcError *error)
{
    Lockstep *run = calloc(1, sizeof *run);
    if (!run) {
        return arc_fail(error, "out of memory");
    }
    run->options = options;
    run->symbols = &target->profile.symbols;
    run->trace = trace;
    run->error = error;
    run->watches = !options->unwatched && !options->stride;
    bool ok = read_flight(run) && start_machine(run, &target->image) &&
              start_reference(run, &target->image) && follow(run);
    reference_destroy(run->reference);
    arc_machine_destroy(run->machine);
    arc_flight_free(&run->flight);
    free(run);
    return ok;
}
