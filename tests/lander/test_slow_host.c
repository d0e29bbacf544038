/* How a slow host's distance follows what its pictures cost. */
#include <math.h>

#include "app/player/refresh.h"
#include "support/test.h"

/* A picture takes `whole` seconds at the full distance, and a third of that at the shortest. */
static double settle(Refresh *refresh, double shortening, double whole)
{
    for (int picture = 0; picture < 1200; picture++) {
        double next = refresh_shortening(refresh, shortening, whole * (1 - shortening * 2 / 3));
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
    assert_true(refresh_shortening(&refresh, 0, 3) == 0); /* a stall */
    double shortening = settle(&refresh, 0, 0.018);
    assert_true(shortening > 0.5 && shortening < 1);
    assert_true(settle(&refresh, shortening, 0.018) == shortening);
    assert_true(settle(&refresh, shortening, 0.1) == 1);
    assert_true(settle(&refresh, 1, 0.005) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_less_far_until_it_keeps_up_and_no_longer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
