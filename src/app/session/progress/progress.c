#include "app/session/progress/progress.h"

#include <string.h>
#include <zlib.h>

#include "app/session/progress/unfinished.h"
#include "host/clock.h"
#include "host/process.h"
#include "lander/known.h"

/* A flight shows no more than this of the wait on the launchpad. */
#define LONGEST_WAIT (2 * ARC_SECOND)

/* In seconds: how often a game is kept. A slow host does it less often, so as not to spoil play. */
#define KEEPING_PERIOD 5.0
#define LONGEST_KEEPING_PERIOD 20.0
#define PLAY_PER_KEEPING 100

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
        attempt_set_start(&progress->attempts[--progress->count], NULL);
    }
}

/* Every game that goes on from one saved state has the same id, and so one place in the table. */
static uint32_t make_id(const Progress *progress, bool is_from_state)
{
    ArcStatus status = arc_machine_status(progress->session->machine);
    uint64_t process = (uint64_t)own_process_id() << 32; /* two windows may begin at once */
    uint64_t seeds[] = {status.time, status.instructions, is_from_state ? 0 : (uint64_t)time(NULL),
                        is_from_state ? 0 : (uint64_t)(wall_clock() * 1e6) + process};
    return (uint32_t)crc32(0, (const Bytef *)seeds, sizeof seeds) | 1U;
}

static void start_here(Progress *progress, Attempt *attempt)
{
    ArcSnapshot *start = arc_snapshot_take(progress->session->machine, attempt->start);
    if (start) {
        attempt_set_start(attempt, start);
        attempt->started_at = time_now(progress);
    }
}

static void add_attempt(Progress *progress, uint32_t id, StateMarks marks)
{
    Attempt attempt = {.id = id, .began_at = time_now(progress), .first_marks = marks};
    Attempt *attempts = progress->attempts;
    start_here(progress, &attempt);
    if (!attempt.start) {
        return;
    }
    if (progress->count == MAX_ATTEMPTS) {
        attempt_set_start(attempts, NULL);
        memmove(attempts, attempts + 1, --progress->count * sizeof attempt);
    }
    attempts[progress->count++] = attempt;
}

static void note_help(const Progress *progress, Attempt *attempt)
{
    PilotRecord record = pilot_record(progress->session->pilot);
    ArcTime latest[HELP_KINDS] = {record.assisted_at, record.played_at}, now = time_now(progress);
    for (Help help = 0; help < HELP_KINDS; help++) {
        if (attempt->helped_at[help] == 0 || attempt->helped_at[help] > now) {
            bool is_in_game = latest[help] > attempt->started_at && latest[help] <= now;
            attempt->helped_at[help] = is_in_game ? latest[help] : 0;
        }
    }
}

/* Returns the id of a game that has been rewound to before its flight's start, or 0. */
static uint32_t follow_history(Progress *progress)
{
    ArcTime now = time_now(progress);
    uint32_t interrupted = 0;
    while (present(progress) && present(progress)->started_at > now) {
        interrupted = present(progress)->id;
        progress->session->marks = present(progress)->first_marks;
        keep_attempts(progress, progress->count - 1);
    }
    Attempt *attempt = present(progress);
    if (attempt) {
        attempt->ended_at = attempt->ended_at > now ? 0 : attempt->ended_at;
        note_help(progress, attempt);
    }
    return attempt ? 0 : interrupted;
}

