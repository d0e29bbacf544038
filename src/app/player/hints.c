#include "app/player/hints.h"

#include <math.h>

#include "app/player/panels_controls.h"
#include "app/player/preferences.h"
#include "app/ui/overlay.h"

#define MARKED(text) OVERLAY_HIGHLIGHT text OVERLAY_HIGHLIGHT

#define TIME_TO_READ 4.0
#define LONGEST_SHOWING 12.0
#define AIRBORNE 0.5 /* tiles */
#define TOO_HIGH 12.0
#define STEERED 0.1

static bool is_flown_by_player(const PlayerWindow *window)
{
    const Session *session = window->session;
    return window->mode == MODE_PLAYING && window_is_running(window) && !window->view &&
           info_is_lander(&session->tools.info) && !run_has_flight(&session->run) &&
           !pilot_is_flying(session->pilot);
}

static bool is_done(const Hints *hints, const Reading *reading)
{
    bool is_read = hints->seconds > TIME_TO_READ, is_stale = hints->seconds > LONGEST_SHOWING;
    switch (hints->next) {
    case HINT_TAKE_OFF: return reading->height > AIRBORNE;
    case HINT_STEER: return is_stale || (is_read && hints->has_steered);
    case HINT_FIRE: return is_stale || (is_read && hints->has_hit);
    default: return hints->seconds > 2 * TIME_TO_READ;
    }
}

static void advance(Hints *hints, PlayerWindow *window, const Reading *reading)
{
    ArcTime now = arc_machine_status(window->session->machine).time;
    int32_t score = window_standing(window).score;
    if (hints->is_shown && !hints->is_too_high && now > hints->last_time) {
        hints->seconds += (double)(now - hints->last_time) / (double)ARC_SECOND;
        hints->has_steered |= hypot(reading->tilt_x, reading->tilt_y) > STEERED;
        hints->has_hit |= score > hints->last_score;
    }
    hints->last_time = now;
    hints->last_score = score;
    /* All but the first are for the air, so they wait while the ship is back on the pad. */
    hints->is_shown = hints->next == HINT_TAKE_OFF || reading->height > AIRBORNE;
    hints->is_too_high = reading->height > TOO_HIGH;
    if (is_done(hints, reading)) {
        hints->next++;
        hints->seconds = 0;
    }
    if (hints->next == HINT_COUNT) {
        *hints = (Hints){0};
        preferences_set(window, "hints", "no");
    }
}

void hints_update(Hints *hints, PlayerWindow *window)
{
    const Hints old = *hints;
    Reading reading;
    if (window->settings.hints && is_flown_by_player(window) &&
        instruments_read(&window->instruments, &reading)) {
        advance(hints, window, &reading);
    } else {
        hints->is_shown = false;
    }
    window->needs_drawing |= hints->is_shown != old.is_shown || hints->next != old.next ||
                             hints->is_too_high != old.is_too_high;
}

void hints_describe(const Hints *hints, const PlayerWindow *window, Buffer *text)
{
    /* Each follows the name of its control, if it has one. The second is for assisted flight. */
    static const struct {
        Control control;
        const char *words[2];
    } lines[HINT_COUNT] = {
        {CONTROL_THRUST, {" takes off.\nDo not tilt until you are in the air.", " takes off."}},
        {CONTROL_TILT, {" to tilt, a little at a time.", " to steer. Let go, and the ship stops."}},
        {CONTROL_FIRE,
         {" shoots.\nTilt the nose towards a tree or a building.",
          " shoots at the nearest tree or building."}},
        {CONTROL_COUNT,
         {"To refuel, come down on the " MARKED("grey pad") ",\nlevel and slowly.",
          "To refuel, stop over the " MARKED("grey pad") ".\nThe ship lands itself."}}};
    if (!hints->is_shown) {
        return;
    }
    if (hints->is_too_high) {
        buffer_append_text(text, "The ground is far below.\nLet go of the buttons to come down.\n");
        return;
    }
    Control control = lines[hints->next].control;
    bool is_assisted = window->settings.assist;
    if (control != CONTROL_COUNT) {
        buffer_printf(text, MARKED("%s"), control_name(window, control).text);
    }
    buffer_printf(text, "%s\n", lines[hints->next].words[is_assisted]);
    if (control == CONTROL_TILT && !is_assisted) {
        buffer_printf(text, MARKED("%s") " hovers.\n", control_name(window, CONTROL_HOVER).text);
    }
}
