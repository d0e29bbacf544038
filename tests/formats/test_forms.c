/* The rarer archives and discs, ROMs as people keep them, and things that cannot be used. */
#include "base/bits.h"
#include "formats/archive/foreign.h"
#include "formats/disc/adfs.h"
#include "formats/rom/rom_file.h"
#include "formats/start/rom_start.h"
#include "host/file.h"
#include "lander/landscape.h"
#include "scratch.h"

#define K ((size_t)1024)

static void expect_files(const Buffer *container, const Fixture *files, bool has_words)
{
    ArcError error = {""};
    ArcCatalogue *catalogue =
        arc_catalogue_parse("input", container->bytes, container->size, NULL, &error);
    assert_string_equal(error.message, "");
    size_t count, found = 0;
    const ArcFile *listed = arc_catalogue_files(catalogue, &count);
    assert_int_equal(count, fixture_count(files));
    for (const ArcFile *file = listed; file < listed + count; file++) {
        for (const Fixture *wanted = files; wanted->path; wanted++) {
            if (strcmp(file->path, wanted->path) == 0) {
                assert_int_equal(file->size, wanted->size);
                assert_memory_equal(file->bytes, wanted->bytes, wanted->size);
                assert_int_equal(file->load, has_words ? wanted->load : 0);
                assert_int_equal(file->exec, has_words ? wanted->exec : 0);
                found++;
            }
        }
    }
    assert_int_equal(found, count);
    arc_catalogue_close(catalogue);
}

static void expect_round_trip(Buffer container, const Fixture *files)
{
    expect_files(&container, files, true);
    buffer_free(&container);
}

static void expect_refusal(const char *path, Buffer contents, const char *cause)
{
    ArcProgram program;
    ArcError error;
    scratch_write_buffer(path, contents);
    assert_false(arc_program_open(&program, path, NULL, &error));
    assert_contains(error.message, cause);
}

static Buffer zipped(const char *name, Buffer inner)
{
    Fixture files[] = {fixture_buffer(name, &inner), fixture_text("ReadMe.txt", "Enjoy", 0), {0}};
    Buffer zip = fixture_zip(files, ZIP_DEFLATED);
    buffer_free(&inner);
    return zip;
}

static Buffer gzipped(Buffer inner)
{
    Buffer gzip = fixture_gzip(inner.bytes, inner.size);
    buffer_free(&inner);
    return gzip;
}

static Buffer padded(const char *start, size_t size)
{
    Buffer file = {0};
    buffer_append_text(&file, start);
    buffer_extend(&file, size - file.size);
    return file;
}

static Buffer halved(Buffer file)
{
    buffer_truncate(&file, file.size / 2);
    return file;
}

static Buffer with_word(Buffer file, size_t offset, uint32_t word)
{
    write_le32(file.bytes + offset, word);
    return file;
}

/* A file follows each folder, so that the way back out is tested. */
static const Fixture *tree(Fixture files[5])
{
    files[0] = fixture_demo("Top/Inner/Main", 0x8000, 0x8004);
    files[1] = fixture_text("Top/Inner/Runs", "aaaaaaab\x90\x90z", TYPE(0xFFF));
    files[2] = fixture_text("Top/Notes", "Notes", TYPE(0xFFF) | 0x45);
    files[3] = fixture_text("Top/Z/Last", "Last", TYPE(0xFFD));
    files[4] = (Fixture){0};
    return files;
}

/* ---- Archives ---- */

static void archives_give_back_their_files(void **state)
{
    (void)state;
    static const SparkMethod methods[] = {SPARK_STORED, SPARK_PACKED, SPARK_CRUNCHED,
                                          SPARK_COMPRESSED};
    Fixture files[5];
    expect_round_trip(fixture_spark(tree(files), SPARK_SQUEEZED), files);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        expect_round_trip(fixture_arcfs(files, methods[i]), files);
    }
    for (unsigned widest = 12; widest <= 14; widest++) {
        expect_round_trip(fixture_packdir(files, widest), files);
    }
    Fixture one[] = {fixture_demo("input", 0x8000, 0x8004), {0}};
    expect_round_trip(fixture_squash(one), one);
}

