/* Profiling at nearly full speed.
 *
 * A program makes the same few thousand moves again and again. So each position that it reaches is
 * given a number, and each move is worked out once. After that a move is one look in a table and
 * two sums. The sums go to the profile's rows at the end of the frame. */
#include <stdlib.h>
#include <string.h>

#include "cpu/tracker.h"
#include "debug/engine/ledger.h"
#include "machine/internal.h"

enum { POSITIONS = 4096, POSITION_BITS = 13, MOVE_BITS = 14, STACK = 13, LINK_REGISTER = 14 };

typedef struct {
    uint64_t jump; /* from, to, the mode and the kind of event; 0 in an empty slot */
    uint32_t sp;
    uint16_t before, after; /* positions */
} Move;

typedef struct {
    uint64_t ticks;
    uint64_t visits;
    uint8_t outer_row; /* of the main loop's call that is in progress, or of the main loop */
} Tally;

struct Profiler {
    Ledger ledger;
    Tracker tracker;
    Instant frame_start;
    uint64_t since; /* the tick from which the time is the present position's */
    uint64_t span_start;
    unsigned present, count, span_row;

    Move moves[1 << MOVE_BITS];
    Tally tallies[POSITIONS];
    uint16_t numbers[1 << POSITION_BITS]; /* a hash table, of each position's number plus 1 */
    Position positions[POSITIONS];        /* the first is that of a frame's start */
};

static uint64_t mix(uint64_t value)
{
    return value * 0x9E3779B97F4A7C15U;
}

/* ---- Positions ---- */

/* Leaves only what matters, so that two which are alike have the same bytes. Returns how many. */
static size_t tidy(Position *position)
{
    size_t unused = CALL_STACK_MAX - position->depth;
    memset(position->caller_rows + position->depth, 0, unused);
    memset(position->entry_rows + position->depth, 0, unused);
    for (unsigned i = 0; i < position->stack.depth; i++) {
        position->stack.calls[i].instruction = 0;
    }
    return offsetof(Position, stack.calls) + position->stack.depth * sizeof(Call);
}

static unsigned number_of(Profiler *profiler, Position *position)
{
    size_t size = tidy(position);
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i += 4) {
        hash = mix(hash + read_le32((const uint8_t *)position + i));
    }
    for (size_t slot = hash >> (64 - POSITION_BITS);; slot++) {
        uint16_t *number = &profiler->numbers[slot % COUNT_OF(profiler->numbers)];
        if (*number == 0) {
            memcpy(&profiler->positions[profiler->count], position, size);
            profiler->tallies[profiler->count].outer_row =
                position->depth > 0 ? position->entry_rows[0] : position->row;
            *number = (uint16_t)++profiler->count;
        }
        if (memcmp(&profiler->positions[*number - 1], position, size) == 0) {
            return *number - 1U;
        }
    }
}

static void charge_rows(Profiler *profiler)
{
    for (unsigned i = 0; i < profiler->count; i++) {
        Tally *tally = &profiler->tallies[i];
        if (tally->visits > 0 || tally->ticks > 0) {
            ledger_charge(&profiler->ledger, &profiler->positions[i], tally->visits, tally->ticks);
            *tally = (Tally){.outer_row = tally->outer_row};
        }
    }
}

static void end_span(Profiler *profiler, unsigned next_row)
{
    FrameProfile *profile = profiler->ledger.profile;
    uint64_t start = profiler->span_start - profiler->frame_start.time / ARC_TICK;
    uint64_t ticks = profiler->since - profiler->span_start;
    unsigned count = profile->span_count, row = profiler->span_row;
    if (count > 0 && (profile->spans[count - 1].row == row || count == PROFILER_MAX_SPANS)) {
        profile->spans[count - 1].ticks += ticks;
    } else if (ticks > 0) {
        profile->spans[profile->span_count++] = (ProfilerSpan){start, ticks, row};
    }
    profiler->span_start = profiler->since;
    profiler->span_row = next_row;
}

/* ---- Moves ---- */

static bool is_at_swi(const Ledger *ledger)
{
    uint32_t word = 0;
    return arc_machine_peek_word(ledger->machine, cpu_state(ledger->cpu)->pc, &word) &&
           bits(word, 27, 24) == 0xF;
}

