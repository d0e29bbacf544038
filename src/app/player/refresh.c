#include "app/player/refresh.h"

#include <math.h>

#include "host/clock.h"

/* A loop that waited for a slower display could not run a field for each of VIDC's. */
#define SLOWEST_TO_WAIT_FOR 55

/* On a slow host the game comes before the picture, but not for longer than this. */
#define LONGEST_WITHOUT_PICTURE 0.1

/* Of a refresh at 60 Hz, this much may go on drawing. The game and the display need the rest. */
#define MOST_COST (0.6 / 60)
#define EASY_COST (0.45 / 60)

/* The rest may need more, so lost refreshes count too, unless drawing is too slight to be the
 * cause. */
#define SLIGHT_COST (0.2 / 60)
#define MOST_LATENESS 0.04
#define EASY_LATENESS 0.01

/* For each picture. The distance changes too slowly to catch the eye. */
#define SHORTENING_STEP 0.004
#define LENGTHENING_STEP 0.001

double refresh_shortening(Refresh *refresh, double shortening, double cost, double refreshes)
{
    /* One stall says nothing about the host. */
    refresh->cost += (fmin(cost, 2 * MOST_COST) - refresh->cost) / 16;
    refresh->lateness =
        fmax(0, refresh->lateness + (fmin(refreshes - 1, 1) - refresh->lateness) / 32);
    double lateness = refresh->cost > SLIGHT_COST ? refresh->lateness : 0;
    if (refresh->cost > MOST_COST || lateness > MOST_LATENESS) {
        return fmin(1, shortening + SHORTENING_STEP);
    }
    bool is_easy = refresh->cost < EASY_COST && lateness < EASY_LATENESS;
    return is_easy ? fmax(0, shortening - LENGTHENING_STEP) : shortening;
}

void refresh_picture(Refresh *refresh, PlayerWindow *window, const Pacer *pacer, double now)
{
    bool is_on = window->is_smooth && !window->view && window_is_running(window);
    if (is_on && now >= pacer->due && now < refresh->drawn_at + LONGEST_WITHOUT_PICTURE) {
        return;
    }
    int rate = canvas_refresh_rate(&window->canvas);
    if (!refresh->is_turned_by_display) {
        if (is_on && refresh->is_on && now < refresh->due) {
            return;
        }
        canvas_wait_for_refresh(&window->canvas, is_on && rate >= SLOWEST_TO_WAIT_FOR);
        refresh->due += 1.0 / rate;
        refresh->due = refresh->is_on && refresh->due > now ? refresh->due : now + 1.0 / rate;
    }
    double refreshes = refresh->is_on ? (now - refresh->drawn_at) * fmin(rate, 60) : 1;
    refresh->is_on = is_on;
    refresh->drawn_at = now;
    if (is_on && refresh->slice > 0) {
        window->picture_ahead = fmax(0, fmin(1 - (pacer->due - now) / refresh->slice, 1));
    }
    double started = wall_clock();
    window_refresh_picture(window);
    if (is_on) {
        Pictures *pictures = &window->session->pictures;
        pictures->shortening =
            refresh_shortening(refresh, pictures->shortening, wall_clock() - started, refreshes);
    }
}
