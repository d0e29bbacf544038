#include "app/player/panels.h"

#include <string.h>

#include "app/player/aid.h"
#include "app/ui/overlay.h"
#include "base/safe_text.h"
#include "host/clock.h"
#include "host/file.h"
#include "host/page.h"

#define HIGHLIGHT OVERLAY_HIGHLIGHT

/* ---- The title ---- */

const char *panels_program_name(const Session *session)
{
    const ArcProgram *program = &session->program;
    if (program->image.bytes) {
        return program->known ? program->known->title : program->name;
    }
    return file_leaf(session->options.rom ? session->options.rom : session->options.load_state);
}

static void update_title(Stage *stage)
{
    const Session *session = stage->session;
    Buffer title = {0};
    buffer_printf(&title, "%s - arclander - ", safe_text(panels_program_name(session)).text);
    if (stage->is_captured) {
        buffer_printf(&title, "%s releases the mouse",
                      stage_keys(stage, ACTION_RELEASE_MOUSE).text);
    } else if (stage->view) {
        buffer_append_text(&title, "debugger");
    } else if (arc_machine_status(session->machine).has_ended) {
        buffer_printf(&title, "ended; %s starts again", stage_keys(stage, ACTION_RESET).text);
    } else if (!debugger_is_running(stage_debugger(stage))) {
        buffer_append_text(&title, "paused");
    } else if (stage->viewing.waiting) {
        buffer_append_text(&title, "watching a flight");
    } else {
        buffer_printf(&title, "click to capture the mouse; %s lists the keys",
                      stage_keys(stage, ACTION_HELP).text);
    }
    if (strcmp(buffer_text(&title), SDL_GetWindowTitle(stage->canvas.window)) != 0) {
        SDL_SetWindowTitle(stage->canvas.window, buffer_text(&title));
    }
    buffer_free(&title);
}

/* ---- Panels ---- */

bool panels_lists_action(const Stage *stage, Action action)
{
    switch (action) {
    case ACTION_SAVE_DISC: return stage->session->options.rom != NULL;
    case ACTION_VIDEO: return host_can(HOST_RUNS_PROGRAMS);
    case ACTION_QUIT: return host_can(HOST_QUITS);
    default: return true;
    }
}

static void describe_keys(const Stage *stage, Buffer *text)
{
    KeyScope scope = stage_key_scope(stage);
    if (stage->session->options.rom) {
        buffer_append_text(text, "All other keys go to the Archimedes.\n");
    } else {
        buffer_printf(text, "The mouse tilts the ship. Escape %s the game.\n",
                      host_can(HOST_GIVES_ALL_KEYS) ? "quits" : "pauses");
    }
    for (Action action = 0; action < ACTION_COUNT; action++) {
        KeyNames keys = bindings_describe(&stage->bindings, action, scope);
        if (keys.text[0] && panels_lists_action(stage, action)) {
            buffer_printf(text, "%s%-23s" HIGHLIGHT "%s" HIGHLIGHT "\n",
                          action == 0 || action == ACTION_HELP ? "\n" : "",
                          action_description(action), keys.text);
        }
    }
}

/* The foot of the window. */
static void describe_prospect(const Stage *stage, Buffer *text)
{
    if (stage->view) {
        return;
    }
    if (stage->viewing.waiting) {
        buffer_append_text(text, "Watching a flight. " HIGHLIGHT "Escape" HIGHLIGHT " goes back.");
    } else if (arc_machine_status(stage->session->machine).has_ended) {
        buffer_printf(text, "The program has ended. " HIGHLIGHT "%s" HIGHLIGHT " starts it again.",
                      stage_keys(stage, ACTION_RESET).text);
    } else if (stage_offers_left_game(stage)) {
        buffer_append_text(text, "You left a game unfinished. " HIGHLIGHT "Enter" HIGHLIGHT
                                 " or the menu continues it.");
    }
}

