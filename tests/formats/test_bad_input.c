/* Files that cannot be run: each gets one message, with the file's name and the cause. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "arclander/program.h"
#include "base/bits.h"
#include "host/file.h"
#include "scratch.h"

static void expect_refusal(const char *path, const char *cause)
{
    ArcProgram program;
    ArcError error;
    assert_false(arc_program_open(&program, path, NULL, &error));
    assert_memory_equal(error.message, path, strlen(path));
    assert_contains(error.message, cause);
    assert_null(strchr(error.message, '\n'));
}

static void expect_refusal_of(Buffer contents, const char *cause)
{
    scratch_write_buffer("download.zip", contents);
    expect_refusal("download.zip", cause);
}

static Buffer marked(size_t size, size_t offset, const char *mark)
{
    Buffer contents = {0};
    memcpy((uint8_t *)buffer_extend(&contents, size) + offset, mark, strlen(mark));
    return contents;
}

static Buffer text(const char *contents)
{
    return marked(strlen(contents), 0, contents);
}

static Buffer cut(Buffer contents, size_t size)
{
    buffer_truncate(&contents, size);
    return contents;
}

static Buffer with_word(Buffer contents, size_t offset, uint32_t word)
{
    write_le32(contents.bytes + offset, word);
    return contents;
}

static void other_things_are_named(void **state)
{
    (void)state;
    expect_refusal_of(marked(901120, 0, "DOS"), "an Amiga disc");
    expect_refusal_of(text("\n<!DOCTYPE html>\n<html lang=\"en\">"), "a web page");
    expect_refusal_of(text("\r\1\n\5\xF1\r\xFF"), "a BASIC program");
    expect_refusal_of(marked(2 * MEGABYTE, 0x5000, "UtilityModule"), "ROM. Give it to --rom");
    expect_refusal_of(marked(1638400, 0, ""), "F format");
    expect_refusal_of(marked(655360, 0x201, "Hugo"), "S, M or L format");
    expect_refusal_of(marked(100, 0, "\177ELF"), "objcopy");
    expect_refusal_of(marked(100, 0, "\x1F\x8B\x08"), "a gzip file. Unpack it first");
    expect_refusal_of(text("version https://git-lfs.github.com/spec/v1\n"), "Git LFS");
    expect_refusal_of(text("Dear all,\n"), "seems to be text");
    expect_refusal_of(text(""), "empty");
    expect_refusal_of(marked(100, 0, "\1"), "give --load and --exec");
    expect_refusal("missing", "No such file");
}

static void a_type_does_not_outweigh_the_content(void **state)
{
    (void)state;
    scratch_write(fixture_text("!RunImage,ff8", "<html><body>Not found</body></html>", 0));
    expect_refusal("!RunImage,ff8", "a web page");
}

static void bad_addresses_are_explained(void **state)
{
    (void)state;
    scratch_write(fixture_demo("a,8000-20000", 0, 0));
    expect_refusal("a,8000-20000", "starts at 0x20000, outside its");
    scratch_write(fixture_demo("b,8000-8002", 0, 0));
    expect_refusal("b,8000-8002", "a multiple of 4");
    scratch_write(fixture_demo("c,ff9", 0, 0));
    expect_refusal("c,ff9", "a sprite file");
    scratch_write_buffer("d,ff8", marked(5 * MEGABYTE, 0, "\1"));
    expect_refusal("d,ff8", "does not fit");
    scratch_write(fixture_demo("e", 0, 0));
    scratch_write(fixture_text("e.inf", "\ne 8000 8OOO\n", 0));
    expect_refusal("e", "e.inf:2: the exec address \"8OOO\"");
    scratch_write(fixture_text("e.inf", "e 8000 8000 010000\n", 0));
    expect_refusal("e", "cut off");
}

static void cut_off_downloads_are_named(void **state)
{
    (void)state;
    Fixture files[] = {fixture_demo("Main", TYPE(0xFF8), 0), {0}};
    expect_refusal_of(cut(fixture_zip(files, ZIP_ACORN_FIELD), 700), "a zip that was cut off");
    expect_refusal_of(cut(fixture_spark(files, SPARK_STORED), 700), "archive that was cut off");
    expect_refusal_of(cut(fixture_d_disc(files), 0x500), "disc that was cut off");
    expect_refusal_of(cut(fixture_d_disc(files), 0xD00), "Main: is not all there");
    expect_refusal_of(cut(fixture_e_disc(files), 0x1500), "cut off");
}

static void damage_is_caught_by_checksums(void **state)
{
    (void)state;
    Fixture files[] = {fixture_demo("Main", TYPE(0xFF8), 0), {0}};
    expect_refusal_of(with_word(fixture_zip(files, ZIP_ACORN_FIELD), 200, 0x12345678), "CRC");
    expect_refusal_of(with_word(fixture_spark(files, SPARK_STORED), 200, 0x12345678), "damaged");
    expect_refusal_of(with_word(fixture_spark(files, SPARK_COMPRESSED), 200, ~0U), "damaged");
}

static void containers_without_a_program_say_why(void **state)
{
    (void)state;
    expect_refusal_of(fixture_zip((Fixture[]){{0}}, 0), "holds no files");
    expect_refusal_of(fixture_zip((Fixture[]){fixture_text("Notes", "Hello", 0), {0}}, 0),
                      "holds no program");
    Fixture basic[] = {fixture_text("!A/!Run", "Run <Obey$Dir>.!RunImage", TYPE(0xFEB)),
                       fixture_text("!A/!RunImage", "\r\1\n\5\xF1\r\xFF", TYPE(0xFFB)),
                       {0}};
    expect_refusal_of(fixture_d_disc(basic), "!A/!RunImage seems to be a BASIC program");
}

static Buffer wrapped(Buffer inner, unsigned copies)
{
    Fixture *files = calloc(copies + 1, sizeof *files);
    for (unsigned i = 0; files && i < copies; i++) {
        files[i] = fixture_buffer("inner", &inner);
    }
    Buffer zip = fixture_zip(files, 0);
    free(files);
    buffer_free(&inner);
    return zip;
}

static void limits_are_stated(void **state)
{
    (void)state;
    scratch_write(fixture_text("huge", "", 0));
    assert_int_equal(truncate("huge", (off_t)(32 * MEGABYTE + 1)), 0);
    expect_refusal("huge", "the limit is 32 MB");

    /* The size is 24 bytes into the central record, which follows a local header of 36. */
    expect_refusal_of(with_word(wrapped(text("x"), 1), 36 + 24, 65 * MEGABYTE), "64 MB unpacked");
    Fixture one[] = {fixture_text("x", "x", 0), {0}};
    expect_refusal_of(with_word(fixture_spark(one, SPARK_COMPRESSED), 25, ~0U), "64 MB unpacked");
    expect_refusal_of(wrapped(text("x"), 10001), "10000 files");
    expect_refusal_of(wrapped(wrapped(text("x"), 100), 100), "10000 files");

    Buffer nest = text("x");
    for (int i = 0; i < 18; i++) {
        nest = wrapped(nest, 1);
    }
    expect_refusal_of(nest, "16 levels");
    one[0].path = "1/2/3/4/5/6/7/8/9/10/11/12/13/14/15/16/17/x";
    expect_refusal_of(fixture_zip(one, 0), "16 levels");
}

