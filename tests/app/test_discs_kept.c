/* Discs, and the states, flights and moments that depend on them, under a ROM of two words. */
#include <string.h>

#include "app/rig.h"
#include "app/session/preview.h"
#include "launch/states.h"
#include "machine/internal.h"
#include "support/system.h"

/* Sectors that hold nothing of the filing system's. The last lies beyond the image's end. */
enum { NEAR = 2000, OTHER = 2100, FAR = 30000 };

static void write_text(const char *path, const char *text)
{
    assert_true(file_write(path, text, strlen(text), NULL));
}

static Session *session(void)
{
    return player.window.session;
}

static Options under_rom(const char *hard_disc)
{
    write_code("rom", CODE(B(0x03800000 / 4 + 1), B(0)), 0x80000);
    write_code("two.adf", CODE(2), ARC_DISC_SIZE);
    Options options = options_default();
    options.launch.rom = "rom";
    options.launch.hard_disc = hard_disc;
    return options;
}

static void start_writing_back(void)
{
    Options options = under_rom("own.hdf");
    options.outputs.write_disc = true;
    rig_start(options);
}

static void put(uint32_t sector, uint8_t byte)
{
    Platters platters = hard_disc_platters(session()->machine);
    assert_true(platters.write(platters.context, sector, (uint8_t[HD_SECTOR_BYTES]){byte}));
}

static int get(uint32_t sector)
{
    uint8_t bytes[HD_SECTOR_BYTES];
    Platters platters = hard_disc_platters(session()->machine);
    platters.read(platters.context, sector, bytes);
    return bytes[0];
}

static int in_file(uint32_t sector)
{
    Buffer image;
    assert_true(file_read("own.hdf", 64 * MEGABYTE, &image, NULL));
    int byte = sector * HD_SECTOR_BYTES < image.size ? image.bytes[sector * HD_SECTOR_BYTES] : 0;
    buffer_free(&image);
    return byte;
}

static void save_state(const char *path)
{
    assert_true(state_save(session()->machine, 0, path, NULL));
}

static void load_state(const char *path)
{
    ArcError error;
    if (!session_load_state(session(), path, &error)) {
        fail_msg("%s", error.message);
    }
}

/* Makes own.hdf, with 1 in the near sector. */
static int make_image(void **state)
{
    assert_true(file_make_folder("files", NULL));
    write_text("files/Note", "private");
    rig_start(under_rom("files"));
    put(NEAR, 1);
    commands_perform(&player.commands, ACTION_SAVE_DISC, true);
    file_remove("own.hdf");
    assert_int_equal(rename(buffer_text(&session()->drives.saved_in), "own.hdf"), 0);
    return rig_finish(state);
}

static void a_state_without_a_hard_disc_does_not_undo_its_saved_work(void **state)
{
    rig_start(under_rom(NULL));
    save_state("none.state");
    rig_finish(state);

    start_writing_back();
    put(NEAR, 2);
    drop("none.state");
    assert_false(arc_board_status(session()->machine).has_hard_disc);
    save_state("again.state");
    load_state("again.state");
    commands_perform(&player.commands, ACTION_RESET, true);
    assert_int_equal(get(NEAR), 2);
    rig_finish(state);
    assert_int_equal(in_file(NEAR), 2);
}

static void states_outlive_any_number_of_saves(void **state)
{
    start_writing_back();
    save_state("first.state");
    put(NEAR, 2);
    save_state("second.state");
    rig_finish(state);

    start_writing_back();
    load_state("second.state");
    assert_int_equal(drives_unsaved(&session()->drives, session()->machine), 0);
    put(NEAR, 3);
    put(OTHER, 4);
    put(FAR, 5);
    rig_finish(state);
    assert_int_equal(in_file(FAR), 5);

    start_writing_back();
    Preview preview = {0};
    preview_read(&preview, session(), "first.state");
    assert_string_equal(preview.problem.message, "");
    preview_free(&preview);
    load_state("second.state");
    assert_true(get(NEAR) == 2 && get(OTHER) == 0 && get(FAR) == 0);
    load_state("first.state");
    assert_true(get(NEAR) == 1 && get(OTHER) == 0 && get(FAR) == 0);
    commands_perform(&player.commands, ACTION_SAVE_DISC, true);
    assert_notice("arclander/discs/");
    rig_finish(state);
    assert_true(in_file(NEAR) == 3 && in_file(OTHER) == 4);
}

static void damaged_pages_are_not_used(void **state)
{
    start_writing_back();
    save_state("first.state");
    put(NEAR, 9);
    rig_finish(state);
    Buffer names, path = {0};
    assert_true(file_list_folder("arclander/earlier-discs", &names, NULL));
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        write_code(buffer_set(&path, "arclander/earlier-discs/%s", name), CODE(4100, 1, 2), 0);
    }
    start_writing_back();
    drop("first.state");
    assert_notice("has changed since");
    rig_finish(state);
    buffer_free(&names);
    buffer_free(&path);
}

