#include "app/player/window.h"

#include "app/session/debugging.h"

bool window_view_has_input(const PlayerWindow *window)
{
    return window->view && !window->is_captured;
}

KeyScope window_key_scope(const PlayerWindow *window)
{
    if (window_view_has_input(window)) {
        return (KeyScope){.spares_alt_enter = true};
    }
    bool is_spare = window_is_at_menu(window) || window_standing(window).phase != GAME_ABSENT ||
                    (!window->session->options.rom && window->session->tools.info.game);
    return (KeyScope){.plain_commands = !window->session->options.rom,
                      .flying_keys = window->has_flying_keys,
                      .spares_p = is_spare,
                      .spares_alt_enter = is_spare || !window->session->options.rom};
}

KeyNames window_keys(const PlayerWindow *window, Action action)
{
    KeyNames names = bindings_describe(&window->bindings, action, window_key_scope(window));
    return names.text[0] ? names : (KeyNames){"(no key)"};
}

/* ---- Running and flying ---- */

#define LONGEST_BOOT (60 * ARC_SECOND) /* an OS that takes longer is waiting for the user */

bool window_is_running(const PlayerWindow *window)
{
    return debugger_is_running(window_debugger(window)) && !window->is_rewinding &&
           !window->shows_help && !window->question.answered;
}

bool window_is_hurrying(const PlayerWindow *window)
{
    return debugger_is_hurrying(window_debugger(window)) ||
           (arc_board_status(window->session->machine).awaits_program &&
            arc_machine_status(window->session->machine).time < LONGEST_BOOT);
}

/* Someone who goes back while watching wants to see the same again; a pilot wants another go. */
static bool is_watching_the_past(const PlayerWindow *window)
{
    const Session *session = window->session;
    bool is_watching = (session->options.input || window->view) && !window->is_captured;
    return is_watching &&
           instant_compare(instant_of(session->machine),
                           history_newest(debugger_history(window_debugger(window)))) < 0;
}

void window_connect_controls(PlayerWindow *window)
{
    Debugger *debugger = window_debugger(window);
    bool on =
        window_is_running(window) && !window_is_hurrying(window) && !is_watching_the_past(window);
    on &= !window->viewing.waiting;
    if (on) {
        history_drop_future(debugger_history(debugger));
    }
    controls_connect(&window->controls, on);
}

void window_capture_mouse(PlayerWindow *window, bool on)
{
    if (on == window->is_captured) {
        return;
    }
    if (SDL_SetRelativeMouseMode(on) != 0 && on) {
        notice_show(&window->notice, "The mouse cannot be captured: %s", SDL_GetError());
        return;
    }
    window->is_captured = on;
    window->capturing_button = 0;
    window->needs_drawing = true;
    window_connect_controls(window);
    controls_set_buttons(&window->controls, SOURCE_MOUSE, 0);
}

void window_play(PlayerWindow *window, uint8_t button)
{
    if (arc_machine_status(window->session->machine).has_ended) {
        return;
    }
    window->shows_help = false;
    window->notice.until = 0;
    window_capture_mouse(window, true);
    window->capturing_button = button;
    window_pause(window, false);
}

void window_pause(PlayerWindow *window, bool on)
{
    Debugger *debugger = window_debugger(window);
    if (on != debugger_is_running(debugger) ||
        arc_machine_status(window->session->machine).has_ended) {
        return;
    }
    if (on) {
        debugger_pause(debugger);
        window->recaptures_after_pause = window->is_captured;
        window_capture_mouse(window, false);
    } else {
        debugger_resume(debugger);
        window_capture_mouse(window, window->is_captured || window->recaptures_after_pause);
        window->recaptures_after_pause = false;
    }
    window_connect_controls(window);
}

void window_begin(PlayerWindow *window)
{
    debugger_show_places(window_debugger(window), false); /* the view's panes will show them */
    if (!window->view || window->is_captured) {
        debugger_resume(window_debugger(window));
    }
    if (!window->viewing.waiting) {
        progress_begin(&window->progress, window->session);
    }
    window_watch_game(window);
    window->wants_menu = false;
    window->escape_pressed_at = 0;
    window->needs_drawing = true;
    controls_connect(&window->controls, false);
    window_connect_controls(window);
}

/* ---- What is on it ---- */

static void follow_choice_of_picture(PlayerWindow *window)
{
    Pictures *pictures = &window->session->pictures;
    pictures_choose(pictures, window->options.picture);
    if (!window->picture_was_asked_for || window_is_hurrying(window)) {
        return;
    }
    window->picture_was_asked_for = false;
    const char *refusal = pictures_refusal(pictures);
    if (refusal && window->notice.is_welcome) {
        notice_add(&window->notice, "%s", refusal);
    } else if (refusal) {
        notice_show(&window->notice, "Lander will be %s.\n%s",
                    picture_name(window->options.picture), refusal);
    }
}

void window_refresh_picture(PlayerWindow *window)
{
    if (window->view) {
        return;
    }
    follow_choice_of_picture(window);
    SDL_Point size = {0, 0};
    SDL_GetRendererOutputSize(window->canvas.renderer, &size.x, &size.y);
    const Print *print =
        pictures_for_window(&window->session->pictures, size.x, size.y, window->picture_ahead);
    ArcField field;
    if (print && (print->is_new || !canvas_holds_whole(&window->canvas))) {
        canvas_set_whole(&window->canvas, print->surface.pixels, size.x, size.y);
        window->needs_drawing = true;
    } else if (!print && session_picture(window->session, &field)) {
        window->needs_drawing |= canvas_set_field(&window->canvas, &field, window->options.border);
    }
    window->is_smooth = print && window->options.picture == PICTURE_SMOOTH;
}

void window_next_picture(PlayerWindow *window)
{
    window->options.picture = (window->options.picture + 1) % PICTURE_COUNT;
    window->picture_was_asked_for = true;
    notice_show(&window->notice, "The picture is %s", picture_name(window->options.picture));
}

void window_make_view(PlayerWindow *window)
{
    ArcError error;
    window->view =
        view_open(window->canvas.window, window->canvas.renderer, &window->session->tools, &error);
    if (!window->view) {
        notice_complain(&window->notice, &error);
    }
    window->needs_drawing = true;
}

bool window_destroy_view(PlayerWindow *window)
{
    if (!window->view) {
        return false;
    }
    view_close(window->view);
    window->view = NULL;
    window->needs_drawing = true;
    return true;
}

void window_close_session(PlayerWindow *window)
{
    if (window->session) {
        window_close_game(window);
        debugging_detach(window->session);
        window->has_failed |= !session_close(window->session);
        window->session = NULL;
        window->picture_was_asked_for = false;
    }
}

void window_ask(PlayerWindow *window, Menu menu, Answered *answered, const Task *task)
{
    window->question = (Question){.menu = menu, .answered = answered, .task = *task};
    sheet_restart(&window->question_sheet, true);
    buffer_append_text(&window->question.path, task->path ? task->path : "");
    window->needs_drawing = true;
}

void window_answer(PlayerWindow *window, int answer)
{
    Question question = window->question;
    window->question = (Question){0};
    window->needs_drawing = true;
    question.task.path = question.task.path ? buffer_text(&question.path) : NULL;
    question.answered(window, question.task, answer);
    buffer_free(&question.menu.answers);
    buffer_free(&question.path);
}