static void damaged_archives_are_refused(void **state)
{
    (void)state;
    Fixture files[5];
    tree(files);
    Fixture one[] = {files[0], {0}};
    expect_refusal("a", with_word(fixture_spark(one, SPARK_SQUEEZED), 1500, 0), "is damaged");
    expect_refusal("a", with_word(fixture_arcfs(files, SPARK_STORED), 1500, 1), "is damaged");
    expect_refusal("a", halved(fixture_arcfs(files, SPARK_STORED)), "was cut off");
    expect_refusal("a", with_word(fixture_arcfs(files, SPARK_STORED), 8, 36 << 20), "was cut off");
    expect_refusal("a", halved(fixture_packdir(files, 12)), "PackDir archive that was cut off");
    expect_refusal("a", halved(fixture_squash(one)), "damaged or cut off");
    expect_refusal("a", with_word(fixture_squash(one), 4, ~0U), "64 MB unpacked");
}

static void tar_and_gzip_open_or_are_named(void **state)
{
    (void)state;
    Fixture files[5];
    Buffer archive = gzipped(fixture_tar(tree(files)));
    if (!foreign_can_open()) {
        expect_refusal("a", archive, "a gzip file. Unpack it first");
        expect_refusal("a", fixture_tar(files), "a tar archive. Unpack it first");
        return;
    }
    expect_files(&archive, files, false);
    buffer_extend(&archive, 100);
    expect_files(&archive, files, false);
    expect_refusal("a", with_word(archive, archive.size - 108, 0), "fails its check");
    expect_refusal("a", halved(gzipped(fixture_tar(files))), "cut off");
    expect_refusal("a", halved(fixture_tar(files)), "cut off");
    expect_refusal("a", with_word(fixture_tar(files), 0, 0x41414141), "is damaged");
    expect_refusal("folder/a", gzipped(padded("", 65 * MEGABYTE)), "64 MB unpacked");
    scratch_write(fixture_demo("folder/Main,ff8", 0, 0));
    ArcProgram beside_it;
    assert_true(arc_program_open(&beside_it, "folder", NULL, NULL));
    arc_program_close(&beside_it);
}

/* ---- Discs ---- */

static void discs_give_back_their_files(void **state)
{
    (void)state;
    Fixture files[5];
    tree(files);
    /* The first file runs from one side on to the other. */
    expect_round_trip(fixture_l_disc(files, 319 * K, true), files);
    expect_round_trip(fixture_l_disc(files, 319 * K, false), files);
    expect_round_trip(fixture_f_disc(files, false), files);
    files[2].path = "Top/A name of more than ten letters";
    expect_round_trip(fixture_f_disc(files, true), files);
    expect_round_trip(fixture_e_plus_disc(files), files);
}

static void expect_copy(Buffer image, const Fixture *files, const char *format, AdfsBoot boot)
{
    scratch_write_buffer("image", image);
    Buffer disc;
    bool is_bare;
    assert_true(adfs_open("image", &disc, &is_bare, NULL));
    assert_false(is_bare);
    assert_int_equal(adfs_recognise(disc.bytes, disc.size), ADFS_E);
    assert_int_equal(adfs_boot_option(disc.bytes, disc.size), boot);
    expect_round_trip(disc, files);
    ArcError remark = {""};
    adfs_remark_on_copy("image", &remark);
    assert_contains(remark.message, format);
}

static void what_the_drive_cannot_read_is_copied(void **state)
{
    (void)state;
    Fixture files[5];
    Buffer whole = fixture_e_plus_disc(tree(files));
    buffer_extend(&whole, ADFS_DISC_SIZE - whole.size);
    expect_copy(whole, files, "an ADFS E+ disc", ADFS_BOOT_NONE);
    expect_copy(fixture_l_disc(files, 2 * K, true), files, "an ADFS L disc", ADFS_BOOT_NONE);
    expect_copy(zipped("f.adf", fixture_f_disc(files, false)), files, "an ADFS F disc",
                ADFS_BOOT_RUN);
}

