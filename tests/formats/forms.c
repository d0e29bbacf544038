#include "forms.h"

#include <stdio.h>

#include "formats/disc/adfs.h"
#include "scratch.h"

const char *const forms[] = {
    "bare/Demo,ff8",
    "bare/DEMO,FF8",
    "bare/Demo,8000-8000",
    "bare/Demo,00008000,00008000",
    "bare/Caf\xC3\xA9, r\xE9sum\xE9 & more!,ff8",
    "bare/!RunImage",
    "sidecar/Demo",
    "sidecar/Demo.inf",
    "sidecar/windows.bin",
    "typed/My games/!Demo",
    "typed/My games/!Demo/",
    "typed/My games/!Demo/!Run,feb",
    "typed/My games",
    "typed",
    "untyped/!DEMO",
    "arthur/Game",
    "arthur",
    "zips/suffixes and litter.zip",
    "zips/extra field.zip",
    "zips/long extra field.zip",
    "zips/sidecars.zip",
    "zips/no types.zip",
    "zips/backslashes.zip",
    "zips/disc inside.zip",
    "zips/archive inside.zip",
    "zips/really a zip.ADF",
    "spark/stored,ddc",
    "spark/packed.arc",
    "spark/crunched.spk",
    "spark/squashed",
    "spark/compressed,ddc",
    "discs/d.adf",
    "discs/e.adf",
    "discs/trimmed.adf",
    "discs/really a disc.zip",
    NULL,
};

static const char sidecar[] = "$.Demo        008000 008000";

static void write_bare_files(void)
{
    for (const char *const *path = forms; strncmp(*path, "bare/", 5) == 0; path++) {
        scratch_write(fixture_demo(*path, 0, 0));
    }
    scratch_write_all((Fixture[]){
        fixture_demo("sidecar/Demo", 0, 0),
        fixture_text("sidecar/Demo.inf", sidecar, 0),
        fixture_demo("sidecar/windows.bin", 0, 0),
        fixture_text("sidecar/WINDOWS.INF", "\xEF\xBB\xBF\r\n\"A name\"\t8000\t&8000 L\r\n", 0),
        {0},
    });
}

static void write_with_suffixes(const Fixture *application)
{
    char paths[APPLICATION_FILES][64];
    Fixture files[APPLICATION_FILES + 4] = {
        fixture_demo("__MACOSX/typed/My games/!Demo/._Decoy,ff8", 0, 0),
        fixture_text("typed/.DS_Store", "\1", 0),
        fixture_text("typed/My games/._Main,ff8", "\1\2\3\4", 0),
    };
    files[0].size = 16;
    for (size_t i = 0; i < APPLICATION_FILES; i++) {
        snprintf(paths[i], sizeof paths[i], "typed/My games/%s,%03x", application[i].path,
                 application[i].load >> 8 & 0xFFF);
        files[3 + i] = application[i];
        files[3 + i].path = paths[i];
    }
    scratch_write_all(files);
    scratch_write_buffer("zips/suffixes and litter.zip", fixture_zip(files, ZIP_DEFLATED));
}

static void write_folders(void)
{
    scratch_write_all((Fixture[]){
        fixture_text("untyped/!DEMO/!RUN", "set demo$path <obey$dir>.\r\nobey demo:next\r\n", 0),
        fixture_text("untyped/!DEMO/NEXT", "*/<Obey$Dir>.start/bin", 0),
        fixture_demo("untyped/!DEMO/START.BIN", 0, 0),
        {0},
    });
    /* As the Arthur release comes: the same code twice, and a BASIC program to start it. */
    Fixture game[] = {
        fixture_demo("arthur/Game/GameCode", 0, 0),
        fixture_text("arthur/Game/GameCode.inf", sidecar, 0),
        fixture_text("arthur/Game/Start,ffb", "\r\1\n\5\xF1\r\xFF", 0),
        fixture_demo("arthur/Game/GameCode,8000-8000", 0, 0),
        {0},
    };
    scratch_write_all(game);
    game[3] = (Fixture){0};
    scratch_write_buffer("zips/sidecars.zip", fixture_zip(game, ZIP_DEFLATED));
}

static void write_wrapped(const char *path, const char *inner_name, Buffer inner)
{
    scratch_write_buffer(
        path, fixture_zip((Fixture[]){fixture_buffer(inner_name, &inner), {0}}, ZIP_DEFLATED));
    buffer_free(&inner);
}

static Buffer full_size(Buffer disc)
{
    buffer_extend(&disc, ADFS_DISC_SIZE - disc.size);
    return disc;
}

static void write_containers(const Fixture *files)
{
    scratch_write_buffer("zips/extra field.zip",
                         fixture_zip(files, ZIP_ACORN_FIELD | ZIP_DEFLATED));
    scratch_write_buffer("zips/long extra field.zip", fixture_zip(files, ZIP_LONG_FIELD));
    scratch_write_buffer("zips/no types.zip", fixture_zip(files, 0));
    scratch_write_buffer("zips/really a zip.ADF", fixture_zip(files, ZIP_ACORN_FIELD));
    scratch_write_buffer(
        "zips/backslashes.zip",
        fixture_zip((Fixture[]){fixture_text("!Demo\\!Run", "Run <Obey$Dir>.Main", 0),
                                fixture_demo("!Demo\\Main", 0, 0),
                                {0}},
                    0));
    write_wrapped("zips/disc inside.zip", "Disc 1/Apps.adf", full_size(fixture_e_disc(files)));
    write_wrapped("zips/archive inside.zip", "demo", fixture_spark(files, SPARK_COMPRESSED));

    scratch_write_buffer("spark/stored,ddc", fixture_spark(files, SPARK_STORED));
    scratch_write_buffer("spark/packed.arc", fixture_spark(files, SPARK_PACKED));
    scratch_write_buffer("spark/crunched.spk", fixture_spark(files, SPARK_CRUNCHED));
    scratch_write_buffer("spark/squashed", fixture_spark(files, SPARK_SQUASHED));
    scratch_write_buffer("spark/compressed,ddc", fixture_spark(files, SPARK_COMPRESSED));

    scratch_write_buffer("discs/d.adf", full_size(fixture_d_disc(files)));
    scratch_write_buffer("discs/e.adf", full_size(fixture_e_disc(files)));
    scratch_write_buffer("discs/trimmed.adf", fixture_e_disc(files));
    scratch_write_buffer("discs/really a disc.zip", full_size(fixture_d_disc(files)));
}

void forms_write(void)
{
    Fixture application[APPLICATION_FILES + 1];
    fixture_application(application);
    write_bare_files();
    write_with_suffixes(application);
    write_folders();
    write_containers(application);
}
