/* What is opened runs as the right program, and a key does only what the screen says. */
#include "app/player/inspector.h"
#include "app/player/opening.h"
#include "keeper/mishaps.h"
#include "launch/states.h"
#include "machine/internal.h"

static const Run *run(void)
{
    return &player.window.session->run;
}

static void save_state(const char *path)
{
    assert_true(state_save(run()->machine, 0, path, NULL));
}

static void a_state_of_another_program_does_not_take_this_ones_slots(void **state)
{
    (void)state;
    write_source(" STEP = 1");
    rig_start(source_options());
    play_for(0.1);
    save_state("source.state");
    restart(demo_options());
    play_for(0.3);
    uint32_t demo = run_identity(run());
    save_state("demo.state");
    drop("source.state");
    assert_int_not_equal(run_identity(run()), demo);
    assert_null(player.window.progress.session);
    drop("demo.state");
    assert_int_equal(player.window.progress.owner, demo);
    assert_true(machine_status().time > ARC_SECOND / 4);
}

static void a_flight_that_cannot_name_its_program_says_what_it_plays_on(void **state)
{
    (void)state;
    rig_start(demo_options());
    drop(SOURCE_DIR "/tests/flights/sortie.flight");
    assert_notice("Playing sortie.flight on Afterglow");
}

static void a_roms_state_offers_the_rom(void **state)
{
    (void)state;
    rig_start(under_idle_rom(NULL, NULL));
    play_for(0.1);
    ArcTime saved_at = machine_status().time;
    save_state("rom.state");
    restart(demo_options());
    drop("rom.state");
    assert_has(buffer_text(&player.window.question.menu.answers), "Start it under rom");
    window_answer(&player.window, 0);
    assert_non_null(run()->launch.rom);
    assert_int_equal(machine_status().time, saved_at);
}

static void a_moment_under_a_rom_has_its_date_and_settings(void **state)
{
    (void)state;
    rig_start(under_idle_rom(NULL, NULL));
    run()->machine->state.board.clock.registers[0x90] = 0x5A;
    restart(under_idle_rom(NULL, NULL));
    Pcf8583 clock = run()->machine->state.board.clock;
    assert_int_equal(clock.registers[0x90], 0x5A);
    take_turns(2);
    obey("share a.moment");
    Options options = under_idle_rom(NULL, NULL);
    options.launch.moment = "a.moment";
    restart(options);
    assert_memory_equal(run()->machine->state.board.clock.registers, clock.registers,
                        sizeof clock.registers);
    take_turns(20);
    assert_string_equal(debugger_stop(window_debugger(&player.window))->reason,
                        "This is the moment");
}

static void the_sound_filter_outlasts_a_drop(void **state)
{
    (void)state;
    write_source(" STEP = 1");
    assert_true(file_make_folder("arclander", NULL));
    write_text("arclander/settings.conf", "sound-filter = a3010\n");
    rig_start(demo_options());
    drop("game.arm");
    assert_string_equal(run()->program.name, "game");
    assert_int_equal(run()->machine->sound_filter, ARC_SOUND_A3010);
}

/* Windows reports AltGr as left Ctrl with right Alt. */
static void alt_gr_is_no_chord(void **state)
{
    (void)state;
    rig_start(demo_options());
    press_with(SDLK_s, KMOD_LCTRL | KMOD_RALT);
    press_with(SDLK_q, KMOD_LCTRL | KMOD_RALT);
    assert_int_equal(count_files("arclander/states"), 0);
    assert_int_equal(player.window.mode, MODE_PLAYING);
    press_with(SDLK_s, KMOD_LCTRL | KMOD_LALT);
    assert_int_equal(count_files("arclander/states"), 1);
}

static void the_toolbars_keys_do_what_it_says_in_flight(void **state)
{
    (void)state;
    rig_start(demo_options());
    play_for(0.3);
    inspector_toggle(&player.window);
    static const SDL_Keycode keys[] = {SDLK_F2, SDLK_F4, SDLK_F6, SDLK_F5};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        window_pause(&player.window, true);
        window_play(&player.window, 0);
        player.window.wants_mouse = true; /* the dummy driver cannot capture it */
        player.window.mode = player.window.interrupted = MODE_PLAYING;
        press_with(keys[i], keys[i] == SDLK_F6 ? KMOD_LSHIFT : KMOD_NONE);
        assert_true(machine_status().time > ARC_SECOND / 5);
        assert_null(strstr(buffer_text(&player.window.notice.text), "slot"));
    }
    assert_true(is_paused());
    assert_int_equal(count_files("arclander/states"), 0);
}

static void a_typed_flight_gets_todays_start(void **state)
{
    (void)state;
    static const char *const texts[] = {"5 buttons 4\n", "version 1\n5 buttons 4\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ArcFlight flight;
        assert_true(arc_flight_parse(&flight, "typed", texts[i], strlen(texts[i]), NULL));
        assert_int_equal(choose_start(&(Launch){.rom = "rom"}, &flight),
                         i ? ARC_START_FIRST : choose_start(&(Launch){.rom = "rom"}, NULL));
        arc_flight_free(&flight);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(a_state_of_another_program_does_not_take_this_ones_slots),
        FRESH(a_flight_that_cannot_name_its_program_says_what_it_plays_on),
        FRESH(a_roms_state_offers_the_rom),
        FRESH(a_moment_under_a_rom_has_its_date_and_settings),
        FRESH(the_sound_filter_outlasts_a_drop),
        FRESH(alt_gr_is_no_chord),
        FRESH(the_toolbars_keys_do_what_it_says_in_flight),
        FRESH(a_typed_flight_gets_todays_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