static void follow_game(Progress *progress, uint32_t interrupted)
{
    Standing standing = standing_now(progress);
    GamePhase phase = standing.phase;
    Attempt *attempt = present(progress);
    /* The next game owes nothing to the last. One that is first seen under way keeps the session's
     * marks: it has been loaded, or flown in a hurry. */
    bool is_next = phase == GAME_WAITING && attempt && attempt->ended_at != 0;
    if (phase == GAME_OVER || is_next) {
        progress->session->marks = 0;
    }
    if (phase != GAME_WAITING && phase != GAME_UNDER_WAY) {
        return;
    }
    if (!attempt || attempt->ended_at != 0) {
        bool is_from_state = progress->was_restored && phase == GAME_UNDER_WAY;
        add_attempt(progress, interrupted ? interrupted : make_id(progress, is_from_state),
                    progress->session->marks);
        progress->was_restored = false;
    } else if (phase == GAME_WAITING && time_now(progress) >= attempt->started_at + LONGEST_WAIT) {
        start_here(progress, attempt);
    }
    attempt = present(progress);
    if (!attempt) {
        return;
    }
    attempt->is_over = false;
    /* A tour's game is never the player's, so must not take its place under Continue. */
    bool is_of_tour = progress->session->run.launch.tour &&
                      (attempt->helped_at[HELP_PLAYED] || attempt->first_marks & MARK_PILOTED);
    attempt->has_flown |= !is_of_tour && pilot_task(progress->session->pilot) != PILOT_PLAYS &&
                          phase == GAME_UNDER_WAY &&
                          (!standing.is_on_pad || standing.score > standing.par);
    if (attempt->has_flown) {
        progress->last_played = attempt->id;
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

static StateMarks marks_of(const Progress *progress, const Attempt *attempt, ArcTime end)
{
    return attempt->first_marks | (attempt->helped_at[HELP_ASSISTED] ? MARK_ASSISTED : 0) |
           (attempt->helped_at[HELP_PLAYED] ? MARK_PILOTED : 0) |
           (was_poked(progress, attempt, end) ? MARK_CHANGED : 0);
}

void progress_mark_session(Progress *progress)
{
    Attempt *attempt = present(progress);
    if (progress->session && attempt && attempt->started_at <= time_now(progress)) {
        note_help(progress, attempt);
        progress->session->marks = attempt->marks = marks_of(progress, attempt, time_now(progress));
    }
}

/* `place` is as for scores_add. */
static bool add_score(Progress *progress, int32_t score, ArcTime end, unsigned *place,
                      ArcError *error)
{
    const Session *session = progress->session;
    Attempt *attempt = present(progress);
    StateMarks marks = marks_of(progress, attempt, end);
    bool counts = score > standing_read(&session->tools.info, session->machine).par &&
                  !(marks & (MARK_PILOTED | MARK_CHANGED));
    uint32_t owner =
        marks & MARK_ASSISTED ? scores_assisted_owner(progress->owner) : progress->owner;
    Attempt before = *attempt;
    bool changes_table = *attempt->entry && owner != attempt->entry_owner;
    if (changes_table) {
        *attempt->entry = '\0';
    }
    attempt->entry_owner = owner;
    if (!scores_add(owner, counts ? score : 0, attempt, session->machine, end, place, error)) {
        memcpy(attempt->entry, before.entry, changes_table ? sizeof before.entry : 0);
        attempt->entry_owner = before.entry_owner;
        return false;
    }
    return !changes_table ||
           scores_add(before.entry_owner, 0, &before, session->machine, end, NULL, error);
}

/* The unfinished game goes only when the score is safe. */
static bool end_game(Progress *progress, int32_t score, ArcTime end, unsigned *place,
                     ArcError *error)
{
    Attempt *attempt = present(progress);
    attempt->is_over = true;
    if (!add_score(progress, score, end, place, error)) {
        return false;
    }
    unfinished_remove(progress->owner, attempt->file, attempt->seen);
    if (attempt->has_flown && progress->left) {
        unfinished_pass_over(progress->owner, progress->left_seen);
        progress->left = 0;
    }
    return true;
}

static bool follow(Progress *progress, unsigned *place, ArcError *error)
{
    uint32_t interrupted = follow_history(progress);
    Attempt *attempt = present(progress);
    Standing standing = standing_now(progress);
    ArcTime end = progress->finish.ended_at;
    bool ok = true;
    progress->finish.ended_at = 0;
    /* A replay of the past may have met another game's end, or one that is now in the future. */
    if (attempt && attempt->ended_at == 0 && end > attempt->started_at &&
        end <= time_now(progress)) {
        attempt->ended_at = end;
        ok = end_game(progress, progress->finish.score, end, place, error);
    } else if (attempt && attempt->ended_at == 0 && !attempt->is_over &&
               standing.phase == GAME_OVER) {
        ok = end_game(progress, standing.score, time_now(progress), NULL, error);
    }
    follow_game(progress, interrupted);
    return ok;
}

static void note_written(Progress *progress, const Attempt *attempt)
{
    size_t last = COUNT_OF(progress->written) - 1, at = 0;
    while (at < last && progress->written[at].file != attempt->file) {
        at++;
    }
    if (progress->written[at].file != attempt->file) {
        unfinished_remove(progress->owner, progress->written[at].file, progress->written[at].seen);
    }
    memmove(progress->written + 1, progress->written, at * sizeof *progress->written);
    progress->written->file = attempt->file;
    progress->written->seen = attempt->seen;
}

static bool write_game(Progress *progress, unsigned *place, ArcError *error)
{
    const Session *session = progress->session;
    Attempt *attempt = present(progress);
    Standing standing = standing_now(progress);
    if (!attempt || attempt->ended_at != 0) {
        return true;
    }
    double started = wall_clock();
    progress_mark_session(progress);
    bool ok = true;
    if (attempt->has_flown && standing.phase == GAME_UNDER_WAY) {
        bool is_build = !session->run.program.known && session->tools.info.known != &known_demo;
        ok = unfinished_write(progress->owner, is_build, attempt, session->machine, error);
        if (ok) {
            note_written(progress, attempt);
        }
    }
    /* Once a ROM's program has gone, its last score stands. */
    bool is_there = standing_read(&session->tools.info, session->machine).phase != GAME_ABSENT;
    ok &= !is_there || add_score(progress, standing.score, time_now(progress), place, error);
    double period = (wall_clock() - started) * PLAY_PER_KEEPING;
    progress->keep_at = wall_clock() + MIN(MAX(period, KEEPING_PERIOD), LONGEST_KEEPING_PERIOD);
    progress->kept_at = time_now(progress);
    return ok;
}

bool progress_update(Progress *progress, unsigned *place, ArcError *error)
{
    *place = 0;
    if (!progress->session || !follow(progress, place, error)) {
        return !progress->session;
    }
    const Attempt *attempt = present(progress);
    if (!attempt || !attempt->has_flown || attempt->is_over || wall_clock() < progress->keep_at ||
        time_now(progress) == progress->kept_at) {
        return true;
    }
    bool had_failed = progress->has_failed;
    progress->has_failed = !write_game(progress, NULL, error);
    return !progress->has_failed || had_failed ||
           arc_fail(error, "The game cannot be kept as you play. %s", error->message);
}

bool progress_keep(Progress *progress, ArcError *error)
{
    return !progress->session ||
           (follow(progress, &(unsigned){0}, error) && write_game(progress, NULL, error));
}

bool progress_leave(Progress *progress, ArcError *error)
{
    unsigned place = 0;
    return !progress->session ||
           (follow(progress, &place, error) && write_game(progress, &place, error));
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
    progress->left = can_load ? unfinished_find(progress->owner, attempt ? attempt->file : 0) : 0;
    progress->left_seen = unfinished_info(progress->owner, progress->left);
}

/* Leaves no attempts, and returns the one that had been set aside. */
static Attempt set_aside(Progress *progress)
{
    Attempt before = progress->before;
    progress->before = progress->count > 0 ? progress->attempts[--progress->count] : (Attempt){0};
    keep_attempts(progress, 0);
    return before;
}

void progress_begin(Progress *progress, Session *session)
{
    Attempt before = set_aside(progress);
    attempt_set_start(&before, NULL);
    finish_close(&progress->finish);
    progress->session = NULL;
    progress->left = 0;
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
        LOCAL_BUFFER stem = {0};
        attempt->id = attempt->file = progress->last_played = game;
        attempt->seen = unfinished_info(progress->owner, game);
        attempt->has_flown = true;
        progress->kept_at = time_now(progress);
        attempt_read(attempt, progress->session->machine,
                     unfinished_stem(progress->owner, game, &stem));
        find_left(progress);
    }
}

void progress_go_back(Progress *progress, bool is_same_run)
{
    if (!progress->session) {
        return;
    }
    Attempt before = set_aside(progress), *back = is_same_run ? &progress->before : &before;
    if (back->start && back->started_at <= time_now(progress)) {
        progress->attempts[progress->count++] = *back;
        *back = (Attempt){0};
    }
    attempt_set_start(&before, NULL);
    bool is_new = progress->count == 0;
    progress->finish.ended_at = 0;
    progress->was_restored = is_new;
    follow_game(progress, follow_history(progress));
    if (is_new && present(progress)) {
        present(progress)->began_at = 0; /* so that no change in the debugger is forgotten */
    }
    find_left(progress);
}

void progress_close(Progress *progress)
{
    keep_attempts(progress, 0);
    attempt_set_start(&progress->before, NULL);
    finish_close(&progress->finish);
    *progress = (Progress){0};
}
