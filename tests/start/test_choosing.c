/* What is offered and taken when a ROM is to start it, and what goes in the drives for it. */
#include <stdlib.h>

#include "base/bits.h"
#include "formats/disc/adfs.h"
#include "formats/scratch.h"
#include "formats/start/rom_start.h"

#define INPUTS SOURCE_DIR "/tests/start/inputs/"
#define BASIC "\r\1\n\5\xF1\r\xFF"

static const ArcOpenOptions for_desktop = {.start = ARC_START_DESKTOP};

static ArcProgram take(const char *path, const char *choice)
{
    ArcProgram program;
    ArcError error;
    ArcOpenOptions options = {.start = ARC_START_DESKTOP, .choice = choice};
    if (!arc_program_open(&program, path, &options, &error)) {
        fail_msg("%s", error.message);
    }
    return program;
}

static void expect_taken(const char *path, const char *choice, const char *name)
{
    ArcProgram program = take(path, choice);
    assert_string_equal(program.name, name);
    arc_program_close(&program);
}

/* The paths of the programs, in the order of their numbers. */
static void expect_programs(const char *path, const ArcOpenOptions *options, const char *expected)
{
    ArcCatalogue *catalogue = arc_catalogue_open(path, options, NULL);
    size_t count;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    Buffer list = {0};
    for (size_t i = 0; i < count * count; i++) {
        if (files[i % count].number == i / count + 1) {
            buffer_printf(&list, "%s ", files[i % count].path);
        }
    }
    assert_string_equal(buffer_text(&list), expected);
    buffer_free(&list);
    arc_catalogue_close(catalogue);
}

static void an_application_outranks_its_tools_and_loose_scripts(void **state)
{
    (void)state;
    scratch_write_all(
        (Fixture[]){fixture_text("top/!Game/!Run,feb", "BASIC -quit <Obey$Dir>.Go", 0),
                    fixture_text("top/!Game/!RunImage,ffb", BASIC, 0),
                    fixture_demo("top/!Game/Tools/Pack,ff8", 0, 0),
                    fixture_text("top/!System/!Run,feb", "Set System$Path x", 0),
                    fixture_text("top/Install,ffb", BASIC, 0),
                    {0}});
    expect_taken("top", NULL, "!Game");
    expect_taken("top", "Install", "Install");
    expect_taken("top", "Pack", "Pack");
    expect_taken("top", "!System", "!System");
    expect_programs("top", NULL, "!Game/Tools/Pack,ff8 ");
    expect_programs("top", &for_desktop,
                    "!Game/Tools/Pack,ff8 !Game/!Run,feb !System/!Run,feb Install,ffb ");

    ArcProgram program;
    ArcError error;
    assert_false(arc_program_open(&program, "top", NULL, &error));
    assert_contains(error.message, "!RunImage,ffb seems to be a BASIC program, which only a real");
}

static void saved_data_is_not_offered(void **state)
{
    (void)state;
    static const uint8_t code[] = {1, 0, 0xA0, 0xE3, 0x11, 0, 0, 0xEF};
    static const uint8_t table[] = {9, 1, 0, 0, 8, 2, 0, 0, 7, 3, 0, 0};
    scratch_write_all((Fixture[]){{"top/Code,9000-9000", code, sizeof code, 0, 0},
                                  {"top/Record,9028-9028", code, 4, 0, 0},
                                  {"top/Screen,1FD8000-1FD8000", code, sizeof code, 0, 0},
                                  {"top/Table,9100-9100", table, sizeof table, 0, 0},
                                  {0}});
    expect_programs("top", NULL, "Code,9000-9000 ");
    /* An old flight's command line chooses by the old numbers. */
    expect_programs("top", &(ArcOpenOptions){.start = ARC_START_FIRST},
                    "Code,9000-9000 Record,9028-9028 Screen,1FD8000-1FD8000 Table,9100-9100 ");
}

static void four_bytes_do_not_outrank_a_type(void **state)
{
    (void)state;
    ArcCatalogue *catalogue = arc_catalogue_open(INPUTS "not-a-disc", NULL, NULL);
    char *listing = arc_catalogue_listing(catalogue);
    assert_contains(listing, "a text file");
    assert_null(strstr(listing, "disc"));
    free(listing);
    arc_catalogue_close(catalogue);
    Buffer disc;
    assert_true(adfs_open(INPUTS "not-a-disc", &disc, NULL, NULL));
    buffer_free(&disc);

    uint8_t code[0x400] = {1, 0, 0xA0, 0xE3, [0x201] = 'H', 'u', 'g', 'o'};
    scratch_write((Fixture){"Code,ff8", code, sizeof code, 0, 0});
    expect_taken("Code,ff8", NULL, "Code");
}

static RomStart start_of(const ArcProgram *program)
{
    RomStart start = {.way = ARC_START_DESKTOP, .rom_size = ARC_MAX_ROM_SIZE};
    ArcError error;
    if (!rom_start_program(&start, program, &error)) {
        fail_msg("%s", error.message);
    }
    return start;
}

