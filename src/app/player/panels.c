#include "app/player/panels.h"

#include <string.h>

#include "app/player/aid.h"
#include "app/player/front_door.h"
#include "app/player/panels_help.h"
#include "app/player/piloting.h"
#include "app/ui/overlay.h"
#include "base/safe_text.h"
#include "host/clock.h"
#include "host/file.h"
#include "host/page.h"

#define HIGHLIGHT OVERLAY_HIGHLIGHT

/* ---- The title ---- */

const char *panels_program_name(const Session *session)
{
    const ArcProgram *program = &session->run.program;
    if (program->image.bytes) {
        return program->known ? program->known->title : program->name;
    }
    return file_leaf(session->run.launch.rom ? session->run.launch.rom
                                             : session->run.launch.load_state);
}

static void update_title(PlayerWindow *window)
{
    const Session *session = window->session;
    LOCAL_BUFFER title = {0};
    buffer_printf(&title, "%s - arclander - ", safe_text(panels_program_name(session)).text);
    if (window_base_mode(window) == MODE_DOOR) {
        buffer_set(&title, "arclander");
    } else if (window->is_captured) {
        buffer_printf(&title, "%s releases the mouse",
                      window_keys(window, ACTION_RELEASE_MOUSE).text);
    } else if (window->view) {
        buffer_append_text(&title, "debugger");
    } else if (arc_machine_status(session->machine).has_ended) {
        buffer_printf(&title, "ended; %s starts again", window_keys(window, ACTION_RESET).text);
    } else if (!debugger_is_running(window_debugger(window))) {
        buffer_append_text(&title, "paused");
    } else if (window->viewing.waiting) {
        buffer_append_text(&title, "watching a flight");
    } else {
        buffer_printf(&title, "click to capture the mouse; %s lists the keys",
                      window_keys(window, ACTION_HELP).text);
    }
    if (strcmp(buffer_text(&title), SDL_GetWindowTitle(window->canvas.window)) != 0) {
        SDL_SetWindowTitle(window->canvas.window, buffer_text(&title));
    }
}

/* ---- Panels ---- */

/* The foot of the window. */
static void describe_prospect(const PlayerWindow *window, Buffer *text)
{
    if (window->view) {
        return;
    }
    bool has_keys = window_device(window) <= DEVICE_KEYS;
    if (front_door_has_show(window)) {
        buffer_printf(text, "The pilot is flying. " HIGHLIGHT "%s" HIGHLIGHT " goes back.",
                      has_keys                                 ? "Escape"
                      : window_device(window) == DEVICE_FINGER ? "A tap"
                                                               : "B");
    } else if (window->viewing.waiting) {
        buffer_printf(text, "Watching a flight. " HIGHLIGHT "%s" HIGHLIGHT " goes back.",
                      has_keys ? "Escape" : "The menu");
    } else if (arc_machine_status(window->session->machine).has_ended) {
        buffer_printf(text, "The program has ended. " HIGHLIGHT "%s" HIGHLIGHT " starts it again.",
                      window_keys(window, ACTION_RESET).text);
    } else if (window_offers_left_game(window)) {
        buffer_printf(text, "You left a game unfinished. %s continues it.",
                      has_keys ? HIGHLIGHT "Enter" HIGHLIGHT " or the menu" : "The menu");
    } else if (window->last_device == DEVICE_MOUSE && has_keys && !window->is_captured &&
               !run_has_flight(&window->session->run) &&
               (window_standing(window).phase == GAME_WAITING ||
                arc_machine_status(window->session->machine).time < 8 * ARC_SECOND)) {
        buffer_printf(text,
                      HIGHLIGHT "Click" HIGHLIGHT " to use the mouse. " HIGHLIGHT "%s" HIGHLIGHT
                                " opens the menu.",
                      window_first_key(window, ACTION_PAUSE).text);
    } else if (has_keys && window->settings.hints && info_is_lander(&window->session->tools.info) &&
               !run_has_flight(&window->session->run) &&
               window_standing(window).phase == GAME_WAITING) {
        buffer_printf(text, HIGHLIGHT "%s" HIGHLIGHT " pauses, and opens the menu.",
                      window_first_key(window, ACTION_PAUSE).text);
    }
}

static void describe_corner(const Panels *panels, Buffer *text)
{
    const PlayerWindow *window = panels->window;
    if (window->view) {
        return;
    }
    if (window->settings.show_fps) {
        buffer_printf(text, "%.1f fps\n", panels->frame_rate.rate);
    }
    buffer_append_text(text, HIGHLIGHT);
    if (window->mode == MODE_REWINDING) {
        buffer_append_text(text, "<< Rewind\n");
    } else if (panels->playback->is_fast_forwarding) {
        buffer_printf(text, ">> %g times\n", playback_speed(panels->playback));
    } else if (panels->playback->slowness > 0) {
        buffer_printf(text, "1/%u speed\n", 1U << panels->playback->slowness);
    }
    buffer_append_text(text, piloting_caption(window));
    if (window->session->movie) {
        buffer_append_text(text, "Recording\n");
    }
    if (text->size > 0 && text->bytes[text->size - 1] == HIGHLIGHT[0]) {
        buffer_truncate(text, text->size - 1);
    }
}

