/* How a slow host's distance follows what its pictures cost. */
#include <math.h>

#include "app/player/refresh.h"
#include "support/test.h"

/* A picture takes `whole` seconds at the full distance, and a third of that at the shortest. */
static double settle(Refresh *refresh, double shortening, double whole)
{
    for (int picture = 0; picture < 1200; picture++) {
        double next = refresh_shortening(refresh, shortening, whole * (1 - shortening * 2 / 3), 1);
        assert_true(fabs(next - shortening) < 0.01);
        shortening = next;
    }
    return shortening;
}

static void it_draws_less_far_until_it_keeps_up_and_no_longer(void **state)
{
    (void)state;
    Refresh refresh = {0};
    assert_true(settle(&refresh, 0, 0.005) == 0);
    assert_true(refresh_shortening(&refresh, 0, 3, 180) == 0); /* a stall */
    double shortening = settle(&refresh, 0, 0.018);
    assert_true(shortening > 0.5 && shortening < 1);
    assert_true(settle(&refresh, shortening, 0.018) == shortening);
    assert_true(settle(&refresh, shortening, 0.1) == 1);
    assert_true(settle(&refresh, 1, 0.005) == 0);
}

/* As in a browser, showing a picture takes longer than drawing it, and a late one loses a refresh.
 */
static void it_draws_less_far_before_it_drops_pictures(void **state)
{
    (void)state;
    Refresh refresh = {0};
    double shortening = 0;
    int dropped = 0;
    for (int picture = 0; picture < 3000; picture++) {
        double cost = 0.009 * (1 - shortening * 2 / 3), refreshes = ceil((cost + 0.010) * 60);
        shortening = refresh_shortening(&refresh, shortening, cost, refreshes);
        dropped += picture >= 1000 && refreshes > 1;
    }
    assert_in_range(dropped, 0, 40);
    assert_true(shortening < 0.8);
    /* A display that is slow of itself costs a quick host nothing. */
    for (int picture = 0; picture < 1200; picture++) {
        shortening = refresh_shortening(&refresh, shortening, 0.002, 2);
    }
    assert_true(shortening == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_less_far_until_it_keeps_up_and_no_longer),
        cmocka_unit_test(it_draws_less_far_before_it_drops_pictures)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
