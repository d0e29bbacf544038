/* Opening programs: every form, addresses, choosing among several, and the listing. */
#include <stdlib.h>

#include "arclander/program.h"
#include "base/bits.h"
#include "demo/demo.h"
#include "forms.h"
#include "scratch.h"

static const uint8_t first[] = {1, 0, 0xA0, 0xE3, 0x11, 0, 0, 0xEF};
static const uint8_t second[] = {2, 0, 0xA0, 0xE3, 0x11, 0, 0, 0xEF};

static void expect_image(const char *path, const ArcOpenOptions *options, ArcImage expected)
{
    ArcProgram program;
    ArcError error;
    if (!arc_program_open(&program, path, options, &error)) {
        fail_msg("%s", error.message);
    }
    const ArcImage *image = &program.image;
    if (image->size != expected.size || image->load != expected.load ||
        image->exec != expected.exec) {
        fail_msg("%s gave %zu bytes at %X, from %X", path, image->size, image->load, image->exec);
    }
    assert_memory_equal(image->bytes, expected.bytes, expected.size);
    arc_program_close(&program);
}

static ArcImage demo_at(uint32_t load, uint32_t exec)
{
    return (ArcImage){demo_image()->bytes, demo_image()->size, load, exec};
}

static void every_form_gives_the_bare_image(void **state)
{
    (void)state;
    forms_write();
    for (const char *const *path = forms; *path; path++) {
        expect_image(*path, NULL, demo_at(0x8000, 0x8000));
    }
}

static void each_carrier_keeps_both_addresses(void **state)
{
    (void)state;
    Fixture files[] = {fixture_demo("Main", 0x9000, 0x9124), {0}};
    scratch_write_buffer("zip", fixture_zip(files, ZIP_ACORN_FIELD));
    scratch_write_buffer("spark", fixture_spark(files, SPARK_STORED));
    scratch_write_buffer("d", fixture_d_disc(files));
    scratch_write_buffer("e", fixture_e_disc(files));
    scratch_write(fixture_demo("a,9000-9124", 0, 0));
    scratch_write(fixture_demo("b,00009000,00009124", 0, 0));
    scratch_write(fixture_demo("c", 0, 0));
    scratch_write(fixture_text("c.inf", "$.c 9000 9124\n", 0));
    const char *paths[] = {"zip", "spark", "d", "e", "a,9000-9124", "b,00009000,00009124", "c"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        expect_image(paths[i], NULL, demo_at(0x9000, 0x9124));
    }
}

/* Long enough to widen the codes, fill the dictionary and cross many fragments. */
static void long_files_come_back_whole(void **state)
{
    (void)state;
    static uint8_t bytes[60000];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = i % 3000 > 2400 ? 0x55 : (uint8_t)(0x88 + random_word(&seed) % 16);
    }
    Fixture files[] = {{"A/B/C/Long", bytes, sizeof bytes, TYPE(0xFF8), 0}, {0}};
    Buffer containers[] = {
        fixture_spark(files, SPARK_PACKED),
        fixture_spark(files, SPARK_CRUNCHED),
        fixture_spark(files, SPARK_SQUASHED),
        fixture_spark(files, SPARK_COMPRESSED),
        fixture_d_disc(files),
        fixture_e_disc(files),
    };
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        scratch_write_buffer("container", containers[i]);
        expect_image("container", NULL, (ArcImage){bytes, sizeof bytes, 0x8000, 0x8000});
    }
}

static void options_override_the_file(void **state)
{
    (void)state;
    scratch_write(fixture_demo("plain", 0, 0));
    scratch_write(fixture_demo("a,9000-9010", 0, 0));
    ArcOpenOptions load = {.has_load = true, .load = 0xA000};
    ArcOpenOptions exec = {.has_exec = true, .exec = 0x8020};
    ArcOpenOptions both = {.has_load = true, .has_exec = true, .load = 0xA000, .exec = 0xA008};
    expect_image("plain", &load, demo_at(0xA000, 0xA000));
    expect_image("plain", &exec, demo_at(0x8000, 0x8020));
    expect_image("a,9000-9010", &load, demo_at(0xA000, 0xA010));
    expect_image("a,9000-9010", &both, demo_at(0xA000, 0xA008));
}

