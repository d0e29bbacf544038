#include "app/player/window.h"

#include <string.h>

#include "host/page.h"

#define LONGEST_BOOT (60 * ARC_SECOND) /* an OS that takes longer is waiting for the user */

Standing window_standing(const PlayerWindow *window)
{
    const Session *session = window->session;
    return standing_read(&session->tools.info, session->machine);
}

bool window_is_running(const PlayerWindow *window)
{
    return debugger_is_running(window_debugger(window)) &&
           (window->mode == MODE_PLAYING || window->mode == MODE_WATCHING ||
            window->mode == MODE_DEBUGGING || window->mode == MODE_DOOR);
}

bool window_is_hurrying(const PlayerWindow *window)
{
    return debugger_is_hurrying(window_debugger(window)) ||
           (arc_board_status(window->session->machine).awaits_program &&
            arc_machine_status(window->session->machine).time < LONGEST_BOOT);
}

/* ---- Keys ---- */

KeyScope window_key_scope(const PlayerWindow *window)
{
    Mode mode = window_base_mode(window);
    if (mode == MODE_DEBUGGING) {
        return (KeyScope){.spares_alt_enter = true, .view_keys = true};
    }
    bool has_rom = window->session->run.launch.rom;
    bool is_spare = mode == MODE_MENU || mode == MODE_DOOR ||
                    window_standing(window).phase != GAME_ABSENT ||
                    (!has_rom && window->session->tools.info.game);
    return (KeyScope){.plain_commands = !has_rom && !window->view,
                      .flying_keys = window->has_flying_keys,
                      .spares_p = is_spare,
                      .spares_alt_enter = is_spare || !has_rom,
                      .view_keys = !has_rom && window->view,
                      .is_flying_in_view = window->view};
}

KeyNames window_keys(const PlayerWindow *window, Action action)
{
    Device device = window_device(window);
    if (device == DEVICE_FINGER && !window->view) {
        return action == ACTION_REWIND     ? (KeyNames){"Rewind"}
               : action == ACTION_FLY_HOME ? (KeyNames){"Home"}
                                           : (KeyNames){"The menu"};
    }
    if (device == DEVICE_CONTROLLER && !window->view) {
        return action == ACTION_REWIND ? (KeyNames){"Back"} : (KeyNames){"The menu"};
    }
    KeyNames names = bindings_describe(&window->bindings, action, window_key_scope(window));
    return names.text[0] ? names : (KeyNames){"(no key)"};
}

KeyNames window_first_key(const PlayerWindow *window, Action action)
{
    KeyNames names = window_keys(window, action);
    char *others = strstr(names.text, " or ");
    if (others) {
        *others = '\0';
    }
    return names;
}

Device window_device(const PlayerWindow *window)
{
    if (window->last_device == DEVICE_CONTROLLER) {
        return DEVICE_CONTROLLER;
    }
    return page_has_touch()      ? DEVICE_FINGER
           : window->is_captured ? DEVICE_MOUSE
                                 : window->last_device;
}

/* ---- The mode ---- */

static bool interrupts(Mode mode)
{
    return mode == MODE_HELP || mode == MODE_REWINDING || mode == MODE_ASKING;
}

Mode window_base_mode(const PlayerWindow *window)
{
    return interrupts(window->mode) ? window->interrupted : window->mode;
}

static Mode fitting_mode(const PlayerWindow *window, Mode asked)
{
    if (asked == MODE_QUITTING || !window->session) {
        return asked == MODE_QUITTING ? asked : MODE_STARTING;
    }
    Debugger *debugger = window_debugger(window);
    Mode playing = window->viewing.waiting ? MODE_WATCHING : MODE_PLAYING;
    if (window->view) {
        bool flies = asked == MODE_PLAYING && playing == MODE_PLAYING && window->wants_mouse;
        return flies && debugger_is_running(debugger) ? MODE_PLAYING : MODE_DEBUGGING;
    }
    if (asked == MODE_DOOR) {
        return asked;
    }
    if (debugger_is_running(debugger)) {
        return asked == MODE_MENU && debugger_is_hurrying(debugger) ? MODE_MENU
                                                                    : playing; /* a reload */
    }
    const ArcMachine *machine = window->session->machine;
    bool shows_last_words =
        arc_machine_status(machine).has_ended && !arc_machine_fault(machine, NULL);
    return shows_last_words && asked != MODE_MENU ? playing : MODE_MENU;
}

