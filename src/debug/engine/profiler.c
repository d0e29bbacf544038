#include <inttypes.h>
#include <stdlib.h>

#include "base/bits.h"
#include "debug/engine/engine.h"
#include "debug/engine/waypoints.h"

enum { OS_ROW = 0, FRAMELESS_INSTRUCTIONS = 200000, PLACES = 1024 };

/* An address that was looked up lately. */
typedef struct {
    uint32_t address;
    bool is_known, is_named;
    uint8_t row;
} KnownPlace;

struct Profiler {
    ArcMachine *machine;
    const ArcCpu *cpu;
    const Symbols *symbols;
    FrameProfile *profile;
    Waypoints *waypoints; /* NULL if it is told of every instruction */
    CallStack stack;
    unsigned caller_rows[CALL_STACK_MAX], entry_rows[CALL_STACK_MAX];
    bool has_called; /* in the instruction just run */
    uint64_t noted;  /* the last instruction that was looked at */

    /* The stretch of time that has yet to be put down to a row. */
    Instant frame_start;
    uint64_t since;
    unsigned row, depth;

    uint64_t charges, last_charge[PROFILER_MAX_ROWS];
    KnownPlace places[PLACES];
};

const ProfilerRow *profiler_row(const FrameProfile *profile, uint32_t address)
{
    for (unsigned i = 0; i < profile->row_count; i++) {
        if (profile->rows[i].address == address) {
            return &profile->rows[i];
        }
    }
    return NULL;
}

/* When the table is full, its last row takes all the rest. */
static unsigned row_for(FrameProfile *profile, uint32_t address, const char *name)
{
    const ProfilerRow *found = profiler_row(profile, address);
    if (found) {
        return (unsigned)(found - profile->rows);
    }
    if (profile->row_count == PROFILER_MAX_ROWS) {
        profile->rows[PROFILER_MAX_ROWS - 1].name = (SymbolText){"(others)"};
        return PROFILER_MAX_ROWS - 1;
    }
    ProfilerRow *row = &profile->rows[profile->row_count];
    *row = (ProfilerRow){.address = address};
    if (name) {
        snprintf(row->name.text, sizeof row->name.text, "%.*s", SYMBOL_NAME_SIZE, name);
    } else {
        snprintf(row->name.text, sizeof row->name.text, "0x%X", (unsigned)address);
    }
    return profile->row_count++;
}

/* Code without a name belongs to the routine that was last called, `depth` calls down. */
static unsigned row_at(Profiler *profiler, uint32_t address, unsigned depth)
{
    FrameProfile *profile = profiler->profile;
    KnownPlace *place = &profiler->places[address / 4 % PLACES];
    if (!place->is_known || place->address != address) {
        const Symbol *routine = symbols_routine(profiler->symbols, address);
        *place =
            (KnownPlace){address, true, routine != NULL,
                         routine ? (uint8_t)row_for(profile, routine->value, routine->name) : 0};
    }
    if (place->is_named) {
        return place->row;
    }
    if ((arc_cpu_register(profiler->cpu, PC) & ARC_PSR_MODE) != ARC_MODE_USER &&
        !range_contains(profiler->symbols->image, address)) {
        return OS_ROW;
    }
    return depth > 0 ? row_for(profile, profiler->stack.calls[depth - 1].entry, NULL)
                     : row_for(profile, 0, "(outermost)");
}

static bool observe_jump(void *context, const ArcJump *jump)
{
    Profiler *profiler = context;
    CallStack *stack = &profiler->stack;
    call_stack_jump(stack, profiler->symbols, profiler->cpu, jump);
    profiler->has_called = stack->depth > 0 && stack->calls[stack->depth - 1].site == jump->from;
    return profiler->waypoints && !waypoints_note_jump(profiler->waypoints, jump);
}

static void add_span(FrameProfile *profile, uint64_t start, uint64_t ticks, unsigned row)
{
    unsigned count = profile->span_count;
    if (count > 0 && (profile->spans[count - 1].row == row || count == PROFILER_MAX_SPANS)) {
        profile->spans[count - 1].ticks += ticks;
    } else if (ticks > 0) {
        profile->spans[profile->span_count++] = (ProfilerSpan){start, ticks, row};
    }
}

