#include "app/player/stage.h"

#include "app/session/debugging.h"

bool stage_view_has_input(const Stage *stage)
{
    return stage->view && !stage->is_captured;
}

KeyScope stage_key_scope(const Stage *stage)
{
    if (stage_view_has_input(stage)) {
        return (KeyScope){.spares_alt_enter = true};
    }
    bool is_spare =
        stage_is_at_menu(stage) || stage_standing(stage).phase != GAME_ABSENT ||
        (!stage->session->options.rom && stage->session->tools.profile.kind != PROFILE_UNKNOWN);
    return (KeyScope){.plain_commands = !stage->session->options.rom,
                      .flying_keys = stage->has_flying_keys,
                      .spares_p = is_spare,
                      .spares_alt_enter = is_spare || !stage->session->options.rom};
}

KeyNames stage_keys(const Stage *stage, Action action)
{
    KeyNames names = bindings_describe(&stage->bindings, action, stage_key_scope(stage));
    return names.text[0] ? names : (KeyNames){"(no key)"};
}

/* ---- Running and flying ---- */

#define LONGEST_BOOT (60 * ARC_SECOND) /* an OS that takes longer is waiting for the user */

bool stage_is_running(const Stage *stage)
{
    return debugger_is_running(stage_debugger(stage)) && !stage->is_rewinding &&
           !stage->shows_help && !stage->question.answered;
}

bool stage_is_hurrying(const Stage *stage)
{
    return debugger_is_hurrying(stage_debugger(stage)) ||
           (arc_board_status(stage->session->machine).awaits_program &&
            arc_machine_status(stage->session->machine).time < LONGEST_BOOT);
}

/* Someone who goes back while watching wants to see the same again; a pilot wants another go. */
static bool is_watching_the_past(const Stage *stage)
{
    const Session *session = stage->session;
    bool is_watching = (session->options.input || stage->view) && !stage->is_captured;
    return is_watching &&
           moment_compare(moment_of(session->machine),
                          history_newest(debugger_history(stage_debugger(stage)))) < 0;
}

void stage_connect_controls(Stage *stage)
{
    Debugger *debugger = stage_debugger(stage);
    bool on = stage_is_running(stage) && !stage_is_hurrying(stage) && !is_watching_the_past(stage);
    on &= !stage->viewing.waiting;
    if (on) {
        history_drop_future(debugger_history(debugger));
    }
    controls_connect(&stage->controls, on);
}

void stage_capture_mouse(Stage *stage, bool on)
{
    if (on == stage->is_captured) {
        return;
    }
    if (SDL_SetRelativeMouseMode(on) != 0 && on) {
        notice_show(&stage->notice, "The mouse cannot be captured: %s", SDL_GetError());
        return;
    }
    stage->is_captured = on;
    stage->capturing_button = 0;
    stage->needs_drawing = true;
    stage_connect_controls(stage);
    controls_set_buttons(&stage->controls, SOURCE_MOUSE, 0);
}

void stage_play(Stage *stage, uint8_t button)
{
    if (arc_machine_status(stage->session->machine).has_ended) {
        return;
    }
    stage->shows_help = false;
    stage->notice.until = 0;
    stage_capture_mouse(stage, true);
    stage->capturing_button = button;
    stage_pause(stage, false);
}

void stage_pause(Stage *stage, bool on)
{
    Debugger *debugger = stage_debugger(stage);
    if (on != debugger_is_running(debugger) ||
        arc_machine_status(stage->session->machine).has_ended) {
        return;
    }
    if (on) {
        debugger_pause(debugger);
        stage->recaptures_after_pause = stage->is_captured;
        stage_capture_mouse(stage, false);
    } else {
        debugger_resume(debugger);
        stage_capture_mouse(stage, stage->is_captured || stage->recaptures_after_pause);
        stage->recaptures_after_pause = false;
    }
    stage_connect_controls(stage);
}

