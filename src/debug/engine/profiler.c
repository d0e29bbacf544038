#include <inttypes.h>
#include <stdlib.h>

#include "base/bits.h"
#include "debug/engine/engine.h"

enum { OS_ROW = 0, FRAMELESS_INSTRUCTIONS = 200000 };

typedef struct {
    Debugger *debugger;
    FrameProfile *profile;
    CallStack stack;
    unsigned caller_rows[CALL_STACK_MAX], entry_rows[CALL_STACK_MAX];
    bool has_called; /* in the instruction just run */

    /* The stretch of time that has yet to be put down to a row. */
    uint64_t frame_start, since;
    unsigned row, depth;

    AddressRange routine; /* the last that was looked up, and its row */
    unsigned routine_row;
} Profiler;

/* When the table is full, its last row takes all the rest. */
static unsigned row_for(Profiler *profiler, uint32_t address, const char *name)
{
    FrameProfile *profile = profiler->profile;
    for (unsigned i = OS_ROW + 1; i < profile->row_count; i++) {
        if (profile->rows[i].address == address) {
            return i;
        }
    }
    if (profile->row_count == PROFILER_MAX_ROWS) {
        profile->rows[PROFILER_MAX_ROWS - 1].name = (SymbolText){"(others)"};
        return PROFILER_MAX_ROWS - 1;
    }
    ProfilerRow *row = &profile->rows[profile->row_count];
    *row = (ProfilerRow){.address = address};
    if (name) {
        snprintf(row->name.text, sizeof row->name.text, "%s", name);
    } else {
        snprintf(row->name.text, sizeof row->name.text, "0x%X", (unsigned)address);
    }
    return profile->row_count++;
}

/* Code without a name belongs to the routine that was last called, `depth` calls down. */
static unsigned row_at(Profiler *profiler, uint32_t address, unsigned depth)
{
    const Symbols *symbols = profiler->debugger->symbols;
    if (range_contains(profiler->routine, address)) {
        return profiler->routine_row;
    }
    const Symbol *routine = symbols_routine(symbols, address);
    if (routine) {
        profiler->routine = symbols_routine_range(symbols, address);
        profiler->routine_row = row_for(profiler, routine->value, routine->name);
        return profiler->routine_row;
    }
    if ((arc_cpu_register(profiler->debugger->cpu, PC) & ARC_PSR_MODE) != ARC_MODE_USER &&
        !range_contains(symbols->image, address)) {
        return OS_ROW;
    }
    return depth > 0 ? row_for(profiler, profiler->stack.calls[depth - 1].entry, NULL)
                     : row_for(profiler, 0, "(outermost)");
}

static bool observe_jump(void *context, const ArcJump *jump)
{
    Profiler *profiler = context;
    CallStack *stack = &profiler->stack;
    call_stack_jump(stack, profiler->debugger->symbols, profiler->debugger->cpu, jump);
    profiler->has_called = stack->depth > 0 && stack->calls[stack->depth - 1].site == jump->from;
    return false;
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
    bool is_active[PROFILER_MAX_ROWS] = {false};
    for (unsigned i = 0; i <= 2 * profiler->depth; i++) {
        const unsigned *rows = i % 2 ? profiler->entry_rows : profiler->caller_rows;
        unsigned row = i == 2 * profiler->depth ? profiler->row : rows[i / 2];
        profile->rows[row].all_ticks += is_active[row] ? 0 : ticks;
        is_active[row] = true;
    }
    profile->rows[profiler->row].own_ticks += ticks;
    add_span(profile, profiler->since - profiler->frame_start, ticks,
             profiler->depth > 0 ? profiler->entry_rows[0] : profiler->row);
    profiler->since = now;
}

static bool calls_os(const Debugger *debugger)
{
    uint32_t word = 0;
    return arc_machine_peek_word(debugger->machine, debugger_pc(debugger), &word) &&
           bits(word, 27, 24) == 0xF &&
           arc_condition_passes(word, arc_cpu_register(debugger->cpu, PC));
}

/* In front of each instruction. */
static void note_place(Profiler *profiler)
{
    Debugger *debugger = profiler->debugger;
    CallStack *stack = &profiler->stack;
    Instant now = instant_of(debugger->machine);
    uint32_t pc = debugger_pc(debugger);
    call_stack_settle(stack, debugger->cpu);
    bool has_called = profiler->has_called && stack->depth > 0;
    bool is_swi = calls_os(debugger);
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

static void sort_rows(FrameProfile *profile)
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

/* From where the machine stands, to the end of `frame` or to `end`. */
static void measure(Debugger *debugger, uint64_t frame, Instant end)
{
    FrameProfile *profile = &debugger->profile;
    Instant start = instant_of(debugger->machine);
    *profile = (FrameProfile){.frame = frame, .row_count = 1};
    profile->rows[OS_ROW] =
        (ProfilerRow){.name = {"(the OS)"}, .address = UINT32_MAX, .is_os = true};
    Profiler profiler = {.debugger = debugger, .profile = profile};
    profiler.frame_start = profiler.since = start.time / ARC_TICK;
    history_scan(debugger->history,
                 &(Scan){.start = start,
                         .end = end,
                         .is_stepwise = true,
                         .stays = true,
                         .watcher = {"profiler", &profiler, .jump = observe_jump},
                         .at_stop = goes_on,
                         .context = &profiler});
    end = instant_of(debugger->machine);
    charge(&profiler, end.time / ARC_TICK);
    profile->ticks = end.time / ARC_TICK - profiler.frame_start;
    profile->instructions = end.instructions - start.instructions;
    sort_rows(profile);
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