/* Puts the time up to `now` down to the row in hand, and to each routine that is waiting for it. */
static void charge(Profiler *profiler, uint64_t now)
{
    FrameProfile *profile = profiler->profile;
    uint64_t ticks = now - profiler->since;
    profiler->charges++;
    for (unsigned i = 0; i <= 2 * profiler->depth; i++) {
        const unsigned *rows = i % 2 ? profiler->entry_rows : profiler->caller_rows;
        unsigned row = i == 2 * profiler->depth ? profiler->row : rows[i / 2];
        profile->rows[row].all_ticks += profiler->last_charge[row] == profiler->charges ? 0 : ticks;
        profiler->last_charge[row] = profiler->charges;
    }
    profile->rows[profiler->row].own_ticks += ticks;
    if (!profiler->waypoints) {
        add_span(profile, profiler->since - profiler->frame_start.time / ARC_TICK, ticks,
                 profiler->depth > 0 ? profiler->entry_rows[0] : profiler->row);
    }
    profiler->since = now;
}

static bool calls_os(const Profiler *profiler, uint32_t r15)
{
    uint32_t word = 0;
    return (!profiler->waypoints ||
            waypoints_may_call_os(profiler->waypoints, r15 & ARC_PC_MASK)) &&
           arc_machine_peek_word(profiler->machine, r15 & ARC_PC_MASK, &word) &&
           bits(word, 27, 24) == 0xF && arc_condition_passes(word, r15);
}

/* In front of an instruction. */
static void note_place(Profiler *profiler)
{
    CallStack *stack = &profiler->stack;
    Instant now = instant_of(profiler->machine);
    uint32_t r15 = arc_cpu_register(profiler->cpu, PC), pc = r15 & ARC_PC_MASK;
    call_stack_settle(stack, profiler->cpu);
    bool has_called = profiler->has_called && stack->depth > 0;
    bool is_swi = calls_os(profiler, r15);
    unsigned row = now.in_call || is_swi ? OS_ROW : row_at(profiler, pc, stack->depth);
    ProfilerRow *rows = profiler->profile->rows;
    rows[OS_ROW].calls += is_swi && !now.in_call;
    profiler->has_called = false;
    if (row == profiler->row && stack->depth == profiler->depth && !has_called) {
        return;
    }
    charge(profiler, now.time / ARC_TICK);
    if (has_called) {
        unsigned top = stack->depth - 1;
        profiler->caller_rows[top] = row_at(profiler, stack->calls[top].site, top);
        profiler->entry_rows[top] = row_at(profiler, pc, stack->depth);
        rows[profiler->entry_rows[top]].calls += profiler->entry_rows[top] != OS_ROW;
    } else if (row != OS_ROW && pc == rows[row].address && stack->depth >= profiler->depth) {
        rows[row].calls++;
    }
    profiler->row = row;
    profiler->depth = stack->depth;
}

static bool goes_on(Scan *scan, ArcStop stop)
{
    if (stop != ARC_STOP_FRAME) {
        note_place(scan->context);
    }
    return stop != ARC_STOP_FRAME;
}

static int compare_rows(const void *left, const void *right)
{
    const ProfilerRow *a = left, *b = right;
    if (a->own_ticks != b->own_ticks) {
        return a->own_ticks > b->own_ticks ? -1 : 1;
    }
    return (a->address > b->address) - (a->address < b->address);
}

void profiler_sort(FrameProfile *profile)
{
    uint32_t addresses[PROFILER_MAX_SPANS] = {0};
    for (unsigned i = 0; i < profile->span_count; i++) {
        addresses[i] = profile->rows[profile->spans[i].row].address;
    }
    qsort(profile->rows, profile->row_count, sizeof *profile->rows, compare_rows);
    for (unsigned i = 0; i < profile->span_count; i++) {
        for (unsigned row = 0; row < profile->row_count; row++) {
            if (profile->rows[row].address == addresses[i]) {
                profile->spans[i].row = row;
            }
        }
    }
}

/* No call is known to be in progress as a frame starts. */
static void start_frame(Profiler *profiler)
{
    profiler->frame_start = instant_of(profiler->machine);
    profiler->since = profiler->frame_start.time / ARC_TICK;
    profiler->stack.depth = profiler->depth = 0;
    profiler->row = OS_ROW;
    profiler->has_called = false;
}

static void end_frame(Profiler *profiler)
{
    Instant start = profiler->frame_start, end = instant_of(profiler->machine);
    charge(profiler, end.time / ARC_TICK);
    profiler->profile->ticks += end.time / ARC_TICK - start.time / ARC_TICK;
    profiler->profile->instructions += end.instructions - start.instructions;
}

static void set_up(Profiler *profiler, ArcMachine *machine, const Symbols *symbols,
                   FrameProfile *profile)
{
    *profile = (FrameProfile){.row_count = 1};
    profile->rows[OS_ROW] =
        (ProfilerRow){.name = {"(the OS)"}, .address = UINT32_MAX, .is_os = true};
    *profiler = (Profiler){machine, arc_machine_cpu(machine), symbols, .profile = profile};
    start_frame(profiler);
}