void stage_begin(Stage *stage)
{
    debugger_show_places(stage_debugger(stage), false); /* the view's panes will show them */
    if (!stage->view || stage->is_captured) {
        debugger_resume(stage_debugger(stage));
    }
    if (!stage->viewing.waiting) {
        progress_begin(&stage->progress, stage->session);
    }
    stage_watch_game(stage);
    stage->wants_menu = false;
    stage->escape_pressed_at = 0;
    stage->needs_drawing = true;
    controls_connect(&stage->controls, false);
    stage_connect_controls(stage);
}

/* ---- What is on it ---- */

static void follow_choice_of_picture(Stage *stage)
{
    Pictures *pictures = &stage->session->pictures;
    pictures_choose(pictures, stage->options.picture);
    if (!stage->picture_was_asked_for || stage_is_hurrying(stage)) {
        return;
    }
    stage->picture_was_asked_for = false;
    const char *refusal = pictures_refusal(pictures);
    if (refusal && stage->notice.is_welcome) {
        notice_add(&stage->notice, "%s", refusal);
    } else if (refusal) {
        notice_show(&stage->notice, "Lander will be %s.\n%s", picture_name(stage->options.picture),
                    refusal);
    }
}

void stage_refresh_picture(Stage *stage)
{
    if (stage->view) {
        return;
    }
    follow_choice_of_picture(stage);
    SDL_Point size = {0, 0};
    SDL_GetRendererOutputSize(stage->canvas.renderer, &size.x, &size.y);
    const Print *print =
        pictures_for_window(&stage->session->pictures, size.x, size.y, stage->picture_ahead);
    ArcField field;
    if (print && (print->is_new || !canvas_holds_whole(&stage->canvas))) {
        canvas_set_whole(&stage->canvas, print->surface.pixels, size.x, size.y);
        stage->needs_drawing = true;
    } else if (!print && session_picture(stage->session, &field)) {
        stage->needs_drawing |= canvas_set_field(&stage->canvas, &field, stage->options.border);
    }
    stage->is_smooth = print && stage->options.picture == PICTURE_SMOOTH;
}

void stage_next_picture(Stage *stage)
{
    stage->options.picture = (stage->options.picture + 1) % PICTURE_COUNT;
    stage->picture_was_asked_for = true;
    notice_show(&stage->notice, "The picture is %s", picture_name(stage->options.picture));
}

void stage_make_view(Stage *stage)
{
    ArcError error;
    stage->view =
        view_open(stage->canvas.window, stage->canvas.renderer, &stage->session->tools, &error);
    if (!stage->view) {
        notice_complain(&stage->notice, &error);
    }
    stage->needs_drawing = true;
}

bool stage_destroy_view(Stage *stage)
{
    if (!stage->view) {
        return false;
    }
    view_close(stage->view);
    stage->view = NULL;
    stage->needs_drawing = true;
    return true;
}

void stage_close_session(Stage *stage)
{
    if (stage->session) {
        stage_close_game(stage);
        debugging_detach(stage->session);
        stage->has_failed |= !session_close(stage->session);
        stage->session = NULL;
        stage->picture_was_asked_for = false;
    }
}

void stage_ask(Stage *stage, Menu menu, Answered *answered, const Errand *errand)
{
    stage->question = (Question){.menu = menu, .answered = answered, .errand = *errand};
    sheet_restart(&stage->question_sheet, true);
    buffer_append_text(&stage->question.path, errand->path ? errand->path : "");
    stage->needs_drawing = true;
}

void stage_answer(Stage *stage, int answer)
{
    Question question = stage->question;
    stage->question = (Question){0};
    stage->needs_drawing = true;
    question.errand.path = question.errand.path ? buffer_text(&question.path) : NULL;
    question.answered(stage, question.errand, answer);
    buffer_free(&question.menu.answers);
    buffer_free(&question.path);
}
