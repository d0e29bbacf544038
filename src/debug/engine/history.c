#include "debug/engine/history.h"

#include <stdlib.h>
#include <string.h>

#include "arclander/input.h"
#include "arclander/snapshot.h"
#include "base/bits.h"

/* Distances are in effort: the instructions to replay, and a little for time spent waiting. */
enum {
    SPACING = 1000000,
    NEARBY = 4 * SPACING,
    QUICK_GAP = 6 * SPACING, /* a step back across a wider one would be felt */
};

/* There are more checkpoints than usual only if the gaps would otherwise not be quick. */
enum { USUAL_CHECKPOINTS = 192, MAX_CHECKPOINTS = 2048 };

#define TIME_PER_EFFORT (10 * ARC_MICROSECOND)
#define RECENT (125 * ARC_SECOND)
#define ROOMY_BYTES (HISTORY_MAX_BYTES / 4) /* below this, nothing is worth compacting */
#define REDRAW_TIME (ARC_SECOND / 20)       /* holds one whole field, wherever it starts */

typedef struct {
    ArcSnapshot *snapshot;
    Instant instant;
    uint64_t frames;
    bool is_at_frame_end;
} Checkpoint;

struct History {
    ArcMachine *machine;
    Checkpoint checkpoints[MAX_CHECKPOINTS + 1]; /* in order of time */
    size_t count, bytes;
    Instant newest;
    uint64_t newest_frames;
    ArcTime flight_end; /* the last timed input that was queued from the start */
    unsigned revision;
    HistoryFollower *followers;
    bool is_repeating, is_seeking, is_away;
    Checkpoint home; /* where history_leave was called */
    History *mark;   /* or NULL; it shares snapshots, and `bytes` counts them all */
};

Instant instant_of(const ArcMachine *machine)
{
    ArcStatus status = arc_machine_status(machine);
    return (Instant){status.instructions, status.time, status.in_call};
}

int instant_compare(Instant a, Instant b)
{
    if (a.instructions != b.instructions) {
        return a.instructions < b.instructions ? -1 : 1;
    }
    if (a.in_call != b.in_call) {
        return a.in_call ? -1 : 1;
    }
    return (a.time > b.time) - (a.time < b.time);
}

static bool is_before(const History *history, Instant instant)
{
    return instant_compare(instant_of(history->machine), instant) < 0;
}

static void make_newest(History *history)
{
    history->newest = instant_of(history->machine);
    history->newest_frames = arc_machine_status(history->machine).frames;
}

static uint64_t effort(Instant from, Instant to)
{
    return to.instructions - from.instructions + (to.time - from.time) / TIME_PER_EFFORT;
}

/* ---- Checkpoints ---- */

