/* The window under a ROM of a few words: changing discs, and offering the ROM. */
#include <string.h>

#include "app/rig.h"
#include "formats/program/recent.h"

static Options under_rom(void)
{
    write_code("rom", CODE(B(0x03800000 / 4 + 1), B(0)), 0x80000);
    write_code("one.adf", CODE(1), ARC_DISC_SIZE);
    write_code("two.adf", CODE(2), ARC_DISC_SIZE);
    Options options = options_default();
    options.launch.rom = "rom";
    options.launch.disc = "one.adf";
    return options;
}

static int first_byte_in(unsigned drive)
{
    const uint8_t *image = arc_drive_disc(player.window.session->machine, drive).image;
    return image ? image[0] : -1;
}

static void a_change_of_disc_rewinds_and_replays(void **state)
{
    Options options = under_rom();
    options.outputs.record = "swap.flight";
    rig_start(options);
    take_turns(3);
    ArcTime before = machine_status().time;
    drop("two.adf");
    SDL_SetModState(KMOD_LSHIFT);
    drop("one.adf");
    SDL_SetModState(KMOD_NONE);
    take_turns(3);
    ArcTime after = machine_status().time;
    assert_true(first_byte_in(0) == 2 && first_byte_in(1) == 1);

    History *history = debugger_history(window_debugger(&player.window));
    history_seek_time(history, before / 2);
    assert_true(first_byte_in(0) == 1 && first_byte_in(1) == -1);
    history_seek_time(history, after);
    assert_true(first_byte_in(0) == 2 && first_byte_in(1) == 1);
    rig_finish(state);

    options = under_rom();
    write_code("two.adf", CODE(9), ARC_DISC_SIZE); /* the flight has its own copy */
    options.launch.input = "swap.flight";
    rig_start(options);
    assert_int_equal(first_byte_in(0), 1);
    while (machine_status().time < after) {
        take_turns(1);
    }
    assert_true(first_byte_in(0) == 2 && first_byte_in(1) == 1);
}

static void press_return(void)
{
    player_handle_event(&player, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}});
}

static void the_rom_is_offered_to_a_program_that_needs_it(void **state)
{
    enum { WIMP_POLL = 0x400C7 };
    assert_true(recent_add(RECENT_ROMS, under_rom().launch.rom, NULL));
    write_code("Task,ff8", CODE(SWI(WIMP_POLL)), 0);
    static const char *const programs[] = {SOURCE_DIR "/tests/start/inputs/Red,ffb", "Task,ff8"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        Options options = options_default();
        options.launch.image = programs[i];
        rig_start(options);
        take_turns(2);
        assert_non_null(player.window.question.answered);
        assert_string_equal(buffer_text(&player.window.question.menu.answers),
                            "Start it under rom");
        press_return();
        assert_true(arc_board_status(player.window.session->machine).awaits_program);
        rig_finish(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_change_of_disc_rewinds_and_replays, rig_finish),
        cmocka_unit_test(the_rom_is_offered_to_a_program_that_needs_it),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
