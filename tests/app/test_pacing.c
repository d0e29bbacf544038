/* Time and space in the window, against a made-up clock. */
#include <math.h>

#include "app/player/pacer.h"
#include "app/ui/canvas.h"
#include "support/test.h"

#define FIELD (312 * 64e-6)

/* Returns how many fields start before `end`. Each sleep overshoots by up to 8 ms. */
static unsigned play(Pacer *pacer, double now, double end)
{
    uint64_t seed = 1;
    unsigned fields = 0;
    for (; now < end; fields++) {
        pacer_advance(pacer, FIELD, now + 0.001);
        now = fmax(now + 0.001, pacer->due) + random_word(&seed) % 8000 * 1e-6;
    }
    return fields;
}

static void late_wakings_do_not_add_up(void **state)
{
    (void)state;
    assert_in_range(play(&(Pacer){.due = 1000}, 1000, 1100), 5008, 5009);
}

static void a_stall_is_not_made_up(void **state)
{
    (void)state;
    assert_in_range(play(&(Pacer){.due = 1000}, 1005, 1006), 50, 52);
}

static void the_rate_survives_a_rewind(void **state)
{
    (void)state;
    RateMeter meter = {0};
    rate_meter_update(&meter, 100, 10);
    rate_meter_update(&meter, 125, 12);
    assert_true(meter.rate == 12.5);
    rate_meter_update(&meter, 50, 14);
    assert_true(meter.rate == 12.5);
    rate_meter_update(&meter, 100, 15);
    assert_true(meter.rate == 50);
}

static void the_picture_keeps_its_shape(void **state)
{
    (void)state;
    SDL_Rect wide = canvas_fit(320.0 / 256, 1920, 1080);
    assert_memory_equal(&wide, (&(SDL_Rect){285, 0, 1350, 1080}), sizeof wide);
    SDL_Rect tall = canvas_fit(320.0 / 256, 400, 1000);
    assert_memory_equal(&tall, (&(SDL_Rect){0, 340, 400, 320}), sizeof tall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_wakings_do_not_add_up),
        cmocka_unit_test(a_stall_is_not_made_up),
        cmocka_unit_test(the_rate_survives_a_rewind),
        cmocka_unit_test(the_picture_keeps_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
