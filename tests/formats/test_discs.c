/* Discs for the floppy drive: made from a program, or found in a container. */
#include "base/bits.h"
#include "formats/disc/adfs.h"
#include "scratch.h"

/* Frees the disc. */
static ArcCatalogue *read_back(Buffer *disc)
{
    assert_int_equal(disc->size, 819200);
    ArcCatalogue *catalogue = arc_catalogue_parse("disc", disc->bytes, disc->size, NULL, NULL);
    assert_non_null(catalogue);
    buffer_free(disc);
    return catalogue;
}

static void expect_file(const ArcCatalogue *catalogue, const char *path, Fixture expected)
{
    size_t count;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(files[i].path, path) == 0) {
            assert_int_equal(files[i].size, expected.size);
            assert_memory_equal(files[i].bytes, expected.bytes, expected.size);
            assert_int_equal(files[i].load, expected.load);
            assert_int_equal(files[i].exec, expected.exec);
            return;
        }
    }
    fail_msg("%s is not on the disc", path);
}

static ArcCatalogue *boot_disc_of(const char *path, size_t file_count, const char *script)
{
    ArcProgram program;
    Buffer disc;
    assert_true(arc_program_open(&program, path, NULL, NULL));
    assert_true(adfs_make_boot_disc(&program, &disc, NULL));
    arc_program_close(&program);
    assert_int_equal(disc.bytes[11], 2); /* *OPT 4,2 */
    ArcCatalogue *catalogue = read_back(&disc);
    size_t count;
    arc_catalogue_files(catalogue, &count);
    assert_int_equal(count, file_count);
    expect_file(catalogue, "!Boot", fixture_text("", script, TYPE(0xFEB)));
    return catalogue;
}

static void a_bare_program_boots_alone(void **state)
{
    (void)state;
    scratch_write(fixture_demo("Main,9000-9010", 0, 0));
    ArcCatalogue *catalogue = boot_disc_of("Main,9000-9010", 2, "Run <Obey$Dir>.Program\n");
    expect_file(catalogue, "Program", fixture_demo("", 0x9000, 0x9010));
    arc_catalogue_close(catalogue);
}

static void an_application_boots_with_its_folder(void **state)
{
    (void)state;
    Fixture files[APPLICATION_FILES + 1];
    fixture_application(files);
    scratch_write_buffer("typed", fixture_spark(files, SPARK_COMPRESSED));
    ArcCatalogue *catalogue =
        boot_disc_of("typed", 5, "Dir <Obey$Dir>.!Program\nDesktop Run ADFS::0.$.!Program.!Run\n");
    expect_file(catalogue, "!Program/Code/Main", files[0]);
    expect_file(catalogue, "!Program/!Run", files[1]);
    expect_file(catalogue, "!Program/Decoy", files[2]);
    arc_catalogue_close(catalogue);

    scratch_write_buffer("untyped", fixture_zip(files, 0));
    catalogue =
        boot_disc_of("untyped", 5, "Dir <Obey$Dir>.!Program\nRun <Obey$Dir>.!Program.Code.Main\n");
    expect_file(catalogue, "!Program/Code/Main", fixture_demo("", 0x8000, 0x8000));
    arc_catalogue_close(catalogue);
}

static void a_disc_is_found_bare_or_zipped(void **state)
{
    (void)state;
    Buffer original = fixture_e_disc((Fixture[]){fixture_demo("Main", TYPE(0xFF8), 0), {0}}), disc;
    Fixture files[] = {fixture_buffer("a.adf", &original), {0}, {0}};
    scratch_write(files[0]);
    scratch_write_buffer("one.zip", fixture_zip(files, ZIP_DEFLATED));
    for (int zipped = 0; zipped < 2; zipped++) {
        bool is_bare;
        assert_true(adfs_open(zipped ? "one.zip" : "a.adf", &disc, &is_bare, NULL));
        assert_int_equal(is_bare, !zipped);
        assert_int_equal(disc.size, 819200);
        assert_memory_equal(disc.bytes, original.bytes, original.size);
        buffer_free(&disc);
    }
    ArcError error;
    files[1] = fixture_buffer("b.adf", &original);
    scratch_write_buffer("two.zip", fixture_zip(files, 0));
    assert_false(adfs_open("two.zip", &disc, NULL, &error));
    assert_contains(error.message, "two.zip: holds several discs");
    scratch_write(fixture_text("page.adf", "<html>", 0));
    assert_false(adfs_open("page.adf", &disc, NULL, &error));
    assert_contains(error.message, "a web page");
    buffer_free(&original);
}

