/* Bare files, archives, discs and application folders. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "formats/disc/adfs.h"
#include "fuzz.h"
#include "lander/releases.h"
#include "support/fixtures.h"

enum { MAX_FILES = 16 };

static const ArcOpenOptions options = {.recognise = lander_recognise};

/* Whatever goes on a disc must come off it again. */
static void check_boot_disc(const ArcProgram *program)
{
    Buffer disc;
    ArcError error;
    if (!adfs_make_boot_disc(program, &disc, &error)) {
        fuzz_check_error(&error);
        return;
    }
    ArcCatalogue *catalogue = arc_catalogue_parse("disc", disc.bytes, disc.size, NULL, &error);
    buffer_free(&disc);
    if (!catalogue) {
        /* The application's own folder may be one level too many. */
        FUZZ_CHECK(strstr(error.message, "too deeply"));
        return;
    }
    size_t count, copies = 0;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    for (size_t i = 0; i < count; i++) {
        copies += files[i].size == program->image.size &&
                  memcmp(files[i].bytes, program->image.bytes, files[i].size) == 0;
    }
    FUZZ_CHECK(copies > 0);
    arc_catalogue_close(catalogue);
}

static void take(const ArcCatalogue *catalogue, const char *choice, bool makes_disc)
{
    ArcProgram program;
    ArcError error = {""};
    if (!arc_catalogue_take(catalogue, choice, &program, &error)) {
        fuzz_check_error(&error);
        return;
    }
    FUZZ_CHECK(program.image.exec - program.image.load < program.image.size);
    fuzz_check_printable(program.name);
    if (makes_disc) {
        check_boot_disc(&program);
    }
    arc_program_close(&program);
}

static void open_all(const char *name, const uint8_t *bytes, size_t size, bool makes_disc)
{
    ArcError error = {""};
    ArcCatalogue *catalogue = arc_catalogue_parse(name, bytes, size, &options, &error);
    if (!catalogue) {
        fuzz_check_error(&error);
        return;
    }
    char *listing = arc_catalogue_listing(catalogue);
    fuzz_check_printable(listing);
    free(listing);
    take(catalogue, NULL, makes_disc);
    take(catalogue, "2", false);
    take(catalogue, "Main", false);
    arc_catalogue_close(catalogue);
}

static void run_container(const uint8_t *bytes, size_t size)
{
    open_all("input", bytes, size, false);
}

/* The input is a name, a zero and the contents. */
static void run_file(const uint8_t *bytes, size_t size)
{
    char *name = buffer_copy(bytes, size);
    size_t skip = MIN(strlen(name) + 1, size);
    open_all(name, bytes + skip, size - skip, false);
    free(name);
}

/* The input is paths and contents by turns, each ended by a zero. */
static void run_application(const uint8_t *bytes, size_t size)
{
    char *text = buffer_copy(bytes, size);
    Fixture files[MAX_FILES + 1] = {{0}};
    for (size_t at = 0, count = 0; at < size && count < MAX_FILES; count++) {
        size_t contents = MIN(at + strlen(text + at) + 1, size);
        files[count] = fixture_text(text + at, text + contents, 0);
        at = contents + files[count].size + 1;
    }
    Buffer zip = fixture_zip(files, 0);
    open_all("input", zip.bytes, zip.size, true);
    buffer_free(&zip);
    free(text);
}

static void add_pairs(Buffer *seeds, const char *const *strings)
{
    Buffer seed = {0};
    for (; *strings; strings++) {
        buffer_append(&seed, *strings, strlen(*strings) + 1);
    }
    fuzz_add_seed(seeds, seed);
}

static void seed_file(Buffer *seeds)
{
    add_pairs(seeds, (const char *[]){"a,ff8", "\1\2\3\4\5\6\7", NULL});
    add_pairs(seeds, (const char *[]){"a,8000-8004", "\1\2\3\4\5\6\7", NULL});
    add_pairs(seeds, (const char *[]){"a,00008000,00008000", "\r\1\n\5\xF1\r\xFF", NULL});
    add_pairs(seeds, (const char *[]){"a.zip", "<!DOCTYPE html><html>", NULL});
}

