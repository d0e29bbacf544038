#include "debug/time/sweep.h"

#include <stdlib.h>

#include "arclander/board.h"
#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "base/bits.h"
#include "host/clock.h"
#include "host/parallel.h"

/* In instructions. */
enum { SHORTEST_PIECE = 4000000, BETWEEN_LOOKS_AT_THE_CLOCK = 250000 };

typedef struct {
    const SweepPlan *plan;
    ArcMachine *copy;
    History *history;
    uint64_t first, last;
    uint64_t start; /* the instructions that had been counted at its snapshot */
    bool has_begun, is_done;
    void *own;
} Piece;

struct Sweep {
    SweepPlan plan;
    const History *history;
    unsigned revision;
    Piece pieces[PARALLEL_MAX_WIDTH];
    unsigned count;
    uint64_t length;
    double deadline;
};

static bool copy_input(ArcMachine *copy, const ArcMachine *machine, ArcStampKind kind)
{
    size_t count = 0;
    const ArcStampedInput *events = arc_input_events(machine, kind, &count);
    for (size_t i = 0; i < count; i++) {
        const ArcInput *input = &events[i].input;
        const uint8_t *disc =
            input->kind == ARC_INPUT_DISC ? arc_disc_offered(machine, input->value) : NULL;
        if ((disc && !arc_disc_offer(copy, input->value, disc)) ||
            !arc_input_queue(copy, &events[i])) {
            return false;
        }
    }
    return true;
}

static bool equip(Piece *piece, const History *history)
{
    const ArcMachine *machine = history_machine(history);
    piece->own = calloc(1, piece->plan->piece_size);
    piece->copy = arc_machine_create(&(ArcConfig){0}, NULL);
    if (!piece->own || !piece->copy || !arc_machine_equip_like(piece->copy, machine, NULL) ||
        !copy_input(piece->copy, machine, ARC_AT_FRAME) ||
        !copy_input(piece->copy, machine, ARC_AT_TIME)) {
        return false;
    }
    piece->history = history_fork(history, piece->copy, piece->first - 1);
    piece->start = instant_of(piece->copy).instructions;
    return piece->history != NULL;
}

/* The pieces have about the same number of instructions. */
static void cut(Sweep *sweep)
{
    const History *history = sweep->history;
    const SweepPlan *plan = &sweep->plan;
    uint64_t start = history_instructions_near(history, plan->first - 1);
    uint64_t end = history_instructions_near(history, plan->last);
    sweep->length = end - MIN(start, end);
    uint64_t wanted = MAX(1, MIN(parallel_width(), sweep->length / SHORTEST_PIECE));
    for (uint64_t i = 1, first = plan->first; i <= wanted; i++) {
        /* A piece that ends a frame after a snapshot overlaps the next by less than that frame. */
        uint64_t frames = history_frames_near(history, start + sweep->length * i / wanted);
        uint64_t last = i == wanted ? plan->last : MIN(frames + 1, plan->last);
        bool ends = i == wanted || last <= history_frames_near(history, UINT64_MAX);
        if (last >= first && ends) {
            sweep->pieces[sweep->count++] = (Piece){plan, .first = first, .last = last};
            first = last + 1;
        }
    }
}

Sweep *sweep_start(History *history, const SweepPlan *plan)
{
    Sweep *sweep = calloc(1, sizeof *sweep);
    if (!sweep) {
        return NULL;
    }
    sweep->plan = *plan;
    sweep->history = history;
    sweep->revision = history_revision(history);
    cut(sweep);
    for (unsigned i = 0; i < sweep->count; i++) {
        if (!equip(&sweep->pieces[i], history)) {
            sweep_destroy(sweep);
            return NULL;
        }
    }
    return sweep;
}

void sweep_destroy(Sweep *sweep)
{
    for (unsigned i = 0; sweep && i < sweep->count; i++) {
        Piece *piece = &sweep->pieces[i];
        if (piece->own && sweep->plan.release) {
            sweep->plan.release(piece->own);
        }
        free(piece->own);
        history_destroy(piece->history);
        arc_machine_destroy(piece->copy);
    }
    free(sweep);
}

bool sweep_is_stale(const Sweep *sweep)
{
    return sweep->revision != history_revision(sweep->history);
}

static bool at_stop(Scan *scan, ArcStop stop)
{
    Piece *piece = scan->context;
    if (stop == ARC_STOP_FRAME || stop == ARC_STOP_OBSERVER) {
        piece->is_done = !piece->plan->at_stop(piece->own, stop) ||
                         arc_machine_status(piece->copy).frames >= piece->last;
    }
    return !piece->is_done;
}

static void advance_piece(void *context, unsigned index)
{
    Sweep *sweep = context;
    Piece *piece = &sweep->pieces[index];
    if (!piece->has_begun) {
        history_seek_frame(piece->history, piece->first - 1);
        piece->plan->begin(piece->own, piece->plan->context, piece->copy);
        piece->has_begun = true;
    }
    for (bool has_time = true; has_time && !piece->is_done;
         has_time = wall_clock() < sweep->deadline) {
        Instant now = instant_of(piece->copy);
        history_scan(piece->history,
                     &(Scan){.start = now,
                             .end.instructions = now.instructions + BETWEEN_LOOKS_AT_THE_CLOCK,
                             .stays = true,
                             .at_stop = at_stop,
                             .context = piece});
        piece->is_done |= instant_compare(instant_of(piece->copy), now) == 0;
    }
}

bool sweep_advance(Sweep *sweep, double seconds)
{
    if (sweep_is_stale(sweep)) {
        return false;
    }
    sweep->deadline = wall_clock() + seconds;
    parallel_run(sweep->count, advance_piece, sweep);
    bool has_more = false;
    for (unsigned i = 0; i < sweep->count; i++) {
        has_more |= !sweep->pieces[i].is_done;
    }
    return has_more;
}

double sweep_progress(const Sweep *sweep)
{
    uint64_t done = 0;
    for (unsigned i = 0; i < sweep->count; i++) {
        done += instant_of(sweep->pieces[i].copy).instructions - sweep->pieces[i].start;
    }
    return (double)MIN(done, sweep->length) / (double)MAX(sweep->length, 1);
}

void *sweep_piece(const Sweep *sweep, size_t index)
{
    return index < sweep->count ? sweep->pieces[index].own : NULL;
}