static void a_watched_flight_is_never_saved_to_the_users_disc(void **state)
{
    rig_start(under_rom("own.hdf"));
    write_text("theirs.flight", "version 2\nstart 2\n9s buttons 0\n");
    drop("theirs.flight");
    assert_non_null(player.window.viewing.waiting);
    put(NEAR, 6);
    take_turns(2);
    assert_false(session()->drives.is_change_known);
    commands_perform(&player.commands, ACTION_SAVE_DISC, true);
    assert_notice("being watched");
    rig_finish(state);
    assert_int_equal(in_file(NEAR), 1);
}

static bool flight_may_put_in(const char *name)
{
    Buffer text = {0};
    write_text("in/a.flight", buffer_set(&text, "version 2\n1s disc 0 %s\n", name));
    ArcFlight flight = {0};
    bool may = arc_flight_read(&flight, "in/a.flight", &(ArcError){0});
    arc_flight_free(&flight);
    buffer_free(&text);
    return may;
}

static void a_flight_gets_only_the_images_in_its_folder(void **state)
{
    (void)state;
    assert_true(file_make_folder("in/below", NULL) && file_make_folder("in/.hidden", NULL) &&
                file_make_folder("inner", NULL));
    static const char *const images[] = {"in/below/a.adf", "in/.hidden/a.adf", "inner/a.adf"};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        write_code(images[i], CODE(1), ARC_DISC_SIZE);
    }
    assert_true(file_make_folder("in/App", NULL));
    write_code("in/App/Code,ff8", CODE(B(0)), 0);
    system_make_link("../inner/a.adf", "in/link.adf");
    system_make_pipe("in/pipe.adf");
    assert_true(flight_may_put_in("below/a.adf"));
    static const char *const refused[] = {"App",      "App/Code,ff8", ".hidden/a.adf", ".",
                                          "link.adf", "pipe.adf",     "../inner/a.adf"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        if (flight_may_put_in(refused[i])) {
            fail_msg("%s was put in", refused[i]);
        }
    }
}

static size_t files_in(const char *folder)
{
    Buffer names;
    size_t count = 0;
    assert_true(file_list_folder(folder, &names, NULL));
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        count++;
    }
    buffer_free(&names);
    return count;
}

static void a_games_flight_keeps_its_discs_while_it_lasts(void **state)
{
    (void)state;
    rig_start(under_rom(NULL));
    Attempt attempt = {.start = arc_snapshot_take(session()->machine, NULL)};
    take_turns(2);
    drop("two.adf");
    take_turns(2);
    assert_true(file_make_folder("games", NULL));
    assert_true(
        attempt_write(&attempt, session()->machine, machine_status().time, "games/a", NULL));
    assert_true(
        attempt_write(&attempt, session()->machine, machine_status().time, "games/b", NULL));
    attempt_set_start(&attempt, NULL);
    attempt_remove("games/a");
    ArcFlight flight;
    assert_true(arc_flight_read(&flight, "games/b.flight", &(ArcError){0}));
    assert_int_equal(flight.discs[0].image[0], 2);
    arc_flight_free(&flight);
    attempt_remove("games/b");
    assert_int_equal(files_in("games"), 0);
}

static void a_run_that_puts_a_disc_in_is_not_shared(void **state)
{
    (void)state;
    Options options = under_rom(NULL);
    options.outputs.record = "swap.flight";
    rig_start(options);
    ArcError error;
    assert_true(debugger_execute(window_debugger(&player.window), "share link", &error));
    drop("two.adf");
    take_turns(2);
    assert_false(debugger_execute(window_debugger(&player.window), "share link", &error));
    assert_has(error.message, "cannot hold a disc");
}

static void a_dropped_moment_of_the_built_in_os_leaves_the_rom(void **state)
{
    Options options = options_default();
    options.launch.demo = true;
    rig_start(options);
    take_turns(2);
    assert_true(
        debugger_execute(window_debugger(&player.window), "share a.moment", &(ArcError){0}));
    rig_finish(state);
    rig_start(under_rom(NULL));
    drop("a.moment");
    take_turns(20);
    assert_string_equal(debugger_stop(window_debugger(&player.window))->reason,
                        "This is the moment");
}

#define WITH_IMAGE(test) cmocka_unit_test_setup(test, make_image)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_IMAGE(a_state_without_a_hard_disc_does_not_undo_its_saved_work),
        WITH_IMAGE(states_outlive_any_number_of_saves),
        WITH_IMAGE(damaged_pages_are_not_used),
        WITH_IMAGE(a_watched_flight_is_never_saved_to_the_users_disc),
        cmocka_unit_test(a_flight_gets_only_the_images_in_its_folder),
        cmocka_unit_test_teardown(a_games_flight_keeps_its_discs_while_it_lasts, rig_finish),
        cmocka_unit_test_teardown(a_run_that_puts_a_disc_in_is_not_shared, rig_finish),
        cmocka_unit_test_teardown(a_dropped_moment_of_the_built_in_os_leaves_the_rom, rig_finish),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