static void a_disc_with_a_tail_is_the_same_disc(void **state)
{
    (void)state;
    Fixture files[5];
    Buffer image = fixture_e_disc(tree(files)), disc;
    buffer_extend(&image, ADFS_DISC_SIZE - image.size);
    buffer_append_text(&image, "and a tail");
    scratch_write(fixture_buffer("long.adf", &image));
    scratch_write_buffer("long.zip", fixture_zip((Fixture[]){fixture_buffer("a", &image), {0}}, 0));
    for (int is_zipped = 0; is_zipped < 2; is_zipped++) {
        bool is_bare;
        assert_true(adfs_open(is_zipped ? "long.zip" : "long.adf", &disc, &is_bare, NULL));
        assert_int_equal(is_bare, !is_zipped);
        assert_int_equal(disc.size, ADFS_DISC_SIZE);
        adfs_append_tail("long.adf", &disc);
        assert_int_equal(disc.size, image.size);
        assert_memory_equal(disc.bytes, image.bytes, image.size);
        buffer_free(&disc);
    }
    buffer_free(&image);
}

/* As a program, as a floppy and as a hard disc. */
static void expect_named(const char *path, Buffer contents, const char *name)
{
    expect_refusal(path, contents, name);
    Buffer disc;
    ArcError error;
    assert_false(adfs_open(path, &disc, NULL, &error));
    assert_contains(error.message, name);
    RomStart start = {0};
    bool is_bare;
    assert_false(rom_start_open_hard_disc(&start, path, &is_bare, &error));
    assert_contains(error.message, name);
    rom_start_free(&start);
}

static void what_cannot_be_used_is_named_bare_or_zipped(void **state)
{
    (void)state;
    static const struct {
        const char *file, *start, *name;
        bool is_gzip;
    } cases[] = {
        {"a", "APDX0001", "an APD disc image. It keeps", true},
        {"a", "APDX0001", "an APD disc image. It keeps", false},
        {"a", "JFDI", "a JFD disc image. It keeps", true},
        {"a", "HXCPICFE", "an HFE disc image. It records", false},
        {"a", "HXCHFEV3", "an HFE disc image. It records", false},
        {"a", "Rar!\x1A\x07", "a RAR archive. Unpack it", false},
        {"a.HDF", "", "a hard disc image with no RISC OS boot block", false},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        Buffer file = padded(cases[i / 2].start, 5000);
        file = cases[i / 2].is_gzip ? gzipped(file) : file;
        expect_named(i % 2 ? "a.zip" : cases[i / 2].file,
                     i % 2 ? zipped(cases[i / 2].file, file) : file, cases[i / 2].name);
    }
}

static void such_a_file_does_not_spoil_a_program_beside_it(void **state)
{
    (void)state;
    scratch_write_buffer("folder/old.rar", padded("Rar!\x1A\x07", 100));
    scratch_write(fixture_demo("folder/Main,ff8", 0, 0));
    Buffer disc;
    assert_true(adfs_open("folder", &disc, NULL, NULL));
    buffer_free(&disc);
}

/* ---- ROMs ---- */

static void expect_rom(const char *path, const Buffer *wanted)
{
    Buffer rom;
    assert_true(rom_file_open(path, &rom, NULL));
    assert_int_equal(rom.size, wanted->size);
    assert_memory_equal(rom.bytes, wanted->bytes, rom.size);
    assert_true(rom_file_is_at(path));
    buffer_free(&rom);
}

static void expect_no_rom(const char *path, const char *cause)
{
    Buffer rom;
    ArcError error;
    assert_false(rom_file_open(path, &rom, &error));
    assert_memory_equal(error.message, path, strlen(path));
    assert_contains(error.message, cause);
}