/* A SWI is announced again as it runs, when its condition is known. */
static void work_out(Profiler *profiler, Move *move, Move wanted, TrackEvent event, uint32_t from)
{
    Position position;
    memcpy(&position, &profiler->positions[profiler->present], sizeof position); /* padding too */
    position.entered = LEDGER_OS_ROW;
    position.calls_os = false;
    if (from != TRACKER_NO_JUMP) {
        ledger_jump(&profiler->ledger, &position, from);
    }
    if (event > TRACK_ARRIVED || (event == TRACK_ARRIVED && !is_at_swi(&profiler->ledger))) {
        ledger_arrive(&profiler->ledger, &position, event == TRACK_CALLS_OS);
    }
    if (profiler->count == POSITIONS) {
        charge_rows(profiler);
        memset(profiler->moves, 0, sizeof profiler->moves);
        memset(profiler->numbers, 0, sizeof profiler->numbers);
        profiler->count = 1;
        wanted.jump = 0;
    }
    wanted.after = (uint16_t)number_of(profiler, &position);
    *move = wanted;
}

static void charge_time(Profiler *profiler, unsigned clocks)
{
    const ArcMachine *machine = profiler->ledger.machine;
    uint64_t now =
        (machine_now(machine) + (ArcTime)clocks * machine->state.setup.clock_period) / ARC_TICK;
    profiler->tallies[profiler->present].ticks += now - profiler->since;
    profiler->since = now;
}

static void note_move(void *context, TrackEvent event, uint32_t from, unsigned clocks)
{
    Profiler *profiler = context;
    const CpuState *cpu = cpu_state(profiler->ledger.cpu);
    charge_time(profiler, clocks);
    bool links = (cpu->r[LINK_REGISTER] & ARC_PC_MASK) == from + 4;
    uint32_t to = cpu->pc | (cpu->psr & ARC_PSR_MODE) | (2U * event + links + 1) << 26;
    Move wanted = {(uint64_t)from << 32 | to, cpu->r[STACK], (uint16_t)profiler->present, 0};
    /* The targets of one jump table lie together, which suits the host's cache. */
    uint64_t hash =
        mix((wanted.jump & ~(uint64_t)ARC_PC_MASK) + wanted.sp + ((uint64_t)wanted.before << 16));
    Move *move = &profiler->moves[((hash >> (64 - MOVE_BITS)) + cpu->pc / 4) % (1 << MOVE_BITS)];
    if (move->jump != wanted.jump || move->sp != wanted.sp || move->before != wanted.before) {
        work_out(profiler, move, wanted, event, from);
    }
    profiler->present = move->after;
    Tally *tally = &profiler->tallies[move->after];
    tally->visits++;
    if (tally->outer_row != profiler->span_row) {
        end_span(profiler, tally->outer_row);
    }
}

static bool leaves_routine(void *context, uint32_t from, uint32_t to)
{
    const Symbols *symbols = ((Profiler *)context)->ledger.symbols;
    return symbols_routine(symbols, from) != symbols_routine(symbols, to) ||
           range_contains(symbols->image, from) != range_contains(symbols->image, to);
}

/* ---- Frames ---- */

/* No call is known to be in progress as a frame starts. */
static void start_frame(Profiler *profiler)
{
    profiler->frame_start = instant_of(profiler->ledger.machine);
    profiler->since = profiler->span_start = profiler->frame_start.time / ARC_TICK;
    profiler->present = 0;
}

Profiler *profiler_begin(ArcMachine *machine, const Symbols *symbols, FrameProfile *profile)
{
    Profiler *profiler = calloc(1, sizeof *profiler);
    if (profiler) {
        ledger_open(&profiler->ledger, machine, symbols, profile);
        profiler->tracker = (Tracker){profiler, leaves_routine, note_move};
        profiler->count = 1;
        start_frame(profiler);
        cpu_track(arc_machine_cpu(machine), &profiler->tracker);
    }
    return profiler;
}

void profiler_end_frame(Profiler *profiler)
{
    FrameProfile *profile = profiler->ledger.profile;
    Instant start = profiler->frame_start;
    charge_time(profiler, 0);
    charge_rows(profiler);
    end_span(profiler, LEDGER_OS_ROW);
    start_frame(profiler);
    profile->ticks += profiler->since - start.time / ARC_TICK;
    profile->instructions += profiler->frame_start.instructions - start.instructions;
}

void profiler_end(Profiler *profiler)
{
    if (profiler) {
        cpu_track(arc_machine_cpu(profiler->ledger.machine), NULL);
        free(profiler);
    }
}

void profiler_add(FrameProfile *total, const FrameProfile *part)
{
    total->ticks += part->ticks;
    total->instructions += part->instructions;
    for (const ProfilerRow *row = part->rows; row < part->rows + part->row_count; row++) {
        ProfilerRow *sum = &total->rows[ledger_row_for(total, row->address, row->name.text)];
        sum->calls += row->calls;
        sum->own_ticks += row->own_ticks;
        sum->all_ticks += row->all_ticks;
    }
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