static void loops_end(void **state)
{
    (void)state;
    Fixture files[] = {fixture_demo("Loop/Main", TYPE(0xFF8), 0), {0}};
    enum { FIRST_ADDRESS = 5 + 22, DIRECTORY = 0x0B000000 };
    expect_refusal_of(with_word(fixture_d_disc(files), 0x400 + FIRST_ADDRESS, DIRECTORY | 4),
                      "Loop holds itself");
    expect_refusal_of(with_word(fixture_e_disc(files), 0x800 + FIRST_ADDRESS, DIRECTORY | 0x203),
                      "Loop holds itself");
    /* With no bit set, no fragment of the map ever ends. */
    Buffer endless = fixture_e_disc(files);
    memset(endless.bytes + 64, 0, 960);
    memset(endless.bytes + 1024 + 64, 0, 960);
    expect_refusal_of(endless, "ADFS disc");

    scratch_write(fixture_text("!A/!Run", "Obey <Obey$Dir>.!Run", 0));
    system_make_link(".", "!A/self");
    system_make_pipe("!A/pipe");
    expect_refusal("!A", "holds no program");
}

static void names_are_harmless(void **state)
{
    (void)state;
    Fixture files[] = {fixture_demo("../out\x1B[2J\x9B\a,ff8", 0, 0),
                       fixture_text("in/\r\n,ff8", "\1\2\3\4", 0),
                       {0}};
    scratch_write_buffer("here/names.zip", fixture_zip(files, 0));
    ArcCatalogue *catalogue = arc_catalogue_open("here/names.zip", NULL, NULL);
    char *listing = arc_catalogue_listing(catalogue);
    assert_contains(listing, "../out\\x1B[2J\\x9B\\x07,ff8");
    ArcProgram program;
    ArcError error;
    assert_false(arc_catalogue_take(catalogue, NULL, &program, &error));
    assert_contains(error.message, "in/\\x0D\\x0A,ff8");
    free(listing);
    arc_catalogue_close(catalogue);

    /* Only an empty folder can be removed, so nothing was written. */
    assert_int_equal(remove("here/names.zip"), 0);
    assert_int_equal(rmdir("here"), 0);
    expect_refusal(".", "holds no files");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(other_things_are_named),
        SCRATCH_TEST(a_type_does_not_outweigh_the_content),
        SCRATCH_TEST(bad_addresses_are_explained),
        SCRATCH_TEST(cut_off_downloads_are_named),
        SCRATCH_TEST(damage_is_caught_by_checksums),
        SCRATCH_TEST(containers_without_a_program_say_why),
        SCRATCH_TEST(limits_are_stated),
        SCRATCH_TEST(loops_end),
        SCRATCH_TEST(names_are_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
