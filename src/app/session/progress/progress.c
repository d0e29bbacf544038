#include "app/session/progress/progress.h"

#include <string.h>
#include <zlib.h>

#include "app/session/progress/unfinished.h"
#include "host/clock.h"

/* A flight shows no more than this of the wait on the launchpad. */
#define LONGEST_WAIT (2 * ARC_SECOND)

static ArcTime time_now(const Progress *progress)
{
    return arc_machine_status(progress->session->machine).time;
}

/* A program that has crashed cannot be resumed, but its score still stands. */
static Standing standing_now(const Progress *progress)
{
    const Session *session = progress->session;
    Standing standing = standing_read(&session->tools.info, session->machine);
    standing.phase = arc_machine_status(session->machine).has_ended ? GAME_ABSENT : standing.phase;
    return standing;
}

/* ---- Attempts ---- */

static Attempt *present(Progress *progress)
{
    return progress->count > 0 ? &progress->attempts[progress->count - 1] : NULL;
}

static void keep_attempts(Progress *progress, size_t count)
{
    while (progress->count > count) {
        arc_snapshot_destroy(progress->attempts[--progress->count].start);
    }
}

/* Every game that goes on from one saved state has the same id, and so one place in the table. */
static uint32_t make_id(const Progress *progress, bool is_from_state)
{
    ArcStatus status = arc_machine_status(progress->session->machine);
    uint64_t seeds[] = {status.time, status.instructions, is_from_state ? 0 : (uint64_t)time(NULL),
                        is_from_state ? 0 : (uint64_t)(wall_clock() * 1e6)};
    return (uint32_t)crc32(0, (const Bytef *)seeds, sizeof seeds) | 1U;
}

static void start_here(Progress *progress, Attempt *attempt)
{
    ArcSnapshot *start = arc_snapshot_take(progress->session->machine, attempt->start);
    if (start) {
        arc_snapshot_destroy(attempt->start);
        attempt->start = start;
        attempt->started_at = time_now(progress);
    }
}

static void add_attempt(Progress *progress, uint32_t id)
{
    Attempt attempt = {.id = id, .began_at = time_now(progress)}, *attempts = progress->attempts;
    start_here(progress, &attempt);
    if (!attempt.start) {
        return;
    }
    if (progress->count == MAX_ATTEMPTS) {
        arc_snapshot_destroy(attempts[0].start);
        memmove(attempts, attempts + 1, --progress->count * sizeof attempt);
    }
    attempts[progress->count++] = attempt;
}

/* Returns the id of a game that has been rewound to before its flight's start, or 0. */
static uint32_t follow_history(Progress *progress)
{
    ArcTime now = time_now(progress);
    uint32_t interrupted = 0;
    while (present(progress) && present(progress)->started_at > now) {
        interrupted = present(progress)->id;
        keep_attempts(progress, progress->count - 1);
    }
    Attempt *attempt = present(progress);
    if (attempt) {
        attempt->ended_at = attempt->ended_at > now ? 0 : attempt->ended_at;
    }
    return attempt ? 0 : interrupted;
}

static void follow_game(Progress *progress, uint32_t interrupted)
{
    GamePhase phase = standing_now(progress).phase;
    Attempt *attempt = present(progress);
    if (phase != GAME_WAITING && phase != GAME_UNDER_WAY) {
        return;
    }
    if (!attempt || attempt->ended_at != 0) {
        bool is_from_state = progress->was_restored && phase == GAME_UNDER_WAY;
        add_attempt(progress, interrupted ? interrupted : make_id(progress, is_from_state));
        progress->was_restored = false;
    } else if (phase == GAME_WAITING && time_now(progress) >= attempt->started_at + LONGEST_WAIT) {
        start_here(progress, attempt);
    }
    if (present(progress) && phase == GAME_UNDER_WAY) {
        progress->last_played = present(progress)->id;
    }
}

/* ---- Keeping ---- */

/* A patch to the code outlasts the game in which it was made. */
static bool was_poked(const Progress *progress, const Attempt *attempt, ArcTime end)
{
    const ProgramInfo *info = &progress->session->tools.info;
    for (ArcStampKind kind = ARC_AT_FRAME; kind <= ARC_AT_TIME; kind++) {
        size_t count = 0;
        const ArcStampedInput *event = arc_input_events(progress->session->machine, kind, &count);
        for (; count > 0 && event->stamp <= end; count--, event++) {
            uint32_t address = event->input.address;
            if (arc_input_is_set(&event->input) && event->stamp >= attempt->began_at) {
                return true;
            }
            if (event->input.kind == ARC_INPUT_POKE && !standing_holds_best(info, address) &&
                (event->stamp > attempt->started_at ||
                 range_contains(info->symbols.image, address))) {
                return true;
            }
        }
    }
    return false;
}