static void roms_open_whole_zipped_or_in_four(void **state)
{
    (void)state;
    for (size_t size = 256 * K; size <= 2048 * K; size *= 8) {
        Buffer rom = fixture_rom(size, "3.11");
        scratch_write(fixture_buffer("whole", &rom));
        scratch_write_buffer("whole.zip", zipped("os/rom", fixture_rom(size, "3.11")));
        static const char *const chips[] = {"chips/c", "chips/a", "chips/d", "chips/b"};
        static const char *const quarters[] = {"parts/1", "parts/2", "parts/3", "parts/4"};
        for (unsigned i = 0; i < 4; i++) {
            scratch_write_buffer(chips[i], fixture_rom_chip(&rom, i));
            scratch_write((Fixture){quarters[i], rom.bytes + i * size / 4, size / 4, 0, 0});
        }
        static const char *const paths[] = {"whole",   "whole.zip", "chips",
                                            "chips/d", "parts",     "parts/1"};
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            expect_rom(paths[i], &rom);
        }
        buffer_free(&rom);
    }
    scratch_write(fixture_demo("parts/Main,ff8", 0, 0));
    assert_false(rom_file_is_at("parts"));
    assert_true(file_remove("chips/a"));
    expect_no_rom("chips", "Put the four chips");
    expect_no_rom("chips/b", "put the other three beside it");
}

static void what_is_not_one_whole_rom_is_refused(void **state)
{
    (void)state;
    scratch_write_buffer("half", halved(fixture_rom(2048 * K, "3.10")));
    expect_no_rom("half", "only the first 1048576 bytes");
    scratch_write_buffer("half.zip", zipped("os", halved(fixture_rom(512 * K, "2.00"))));
    expect_no_rom("half.zip", "os: it is only the first 262144 bytes");
    scratch_write_buffer("later", fixture_rom(2048 * K, "3.50"));
    expect_no_rom("later", "RISC OS 3.5, for the Risc PC");
    scratch_write_buffer("two/a", fixture_rom(512 * K, "1.20"));
    scratch_write_buffer("two/b", fixture_rom(512 * K, "2.00"));
    expect_no_rom("two", "several ROMs, such as a and b");
}

/* ---- BigLander ---- */

static bool is_paced(size_t table, uint8_t across, unsigned deep, uint32_t instruction)
{
    Buffer game = padded("", table);
    for (unsigned row = 0; row <= deep; row++) {
        buffer_append(&game, (uint8_t[]){row == 0 ? 0x3A : row % 2 ? 0xE3 : 0xE4, across}, 2);
    }
    buffer_extend(&game, 8 - game.size % 4);
    buffer_append_le32(&game, instruction);
    bool needs_it = landscape_needs_pacing(&(ArcImage){game.bytes, game.size, 0x8000, 0x8000});
    buffer_free(&game);
    return needs_it;
}

static void any_size_of_biglander_is_paced(void **state)
{
    (void)state;
    assert_false(is_paced(16, 13, 11, 0));
    assert_false(is_paced(20, 13, 11, 0));
    assert_false(is_paced(40, 65, 65, 0));
    assert_true(is_paced(16, 14, 11, 0));
    assert_true(is_paced(20, 13, 13, 0));
    assert_true(is_paced(20, 122, 121, 0));
    assert_true(is_paced(16, 13, 11, 0xEF020031));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(archives_give_back_their_files),
        SCRATCH_TEST(damaged_archives_are_refused),
        SCRATCH_TEST(tar_and_gzip_open_or_are_named),
        cmocka_unit_test(discs_give_back_their_files),
        SCRATCH_TEST(what_the_drive_cannot_read_is_copied),
        SCRATCH_TEST(a_disc_with_a_tail_is_the_same_disc),
        SCRATCH_TEST(what_cannot_be_used_is_named_bare_or_zipped),
        SCRATCH_TEST(such_a_file_does_not_spoil_a_program_beside_it),
        SCRATCH_TEST(roms_open_whole_zipped_or_in_four),
        SCRATCH_TEST(what_is_not_one_whole_rom_is_refused),
        cmocka_unit_test(any_size_of_biglander_is_paced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
