#include "app/player/panels.h"

#include <string.h>

#include "base/safe_text.h"
#include "host/clock.h"
#include "host/file.h"

#define HIGHLIGHT OVERLAY_HIGHLIGHT

/* ---- The title ---- */

static const char *name_of(const Session *session)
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
    buffer_printf(&title, "%s - arclander - ", safe_text(name_of(session)).text);
    if (stage->is_captured) {
        buffer_printf(&title, "%s releases the mouse",
                      stage_keys(stage, ACTION_RELEASE_MOUSE).text);
    } else if (stage->view) {
        buffer_append_text(&title, "debugger");
    } else if (arc_machine_status(session->machine).has_ended) {
        buffer_printf(&title, "ended; %s starts again", stage_keys(stage, ACTION_RESET).text);
    } else if (!debugger_is_running(stage_debugger(stage))) {
        buffer_append_text(&title, "paused");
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

static void describe_keys(const Stage *stage, Buffer *text)
{
    KeyScope scope = stage_key_scope(stage);
    bool has_rom = stage->session->options.rom;
    buffer_append_text(text, has_rom ? "All other keys go to the Archimedes.\n"
                                     : "The mouse tilts the ship. Escape quits the game.\n");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        KeyNames keys = bindings_describe(&stage->bindings, action, scope);
        if (keys.text[0] && (has_rom || action != ACTION_SAVE_DISC)) {
            buffer_printf(text, "%s%-23s" HIGHLIGHT "%s" HIGHLIGHT "\n",
                          action == 0 || action == ACTION_HELP ? "\n" : "",
                          action_description(action), keys.text);
        }
    }
}

static void describe_centre(const Stage *stage, Buffer *text)
{
    const Session *session = stage->session;
    ArcError fault;
    if (stage->shows_help) {
        describe_keys(stage, text);
    } else if (stage->view) {
        return;
    } else if (arc_machine_fault(session->machine, &fault)) {
        safe_text_append_lines(text, fault.message, strlen(fault.message));
    } else if (!debugger_is_running(stage_debugger(stage)) && !stage->is_rewinding &&
               !arc_machine_status(session->machine).has_ended) {
        buffer_append_text(text, HIGHLIGHT "Paused");
    }
}

static void describe_notice(const Stage *stage, Buffer *text)
{
    buffer_append_text(text, stage->shows_help ? "" : buffer_text(&stage->notice.text));
    if (arc_machine_status(stage->session->machine).has_ended && !stage->shows_help &&
        !stage->view) {
        buffer_printf(text, "The program has ended. " HIGHLIGHT "%s" HIGHLIGHT " starts it again.",
                      stage_keys(stage, ACTION_RESET).text);
    }
}

static void describe_corner(const Panels *panels, Buffer *text)
{
    const Stage *stage = panels->stage;
    if (stage->shows_help || stage->view) {
        return;
    }
    if (panels->shows_fps) {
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

static void draw_question(Stage *stage)
{
    if (stage->needs_drawing) {
        menu_draw(&stage->question.menu, &stage->canvas, &stage->overlay);
        SDL_SetWindowTitle(stage->canvas.window, stage->question.menu.title);
    }
    stage->needs_drawing = false;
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

void panels_draw(Panels *panels)
{
    Stage *stage = panels->stage;
    stage->needs_drawing |= notice_take_change(&stage->notice);
    if (stage->question.answered) {
        draw_question(stage);
        return;
    }
    double old_rate = panels->frame_rate.rate;
    rate_meter_update(&panels->frame_rate,
                      (double)arc_machine_status(stage->session->machine).frames, wall_clock());
    stage->needs_drawing |= panels->shows_fps && panels->frame_rate.rate != old_rate;
    if (draw_scene(stage)) {
        Buffer text = {0};
        describe_corner(panels, &text);
        draw_panel(stage, PLACE_TOP_RIGHT, &text);
        describe_notice(stage, &text);
        draw_panel(stage, stage->notice.is_welcome ? PLACE_SKY : PLACE_BOTTOM, &text);
        describe_centre(stage, &text);
        draw_panel(stage, PLACE_CENTRE, &text);
        SDL_RenderPresent(stage->canvas.renderer);
    }
    stage->needs_drawing = false;
    update_title(stage);
}