static void describe_corner(const Panels *panels, Buffer *text)
{
    const Stage *stage = panels->stage;
    if (stage->view) {
        return;
    }
    if (stage->options.show_fps) {
        buffer_printf(text, "%.1f fps\n", panels->frame_rate.rate);
    }
    buffer_append_text(text, HIGHLIGHT);
    if (stage->is_rewinding) {
        buffer_append_text(text, "<< Rewind\n");
    } else if (panels->playback->is_fast_forwarding) {
        buffer_printf(text, ">> %g times\n", playback_speed(panels->playback));
    } else if (panels->playback->slowness > 0) {
        buffer_printf(text, "1/%u speed\n", 1U << panels->playback->slowness);
    }
    if (stage->session->movie) {
        buffer_append_text(text, "Recording\n");
    }
    if (text->size > 0 && text->bytes[text->size - 1] == HIGHLIGHT[0]) {
        buffer_truncate(text, text->size - 1);
    }
}

static void draw_panel(Stage *stage, Place place, Buffer *text)
{
    overlay_draw(&stage->overlay, place, buffer_text(text));
    buffer_free(text);
}

static bool draw_question(Stage *stage)
{
    if (stage->needs_drawing) {
        canvas_draw(&stage->canvas);
        menu_draw(&stage->question.menu, &stage->question_sheet, &stage->canvas);
        SDL_SetWindowTitle(stage->canvas.window, stage->question.menu.title);
    }
    return stage->needs_drawing;
}

/* The view has a console for messages, where they cover nothing and can be read at leisure. */
static void hand_notice_to_view(Stage *stage)
{
    Desk *desk = &stage->view->desk;
    bool has_console = !desk->shows_help && (!desk->is_maximised || desk->focus == PANE_CONSOLE);
    if (has_console && stage->notice.text.size > 0) {
        desk_print(desk, LINE_NOTE, buffer_text(&stage->notice.text));
        desk->log_rows_back = 0;
        stage->notice.until = 0;
        stage->needs_drawing |= notice_take_change(&stage->notice);
    }
}

static void draw_panels(Panels *panels)
{
    Stage *stage = panels->stage;
    Buffer text = {0};
    Reading reading;
    if (stage->shows_help) {
        describe_keys(stage, &text);
        draw_panel(stage, PLACE_CENTRE, &text);
        return;
    }
    if (stage->options.aid && !stage->view && instruments_read(&stage->instruments, &reading)) {
        aid_draw(&stage->overlay, &reading);
    }
    describe_corner(panels, &text);
    draw_panel(stage, PLACE_TOP_RIGHT, &text);
    if (stage_shows_menu(stage)) {
        return; /* it shows the notice itself */
    }
    buffer_append_text(&text, buffer_text(&stage->notice.text));
    if (stage->notice.is_welcome || stage->view) {
        draw_panel(stage, PLACE_SKY, &text);
    }
    describe_prospect(stage, &text);
    draw_panel(stage, PLACE_BOTTOM, &text);
}

/* Returns false if what is on the screen will do. */
static bool draw_scene(Stage *stage)
{
    if (stage->view) {
        ArcField field;
        bool has_field = session_picture(stage->session, &field);
        KeyNames release = stage_keys(stage, ACTION_RELEASE_MOUSE);
        return view_draw(stage->view, has_field ? &field : NULL,
                         stage->is_captured ? release.text : NULL, stage->needs_drawing);
    }
    if (stage->needs_drawing) {
        canvas_draw(&stage->canvas);
    }
    return stage->needs_drawing;
}

/* The picture may stand still while these change. */
static bool have_panels_changed(Panels *panels)
{
    const Stage *stage = panels->stage;
    const Panels old = *panels;
    rate_meter_update(&panels->frame_rate,
                      (double)arc_machine_status(stage->session->machine).frames, wall_clock());
    panels->offers_left_game = stage_offers_left_game(stage);
    panels->pointer = (SDL_Point){stage->instruments.pointer_x, stage->instruments.pointer_y};
    return (stage->options.show_fps && panels->frame_rate.rate != old.frame_rate.rate) ||
           (stage->options.aid &&
            (panels->pointer.x != old.pointer.x || panels->pointer.y != old.pointer.y)) ||
           panels->offers_left_game != old.offers_left_game;
}

bool panels_draw(Panels *panels)
{
    Stage *stage = panels->stage;
    stage->needs_drawing |= notice_take_change(&stage->notice);
    if (stage->question.answered) {
        return draw_question(stage);
    }
    if (stage->view) {
        hand_notice_to_view(stage);
    }
    stage->needs_drawing |= have_panels_changed(panels);
    bool has_drawn = draw_scene(stage);
    if (has_drawn) {
        draw_panels(panels);
    }
    update_title(stage);
    return has_drawn;
}