static void capture_mouse(PlayerWindow *window, bool on)
{
    if (on == window->is_captured) {
        return;
    }
    if (SDL_SetRelativeMouseMode(on) != 0 && on) {
        notice_show(&window->notice, "The mouse cannot be captured: %s", SDL_GetError());
        window->wants_mouse = false;
        return;
    }
    window->is_captured = on;
    window->capturing_button = 0;
    window->needs_drawing = true;
}

/* Someone who goes back while watching wants to see the same again; a pilot wants another go. */
static bool is_watching_the_past(const PlayerWindow *window)
{
    const Session *session = window->session;
    bool is_watching = (run_has_flight(&session->run) || window->view) && !window->is_captured;
    return is_watching &&
           instant_compare(instant_of(session->machine),
                           history_newest(debugger_history(window_debugger(window)))) < 0;
}

static void connect_controls(PlayerWindow *window)
{
    bool on = window_is_running(window) && !window_is_hurrying(window) &&
              !is_watching_the_past(window) && !window->viewing.waiting;
    if (on) {
        history_drop_future(debugger_history(window_debugger(window)));
    }
    controls_connect(&window->controls, on);
}

void window_set_mode(PlayerWindow *window, Mode mode)
{
    Mode old = window->mode;
    bool was_captured = window->is_captured;
    if (old == MODE_QUITTING) {
        return;
    }
    if (mode == MODE_QUITTING && window->session && !host_can(HOST_QUITS)) {
        debugger_pause(window_debugger(window)); /* there is nowhere to go */
        mode = MODE_MENU;
    }
    window->interrupted = fitting_mode(window, interrupts(mode) ? window_base_mode(window) : mode);
    window->mode = interrupts(mode) ? mode : window->interrupted;
    if (window->mode != old) {
        ui_input_restart(&window->input,
                         window->controls.pad.x == 0 && window->controls.pad.y == 0);
        window->needs_drawing = true;
    }
    capture_mouse(window, window->interrupted == MODE_PLAYING && mode != MODE_ASKING &&
                              window->wants_mouse && debugger_is_running(window_debugger(window)));
    if (window->session) {
        connect_controls(window);
        window->session->redraws_letters = !window->view;
    }
    if (was_captured && !window->is_captured) {
        controls_set_buttons(&window->controls, SOURCE_MOUSE, 0);
    }
    if (window->session && window->view) {
        window->view->model.key_scope = window_key_scope(window);
    }
}

void window_interrupt(PlayerWindow *window, Mode mode, bool on)
{
    if (on ? window->mode != MODE_ASKING : window->mode == mode) {
        window_set_mode(window, on ? mode : window->interrupted);
    }
}

void window_play(PlayerWindow *window, uint8_t button)
{
    if (!arc_machine_status(window->session->machine).has_ended) {
        window->notice.until = 0;
        window->wants_mouse = true;
        window_pause(window, false);
        window->capturing_button = button;
    }
}

void window_pause(PlayerWindow *window, bool on)
{
    Debugger *debugger = window_debugger(window);
    if (on) {
        debugger_pause(debugger);
    } else if (!debugger_is_running(debugger) &&
               !arc_machine_status(window->session->machine).has_ended) {
        debugger_resume(debugger);
    }
    bool stays = window->mode == MODE_ASKING || window->mode == MODE_DOOR;
    window_set_mode(window, stays ? window->mode : on ? MODE_MENU : MODE_PLAYING);
}

void window_release_mouse(PlayerWindow *window)
{
    window->wants_mouse &= !window->is_captured;
    window_refit_mode(window);
}

/* ---- Questions ---- */

void window_ask(PlayerWindow *window, Menu menu, Answered *answered, const Task *task)
{
    window->question = (Question){.menu = menu, .answered = answered, .task = *task};
    sheet_restart(&window->question_sheet);
    buffer_append_text(&window->question.path, task->path ? task->path : "");
    window_interrupt(window, MODE_ASKING, true);
}

void window_answer(PlayerWindow *window, int answer)
{
    Question question = window->question;
    window->question = (Question){0};
    window_interrupt(window, MODE_ASKING, false);
    question.task.path = question.task.path ? buffer_text(&question.path) : NULL;
    question.answered(window, question.task, answer);
    buffer_free(&question.menu.answers);
    buffer_free(&question.path);
}