static void draw_panel(PlayerWindow *window, Place place, Buffer *text)
{
    overlay_draw(&window->overlay, place, buffer_text(text));
    buffer_free(text);
}

static bool draw_question(PlayerWindow *window)
{
    if (window->needs_drawing) {
        canvas_draw(&window->canvas);
        menu_draw(&window->question.menu, &window->question_sheet, &window->canvas);
        SDL_SetWindowTitle(window->canvas.window, window->question.menu.title);
    }
    return window->needs_drawing;
}

/* The view has a console for messages, where they cover nothing and can be read at leisure. */
static void hand_notice_to_view(PlayerWindow *window)
{
    ViewModel *model = &window->view->model;
    bool has_console = !model->shows_help && (!model->is_maximised || model->focus == PANE_CONSOLE);
    if (has_console && window->notice.text.size > 0) {
        model_print(model, LINE_NOTE, buffer_text(&window->notice.text));
        model->log_rows_back = 0;
        window->notice.until = 0;
        window->needs_drawing |= notice_take_change(&window->notice);
    }
}

/* The demo's title ends in two lines about the mouse, and about Escape quitting. Its bytes cannot
 * change, since users' flights and slots go by them, so the lines are covered where they are wrong.
 */
static void cover_demo_footer(PlayerWindow *window)
{
    enum { FOOTER_PART = 16 }; /* of the picture's height */
    Ui *ui = &window->overlay;
    SDL_Rect whole;
    bool is_right = host_can(HOST_QUITS) && window_device(window) == DEVICE_MOUSE;
    if (is_right || window->view || window->settings.border ||
        window->session->tools.info.known != &known_demo ||
        window_standing(window).phase != GAME_WAITING || !overlay_begin(ui, &whole)) {
        return;
    }
    SDL_Rect picture = canvas_picture_place(&window->canvas);
    SDL_Rect footer = cut_bottom(&picture, picture.h / FOOTER_PART + 1);
    LOCAL_BUFFER text = {0};
    ui_fill(ui, footer, 0);
    ui_centred(ui, footer, COLOUR_TEXT,
               buffer_set(&text, "%s starts", control_name(window, CONTROL_THRUST).text));
    ui_end(ui);
}

static void draw_panels(Panels *panels)
{
    PlayerWindow *window = panels->window;
    Buffer text = {0};
    Reading reading;
    if (window->mode == MODE_HELP) {
        help_draw(window, &panels->help);
        return;
    }
    sheet_restart(&panels->help);
    if (window->mode == MODE_DOOR) {
        return;
    }
    if (window->settings.aid && !window->view && instruments_read(&window->instruments, &reading)) {
        aid_draw(&window->overlay, &reading);
    }
    cover_demo_footer(window);
    describe_corner(panels, &text);
    draw_panel(window, PLACE_TOP_RIGHT, &text);
    if (window->mode == MODE_MENU) {
        return; /* it shows the notice itself */
    }
    /* Fingers and their controls cover the foot of the window. */
    bool is_finger = window_device(window) == DEVICE_FINGER;
    Buffer foot = {0};
    hints_describe(&panels->hints, window, &text);
    buffer_append_text(window->notice.is_welcome || window->view || is_finger ? &text : &foot,
                       buffer_text(&window->notice.text));
    describe_prospect(window, is_finger ? &text : &foot);
    draw_panel(window, PLACE_SKY, &text);
    draw_panel(window, PLACE_BOTTOM, &foot);
}

/* Returns false if what is on the screen will do. */
static bool draw_scene(PlayerWindow *window)
{
    if (window->view) {
        ArcField field;
        bool has_field = session_picture(window->session, &field);
        KeyNames release = window_keys(window, ACTION_RELEASE_MOUSE);
        return view_draw(window->view, has_field ? &field : NULL,
                         window->is_captured ? release.text : NULL, window->needs_drawing);
    }
    if (window->needs_drawing) {
        canvas_draw(&window->canvas);
    }
    return window->needs_drawing;
}

/* The picture may stand still while these change. */
static bool have_panels_changed(Panels *panels)
{
    const PlayerWindow *window = panels->window;
    const Panels old = *panels;
    rate_meter_update(&panels->frame_rate,
                      (double)arc_machine_status(window->session->machine).frames, wall_clock());
    panels->offers_left_game = window_offers_left_game(window);
    panels->pointer = (SDL_Point){window->instruments.pointer_x, window->instruments.pointer_y};
    return (window->settings.show_fps && panels->frame_rate.rate != old.frame_rate.rate) ||
           (window->settings.aid &&
            (panels->pointer.x != old.pointer.x || panels->pointer.y != old.pointer.y)) ||
           panels->offers_left_game != old.offers_left_game;
}

bool panels_draw(Panels *panels)
{
    PlayerWindow *window = panels->window;
    window->needs_drawing |= notice_take_change(&window->notice);
    if (window->mode == MODE_ASKING) {
        return draw_question(window);
    }
    if (window->view) {
        hand_notice_to_view(window);
    }
    hints_update(&panels->hints, window);
    window->needs_drawing |= have_panels_changed(panels);
    bool has_drawn = draw_scene(window);
    if (has_drawn) {
        draw_panels(panels);
    }
    update_title(window);
    return has_drawn;
}