static void a_folder_becomes_a_disc(void **state)
{
    (void)state;
    Fixture notes = fixture_text("folder/A long: name.txt", "Notes", TYPE(0xFFF));
    scratch_write(notes);
    scratch_write(fixture_demo("folder/Sub/Main,ff8", 0, 0));
    Buffer disc;
    bool is_bare;
    assert_true(adfs_open("folder", &disc, &is_bare, NULL));
    assert_false(is_bare);
    ArcCatalogue *catalogue = read_back(&disc);
    expect_file(catalogue, "A\xC2\xA0long_\xC2\xA0na", notes);
    expect_file(catalogue, "Sub/Main", fixture_demo("", TYPE(0xFF8), 0));
    arc_catalogue_close(catalogue);
}

static void names_that_are_cut_alike_are_told_apart(void **state)
{
    (void)state;
    Fixture files[] = {fixture_text("folder/Chapter_number_1", "One", TYPE(0xFFF)),
                       fixture_text("folder/Chapter_number_2", "Two", TYPE(0xFFF)),
                       fixture_text("folder/Chapter_number_3", "Three", TYPE(0xFFF)),
                       fixture_text("folder/Sub/a", "Short", TYPE(0xFFF)),
                       fixture_text("folder/Sub/a,feb", "Obey", TYPE(0xFEB)),
                       {0}};
    static const char *const names[] = {"Chapter_nu", "Chapter_~2", "Chapter_~3", "Sub/a",
                                        "Sub/a~5"};
    scratch_write_all(files);
    Buffer disc;
    assert_true(adfs_open_for(ARC_START_DESKTOP, "folder", &disc, NULL, NULL));
    ArcCatalogue *catalogue = read_back(&disc);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect_file(catalogue, names[i], files[i]);
    }
    arc_catalogue_close(catalogue);

    /* A new run gives the name to the typed file. */
    assert_true(adfs_open("folder", &disc, NULL, NULL));
    catalogue = read_back(&disc);
    expect_file(catalogue, "Chapter_~2", files[1]);
    expect_file(catalogue, "Sub/a", files[4]);
    expect_file(catalogue, "Sub/a~5", files[3]);
    arc_catalogue_close(catalogue);
}

static void an_application_with_a_damaged_file_opens_but_does_not_boot(void **state)
{
    (void)state;
    Buffer zip = fixture_zip((Fixture[]){fixture_text("!A/Levels", "Intact", 0),
                                         fixture_text("!A/!Run,feb", "Run <Obey$Dir>.Main", 0),
                                         fixture_demo("!A/Main,ff8", 0, 0),
                                         {0}},
                             0);
    size_t at = 0;
    while (memcmp(zip.bytes + at, "Intact", 6) != 0) {
        assert_true(++at + 6 < zip.size);
    }
    zip.bytes[at] = '?';
    scratch_write_buffer("app.zip", zip);

    ArcProgram program;
    Buffer disc;
    ArcError error;
    assert_true(arc_program_open(&program, "app.zip", NULL, NULL));
    assert_false(adfs_make_boot_disc(&program, &disc, &error));
    assert_contains(error.message, "!A/Levels is damaged");
    arc_program_close(&program);
}

static void a_full_disc_is_refused(void **state)
{
    (void)state;
    static uint8_t bytes[819200 - 4096 + 1];
    Buffer disc;
    ArcError error;
    AdfsFile file = {"Big", bytes, sizeof bytes, 0, 0};
    assert_false(adfs_make("Full", ADFS_BOOT_NONE, &file, 1, &disc, &error));
    assert_contains(error.message, "the disc is full");
    file.size--;
    bytes[file.size - 1] = 7;
    assert_true(adfs_make("Full", ADFS_BOOT_NONE, &file, 1, &disc, &error));
    assert_int_equal(disc.bytes[819199], 7);
    buffer_free(&disc);
}

static void the_second_map_stands_in_for_a_damaged_first(void **state)
{
    (void)state;
    Fixture demo = fixture_demo("Main", TYPE(0xFF8), 0);
    Buffer disc;
    AdfsFile file = {demo.path, demo.bytes, demo.size, demo.load, 0};
    assert_true(adfs_make("Spare", ADFS_BOOT_NONE, &file, 1, &disc, NULL));
    memset(disc.bytes + 64, 0, 16);
    ArcCatalogue *catalogue = read_back(&disc);
    expect_file(catalogue, "Main", demo);
    arc_catalogue_close(catalogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_bare_program_boots_alone),
        SCRATCH_TEST(an_application_boots_with_its_folder),
        SCRATCH_TEST(a_disc_is_found_bare_or_zipped),
        SCRATCH_TEST(a_folder_becomes_a_disc),
        SCRATCH_TEST(names_that_are_cut_alike_are_told_apart),
        SCRATCH_TEST(an_application_with_a_damaged_file_opens_but_does_not_boot),
        cmocka_unit_test(a_full_disc_is_refused),
        cmocka_unit_test(the_second_map_stands_in_for_a_damaged_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