static void memory_is_fitted_to_the_run_file(void **state)
{
    (void)state;
    static const struct {
        const char *script;
        unsigned megabytes;
    } cases[] = {
        {"WimpSlot -min 160K -max 160K", 1},  {"wimpslot 800k", 2},
        {"WimpSlot -max 2M -min &100000", 2}, {"WimpSlot -min 1200K", 4},
        {"WimpSlot 400K\nScreenSize 320", 2}, {"Echo It does not say", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write(fixture_text("!A/!Run,feb", cases[i].script, 0));
        ArcProgram program = take("!A", NULL);
        RomStart start = start_of(&program);
        assert_int_equal(start.megabytes, cases[i].megabytes);
        rom_start_free(&start);
        arc_program_close(&program);
    }
}

static void a_disc_goes_in_the_drive_as_it_is(void **state)
{
    (void)state;
    AdfsFile files[] = {{"!Boot", "Echo", 4, TYPE(0xFEB), 0}, {"Game", BASIC, 7, TYPE(0xFFB), 0}};
    for (AdfsBoot option = ADFS_BOOT_NONE; option <= ADFS_BOOT_RUN; option += ADFS_BOOT_RUN) {
        Buffer disc;
        assert_true(adfs_make("Own", option, files, 2, &disc, NULL));
        scratch_write(fixture_buffer("own.adf", &disc));
        ArcProgram program = take("own.adf", option ? NULL : "Game");
        RomStart start = start_of(&program);
        assert_memory_equal(start.floppies[0].bytes, disc.bytes, disc.size);
        assert_int_equal(start.boot_drive, option ? 0 : 1);
        assert_int_equal(start.floppies[1].size, option ? 0 : ARC_DISC_SIZE);
        rom_start_free(&start);
        arc_program_close(&program);
        buffer_free(&disc);
    }
}

/* The file crosses the middle zone, which has the map, and the image is read with a sector in front
 * too, as some IDE images have. */
static void a_hard_disc_gives_its_files_back(void **state)
{
    (void)state;
    enum { SIZE = 20 * MEGABYTE + 1, LEAD = 512 };
    uint8_t *bytes = malloc(SIZE);
    for (size_t i = 0; i < SIZE; i++) {
        bytes[i] = (uint8_t)(i + (i >> 8) + (i >> 16));
    }
    AdfsFile files[] = {{"A/Big", bytes, SIZE, TYPE(0xFFD), 0}, {"Z", BASIC, 7, TYPE(0xFFB), 0}};
    Buffer disc, image = {0};
    assert_true(adfs_make_hard("Hard", ADFS_BOOT_NONE, files, 2, &disc, NULL));
    buffer_extend(&image, LEAD);
    buffer_append(&image, disc.bytes, disc.size);
    scratch_write_buffer("a.zip",
                         fixture_zip((Fixture[]){fixture_buffer("a.hdf", &image), {0}}, 0));

    ArcCatalogue *catalogue = arc_catalogue_open("a.zip", &for_desktop, NULL);
    size_t count;
    const ArcFile *found = arc_catalogue_files(catalogue, &count);
    assert_int_equal(count, 3);
    assert_string_equal(found[1].path, "a.hdf/A/Big");
    assert_int_equal(found[1].size, SIZE);
    assert_int_equal(memcmp(found[1].bytes, bytes, SIZE), 0);
    assert_int_equal(found[2].number, 1);
    arc_catalogue_close(catalogue);

    ArcHardDisc hard;
    assert_true(adfs_as_hard_disc(image.bytes, image.size, &hard, NULL));
    assert_ptr_equal(hard.bytes, image.bytes + LEAD);
    ArcError error;
    assert_null(arc_catalogue_parse("cut", disc.bytes, MEGABYTE, NULL, &error));
    assert_contains(error.message, "cut off");
    buffer_free(&image);
    buffer_free(&disc);
    free(bytes);
}

static void what_risc_os_cannot_hold_is_left_out_or_named(void **state)
{
    (void)state;
    scratch_write(fixture_text("top/!A/!Run,feb", "Echo", 0));
    for (int pass = 0; pass < 2; pass++) {
        Buffer path = {0};
        for (int i = 0; i < 78; i++) {
            scratch_write(
                fixture_text(buffer_set(&path, "top/%s/%d", pass ? "!A" : "x", i), "x", 0));
        }
        buffer_free(&path);
        ArcProgram program = take("top", NULL);
        RomStart start = {.way = ARC_START_DESKTOP};
        ArcError error;
        assert_int_equal(rom_start_program(&start, &program, &error), pass == 0);
        assert_contains(pass ? error.message : start.remark.message, "77 files");
        rom_start_free(&start);
        arc_program_close(&program);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_application_outranks_its_tools_and_loose_scripts),
        SCRATCH_TEST(saved_data_is_not_offered),
        SCRATCH_TEST(four_bytes_do_not_outrank_a_type),
        SCRATCH_TEST(memory_is_fitted_to_the_run_file),
        SCRATCH_TEST(a_disc_goes_in_the_drive_as_it_is),
        SCRATCH_TEST(a_hard_disc_gives_its_files_back),
        SCRATCH_TEST(what_risc_os_cannot_hold_is_left_out_or_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
