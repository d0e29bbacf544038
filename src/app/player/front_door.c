#include "app/player/front_door.h"

#include <string.h>
#include <time.h>

#include "app/player/discs.h"
#include "app/player/inspector.h"
#include "app/player/opening.h"
#include "app/player/viewing.h"

/* By then both games have a picture on the screen. */
#define FIRST_FRAMES 4

bool front_door_is_wanted(const Options *options)
{
    const Launch *launch = &options->launch;
    bool names_something = launch->image || launch->demo || launch->rom || launch->load_state ||
                           launch->moment || launch->input;
    for (size_t i = 0; i < option_table.count; i++) {
        const OptionRow *row = &option_table.rows[i];
        names_something |= row->name && !row->setting && strcmp(row->name, "settings") != 0 &&
                           settings_given(&options->settings, row->name);
    }
    return !names_something;
}

/* So that the menu and the debugger have something to show. */
static void draw_first_frames(PlayerWindow *window)
{
    Debugger *debugger = window_debugger(window);
    const ArcMachine *machine = window->session->machine;
    ArcLimits limits = {.time = 10 * ARC_SECOND, .field = true};
    while (debugger_is_running(debugger) && arc_machine_status(machine).frames < FIRST_FRAMES &&
           arc_machine_status(machine).time < limits.time) {
        debugger_advance(debugger, &limits);
    }
}

bool front_door_has_show(const PlayerWindow *window)
{
    return window->viewing.waiting && !run_has_flight(&window->session->run);
}

static void start_show(PlayerWindow *window, Mode mode)
{
    viewing_start(window, NULL);
    if (front_door_has_show(window) && pilot_can_fly(&window->session->tools.info)) {
        pilot_start(window->session->pilot, (uint32_t)time(NULL));
    }
    window->wants_mouse = false;
    window_set_mode(window, window->viewing.waiting ? mode : MODE_MENU);
}

void front_door_open(PlayerWindow *window)
{
    if (front_door_has_show(window)) {
        window_set_mode(window, MODE_DOOR);
        return;
    }
    viewing_stop(window);
    draw_first_frames(window);
    start_show(window, MODE_DOOR);
}

void front_door_ask_for_game(PlayerWindow *window)
{
    if (!window->awaited.is_new) {
        return;
    }
    window->awaited.is_new = false;
    if (!window->session) {
        opening_launch(window, &(Launch){0});
    }
    if (window->session) {
        front_door_open(window);
    }
}

void front_door_turn(PlayerWindow *window)
{
    front_door_ask_for_game(window);
    bool is_over =
        !front_door_has_show(window) || arc_machine_status(window->session->machine).has_ended;
    bool is_watched = window->mode == MODE_WATCHING && front_door_has_show(window);
    if (is_over && (window->mode == MODE_DOOR || is_watched)) {
        start_show(window, window->mode);
    } else if (window->mode == MODE_DOOR && !debugger_is_running(window_debugger(window))) {
        debugger_resume(window_debugger(window));
    }
}

ControlsInUse front_door_controls_in_use(const PlayerWindow *window)
{
    enum { FULL_TILT = 128 }; /* in OS units; the pilot seldom asks for more */
    if (!pilot_is_flying(window->session->pilot)) {
        return (ControlsInUse){0};
    }
    Hands hands = pilot_hands(window->session->pilot);
    return (ControlsInUse){{(double)(hands.x - STICK_CENTRE) / FULL_TILT,
                            (double)(hands.y - STICK_CENTRE) / FULL_TILT},
                           hands.buttons};
}

void front_door_leave(PlayerWindow *window)
{
    viewing_stop(window);
    window_set_mode(window, MODE_MENU);
}

void front_door_watch(PlayerWindow *window)
{
    window_set_mode(window, MODE_WATCHING);
}

static void open_debugger(PlayerWindow *window)
{
    front_door_leave(window);
    inspector_open(window);
}

static void take_workings(PlayerWindow *window, Task task, int answer)
{
    static const char *const tours[] = {"plume", "destruction"};
    if (answer == MENU_QUIT) {
        discs_quit(window, &(Task){.run = discs_quit});
    } else if (answer == COUNT_OF(tours)) {
        open_debugger(window);
    } else if (answer >= 0) {
        front_door_leave(window);
        task.path = tours[answer];
        opening_tour(window, &task);
    }
}

void front_door_show_workings(PlayerWindow *window)
{
    static const char answers[] =
        "A tour of the exhaust plume\0A tour of how objects are destroyed\0"
        "Look around by myself";
    Menu menu = {"See how it works - arclander", .question = "What would you like to see?"};
    buffer_append(&menu.answers, answers, sizeof answers);
    window_ask(window, menu, take_workings, &(Task){0});
}

bool front_door_admits(PlayerWindow *window, Action action)
{
    if (action == ACTION_PAUSE) {
        front_door_leave(window);
    } else if (action == ACTION_DEBUGGER) {
        open_debugger(window);
    }
    return action == ACTION_HELP || action == ACTION_PICTURE || action == ACTION_FULLSCREEN ||
           action == ACTION_SCREENSHOT || action == ACTION_QUIT;
}
