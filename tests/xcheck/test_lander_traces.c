/* What Unicorn did with Lander's two routines, replayed against our core. */
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "debug/source/image.h"
#include "support/game.h"
#include "support/test.h"
#include "trace_file.h"

static ArcProgram game;

static void destruction_has_every_outcome(void **state)
{
    static const char *const outcomes[] = {"out of reach",      "nothing there",   "strikes a ruin",
                                           "a bullet destroys", "a rock destroys", NULL};
    (void)state;
    trace_file_verify("lander-destruction.trace", &game.image, outcomes);
}

static void exhaust_has_every_plume(void **state)
{
    static const char *const outcomes[] = {"no plume", "hover", "full thrust", NULL};
    (void)state;
    trace_file_verify("lander-exhaust.trace", &game.image, outcomes);
}

static void assert_has_no_instruction(const char *name)
{
    Buffer trace = trace_file_read(name);
    unsigned instructions = 0;
    for (const char *line = buffer_text(&trace); (line = strchr(line, '\n')); line++) {
        uint64_t address = 0;
        uint32_t word = 0;
        if (number_scan_digits(line + 1, 16, &address) &&
            image_word(&game.image, (uint32_t)address, &word)) {
            char hex[16];
            snprintf(hex, sizeof hex, "%X", word);
            assert_null(strstr(buffer_text(&trace), hex));
            instructions++;
        }
    }
    assert_true(instructions > 100);
    buffer_free(&trace);
}

static void traces_hold_none_of_the_instructions_that_they_follow(void **state)
{
    (void)state;
    assert_has_no_instruction("lander-destruction.trace");
    assert_has_no_instruction("lander-exhaust.trace");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destruction_has_every_outcome),
        cmocka_unit_test(exhaust_has_every_plume),
        cmocka_unit_test(traces_hold_none_of_the_instructions_that_they_follow),
    };
    game = game_require(LANDER_ARTHUR);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arc_program_close(&game);
    return failures;
}