/* ---- Many frames ---- */

static void note_waypoint(void *context, uint32_t address)
{
    Profiler *profiler = context;
    uint64_t number = arc_cpu_counts(profiler->cpu).instructions + 1;
    waypoints_note_place(profiler->waypoints, address);
    if (number != profiler->noted) {
        profiler->noted = number;
        note_place(profiler);
    }
}

Profiler *profiler_begin(ArcMachine *machine, const Symbols *symbols, FrameProfile *profile)
{
    Profiler *profiler = malloc(sizeof *profiler);
    if (!profiler) {
        return NULL;
    }
    set_up(profiler, machine, symbols, profile);
    profiler->waypoints = waypoints_begin(
        machine, symbols,
        &(ArcWatcher){"profiler", profiler, .reached = note_waypoint, .jump = observe_jump});
    if (!profiler->waypoints) {
        free(profiler);
        return NULL;
    }
    return profiler;
}

void profiler_at_stop(Profiler *profiler, ArcStop stop)
{
    if (stop == ARC_STOP_OBSERVER) {
        note_waypoint(profiler, arc_cpu_register(profiler->cpu, PC) & ARC_PC_MASK);
    } else if (stop == ARC_STOP_FRAME) {
        end_frame(profiler);
        start_frame(profiler);
        if (arc_machine_status(profiler->machine).frames == 1) {
            waypoints_look_again(profiler->waypoints); /* the program may have unpacked itself */
        }
    }
}

void profiler_end(Profiler *profiler)
{
    if (profiler) {
        waypoints_end(profiler->waypoints);
        free(profiler);
    }
}

void profiler_add(FrameProfile *total, const FrameProfile *part)
{
    total->ticks += part->ticks;
    total->instructions += part->instructions;
    for (const ProfilerRow *row = part->rows; row < part->rows + part->row_count; row++) {
        ProfilerRow *sum = &total->rows[row_for(total, row->address, row->name.text)];
        sum->calls += row->calls;
        sum->own_ticks += row->own_ticks;
        sum->all_ticks += row->all_ticks;
    }
}

/* ---- One frame ---- */

/* From where the machine stands, to the end of `frame` or to `end`. */
static void measure(Debugger *debugger, uint64_t frame, Instant end)
{
    Profiler profiler;
    set_up(&profiler, debugger->machine, debugger->symbols, &debugger->profile);
    debugger->profile.frame = frame;
    history_scan(debugger->history,
                 &(Scan){.start = profiler.frame_start,
                         .end = end,
                         .is_stepwise = true,
                         .stays = true,
                         .watcher = {"profiler", &profiler, .jump = observe_jump},
                         .at_stop = goes_on,
                         .context = &profiler});
    end_frame(&profiler);
    profiler_sort(&debugger->profile);
}

static bool measure_frame(Debugger *debugger, uint64_t frame, ArcError *error)
{
    History *history = debugger->history;
    history_seek_frame(history, frame);
    if (arc_machine_status(debugger->machine).frames < frame) {
        return arc_fail(error, "frame %" PRIu64 " has not ended yet", frame);
    }
    history_seek_frame(history, frame - 1);
    ArcStatus start = arc_machine_status(debugger->machine);
    if (start.frames != frame - 1 || (frame > 1 && start.time != start.frame_end)) {
        return arc_fail(error, "the start of frame %" PRIu64 " is not in the history", frame);
    }
    measure(debugger, frame, history_newest(history));
    return true;
}

static bool measure_latest(Debugger *debugger, Instant now, ArcError *error)
{
    uint64_t count = MIN(now.instructions, FRAMELESS_INSTRUCTIONS);
    history_seek_instruction(debugger->history, now.instructions - count + 1);
    measure(debugger, 0, now);
    return debugger->profile.instructions > 0 || arc_fail(error, "nothing has run yet");
}

const FrameProfile *profiler_measure(Debugger *debugger, uint64_t frame, ArcError *error)
{
    History *history = debugger->history;
    Instant now = instant_of(debugger->machine);
    frame = frame ? frame : arc_machine_status(debugger->machine).frames;
    if (debugger->has_profile && debugger->profile_revision == history_revision(history) &&
        debugger->profile.frame == frame &&
        (frame > 0 || instant_compare(debugger->profile_end, now) == 0)) {
        return &debugger->profile;
    }
    history_leave(history);
    debugger->has_profile =
        frame > 0 ? measure_frame(debugger, frame, error) : measure_latest(debugger, now, error);
    history_return(history);
    debugger->profile_revision = history_revision(history);
    debugger->profile_end = now;
    return debugger->has_profile ? &debugger->profile : NULL;
}