static bool add_score(Progress *progress, int32_t score, ArcTime end, unsigned *place,
                      ArcError *error)
{
    const Session *session = progress->session;
    return score <= standing_read(&session->tools.info, session->machine).par ||
           was_poked(progress, present(progress), end) ||
           scores_add(progress->owner, score, present(progress), session->machine, end, place,
                      error);
}

bool progress_update(Progress *progress, unsigned *place, ArcError *error)
{
    *place = 0;
    if (!progress->session) {
        return true;
    }
    uint32_t interrupted = follow_history(progress);
    Attempt *attempt = present(progress);
    ArcTime end = progress->finish.ended_at;
    bool ok = true;
    progress->finish.ended_at = 0;
    /* A replay of the past may have met another game's end, or one that is now in the future. */
    if (attempt && attempt->ended_at == 0 && end > attempt->started_at &&
        end <= time_now(progress)) {
        attempt->ended_at = end;
        ok = add_score(progress, progress->finish.score, end, place, error);
        unfinished_remove(progress->owner, attempt->id);
    }
    follow_game(progress, interrupted);
    return ok;
}

bool progress_keep(Progress *progress, ArcError *error)
{
    unsigned place = 0;
    if (!progress_update(progress, &place, error)) {
        return false;
    }
    const Attempt *attempt = present(progress);
    if (!attempt || standing_now(progress).phase != GAME_UNDER_WAY) {
        return true;
    }
    if (!unfinished_write(progress->owner, attempt, progress->session->machine, error)) {
        return false;
    }
    unfinished_keep_only(progress->owner, attempt->id,
                         unfinished_find(progress->owner, attempt->id));
    return true;
}

bool progress_leave(Progress *progress, ArcError *error)
{
    if (!progress_keep(progress, error)) {
        return false;
    }
    const Attempt *attempt = present(progress);
    if (!attempt || attempt->ended_at != 0) {
        return true;
    }
    unsigned place = 0;
    Standing standing = standing_now(progress);
    if (standing.phase == GAME_OVER) {
        unfinished_remove(progress->owner, attempt->id);
    }
    return add_score(progress, standing.score, time_now(progress), &place, error);
}

/* ---- Coming and going ---- */

static bool is_replay(const Session *session)
{
    return run_has_flight(&session->run) || session->run.flight.count > 0;
}

/* Another high score takes other instructions to print, and a debugger's user counts those. */
static void restore_best(const Progress *progress)
{
    Session *session = progress->session;
    Scores scores = scores_read(progress->owner);
    ArcStampedInput poke;
    if (scores.count > 0 && !launch_wants_debugger(&session->run.launch) &&
        standing_restore_best(&session->tools.info, session->machine, scores.rows[0].score,
                              &poke)) {
        arc_input_queue(session->machine, &poke);
    }
}

static void find_left(Progress *progress)
{
    const Attempt *attempt = present(progress);
    bool can_load = !progress->session->outputs.record;
    progress->left = can_load ? unfinished_find(progress->owner, attempt ? attempt->id : 0) : 0;
}

void progress_begin(Progress *progress, Session *session)
{
    keep_attempts(progress, 0);
    finish_close(&progress->finish);
    *progress = (Progress){.last_played = progress->last_played};
    if (!session->tools.info.game || is_replay(session)) {
        return;
    }
    progress->session = session;
    progress->owner = run_identity(&session->run);
    progress->was_restored = time_now(progress) > 0;
    finish_watch(&progress->finish, &session->tools.info, session->machine);
    restore_best(progress);
    follow_game(progress, 0);
    find_left(progress);
}

void progress_rejoin(Progress *progress, uint32_t game)
{
    Attempt *attempt = present(progress);
    if (attempt) {
        Buffer stem = {0};
        attempt->id = progress->last_played = game;
        attempt_read(attempt, progress->session->machine,
                     unfinished_stem(progress->owner, game, &stem));
        buffer_free(&stem);
        find_left(progress);
    }
}

void progress_stop(Progress *progress)
{
    keep_attempts(progress, 0);
    finish_close(&progress->finish);
    *progress = (Progress){0};
}

/* One who has played another game since does not want the older ones. */
void progress_close(Progress *progress)
{
    if (progress->session && progress->last_played) {
        unfinished_keep_only(progress->owner, progress->last_played, 0);
    }
    progress_stop(progress);
}
