/* A machine's past, kept as snapshots and brought back by replay.
 *
 * Run the machine with history_run in place of arc_machine_run, and it can be sent to any instant
 * since history_oldest. Running on from the past meets the same input again.
 * Snapshots thin out with their distance from the present, so that memory stays bounded.
 */
#pragma once

#include "arclander/machine.h"
#include "debug/engine/address_list.h"

#define HISTORY_MAX_BYTES ((size_t)192 << 20)
#define HISTORY_SPAN (300 * ARC_SECOND) /* at least this much is kept */

/* A place at which the machine can stop. */
typedef struct {
    uint64_t instructions; /* how many have been counted */
    ArcTime time;
    bool in_call;
} Instant;

Instant instant_of(const ArcMachine *machine);

/* Negative if `a` is earlier than `b`, zero if they are the same. */
int instant_compare(Instant a, Instant b);

/* The number of the instruction at the PC: the next to run, or the call that has yet to return. */
static inline uint64_t instant_next_instruction(Instant instant)
{
    return instant.instructions + !instant.in_call;
}

typedef struct History History;

/* Starts at the machine's present state. NULL if memory is short. */
History *history_create(ArcMachine *machine);
void history_destroy(History *history);

ArcStop history_run(History *history, const ArcLimits *limits);

/* ---- Changes from outside ---- */

/* After a reset, or a new program or save state: forgets everything. */
void history_clear(History *history);

/* Before queueing live input: if the machine is in the past, drops the old future, its timed
 * input included. Otherwise it costs nothing. */
void history_drop_future(History *history);

/* After a change that entered the queue at the present time: drops the old future. */
void history_note_edit(History *history);

/* Goes up whenever one of the three above makes what was learnt about the run out of date. */
unsigned history_revision(const History *history);

/* For one who keeps notes on the run. It must not move while it follows. */
typedef struct HistoryFollower {
    /* The future has been dropped; or if `is_whole`, the past too. */
    void (*dropped)(void *context, bool is_whole);
    void *context;
    struct HistoryFollower *next;
    /* These may be NULL. The second and third are for notes that go with the mark, and the third
     * comes in place of `dropped`. */
    void (*will_drop)(void *context), (*marked)(void *context), (*swapped)(void *context);
} HistoryFollower;

void history_follow(History *history, HistoryFollower *follower, bool on);

/* Before a change: if the machine is in the past, tells the followers that the future will go. */
void history_warn_of_edit(History *history);

/* For undoing. The mark holds the whole history as it is now, at no cost until the two part; or
 * with `on` false, nothing. Before a swap, give the machine the mark's input and a state of its. */
void history_mark(History *history, bool on);
void history_swap_with_mark(History *history);

/* ---- Travelling ---- */

Instant history_oldest(const History *history);
Instant history_newest(const History *history);
size_t history_bytes(const History *history);

/* True inside a run over ground that has been covered before, and at the stop that ends it. Text
 * that the guest prints then has been printed already. */
bool history_is_repeating(const History *history);

/* True inside a seek or a scan, whose sound and pictures are not for showing. */
bool history_is_travelling(const History *history);

/* Each stays between the oldest and the newest instant, and passes over breakpoints. */
void history_seek(History *history, Instant instant);
void history_seek_instruction(History *history, uint64_t number); /* in front of it; from 1 */
void history_seek_time(History *history, ArcTime time);           /* also redraws the picture */
void history_seek_frame(History *history, uint64_t frame);        /* to its end */

/* Stays at this instant, but replays enough for arc_video_field to give its picture again. */
void history_redraw(History *history);

/* ---- Scanning: for questions that are answered by watching the past go by ---- */

/* The latest instant before `instant` that can be reached without replay; or else the oldest. */
Instant history_checkpoint_before(const History *history, Instant instant);

typedef struct Scan {
    /* It starts at the end of `frame`, if that is asked for; but no earlier than `start`. */
    bool starts_at_frame;
    uint64_t frame;
    Instant start, end;
    bool is_stepwise; /* it stops in front of every instruction */
    bool stays;       /* where it ends, and does not bring the machine back */

    /* If the watcher has a name, it watches these addresses, and these accesses to a range. */
    ArcWatcher watcher;
    AddressList addresses;
    uint32_t address, length;
    unsigned accesses;

    /* NULL, or called at the start and at each stop, such as a frame's end. It may change `end` and
     * `is_stepwise`, and returns false to give up. */
    bool (*at_stop)(struct Scan *scan, ArcStop stop);
    void *context;
} Scan;

void history_scan(History *history, Scan *scan);

typedef struct {
    uint64_t ended_before;      /* how many had ended at the oldest instant */
    uint64_t first_whole, last; /* of those that both began and ended in the history */
} HistoryFrames;

HistoryFrames history_frames(const History *history);
const ArcMachine *history_machine(const History *history);

/* Each turns one count into the other, as it was at a snapshot nearby. */
uint64_t history_instructions_near(const History *history, uint64_t frame);
uint64_t history_frames_near(const History *history, uint64_t instructions);

/* Puts a copy of the machine, with the same input, at the last snapshot before a frame's end. The
 * result can go forwards from there, on any thread. NULL if memory is short. */
History *history_fork(const History *history, ArcMachine *copy, uint64_t frame);

/* These bracket any travel but a scan, or scans that stay, after which the machine is back as it
 * was, at no cost in replay. */
void history_leave(History *history);
void history_return(History *history);
