#include "app/player/refresh.h"

#include <math.h>

/* A loop that waited for a slower display could not run a field for each of VIDC's. */
#define SLOWEST_TO_WAIT_FOR 55

/* On a slow host the game comes before the picture, but not for longer than this. */
#define LONGEST_WITHOUT_PICTURE 0.1

void refresh_picture(Refresh *refresh, PlayerWindow *window, const Pacer *pacer, double now)
{
    bool is_on = window->is_smooth && !window->view && window_is_running(window);
    if (is_on && now >= pacer->due && now < refresh->drawn_at + LONGEST_WITHOUT_PICTURE) {
        return;
    }
    if (!refresh->is_turned_by_display) {
        if (is_on && refresh->is_on && now < refresh->due) {
            return;
        }
        int rate = canvas_refresh_rate(&window->canvas);
        canvas_wait_for_refresh(&window->canvas, is_on && rate >= SLOWEST_TO_WAIT_FOR);
        refresh->due += 1.0 / rate;
        refresh->due = refresh->is_on && refresh->due > now ? refresh->due : now + 1.0 / rate;
    }
    refresh->is_on = is_on;
    refresh->drawn_at = now;
    if (is_on && refresh->slice > 0) {
        window->picture_ahead = fmax(0, fmin(1 - (pacer->due - now) / refresh->slice, 1));
    }
    window_refresh_picture(window);
}
