#include <stdio.h>
#include <string.h>

#include "app/cli/options.h"
#include "app/rig.h"

static ArcError error;

#define PARSE(options, ...) parse(options, (const char *[]){"arclander", __VA_ARGS__, NULL})

static bool parse(Options *options, const char **words)
{
    int count = 0;
    while (words[count]) {
        count++;
    }
    return options_parse(options, count, (char *const *)words, &error);
}

#define ASSERT_REFUSED(phrase, ...)                                                                \
    assert_false(PARSE(&(Options){0}, __VA_ARGS__));                                               \
    assert_has(error.message, phrase)

static void numbers_may_be_decimal_or_hex(void **state)
{
    (void)state;
    Options options;
    assert_true(PARSE(&options, "Game", "--load", "&8000", "--exec=0xA614", "--frames", "010",
                      "--seconds", "1.5", "--digest", "0x12200:16,&9A38:0x8"));
    assert_string_equal(options.launch.image, "Game");
    assert_int_equal(options.launch.load.value, 32768);
    assert_int_equal(options.launch.exec.value, 42516);
    assert_int_equal(options.launch.frames, 10);
    assert_true(options.launch.seconds == 1.5);
    assert_int_equal(options.outputs.digest.count, 2);
    assert_int_equal(options.outputs.digest.ranges[0].length, 16);
    assert_int_equal(options.outputs.digest.ranges[1].address, 39480);
}

static void bad_values_name_the_option(void **state)
{
    (void)state;
    ASSERT_REFUSED("--frames takes a whole number", "--frames", "ten");
    ASSERT_REFUSED("--frames takes a whole number", "--frames", "0");
    ASSERT_REFUSED("--frames takes a whole number", "--frames", "99999999999999999999999");
    ASSERT_REFUSED("--frames needs a value", "--frames", "--headless");
    ASSERT_REFUSED("--input needs a value", "--input=");
    ASSERT_REFUSED("--memory takes 1, 2 or 4", "--memory", "3");
    ASSERT_REFUSED("--clock takes a number", "--clock", "nan");
    ASSERT_REFUSED("--gdb takes a whole number from 0 to 65535", "--gdb", "65536");
    ASSERT_REFUSED("--digest takes ranges", "--digest", "0x8000");
    ASSERT_REFUSED("--digest takes ranges", "--digest", "0x8000:4,");
    ASSERT_REFUSED("beyond", "--digest", "0x3FFFFFF:2");
}

static void an_unknown_option_suggests_the_nearest(void **state)
{
    (void)state;
    ASSERT_REFUSED("did you mean --headless?", "--hedless");
    ASSERT_REFUSED("did you mean --headless?", "-headless");
    ASSERT_REFUSED("did you mean --fullscreen?", "--full-screen");
    ASSERT_REFUSED("unknown option '--program_info.czz'", "--program_info.czz");
    assert_null(strstr(error.message, "did you mean"));
}

static void contradictions_are_refused(void **state)
{
    (void)state;
    ASSERT_REFUSED("cannot be used with", "--clock", "16", "--fps", "25");
    ASSERT_REFUSED("cannot be used with", "--demo", "Game");
    ASSERT_REFUSED("cannot be used with", "x.arm", "--make-patch", "a", "--make-disc", "b");
    ASSERT_REFUSED("cannot be used with", "x.arm", "--list", "--make-patch", "a");
    ASSERT_REFUSED("cannot be used with", "x.arm", "--debug-info", "a", "--assemble", "b");
    ASSERT_REFUSED("cannot be used with", "--script", "s", "--gdb", "0");
    ASSERT_REFUSED("--list needs a file", "--list");
    ASSERT_REFUSED("--disc needs --rom", "--disc", "d.adf");
    ASSERT_REFUSED("needs the drive", "--rom", "r", "--disc", "d.adf", "Game");
    ASSERT_REFUSED("not both", "one", "two");
}

static void two_dashes_end_the_options(void **state)
{
    (void)state;
    Options options;
    assert_true(PARSE(&options, "--", "--demo"));
    assert_string_equal(options.launch.image, "--demo");
    assert_false(options.launch.demo);
}

static void some_options_need_no_window(void **state)
{
    (void)state;
    Options options;
    assert_true(PARSE(&options, "--bench") && options.headless);
    assert_true(PARSE(&options, "--script", "s") && options.headless);
    assert_true(PARSE(&options, "--gdb", "0") && options.headless);
    assert_true(PARSE(&options, "--debug") && !options.headless);
}

static void the_command_line_overrules_settings(void **state)
{
    (void)state;
    Options options;
    assert_true(PARSE(&options, "--no-fullscreen", "--fps", "25"));
    assert_true(settings_apply(&options.settings, "fullscreen", "yes", &error));
    assert_true(settings_apply(&options.settings, "clock", "16", &error));
    assert_true(settings_apply(&options.settings, "scale", "3", &error));
    assert_false(options.settings.fullscreen);
    assert_true(options.settings.machine.clock_mhz == 0 && options.settings.machine.fps == 25);
    assert_int_equal(options.settings.scale, 3);
    assert_false(settings_apply(&options.settings, "screenshot", "x.png", &error));
}

static void a_table_may_have_any_number_of_rows(void **state)
{
    (void)state;
    enum { ROWS = 200 };
    char names[ROWS][16];
    OptionRow rows[ROWS];
    for (int index = 0; index < ROWS; index++) {
        snprintf(names[index], sizeof names[index], "o%d", index);
        rows[index] = (OptionRow){.name = names[index], .kind = OPTION_FLAG};
    }
    rows[199].rival = "o135";
    OptionTable table = {rows, ROWS};
    char words[][8] = {"--o199", "--o71", "--o135"}; /* 64 apart */
    char *line[] = {words[0], words[1], words[2]};
    assert_true(arguments_check_together((Arguments){line, 2, false}, table, &error));
    assert_false(arguments_check_together((Arguments){line, 3, false}, table, &error));
    assert_has(error.message, "--o135");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_may_be_decimal_or_hex),
        cmocka_unit_test(bad_values_name_the_option),
        cmocka_unit_test(an_unknown_option_suggests_the_nearest),
        cmocka_unit_test(contradictions_are_refused),
        cmocka_unit_test(two_dashes_end_the_options),
        cmocka_unit_test(a_table_may_have_any_number_of_rows),
        cmocka_unit_test(some_options_need_no_window),
        cmocka_unit_test(the_command_line_overrules_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
