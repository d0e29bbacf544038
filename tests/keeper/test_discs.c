/* What is written to a disc is never lost, and never undone. */
#include "keeper/mishaps.h"

/* Sectors that hold nothing of the filing system's. */
enum { FIRST = 2000, SECOND = 2100 };

static unsigned drive;
static const char *image;

static void start(bool writes_back)
{
    Options options = drive == 0 ? under_idle_rom(image, NULL) : under_idle_rom(NULL, image);
    options.outputs.write_disc = writes_back;
    rig_start(options);
    take_turns(2);
}

static int with_floppy(void **state)
{
    int result = enter_fresh(state);
    drive = 0;
    assert_true(file_make_folder("volume", NULL));
    write_code(image = "volume/work.adf", CODE(1), ARC_DISC_SIZE);
    return result;
}

static int with_hard_disc(void **state)
{
    int result = enter_fresh(state);
    drive = ARC_HARD_DRIVE;
    assert_true(file_make_folder("volume", NULL));
    make_hard_image(image = "volume/work.hdf");
    return result;
}

/* Takes the first answer to any question. Returns how many there were. */
static unsigned quit(void)
{
    unsigned questions = 0;
    perform(ACTION_QUIT);
    for (; player.window.mode == MODE_ASKING && questions < 5; questions++) {
        press(SDLK_RETURN);
    }
    assert_int_equal(player.window.mode, MODE_QUITTING);
    return questions;
}

static void an_older_slot_does_not_undo_saved_work(void **state)
{
    (void)state;
    for (uint8_t writes_back = 0; writes_back <= 1; writes_back++) {
        start(writes_back);
        perform(ACTION_SAVE_STATE);
        put_sector(drive, FIRST, 7 + writes_back);
        perform(ACTION_SAVE_DISC);
        perform(ACTION_LOAD_STATE);
        assert_notice("Loaded slot 1");
        assert_int_equal(quit(), 0);
        assert_int_equal(player_finish(&player), 0);
        assert_int_equal(sector_in_file(image, FIRST), 7 + writes_back);
    }
}

static void assert_later_work_goes_to_a_copy(void)
{
    take_turns(4);
    put_sector(drive, SECOND, 8);
    quit();
    player_finish(&player);
    assert_int_equal(sector_in_file(image, FIRST), 7);
    assert_int_equal(sector_in_file(newest_in("arclander/discs"), SECOND), 8);
}

static void work_on_an_older_slot_goes_to_a_copy(void **state)
{
    (void)state;
    start(true);
    perform(ACTION_SAVE_STATE);
    put_sector(drive, FIRST, 7);
    perform(ACTION_SAVE_DISC);
    perform(ACTION_LOAD_STATE);
    assert_later_work_goes_to_a_copy();
}

static void work_after_rewinding_over_a_save_goes_to_a_copy(void **state)
{
    (void)state;
    start(true);
    put_sector(drive, FIRST, 7);
    perform(ACTION_SAVE_DISC);
    history_seek_time(debugger_history(window_debugger(&player.window)), 1);
    assert_later_work_goes_to_a_copy();
}

static void work_on_a_slot_from_after_the_save_goes_to_the_image(void **state)
{
    (void)state;
    start(true);
    put_sector(drive, FIRST, 7);
    perform(ACTION_SAVE_DISC);
    perform(ACTION_SAVE_STATE);
    perform(ACTION_LOAD_STATE);
    perform(ACTION_RESET);
    take_turns(1);
    put_sector(drive, SECOND, 8);
    assert_int_equal(player_finish(&player), 0);
    assert_true(sector_in_file(image, FIRST) == 7 && sector_in_file(image, SECOND) == 8);
}

static void a_failed_save_leaves_a_copy_and_the_window_quits(void **state)
{
    (void)state;
    for (uint8_t writes_back = 0; writes_back <= 1; writes_back++) {
        start(writes_back);
        put_sector(drive, FIRST, 7 + writes_back);
        mishaps.full_folder = "/volume/";
        assert_int_equal(quit(), 2 - writes_back);
        assert_notice("A copy is in");
        assert_int_equal(player_finish(&player), 1);
        assert_int_equal(sector_in_file(newest_in("arclander/rescued"), FIRST), 7 + writes_back);
        assert_int_equal(sector_in_file(image, FIRST), 0);
    }
}