static void seed_application(Buffer *seeds)
{
    static const char script[] =
        "Set A$Path <Obey$Dir>.\nSetMacro B <A$Path>^.!A\nDir <B>\n| Comment\n*/A:Next %*0\n";
    add_pairs(seeds, (const char *[]){"!A/!Run,feb", script, "!A/Next", "Obey @.Last\n", "!A/Last",
                                      "WimpTask \"$.!A.Main\"\n", "!A/Main", "\1\2\3\4",
                                      "!A/Other,ff8", "\4\3\2\1", NULL});
    add_pairs(seeds, (const char *[]){"Game/Main", "\1\2\3\4\5\6\7\1", "Game/Main.inf",
                                      "\"$.A b\" 008000 008004 000008 L CRC=1", "Game/B,8000-8000",
                                      "\1\2\3\4", "__MACOSX/._B", "\1", NULL});
}

/* Short files leave more of each mutation to the structure. */
static void small_application(Fixture *files)
{
    fixture_application(files);
    files[0].size = 96;
}

static void seed_zip(Buffer *seeds)
{
    Fixture files[APPLICATION_FILES + 1];
    small_application(files);
    fuzz_add_seed(seeds, fixture_zip(files, ZIP_ACORN_FIELD));
    fuzz_add_seed(seeds, fixture_zip(files, ZIP_LONG_FIELD | ZIP_DEFLATED));
    Buffer inner = fixture_zip(files, 0);
    fuzz_add_seed(seeds, fixture_zip((Fixture[]){fixture_buffer("inner", &inner), {0}}, 0));
    fuzz_add_seed(seeds, inner);
}

static void seed_spark(Buffer *seeds)
{
    static const SparkMethod methods[] = {SPARK_STORED,   SPARK_PACKED,   SPARK_SQUEEZED,
                                          SPARK_CRUNCHED, SPARK_SQUASHED, SPARK_COMPRESSED};
    Fixture files[APPLICATION_FILES + 1];
    small_application(files);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        fuzz_add_seed(seeds, fixture_spark(files, methods[i]));
    }
    files[0].size = 1024;
    fuzz_add_seed(seeds, fixture_spark(files, SPARK_COMPRESSED));
}

static void seed_arcfs(Buffer *seeds)
{
    Fixture files[APPLICATION_FILES + 1];
    small_application(files);
    fuzz_add_seed(seeds, fixture_arcfs(files, SPARK_PACKED));
    fuzz_add_seed(seeds, fixture_arcfs(files, SPARK_CRUNCHED));
}

static void seed_packdir(Buffer *seeds)
{
    Fixture files[] = {fixture_demo("A/B/Main", 0x8000, 0x8000), fixture_text("A/C", "C", 0), {0}};
    files[0].size = 1024;
    fuzz_add_seed(seeds, fixture_packdir(files, 12));
}

static void seed_squash(Buffer *seeds)
{
    Fixture file = fixture_demo("Main", 0x8000, 0x8000);
    file.size = 1024;
    fuzz_add_seed(seeds, fixture_squash(&file));
}

static void seed_foreign(Buffer *seeds)
{
    Fixture files[] = {fixture_text("A/Main,ff8", "\1\2\3\4", 0), {0}};
    Buffer tar = fixture_tar(files);
    fuzz_add_seed(seeds, fixture_gzip(tar.bytes, tar.size));
    fuzz_add_seed(seeds, fixture_gzip("APDX0001", 8));
    fuzz_add_seed(seeds, fixture_gzip("Some text", 9));
    fuzz_add_seed(seeds, tar);
}

static void seed_disc(Buffer *seeds)
{
    Fixture files[] = {fixture_demo("Folder/Main", 0x8000, 0x8000), {0}};
    files[0].size = 1100;
    fuzz_add_seed(seeds, fixture_d_disc(files));
    fuzz_add_seed(seeds, fixture_e_disc(files));
    fuzz_add_seed(seeds, fixture_l_disc(files, 0x700, false));
    fuzz_add_seed(seeds, fixture_e_plus_disc(files));
}

const FuzzTarget fuzz_file = {"file", run_file, seed_file, 4096, 2000};
const FuzzTarget fuzz_zip = {"zip", run_container, seed_zip, 4096, 1000};
const FuzzTarget fuzz_spark = {"spark", run_container, seed_spark, 8192, 1000};
const FuzzTarget fuzz_arcfs = {"arcfs", run_container, seed_arcfs, 4096, 500};
const FuzzTarget fuzz_packdir = {"packdir", run_container, seed_packdir, 4096, 500};
const FuzzTarget fuzz_squash = {"squash", run_container, seed_squash, 4096, 500};
const FuzzTarget fuzz_foreign = {"foreign", run_container, seed_foreign, 4096, 500};
const FuzzTarget fuzz_disc = {"disc", run_container, seed_disc, 20480, 1000};
const FuzzTarget fuzz_application = {"application", run_application, seed_application, 4096, 300};
