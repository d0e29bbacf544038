/* Changed builds beside a known release, which here is a made-up one. */
#include <stdlib.h>

#include "formats/program/origin.h"
#include "formats/scratch.h"
#include "host/file.h"

/* 1 KB in which no two words are alike. */
#define TABLE "FOR i = 1 TO 255: EQUD i * 65521: NEXT\n"
#define RELEASE "MOV R0, #20\n" TABLE
#define UNLIKE "FOR i = 1 TO 256: MOV R1, #70: NEXT: "

#define SEQUEL(size) "MOV R0, #30: FOR i = 1 TO " size ": NOP: NEXT\n" TABLE ".end\n"

static ArcKnownProgram release = {"the release", 0x8000, 0x8000, 0, 0};
static ArcKnownProgram sequel = {"the sequel", 0x8000, 0x8000, 1, 0};

static Buffer bytes_of(const char *source)
{
    Assembly *assembly = assemble_text(&(AssemblerInput){.path = "x"}, source, strlen(source));
    Buffer bytes = {0};
    buffer_append(&bytes, assembly->bytes, assembly->size);
    assembly_free(assembly);
    return bytes;
}

static const ArcKnownProgram *recognise(const uint8_t *bytes, size_t size)
{
    Buffer known = bytes_of(RELEASE);
    bool is_known = size == known.size && memcmp(bytes, known.bytes, size) == 0;
    release.size = (uint32_t)known.size;
    buffer_free(&known);
    known = bytes_of(SEQUEL("9"));
    sequel.size = known.size;
    bool is_sequel = size == known.size && memcmp(bytes, known.bytes, size) == 0;
    buffer_free(&known);
    return is_known ? &release : is_sequel ? &sequel : NULL;
}

static bool ends_with_ours(const uint8_t *bytes, size_t size)
{
    return size >= 4 && memcmp(bytes + size - 4, "Ours", 4) == 0;
}

static void write_source(const char *path, const char *source)
{
    Buffer text = {0};
    buffer_append_text(&text, source);
    scratch_write_buffer(path, text);
}

static const char *defines[2];

/* `said` is part of the remark, or of the error if `points` is 0. */
static void expect(const char *choice, unsigned points, const char *said)
{
    ArcProgram program;
    ArcError error;
    ArcOpenOptions options = {recognise, choice, .defines = defines, .prefers_builds = true,
                              .has_signature = ends_with_ours};
    bool is_open = arc_program_open(&program, "game", &options, &error);
    assert_contains(is_open ? program.origin->remark.message : error.message, said);
    assert_int_equal(is_open ? program.image.bytes[0] : 0, points);
    arc_program_close(&program);
}

static void a_changed_build_is_never_passed_over(void **state)
{
    (void)state;
    scratch_write_buffer("game/reference/Code", bytes_of(RELEASE));
    scratch_write_buffer("game/Other,ff8", bytes_of("FOR i = 1 TO 256: MOV R1, #i: NEXT"));
    expect(NULL, 20, "");
    write_source("game/code.arm", RELEASE);
    expect(NULL, 20, "Chose code.arm, which gives exactly the release");

    scratch_write_buffer("game/out/Patched", bytes_of("MOV R0, #50\n" TABLE));
    expect(NULL, 50, "Chose out/Patched, a changed build of the release");
    expect("reference/Code", 20, "");

    write_source("game/code.arm", "MOV R0, #60: NOP\n" TABLE);
    expect(NULL, 0, "holds several programs");
    expect("code.arm", 60, "");

    scratch_write_buffer("game/out/Patched", bytes_of("MOV R0, #60: NOP\n" TABLE));
    scratch_write_buffer("game/out/!RunImage", bytes_of("NOP: MOV R0, #60: NOP\n" TABLE));
    expect(NULL, 60, "Chose code.arm, a changed build");
}

static void a_build_that_shares_no_code_is_told_by_its_signature(void **state)
{
    (void)state;
    scratch_write_buffer("game/Packed", bytes_of(RELEASE));
    scratch_write_buffer("game/Build,ff8", bytes_of(UNLIKE "EQUS \" Hers\""));
    scratch_write_buffer("game/Poster,aff", bytes_of(UNLIKE "EQUS \" Ours\""));
    scratch_write_buffer("game/notes.doc", bytes_of("EQUD 0: " UNLIKE "EQUS \" Ours\""));
    scratch_write_buffer("game/Menu,ff8", bytes_of("MOV R1, #1: EQUS \" Ours\""));
    expect(NULL, 20, "");
    scratch_write_buffer("game/Build,ff8", bytes_of(UNLIKE "EQUS \" Ours\""));
    expect(NULL, 70, "Chose Build,ff8, a changed build of the release");
}

static void a_build_that_cannot_be_run_is_named(void **state)
{
    (void)state;
    scratch_write_buffer("game/Code", bytes_of(RELEASE));
    write_source("game/code.arm", "MOV R0, #257\n" TABLE);
    expect(NULL, 20, "because code.arm does not assemble\ngame/code.arm:1:10: error:");
    scratch_write_buffer("game/Longer", bytes_of("MOV R0, #60: NOP\n" TABLE));
    expect(NULL, 0, "Longer: is no release that is known");
}

static void a_checkout_plays_its_own_game(void **state)
{
    (void)state;
    scratch_write_buffer("game/tools/Other", bytes_of(RELEASE));
    scratch_write_buffer("game/out/Code", bytes_of(SEQUEL("9")));
    scratch_write_buffer("game/reference/Code", bytes_of(SEQUEL("9")));
    write_source("game/tools/notes.arm", "MOV R0, #1\n.0x8010\n");
    expect(NULL, 20, "");
    write_source("game/main.arm", SEQUEL("SIZE"));
    expect(NULL, 30, "Chose out/Code, because main.arm does not assemble");
    defines[0] = "SIZE=9";
    expect(NULL, 30, "Chose main.arm, which gives exactly the sequel");
    defines[0] = "SIZE=";
    expect(NULL, 0, "main.arm does not assemble");
    defines[0] = "LETTER=65";
    write_source("game/letter.arm", "MOV R0, #LETTER\n");
    expect(NULL, 65, "Chose letter.arm");
    defines[0] = NULL;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_changed_build_is_never_passed_over),
        SCRATCH_TEST(a_build_that_shares_no_code_is_told_by_its_signature),
        SCRATCH_TEST(a_checkout_plays_its_own_game),
        SCRATCH_TEST(a_build_that_cannot_be_run_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
