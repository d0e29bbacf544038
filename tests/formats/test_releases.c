/* Knowing, finding and remembering the game. Needs the user's copy. */
#include <stdio.h>
#include <stdlib.h>

#include "host/file.h"
#include "scratch.h"
#include "support/game.h"

static ArcProgram arthur, packed;

static Fixture copy_of(const ArcProgram *game, const char *path)
{
    return (Fixture){path, game->image.bytes, game->image.size, 0, 0};
}

static void expect_release(ArcProgram *program, size_t size, uint32_t exec)
{
    assert_non_null(program->known);
    assert_int_equal(program->image.size, size);
    assert_int_equal(program->image.load, 0x8000);
    assert_int_equal(program->image.exec, exec);
    arc_program_close(program);
}

static void the_content_outweighs_the_name(void **state)
{
    (void)state;
    ArcProgram program;
    scratch_write(copy_of(&arthur, "notes,ff8"));
    assert_true(arc_program_open(&program, "notes,ff8", NULL, NULL));
    expect_release(&program, 39440, 0xA614);
    scratch_write(copy_of(&packed, "notes.txt"));
    assert_true(arc_program_open(&program, "notes.txt", NULL, NULL));
    expect_release(&program, 28703, 0x8000);
}

static void lander_is_taken_from_among_other_programs(void **state)
{
    (void)state;
    Fixture files[] = {fixture_demo("!Demo/!RunImage", TYPE(0xFF8), 0),
                       copy_of(&packed, "!Lander/!RunImage"),
                       {0}};
    scratch_write_buffer("apps.adf", fixture_e_disc(files));
    ArcProgram program;
    assert_true(arc_program_open(&program, "apps.adf", NULL, NULL));
    expect_release(&program, 28703, 0x8000);
}

static void a_cut_off_copy_is_named(void **state)
{
    (void)state;
    Fixture part = copy_of(&arthur, "GameCode,8000-A614");
    part.size = 32768;
    scratch_write(part);
    ArcProgram program;
    ArcError error;
    assert_false(arc_program_open(&program, part.path, NULL, &error));
    assert_contains(error.message, "Lander (Arthur release), cut off at 32768 of 39440 bytes");
}

static void the_game_is_found_again(void **state)
{
    system_set_variable("XDG_DATA_HOME", *state);
    ArcProgram program;
    ArcError error;
    assert_false(lander_find(&program, NULL, NULL, &error));
    assert_contains(error.message, "Lander was not found. Put it in roms/ or ");

    Fixture files[] = {copy_of(&packed, "!Lander/!RunImage"), {0}};
    scratch_write_buffer("Downloads/a game!.zip", fixture_zip(files, ZIP_DEFLATED));
    assert_true(lander_remember("Downloads/a game!.zip", &error));
    assert_true(lander_find(&program, NULL, NULL, &error));
    expect_release(&program, 28703, 0x8000);
    assert_int_equal(remove("Downloads/a game!.zip"), 0);
    assert_false(lander_find(&program, NULL, NULL, &error));

    scratch_write(copy_of(&packed, "arclander/anything"));
    scratch_write(copy_of(&arthur, "roms/Game/anything"));
    const char *const folders[] = {"roms", NULL};
    assert_true(lander_find(&program, folders, NULL, &error));
    expect_release(&program, 39440, 0xA614);
    assert_true(lander_find(&program, folders, lander_release(LANDER_PACKED), &error));
    expect_release(&program, 28703, 0x8000);
}

static void the_source_is_found_above_the_game(void **state)
{
    system_set_variable("XDG_DATA_HOME", *state);
    scratch_write(copy_of(&arthur, "checkout/builds/game"));
    Buffer source = {0}, text = {0};
    assert_false(lander_find_source("checkout/builds/game", &source));
    buffer_append_text(&text, "text\n");
    scratch_write_buffer("checkout/1-source-files/main-sources/Lander.arm", text);
    assert_true(lander_find_source("checkout/builds/game", &source));
    assert_false(lander_find_source(NULL, &source));
    assert_true(lander_remember("checkout", NULL));
    assert_true(lander_find_source(NULL, &source));
    assert_contains(buffer_text(&source), "/checkout/1-source-files/main-sources/Lander.arm");
    buffer_free(&source);
}

int main(void)
{
    arthur = game_require(LANDER_ARTHUR);
    packed = game_require(LANDER_PACKED);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_content_outweighs_the_name),
        SCRATCH_TEST(lander_is_taken_from_among_other_programs),
        SCRATCH_TEST(a_cut_off_copy_is_named),
        SCRATCH_TEST(the_game_is_found_again),
        SCRATCH_TEST(the_source_is_found_above_the_game),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arc_program_close(&arthur);
    arc_program_close(&packed);
    return failures;
}
