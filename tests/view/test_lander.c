/* What the view says of Lander itself. */
#include <string.h>

#include "support/game.h"
#include "view/rig.h"

static ArcProgram game;

static void open_sortie(Rig *rig)
{
    open_rig_on(rig, &(DebugSources){.image = &game.image}, "sortie",
                (SDL_Point){VIEW_WIDTH, VIEW_HEIGHT}, 1);
}

/* The bar is rows 17 to 19, and the rockets beside the launchpad are drawn just before it. */
static void the_fuel_bar_is_known(void **state)
{
    (void)state;
    Rig rig;
    open_sortie(&rig);
    command(&rig, "goto-frame 4");
    command(&rig, "pixel 100 17");
    expect(&rig, "hint", "is the fuel bar");
    command(&rig, "pixel 100 20");
    expect(&rig, "hint", "is the background");
    command(&rig, "pixel 300 17");
    expect(&rig, "hint", "is the background");
    close_rig(&rig);
}

/* Runs until the variable has been loaded, and reads the register's row. */
static void expect_loaded(Rig *rig, const char *variable, const char *meaning)
{
    Buffer text = {0};
    command(rig, buffer_set(&text, "rwatch %s", variable));
    command(rig, "continue");
    command(rig, "delete");
    uint32_t value = evaluate(rig, buffer_set(&text, "[%s]", variable));
    expect(rig, "Registers", buffer_set(&text, "%08X %s", (unsigned)value, meaning));
    buffer_free(&text);
}

static void loaded_variables_keep_their_kinds(void **state)
{
    (void)state;
    Rig rig;
    open_sortie(&rig);
    command(&rig, "goto-frame 4");
    expect_loaded(&rig, "gravity", "0.012 tiles"); /* &30000, where a tile is &1000000 */
    expect_loaded(&rig, "fuelBarColour", "colour ");
    command(&rig, "set [shipPitch] = 0x40000000");
    expect_loaded(&rig, "shipPitch", "90.0 degrees");
    close_rig(&rig);
}

static void the_plume_leads_back_to_the_mouse(void **state)
{
    (void)state;
    Rig rig;
    open_sortie(&rig);
    press(&rig, DO_NEXT_PLUME);
    command(&rig, "stepi 23");
    click(&rig, "Registers", "R4");
    expect(&rig, "Why", "R4 = (yVelocity + yExhaust / 128) / 2");
    click(&rig, "Why", "Open all");
    press(&rig, DO_MAXIMISE);
    click(&rig, "Why", ": OS_Mouse");
    press(&rig, DO_MAXIMISE);
    assert_int_equal(evaluate(&rig, "[pc]"), 0xEF00001C);
    close_rig(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fuel_bar_is_known),
        cmocka_unit_test(the_plume_leads_back_to_the_mouse),
        cmocka_unit_test(loaded_variables_keep_their_kinds),
    };
    game = game_require(LANDER_ARTHUR);
    int failures = cmocka_run_group_tests(tests, start_sdl, stop_sdl);
    arc_program_close(&game);
    return failures;
}
