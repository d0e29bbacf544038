/* Two windows work on the same files at once. Each is killed at a random step, and its volume is
 * full for a random while. All that either had reported as saved must then be found.
 *
 * ARCLANDER_CHAOS_ROUNDS asks for more rounds. A seed fixes what each does, but not how they meet.
 */
#include <stdlib.h>

#include "app/session/debugging.h"
#include "keeper/mishaps.h"

enum { USUAL_ROUNDS = 36, WINDOWS = 2, DEEDS = 8, FIRST_SECTOR = 2000 };

typedef enum { GAMES, FLOPPY, HARD_DISC, EDITS, TOPICS } Topic;

/* Each piece of work is a number of its own, from 1 to 255. */
typedef struct {
    enum { IN_SLOT, IN_TABLE, IN_GAME, IN_IMAGE, ON_A_DISC, IN_SOURCE, IN_EDITS } place;
    uint32_t work;
} Claim;

static Topic topic;
static uint32_t seed, window_number;

static uint32_t roll(uint32_t sides)
{
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % sides;
}

/* ---- The windows ---- */

/* The C library's own writes meet no mishaps. */
static void claim(Claim what)
{
    FILE *file = fopen((char[]){'c', (char)('0' + window_number), '\0'}, "ab");
    assert_true(file && fwrite(&what, sizeof what, 1, file) == 1 && fclose(file) == 0);
}

static bool has_said(const char *phrase)
{
    return strstr(buffer_text(&player.window.notice.text), phrase);
}

static void clear_notice(void)
{
    notice_show(&player.window.notice, "%s", "");
}

/* A game's later score takes the place of its earlier one, so each game has just one. */
static void play_a_game(uint32_t work)
{
    Progress *progress = &player.window.progress;
    ArcError error;
    perform(ACTION_RESET);
    fly_with(work);
    clear_notice();
    if (roll(2)) {
        perform(ACTION_SAVE_STATE);
        if (has_said("Saved in slot") || has_said("A copy is in")) {
            claim((Claim){IN_SLOT, work});
        }
    }
    if (progress_keep(progress, &error)) {
        claim((Claim){IN_TABLE, work});
        claim((Claim){IN_GAME, work});
    }
}

static const char *image_name(void)
{
    return topic == FLOPPY ? "work.adf" : "work.hdf";
}

static void write_to_disc(uint32_t work)
{
    Drives *drives = &player.window.session->drives;
    put_sector(topic == FLOPPY ? 0 : ARC_HARD_DRIVE, FIRST_SECTOR + work, (uint8_t)work);
    clear_notice();
    perform(ACTION_SAVE_DISC);
    bool is_saved = has_said("The disc is saved");
    if (is_saved || has_said("A copy is in")) {
        bool is_in_image = is_saved && strcmp(buffer_text(&drives->saved_in), image_name()) == 0;
        claim((Claim){is_in_image ? IN_IMAGE : ON_A_DISC, work});
    }
    uint32_t next = roll(4);
    if (next == 0) {
        perform(ACTION_SAVE_STATE);
    } else if (next == 1 && is_saved) {
        perform(ACTION_LOAD_STATE);
    }
    take_turns(1);
}

static void edit(uint32_t work)
{
    Buffer command = {0};
    ArcError error;
    obey(buffer_set(&command, "add-line %u \\ work %u.", 3 + 7 * window_number, work));
    buffer_free(&command);
    if (debugging_keep(player.window.session, &error)) {
        claim((Claim){IN_EDITS, work});
    }
    if (roll(2) && debugger_execute(window_debugger(&player.window), "save-source", &error)) {
        claim((Claim){IN_SOURCE, work});
    }
}

static void work_until_killed(void)
{
    Options options = topic == GAMES    ? demo_options()
                      : topic == EDITS  ? source_options()
                      : topic == FLOPPY ? under_idle_rom(image_name(), NULL)
                                        : under_idle_rom(NULL, image_name());
    options.outputs.write_disc = options.launch.rom;
    assert_non_null(freopen("/dev/null", "w", stderr));
    rig_start(options);
    take_turns(2);
    unsigned deeds = topic == GAMES ? 3 : DEEDS, steps = topic == GAMES ? 70 : 60;
    mishaps = (Mishaps){.killed_at = 1 + roll(steps), .full_from = roll(steps)};
    mishaps.full_to = mishaps.full_from + roll(12);
    for (uint32_t deed = 1; deed <= deeds; deed++) {
        (topic == GAMES   ? play_a_game
         : topic == EDITS ? edit
                          : write_to_disc)(window_number * 100 + deed);
    }
    player_finish(&player);
}

/* ---- Looking for it afterwards ---- */

typedef bool Holds(const char *path, uint32_t work);