/* How many checkpoints are no later than `instant`. */
static size_t count_until(const History *history, Instant instant)
{
    size_t low = 0, high = history->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (instant_compare(history->checkpoints[middle].instant, instant) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* `other` is the history that may have it too, or NULL. */
static void release(History *history, const Checkpoint *checkpoint, const History *other)
{
    size_t count = other ? count_until(other, checkpoint->instant) : 0;
    if (count == 0 || other->checkpoints[count - 1].snapshot != checkpoint->snapshot) {
        history->bytes -= MIN(history->bytes, arc_snapshot_footprint(checkpoint->snapshot));
        arc_snapshot_destroy(checkpoint->snapshot);
    }
}

static void drop(History *history, size_t index)
{
    Checkpoint *checkpoint = &history->checkpoints[index];
    release(history, checkpoint, history->mark);
    history->count--;
    memmove(checkpoint, checkpoint + 1, (history->count - index) * sizeof *checkpoint);
}

static void keep_first(History *history, size_t count)
{
    while (history->count > count) {
        drop(history, history->count - 1);
    }
}

static bool is_overfull(const History *history)
{
    size_t marked = history->mark ? MIN(history->mark->bytes, HISTORY_MAX_BYTES) : 0;
    return history->bytes > HISTORY_MAX_BYTES + marked || history->count > MAX_CHECKPOINTS;
}

/* The gap that dropping a checkpoint would open, weighted by how likely it is to be crossed. */
static uint64_t worth(const History *history, size_t index, Instant now)
{
    const Checkpoint *checkpoint = &history->checkpoints[index];
    Instant instant = checkpoint->instant;
    uint64_t gap = effort(checkpoint[-1].instant, checkpoint[1].instant);
    uint64_t distance =
        instant_compare(instant, now) < 0 ? effort(instant, now) : effort(now, instant);
    if (distance < NEARBY) {
        return 16 * gap;
    }
    if (instant.time + RECENT >= history->newest.time) {
        return gap;
    }
    return is_overfull(history) ? gap / 16 : gap / 2; /* the recent past has first call on memory */
}

/* Dropping a checkpoint leaves its neighbours as the only owners of more pages. */
static void compact_around(History *history, size_t gap_end)
{
    for (size_t i = gap_end - 1; i <= gap_end && history->bytes > ROOMY_BYTES; i++) {
        history->bytes -= arc_snapshot_compact(history->checkpoints[i].snapshot);
    }
}

/* Returns false if there is none to spare. */
static bool drop_one(History *history, Instant now)
{
    size_t least = 0;
    uint64_t least_worth = UINT64_MAX;
    for (size_t i = 1; i + 1 < history->count; i++) {
        uint64_t value = worth(history, i, now);
        if (value < least_worth) {
            least = i;
            least_worth = value;
        }
    }
    if (least == 0 && count_until(history, now) < 2) {
        return false;
    }
    if (!is_overfull(history) && (history->count <= USUAL_CHECKPOINTS || least_worth > QUICK_GAP)) {
        return false;
    }
    drop(history, least);
    if (least > 0) {
        compact_around(history, least);
    }
    return true;
}

static void thin(History *history, Instant now)
{
    while (history->count > 1 && history->checkpoints[1].instant.time + HISTORY_SPAN <= now.time) {
        drop(history, 0);
    }
    while (drop_one(history, now)) {
    }
}

static Checkpoint capture(const History *history)
{
    Instant now = instant_of(history->machine);
    size_t before = count_until(history, now);
    const ArcSnapshot *similar = before ? history->checkpoints[before - 1].snapshot : NULL;
    ArcStatus status = arc_machine_status(history->machine);
    return (Checkpoint){.snapshot = arc_snapshot_take(history->machine, similar),
                        .instant = now,
                        .frames = status.frames,
                        .is_at_frame_end = status.frames == 0 || status.time == status.frame_end};
}

static bool add_checkpoint(History *history)
{
    if (history->count > MAX_CHECKPOINTS) {
        return false;
    }
    Checkpoint new = capture(history);
    if (!new.snapshot) {
        return false;
    }
    history->bytes += arc_snapshot_footprint(new.snapshot);
    size_t index = count_until(history, new.instant);
    if (index > 0 && instant_compare(history->checkpoints[index - 1].instant, new.instant) == 0) {
        drop(history, --index);
    }
    Checkpoint *place = &history->checkpoints[index];
    memmove(place + 1, place, (history->count++ - index) * sizeof *place);
    *place = new;
    thin(history, new.instant);
    return true;
}

/* Adds one if it is due. Returns how many instructions will have been counted when the next is. */
static uint64_t keep_checkpoints(History *history, Instant now)
{
    size_t next = count_until(history, now);
    uint64_t gap = next ? effort(history->checkpoints[next - 1].instant, now) : SPACING;
    if (gap < SPACING) {
        return now.instructions + SPACING - gap;
    }
    if (next == history->count || effort(now, history->checkpoints[next].instant) >= SPACING / 2) {
        add_checkpoint(history);
    }
    return now.instructions + SPACING;
}

/* ---- Life ---- */

History *history_create(ArcMachine *machine)
{
    History *history = calloc(1, sizeof *history);
    if (!history) {
        return NULL;
    }
    history->machine = machine;
    history_clear(history);
    if (history->count == 0) {
        free(history);
        return NULL;
    }
    return history;
}

void history_destroy(History *history)
{
    if (history) {
        history_mark(history, false);
        keep_first(history, 0);
        free(history);
    }
}

void history_follow(History *history, HistoryFollower *follower, bool on)
{
    HistoryFollower **link = &history->followers;
    while (*link && *link != follower) {
        link = &(*link)->next;
    }
    if (on != (*link != NULL)) {
        *link = on ? follower : follower->next;
        follower->next = NULL;
    }
}

static void note_drop(History *history, bool is_whole)
{
    history->revision++;
    for (HistoryFollower *follower = history->followers; follower; follower = follower->next) {
        follower->dropped(follower->context, is_whole);
    }
}

void history_clear(History *history)
{
    size_t count = 0;
    const ArcStampedInput *events = arc_input_events(history->machine, ARC_AT_TIME, &count);
    history->flight_end = count ? events[count - 1].stamp : 0;
    keep_first(history, 0);
    make_newest(history);
    history->is_repeating = false;
    note_drop(history, true);
    add_checkpoint(history);
}

/* ---- Running ---- */

static uint64_t sooner(uint64_t limit, uint64_t other)
{
    return limit ? MIN(limit, other) : other;
}

/* Tightens `limits` so that the run cannot pass `end`. A call can end a frame in no time. */
static void approach(ArcLimits *limits, Instant now, Instant end)
{
    if (now.instructions < end.instructions || now.in_call) {
        limits->instruction = sooner(limits->instruction, end.instructions + 1);
    }
    if (end.time > now.time) {
        limits->time = sooner(limits->time, end.time);
    }
    limits->frame |= end.in_call;
}

/* Runs until `limits` are met, or sooner: until the end of the known past. */
static ArcStop run_stretch(History *history, ArcLimits limits, Instant now)
{
    if (instant_compare(now, history->newest) < 0) {
        approach(&limits, now, history->newest);
    }
    ArcStop stop = arc_machine_run(history->machine, &limits);
    now = instant_of(history->machine);
    if (instant_compare(now, history->newest) > 0) {
        make_newest(history);
    }
    return stop;
}

static ArcStop run_and_record(History *history, ArcLimits limits, Instant now)
{
    limits.instruction = sooner(limits.instruction, keep_checkpoints(history, now) + 1);
    return run_stretch(history, limits, now);
}

ArcStop history_run(History *history, const ArcLimits *limits)
{
    ArcLimits rest = *limits;
    Instant now = instant_of(history->machine);
    for (uint64_t start = now.instructions;;) {
        history->is_repeating = instant_compare(now, history->newest) < 0;
        ArcStop stop = run_and_record(history, rest, now);
        if (stop != ARC_STOP_TIME && stop != ARC_STOP_INSTRUCTION &&
            (stop != ARC_STOP_FRAME || limits->frame)) {
            return stop;
        }
        now = instant_of(history->machine);
        if (stop == ARC_STOP_INSTRUCTION && limits->instruction &&
            now.instructions + 1 >= limits->instruction) {
            return stop;
        }
        if (limits->time && now.time >= limits->time) {
            return ARC_STOP_TIME;
        }
        rest.pass_breakpoint &= now.instructions == start;
    }
}

/* ---- Changes from outside ---- */

static void end_here(History *history)
{
    make_newest(history);
    keep_first(history, count_until(history, history->newest));
    history->is_repeating = false;
    note_drop(history, false);
}

static void drop_future(History *history)
{
    if (is_before(history, history->newest)) {
        arc_input_drop_future(history->machine, ARC_AT_TIME);
        history->flight_end = 0;
        end_here(history);
    }
}

void history_warn_of_edit(History *history)
{
    for (HistoryFollower *follower = history->followers; follower; follower = follower->next) {
        if (follower->will_drop && is_before(history, history->newest)) {
            follower->will_drop(follower->context);
        }
    }
}

void history_drop_future(History *history)
{
    history_warn_of_edit(history);
    drop_future(history);
}

void history_note_edit(History *history)
{
    /* A flight that is being played goes on; what a player once did does not. */
    if (instant_of(history->machine).time >= history->flight_end) {
        drop_future(history);
    }
    end_here(history);
    /* In one of this very time, the change would count as past without having been made. */
    while (history->count > 0 &&
           history->checkpoints[history->count - 1].instant.time == history->newest.time) {
        drop(history, history->count - 1);
    }
    add_checkpoint(history);
}

void history_mark(History *history, bool on)
{
    for (size_t i = 0; history->mark && i < history->mark->count; i++) {
        release(history, &history->mark->checkpoints[i], history);
    }
    free(history->mark);
    history->mark = on ? malloc(sizeof *history) : NULL;
    if (!history->mark) {
        return;
    }
    *history->mark = *history;
    for (HistoryFollower *follower = history->followers; follower; follower = follower->next) {
        if (follower->marked) {
            follower->marked(follower->context);
        }
    }
}

void history_swap_with_mark(History *history)
{
    History *mark = history->mark, *left = mark ? malloc(sizeof *left) : NULL;
    if (!left) {
        history_clear(history);
        return;
    }
    *left = *history;
    left->bytes -= MIN(left->bytes, mark->bytes);
    memcpy(history->checkpoints, mark->checkpoints, sizeof mark->checkpoints);
    history->count = mark->count;
    history->newest = mark->newest;
    history->newest_frames = mark->newest_frames;
    history->flight_end = mark->flight_end;
    history->is_repeating = false;
    history->mark = left;
    free(mark);
    history->revision++;
    for (HistoryFollower *follower = history->followers; follower; follower = follower->next) {
        if (follower->swapped) {
            follower->swapped(follower->context);
        } else {
            follower->dropped(follower->context, true);
        }
    }
}

unsigned history_revision(const History *history)
{
    return history->revision;
}

/* ---- Travelling ---- */

Instant history_oldest(const History *history)
{
    return history->count ? history->checkpoints[0].instant : history->newest;
}

Instant history_newest(const History *history)
{
    return history->newest;
}

size_t history_bytes(const History *history)
{
    return history->bytes;
}

bool history_is_repeating(const History *history)
{
    return history->is_repeating;
}

bool history_is_travelling(const History *history)
{
    return history->is_seeking || history->is_away;
}

/* Goes to the last of the first `count` checkpoints, or else to the oldest. */
static void restore(History *history, size_t count)
{
    if (history->count > 0) {
        arc_snapshot_restore(history->machine, history->checkpoints[MAX(count, 1) - 1].snapshot);
    }
}

/* The same, unless the machine is between that checkpoint and `target` already. */
static void start_towards(History *history, Instant target)
{
    Instant now = instant_of(history->machine);
    size_t count = count_until(history, target);
    if (instant_compare(now, target) > 0 || count_until(history, now) != count) {
        restore(history, count);
    }
}

/* One stretch towards `end`, within `limits`. Returns false if there is no further to go. */
static bool travel(History *history, Instant end, ArcLimits limits, bool record, ArcStop *stop)
{
    Instant now = instant_of(history->machine);
    if (instant_compare(now, end) >= 0 || instant_compare(now, history->newest) >= 0 ||
        *stop == ARC_STOP_EXIT || *stop == ARC_STOP_FAULT) {
        return false;
    }
    approach(&limits, now, end);
    limits.pass_breakpoint |= *stop == ARC_STOP_BREAKPOINT;
    history->is_seeking = true;
    *stop = record ? run_and_record(history, limits, now) : run_stretch(history, limits, now);
    history->is_seeking = false;
    return true;
}

static void run_to(History *history, Instant end)
{
    for (ArcStop stop = ARC_STOP_TIME; travel(history, end, (ArcLimits){0}, true, &stop);) {
    }
}

void history_seek(History *history, Instant instant)
{
    start_towards(history, instant);
    run_to(history, instant);
}

void history_seek_instruction(History *history, uint64_t number)
{
    uint64_t counted = MAX(number, 1) - 1;
    start_towards(history, (Instant){.instructions = counted, .time = UINT64_MAX});
    ArcLimits limits = {.instruction = counted + 1};
    for (ArcStop stop = ARC_STOP_TIME; is_before(history, (Instant){.instructions = counted}) &&
                                       travel(history, history->newest, limits, true, &stop);) {
    }
}

static void restore_for_picture(History *history, ArcTime time)
{
    size_t count = history->count;
    while (count > 0 && history->checkpoints[count - 1].instant.time + REDRAW_TIME > time) {
        count--;
    }
    restore(history, count);
}

void history_seek_time(History *history, ArcTime time)
{
    restore_for_picture(history, MIN(time, history->newest.time));
    ArcLimits limits = {.time = time};
    for (ArcStop stop = ARC_STOP_TIME; instant_of(history->machine).time < time &&
                                       travel(history, history->newest, limits, true, &stop);) {
    }
}

/* How many checkpoints are from before this frame ended. */
static size_t count_before_frame(const History *history, uint64_t frame)
{
    size_t count = history->count;
    while (count > 0 && history->checkpoints[count - 1].frames >= frame) {
        count--;
    }
    return count;
}

void history_seek_frame(History *history, uint64_t frame)
{
    restore(history, count_before_frame(history, frame));
    ArcLimits limits = {.frame = true};
    for (ArcStop stop = ARC_STOP_TIME; arc_machine_status(history->machine).frames < frame &&
                                       travel(history, history->newest, limits, true, &stop);) {
    }
}

void history_redraw(History *history)
{
    Instant now = instant_of(history->machine);
    restore_for_picture(history, now.time);
    run_to(history, now);
}

/* ---- Scanning on a copy ---- */

const ArcMachine *history_machine(const History *history)
{
    return history->machine;
}

HistoryFrames history_frames(const History *history)
{
    const Checkpoint *oldest = history->checkpoints;
    return (HistoryFrames){oldest->frames, oldest->frames + 2 - oldest->is_at_frame_end,
                           history->newest_frames};
}

uint64_t history_instructions_near(const History *history, uint64_t frame)
{
    size_t count = count_before_frame(history, frame);
    return (count < history->count ? history->checkpoints[count].instant : history->newest)
        .instructions;
}

uint64_t history_frames_near(const History *history, uint64_t instructions)
{
    size_t count = count_until(history, (Instant){.instructions = instructions});
    return history->checkpoints[MAX(count, 1) - 1].frames;
}

History *history_fork(const History *history, ArcMachine *copy, uint64_t frame)
{
    const Checkpoint *start = &history->checkpoints[MAX(count_before_frame(history, frame), 1) - 1];
    History *fork = history->count > 0 && arc_snapshot_restore(copy, start->snapshot)
                        ? calloc(1, sizeof *fork)
                        : NULL;
    if (fork) {
        fork->machine = copy;
        fork->newest = history->newest;
    }
    return fork;
}

/* ---- Scanning ---- */

Instant history_checkpoint_before(const History *history, Instant instant)
{
    size_t count = count_until(history, instant);
    if (count > 0 && instant_compare(history->checkpoints[count - 1].instant, instant) == 0) {
        count--;
    }
    return count ? history->checkpoints[count - 1].instant : history_oldest(history);
}

void history_scan(History *history, Scan *scan)
{
    if (!scan->stays) {
        history_leave(history);
    }
    if (scan->starts_at_frame) {
        history_seek_frame(history, scan->frame);
    }
    if (!scan->starts_at_frame || is_before(history, scan->start)) {
        history_seek(history, scan->start);
    }
    ArcWatch *watch = scan->watcher.name
                          ? arc_watch_begin(arc_machine_cpu(history->machine), &scan->watcher)
                          : NULL;
    address_list_watch(&scan->addresses, watch);
    if (scan->accesses) {
        arc_watch_range(watch, scan->address, scan->length, scan->accesses);
    }
    for (ArcStop stop = ARC_STOP_TIME; !scan->at_stop || scan->at_stop(scan, stop);) {
        ArcLimits limits = {.frame = true};
        if (scan->is_stepwise) {
            limits.instruction = instant_next_instruction(instant_of(history->machine)) + 1;
        }
        if (!travel(history, scan->end, limits, false, &stop)) {
            break;
        }
    }
    arc_watch_end(watch);
    if (!scan->stays) {
        history_return(history);
    }
}

void history_leave(History *history)
{
    history->home = capture(history);
    history->bytes += history->home.snapshot ? arc_snapshot_footprint(history->home.snapshot) : 0;
    history->is_away = true;
}

void history_return(History *history)
{
    ArcSnapshot *snapshot = history->home.snapshot;
    if (snapshot) {
        arc_snapshot_restore(history->machine, snapshot);
        history->bytes -= MIN(history->bytes, arc_snapshot_footprint(snapshot));
        arc_snapshot_destroy(snapshot);
    } else {
        history_seek(history, history->home.instant);
    }
    history->is_away = false;
}