static void with_no_room_anywhere_the_window_asks_until_there_is(void **state)
{
    (void)state;
    start(true);
    put_sector(drive, FIRST, 7);
    mishaps.full_folder = "/";
    perform(ACTION_QUIT);
    press(SDLK_RETURN);
    assert_int_equal(player.window.mode, MODE_ASKING);
    assert_has(player.window.question.menu.question, "No space left");
    mishaps.full_folder = NULL;
    press(SDLK_RETURN);
    assert_int_equal(player.window.mode, MODE_QUITTING);
    assert_int_equal(sector_in_file(image, FIRST), 7);
}

static void wait_for_copy(void)
{
    for (double end = wall_clock() + 60;
         count_files("arclander/unsaved-discs") == 0 && wall_clock() < end;) {
        take_turns(1);
        SDL_Delay(100);
    }
}

static void write_and_wait(void)
{
    start(false);
    put_sector(drive, FIRST, 7);
    wait_for_copy();
}

static void a_copy_that_is_removed_is_made_again(void **state)
{
    (void)state;
    write_and_wait();
    file_remove(newest_in("arclander/unsaved-discs"));
    wait_for_copy();
    assert_int_equal(sector_in_file(newest_in("arclander/unsaved-discs"), FIRST), 7);
}

static void writes_outlive_a_kill_and_are_pointed_out(void **state)
{
    (void)state;
    do_elsewhere(write_and_wait);
    assert_int_equal(sector_in_file(image, FIRST), 0);
    start(false);
    const char *copy = path_after(buffer_text(&player.window.notice.text), "never saved are in ");
    if (drive == ARC_HARD_DRIVE) {
        drop(copy);
        perform(ACTION_SAVE_DISC);
    }
    assert_int_equal(sector_in_file(drive == 0 ? copy : image, FIRST), 7);
}

static void the_copy_goes_once_the_changes_are_saved_or_discarded(void **state)
{
    (void)state;
    start(false);
    for (uint8_t byte = 1; byte <= 3; byte++) {
        put_sector(drive, FIRST, byte);
        window_keep_progress(&player.window);
        assert_int_equal(count_files("arclander/unsaved-discs"), 1);
    }
    perform(ACTION_SAVE_DISC);
    assert_int_equal(count_files("arclander/unsaved-discs"), 0);
    put_sector(drive, FIRST, 4);
    window_keep_progress(&player.window);
    perform(ACTION_QUIT);
    press(SDLK_2);
    press(SDLK_RETURN);
    assert_int_equal(player_finish(&player), 0);
    assert_int_equal(count_files("arclander/unsaved-discs"), 0);
    assert_int_equal(sector_in_file(image, FIRST), 3);
}

static void save_the_second_sector(void)
{
    start(false);
    put_sector(drive, SECOND, 8);
    perform(ACTION_SAVE_DISC);
}

static void another_windows_save_is_not_replaced(void **state)
{
    (void)state;
    start(true);
    put_sector(drive, FIRST, 7);
    do_elsewhere(save_the_second_sector);
    quit();
    assert_int_equal(sector_in_file(image, SECOND), 8);
    assert_int_equal(sector_in_file(newest_in("arclander/discs"), FIRST), 7);
}

#define WITH(test, disc)                                                                           \
    {                                                                                              \
#test " " #disc, test, disc, leave_fresh, NULL                                             \
    }
#define WITH_BOTH(test) WITH(test, with_floppy), WITH(test, with_hard_disc)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_BOTH(an_older_slot_does_not_undo_saved_work),
        WITH_BOTH(work_on_an_older_slot_goes_to_a_copy),
        WITH_BOTH(work_after_rewinding_over_a_save_goes_to_a_copy),
        WITH_BOTH(work_on_a_slot_from_after_the_save_goes_to_the_image),
        WITH_BOTH(a_failed_save_leaves_a_copy_and_the_window_quits),
        WITH(with_no_room_anywhere_the_window_asks_until_there_is, with_floppy),
        WITH(a_copy_that_is_removed_is_made_again, with_floppy),
        WITH_BOTH(writes_outlive_a_kill_and_are_pointed_out),
        WITH_BOTH(the_copy_goes_once_the_changes_are_saved_or_discarded),
        WITH_BOTH(another_windows_save_is_not_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