static void an_aif_header_needs_no_type(void **state)
{
    (void)state;
    uint8_t aif[132] = {0};
    write_le32(aif + 0x0C, 0xEB00001B);
    write_le32(aif + 0x10, 0xEF000011);
    scratch_write((Fixture){"plain", aif, sizeof aif, 0, 0});
    expect_image("plain", NULL, (ArcImage){aif, sizeof aif, 0x8000, 0x8000});
}

static const ArcKnownProgram *recognise_second(const uint8_t *bytes, size_t size)
{
    static const ArcKnownProgram known = {.title = "The second", .load = 0x8000, .exec = 0x8004};
    return size == sizeof second && memcmp(bytes, second, size) == 0 ? &known : NULL;
}

static void write_two_programs(void)
{
    Fixture files[] = {{"!One/!RunImage,ff8", first, sizeof first, 0, 0},
                       {"Two,8000-8000", second, sizeof second, 0, 0},
                       fixture_text("Notes", "Two programs", 0),
                       {0}};
    scratch_write_buffer("two.zip", fixture_zip(files, 0));
}

static void several_programs_are_listed_to_choose_from(void **state)
{
    (void)state;
    write_two_programs();
    ArcProgram program;
    ArcError error;
    assert_false(arc_program_open(&program, "two.zip", NULL, &error));
    assert_contains(error.message, "two.zip: holds several programs");
    assert_contains(error.message, "\n  1  !One/!RunImage,ff8\n  2  Two,8000-8000");
    ArcImage one = {first, sizeof first, 0x8000, 0x8000}, two = {second, 8, 0x8000, 0x8000};
    expect_image("two.zip", &(ArcOpenOptions){.choice = "1"}, one);
    expect_image("two.zip", &(ArcOpenOptions){.choice = "!one"}, one);
    expect_image("two.zip", &(ArcOpenOptions){.choice = "2"}, two);
    expect_image("two.zip", &(ArcOpenOptions){.choice = "TWO"}, two);
    assert_false(arc_program_open(&program, "two.zip", &(ArcOpenOptions){.choice = "3"}, &error));
    assert_contains(error.message, "holds no program \"3\"");

    ArcCatalogue *catalogue = arc_catalogue_open("two.zip", NULL, &error);
    assert_int_equal(arc_catalogue_choices(catalogue), 2);
    arc_catalogue_close(catalogue);
}

static void a_known_program_is_preferred_and_named(void **state)
{
    (void)state;
    write_two_programs();
    ArcOpenOptions options = {.recognise = recognise_second};
    expect_image("two.zip", &options, (ArcImage){second, sizeof second, 0x8000, 0x8004});

    ArcCatalogue *catalogue = arc_catalogue_open("two.zip", &options, NULL);
    assert_int_equal(arc_catalogue_choices(catalogue), 0);
    char *listing = arc_catalogue_listing(catalogue);
    assert_string_equal(listing,
                        "No.     Bytes  Type        File                What it is\n"
                        "  1         8  FF8         !One/!RunImage,ff8  an absolute program\n"
                        "           12  -           Notes               text\n"
                        "  2         8  8000-8000   Two,8000-8000       The second\n");
    free(listing);
    arc_catalogue_close(catalogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_form_gives_the_bare_image),
        SCRATCH_TEST(each_carrier_keeps_both_addresses),
        SCRATCH_TEST(long_files_come_back_whole),
        SCRATCH_TEST(options_override_the_file),
        SCRATCH_TEST(an_aif_header_needs_no_type),
        SCRATCH_TEST(several_programs_are_listed_to_choose_from),
        SCRATCH_TEST(a_known_program_is_preferred_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