/* A kill may leave a scratch file, which is hidden, but no other that is incomplete. */
static bool state_holds(const char *path, uint32_t work)
{
    if (!text_ends_with(path, ".state") || text_ends_with(path, "-start.state")) {
        return false;
    }
    ArcError error;
    if (!session_load_state(player.window.session, path, &error)) {
        fail_msg("%s", error.message);
    }
    return peek("score") == work;
}

static bool disc_holds(const char *path, uint32_t work)
{
    return text_ends_with(path, image_name() + strlen("work")) &&
           sector_in_file(path, FIRST_SECTOR + work) == (int)work;
}

static bool text_holds(const char *path, uint32_t work)
{
    Buffer text = read_whole(path), phrase = {0};
    buffer_set(&phrase, "work %u.", work);
    bool holds = false;
    for (size_t at = 0; !holds && at + phrase.size <= text.size; at++) {
        holds = memcmp(text.bytes + at, phrase.bytes, phrase.size) == 0;
    }
    buffer_free(&text);
    buffer_free(&phrase);
    return holds;
}

static bool is_beneath(const char *folder, Holds *holds, uint32_t work)
{
    KeptFiles files = keeper_list(folder);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < files.count; i++) {
        const char *path = buffer_text(&files.items[i].path);
        is_found = files.items[i].info.kind == FILE_FOLDER ? is_beneath(path, holds, work)
                                                           : holds(path, work);
    }
    keeper_list_free(&files);
    return is_found;
}

static bool is_in_table(uint32_t work)
{
    Scores scores = high_scores();
    for (size_t row = 0; row < scores.count; row++) {
        if (scores.rows[row].score == (int32_t)work) {
            arc_machine_destroy(replay_score(row));
            return true;
        }
    }
    return false;
}

static bool is_true(Claim claim)
{
    switch (claim.place) {
    case IN_SLOT:
        return is_beneath("arclander/states", state_holds, claim.work) ||
               is_beneath("arclander/replaced", state_holds, claim.work) ||
               is_beneath("arclander/rescued", state_holds, claim.work) ||
               is_beneath("temporary", state_holds, claim.work);
    case IN_TABLE: return is_in_table(claim.work);
    case IN_GAME: return is_beneath("arclander/unfinished", state_holds, claim.work);
    case IN_IMAGE: return disc_holds(image_name(), claim.work);
    case ON_A_DISC: return is_beneath(".", disc_holds, claim.work);
    case IN_SOURCE: return text_holds("game.arm", claim.work);
    default: return is_beneath(".", text_holds, claim.work);
    }
}

static unsigned check_claims(unsigned round)
{
    unsigned count = 0;
    if (topic == GAMES) {
        rig_start(demo_options());
        progress_close(&player.window.progress); /* it only looks */
    }
    for (char name[] = "c0"; name[1] < '0' + WINDOWS; name[1]++) {
        Buffer claims;
        file_read(name, MEGABYTE, &claims, NULL);
        for (size_t at = 0; at < claims.size; at += sizeof(Claim), count++) {
            Claim each;
            memcpy(&each, claims.bytes + at, sizeof each);
            if (!is_true(each)) {
                fail_msg("round %u lost work %u from place %d", round, each.work, each.place);
            }
        }
        buffer_free(&claims);
    }
    return count;
}

static void all_that_was_reported_saved_is_found(void **state)
{
    const char *asked = getenv("ARCLANDER_CHAOS_ROUNDS");
    unsigned rounds = asked ? (unsigned)strtoul(asked, NULL, 10) : USUAL_ROUNDS,
             claims[TOPICS] = {0};
    for (unsigned round = 0; round < rounds; round++) {
        assert_int_equal(enter_fresh(state), 0);
        topic = round % TOPICS;
        write_source(" STEP = 1");
        under_idle_rom(NULL, NULL);
        if (topic == FLOPPY) {
            write_code(image_name(), CODE(1), ARC_DISC_SIZE);
        } else if (topic == HARD_DISC) {
            make_hard_image(image_name());
        }
        pid_t windows[WINDOWS];
        for (window_number = 0; window_number < WINDOWS; window_number++) {
            seed = (round * WINDOWS + window_number) * 2654435761U;
            windows[window_number] = begin_elsewhere(work_until_killed);
        }
        for (size_t i = 0; i < WINDOWS; i++) {
            await_kill(windows[i]);
        }
        claims[topic] += check_claims(round);
        assert_int_equal(leave_fresh(state), 0);
    }
    print_message("found %u of games, %u of floppies, %u of hard discs and %u of edits\n",
                  claims[GAMES], claims[FLOPPY], claims[HARD_DISC], claims[EDITS]);
    for (Topic each = 0; each < TOPICS; each++) {
        assert_true(claims[each] >= rounds / TOPICS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_that_was_reported_saved_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
