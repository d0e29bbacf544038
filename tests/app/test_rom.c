/* The user's discs, CMOS and WAV files, under a ROM of a few words that writes to the floppy. */
#include <string.h>

#include "app/console/headless.h"
#include "app/rig.h"
#include "app/session/workbench/workbench.h"
#include "formats/disc/adfs.h"

enum { MARK = 0x5A, SECTOR_SIZE = 1024 };

static Options prepare(void)
{
    enum { DRIVE_0_SPINNING = 0xDE, OUT_OF_RESET = 0x08, WRITE_SECTOR_AT_ONCE = 0xA8 };
    enum { WANTS_DATA = 2 };
    write_code("rom",
               CODE(B(0x03800000 / 4 + 1),                                     /* off the overlay */
                    SET(R1, 0x03350000),                                       /* the latches */
                    MOV(R0, imm(DRIVE_0_SPINNING)), STRB(R0, at(R1, 0x40)),    /* A */
                    MOV(R0, imm(OUT_OF_RESET)), STRB(R0, at(R1, 0x18)),        /* B */
                    SET(R1, 0x03310000),                                       /* the WD1772 */
                    MOV(R0, imm(0)), STRB(R0, at(R1, 4)), STRB(R0, at(R1, 8)), /* track, sector */
                    MOV(R0, imm(WRITE_SECTOR_AT_ONCE)), STRB(R0, at(R1, 0)),   /* command */
                    MOV(R2, imm(MARK)), LDRB(R0, at(R1, 0)), TST(R0, imm(WANTS_DATA)),
                    IF(NE, STRB(R2, at(R1, 12))), B(-3)),
               0x80000);
    write_code("one.adf", CODE(1), ARC_DISC_SIZE);
    write_code("two.adf", CODE(2), ARC_DISC_SIZE);
    Options options = options_default();
    options.launch.rom = "rom";
    options.launch.disc = "one.adf";
    return options;
}

static int byte_of(const char *path, size_t offset)
{
    Buffer contents;
    assert_true(file_read(path, MEGABYTE, &contents, NULL));
    assert_true(offset < contents.size);
    int byte = contents.bytes[offset];
    buffer_free(&contents);
    return byte;
}

static int first_byte_in_drive(void)
{
    return arc_disc_image(player.window.session->machine)[0];
}

static int start_and_write(void **state)
{
    (void)state;
    rig_start(prepare());
    while (machine_status().time < ARC_SECOND / 2) {
        take_turns(1);
    }
    assert_int_equal(first_byte_in_drive(), MARK);
    return 0;
}

/* For the question that is about to be asked. */
static void answer(SDL_Keycode choice, SDL_Keycode ending)
{
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = choice}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = ending}});
}

static void a_headless_run_writes_back_only_if_asked(void **state)
{
    (void)state;
    Options options = prepare();
    options.headless = true;
    options.launch.seconds = 0.5;
    options.outputs.wav = "sound.wav";
    assert_int_equal(headless_main(&options), 0);
    assert_int_equal(byte_of("one.adf", 0), 1);
    KeptFiles copies = keeper_list_kind(KEPT_UNSAVED_DISCS);
    assert_int_equal(copies.count, 1);
    assert_int_equal(byte_of(buffer_text(&copies.items->path), 0), MARK);
    keeper_list_free(&copies);
    options.outputs.write_disc = true;
    assert_int_equal(headless_main(&options), 0);
    assert_int_equal(byte_of("one.adf", SECTOR_SIZE - 1), MARK);
    assert_int_equal(byte_of("one.adf", SECTOR_SIZE), 0);

    Buffer wav;
    assert_true(file_read("sound.wav", MEGABYTE, &wav, NULL));
    assert_memory_equal(wav.bytes + 8, "WAVEfmt ", 8);
    assert_int_equal(read_le32(wav.bytes + 24), 48000);
    assert_int_equal(read_le32(wav.bytes + 40), wav.size - 44);
    assert_in_range((wav.size - 44) / 4, 23999, 24001);
    buffer_free(&wav);

    Buffer found;
    file_list_folder("arclander/cmos", &found, NULL);
    assert_int_equal(found.size, 0);
}

static void quitting_asks_first_and_can_be_cancelled(void **state)
{
    (void)state;
    assert_notice("The disc has changed");
    answer(SDLK_1, SDLK_ESCAPE);
    commands_perform(&player.commands, ACTION_QUIT, true);
    take_turns(1);
    assert_false(player.window.mode == MODE_QUITTING);

    answer(SDLK_2, SDLK_RETURN);
    commands_perform(&player.commands, ACTION_QUIT, true);
    take_turns(1);
    assert_true(player.window.mode == MODE_QUITTING);
    assert_int_equal(byte_of("one.adf", 0), 1);
}

static void a_dropped_disc_goes_in_once_the_last_is_dealt_with(void **state)
{
    (void)state;
    answer(SDLK_1, SDLK_ESCAPE);
    drop("two.adf");
    assert_int_equal(first_byte_in_drive(), MARK);

    answer(SDLK_1, SDLK_RETURN);
    drop("two.adf");
    assert_int_equal(first_byte_in_drive(), 2);
    assert_int_equal(byte_of("one.adf", 0), MARK);

    drop("missing.adf");
    assert_notice("missing.adf");
    assert_int_equal(first_byte_in_drive(), 2);
}

static void writes_survive_a_reset(void **state)
{
    (void)state;
    commands_perform(&player.commands, ACTION_RESET, true);
    assert_int_equal(machine_status().time, 0);
    assert_int_equal(byte_of("one.adf", 0), 1);
    commands_perform(&player.commands, ACTION_SAVE_DISC, true);
    assert_int_equal(byte_of("one.adf", 0), MARK);
}

static void a_file_that_has_changed_meanwhile_is_not_replaced(void **state)
{
    (void)state;
    write_code("one.adf", CODE(3), ARC_DISC_SIZE);
    commands_perform(&player.commands, ACTION_SAVE_DISC, true);
    assert_int_equal(byte_of("one.adf", 0), 3);
    assert_notice("arclander/discs/");
    assert_int_equal(byte_of(buffer_text(&player.window.session->drives.saved_in), 0), MARK);
}

static void write_text(const char *path, const char *text, size_t size)
{
    Buffer bytes = {0};
    memcpy(buffer_extend(&bytes, size), text, strlen(text));
    assert_true(file_write(path, bytes.bytes, bytes.size, NULL));
    buffer_free(&bytes);
}

static void cmos_is_kept_and_a_strange_file_is_left_alone(void **state)
{
    rig_start(prepare());
    rig_finish(state);
    Buffer found, whole = {0};
    assert_true(file_list_folder("arclander/cmos", &found, NULL));
    const char *path = buffer_set(&whole, "arclander/cmos/%s", buffer_text(&found));
    assert_true(text_ends_with(path, "-1mb.cmos"));

    write_text(path, "ARCCMOS1kept", 8 + ARC_CMOS_SIZE);
    rig_start(prepare());
    uint8_t cmos[ARC_CMOS_SIZE];
    arc_cmos_read(player.window.session->machine, cmos);
    assert_memory_equal(cmos, "kept", 4);
    rig_finish(state);

    write_text(path, "ARCCMOS2", 8 + ARC_CMOS_SIZE);
    rig_start(prepare());
    take_turns(2);
    rig_finish(state);
    assert_int_equal(byte_of(path, 7), '2');
    buffer_free(&found);
    buffer_free(&whole);
}

static void the_os_gets_function_keys_and_no_characters(void **state)
{
    (void)state;
    SDL_Keysym f12 = {.scancode = SDL_SCANCODE_F12, .sym = SDLK_F12};
    player_handle_event(&player, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = f12}});
    player_handle_event(&player, &(SDL_Event){.text = {SDL_TEXTINPUT, .text = "a"}});
    size_t count = 0;
    const ArcStampedInput *events =
        arc_input_events(player.window.session->machine, ARC_AT_TIME, &count);
    assert_int_equal(count, 1);
    assert_true(events->input.kind == ARC_INPUT_KEY_DOWN && events->input.code == 0x0C);
}

/* Gives the watcher the two looks that it needs. */
static bool is_reloaded(void)
{
    Workbench *bench = player.window.session->tools.workbench;
    for (int look = 0; look < 2; look++) {
        ArcError news;
        bool has_failed;
        SDL_Delay(110);
        workbench_poll(bench, &news, &has_failed);
    }
    return workbench_take_restart(bench);
}

static void start_without_a_write(const char *image)
{
    write_code("idle", CODE(B(0)), 0x80000);
    Options options = options_default();
    options.launch.rom = "idle";
    options.launch.image = image;
    rig_start(options);
}

static void make_own_disc(uint8_t first_byte)
{
    uint8_t code[] = {first_byte, 0, 0, 0};
    ArcProgram program = {.image = {code, sizeof code, 0x8000, 0x8000}, .name = "Game"};
    Buffer disc = {0};
    assert_true(adfs_make_boot_disc(&program, &disc, NULL));
    assert_true(file_write("own.adf", disc.bytes, disc.size, NULL));
    buffer_free(&disc);
}

static void the_programs_own_disc_is_reloaded_only_if_asked(void **state)
{
    (void)state;
    make_own_disc(1);
    start_without_a_write("own.adf");
    assert_true(player.window.session->run.start.is_own_image);
    make_own_disc(2);
    assert_false(is_reloaded());

    Buffer disc;
    assert_true(debugger_execute(window_debugger(&player.window), "reload", NULL));
    assert_true(file_read("own.adf", MEGABYTE, &disc, NULL));
    assert_memory_equal(arc_disc_image(player.window.session->machine), disc.bytes, disc.size);
    buffer_free(&disc);
}

static void a_change_to_an_applications_other_files_reloads_it(void **state)
{
    (void)state;
    assert_true(file_make_folder("!Game/levels", NULL));
    write_code("!Game/Game,ff8", CODE(B(0)), 0);
    write_code("!Game/levels/first,ffd", CODE(1), 0);
    start_without_a_write("!Game");
    assert_false(is_reloaded());
    write_code("!Game/levels/first,ffd", CODE(2), 0);
    assert_true(is_reloaded());
}

#define AFTER_A_WRITE(test) cmocka_unit_test_setup_teardown(test, start_and_write, rig_finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_headless_run_writes_back_only_if_asked),
        AFTER_A_WRITE(quitting_asks_first_and_can_be_cancelled),
        AFTER_A_WRITE(a_dropped_disc_goes_in_once_the_last_is_dealt_with),
        AFTER_A_WRITE(writes_survive_a_reset),
        AFTER_A_WRITE(a_file_that_has_changed_meanwhile_is_not_replaced),
        AFTER_A_WRITE(the_os_gets_function_keys_and_no_characters),
        cmocka_unit_test_teardown(the_programs_own_disc_is_reloaded_only_if_asked, rig_finish),
        cmocka_unit_test_teardown(a_change_to_an_applications_other_files_reloads_it, rig_finish),
        cmocka_unit_test(cmos_is_kept_and_a_strange_file_is_left_alone),
    };
    return cmocka_run_group_tests(tests, rig_enter, rig_leave);
}
