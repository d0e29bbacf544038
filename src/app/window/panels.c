#include <string.h>

#include "app/report.h"
#include "app/window/player.h"
#include "formats/file.h"
#include "formats/safe_text.h"

#define HIGHLIGHT OVERLAY_HIGHLIGHT

/* How long a notice stays: time to notice it, and then to read it. */
#define NOTICE_SECONDS 1.5
#define NOTICE_CHARACTERS_A_SECOND 20.0
#define NOTICE_MAX_SIZE 1000

KeyNames player_keys(const Player *player, Action action)
{
    KeyNames names = bindings_describe(&player->bindings, action, player_key_scope(player));
    return names.text[0] ? names : (KeyNames){"(no key)"};
}

/* ---- Notices ---- */

BUFFER_VPRINTF static void add_to_notice(Player *player, const char *format, va_list arguments)
{
    Notice *notice = &player->notice;
    double now = wall_clock();
    if (now >= notice->until || notice->text.size > NOTICE_MAX_SIZE) {
        buffer_truncate(&notice->text, 0);
    }
    Buffer line = {0};
    buffer_vprintf(&line, format, arguments);
    safe_text_append_lines(&notice->text, line.bytes, line.size);
    buffer_append_byte(&notice->text, '\n');
    buffer_free(&line);
    notice->until = now + NOTICE_SECONDS + (double)notice->text.size / NOTICE_CHARACTERS_A_SECOND;
    player->needs_drawing = true;
}

void player_notify(Player *player, const char *format, ...)
{
    player->notice.until = 0;
    player->notice.is_welcome = false;
    va_list arguments;
    va_start(arguments, format);
    add_to_notice(player, format, arguments);
    va_end(arguments);
}

void player_notify_also(Player *player, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_to_notice(player, format, arguments);
    va_end(arguments);
}

void player_announce(Player *player, const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    report("%s", buffer_text(&text));
    player_notify_also(player, "%s", buffer_text(&text));
    buffer_free(&text);
}

int player_ask(Player *player, const Menu *menu)
{
    if (player->session) {
        player_let_go(player);
    }
    speaker_stop(&player->speaker);
    player->needs_drawing = true;
    return menu_ask(&player->display, &player->overlay, menu);
}

void player_complain(Player *player, const ArcError *error)
{
    report_failure(error);
    player_notify(player, "%s", error->message);
}

/* ---- The title ---- */

static const char *name_of(const Session *session)
{
    const ArcProgram *program = &session->program;
    if (program->image.bytes) {
        return program->known ? program->known->title : program->name;
    }
    return file_leaf(session->options.rom ? session->options.rom : session->options.load_state);
}

static void update_title(Player *player)
{
    const Session *session = player->session;
    Buffer title = {0};
    buffer_printf(&title, "%s - arclander - ", safe_text(name_of(session)).text);
    if (player->is_captured) {
        buffer_printf(&title, "%s releases the mouse",
                      player_keys(player, ACTION_RELEASE_MOUSE).text);
    } else if (player->view) {
        buffer_append_text(&title, "debugger");
    } else if (arc_machine_status(session->machine).has_ended) {
        buffer_printf(&title, "ended; %s starts again", player_keys(player, ACTION_RESET).text);
    } else if (!debugger_is_running(player_debugger(player))) {
        buffer_append_text(&title, "paused");
    } else {
        buffer_printf(&title, "click to capture the mouse; %s lists the keys",
                      player_keys(player, ACTION_HELP).text);
    }
    if (strcmp(buffer_text(&title), SDL_GetWindowTitle(player->display.window)) != 0) {
        SDL_SetWindowTitle(player->display.window, buffer_text(&title));
    }
    buffer_free(&title);
}

/* ---- Panels ---- */

static void describe_keys(const Player *player, Buffer *text)
{
    KeyScope scope = player_key_scope(player);
    bool has_rom = player->session->options.rom;
    buffer_append_text(text, has_rom ? "All other keys go to the Archimedes.\n"
                                     : "The mouse tilts the ship. Escape quits the game.\n");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        KeyNames keys = bindings_describe(&player->bindings, action, scope);
        if (keys.text[0] && (has_rom || action != ACTION_SAVE_DISC)) {
            buffer_printf(text, "%s%-23s" HIGHLIGHT "%s" HIGHLIGHT "\n",
                          action == 0 || action == ACTION_HELP ? "\n" : "",
                          action_description(action), keys.text);
        }
    }
}

static void describe_centre(const Player *player, Buffer *text)
{
    const Session *session = player->session;
    ArcError fault;
    if (player->shows_help) {
        describe_keys(player, text);
    } else if (player->view) {
        return;
    } else if (arc_machine_fault(session->machine, &fault)) {
        safe_text_append_lines(text, fault.message, strlen(fault.message));
    } else if (!debugger_is_running(player_debugger(player)) && !player->is_rewinding &&
               !arc_machine_status(session->machine).has_ended) {
        buffer_append_text(text, HIGHLIGHT "Paused");
    }
}

static void describe_notice(const Player *player, Buffer *text)
{
    buffer_append_text(text, player->shows_help ? "" : buffer_text(&player->notice.text));
    if (arc_machine_status(player->session->machine).has_ended && !player->shows_help &&
        !player->view) {
        buffer_printf(text, "The program has ended. " HIGHLIGHT "%s" HIGHLIGHT " starts it again.",
                      player_keys(player, ACTION_RESET).text);
    }
}

static void describe_corner(const Player *player, Buffer *text)
{
    if (player->shows_help || player->view) {
        return;
    }
    if (player->shows_fps) {
        buffer_printf(text, "%.1f fps\n", player->frame_rate.rate);
    }
    buffer_append_text(text, HIGHLIGHT);
    if (player->is_rewinding) {
        buffer_append_text(text, "<< Rewind\n");
    } else if (player->is_fast_forwarding) {
        buffer_printf(text, ">> %g times\n", player_speed(player));
    } else if (player->slowness > 0) {
        buffer_printf(text, "1/%u speed\n", 1U << player->slowness);
    }
    if (player->session->movie) {
        buffer_append_text(text, "Recording\n");
    }
    if (text->size > 0 && text->bytes[text->size - 1] == HIGHLIGHT[0]) {
        buffer_truncate(text, text->size - 1);
    }
}

static void draw_panel(Player *player, Place place, void (*describe)(const Player *, Buffer *))
{
    Buffer text = {0};
    describe(player, &text);
    overlay_draw(&player->overlay, place, buffer_text(&text));
    buffer_free(&text);
}

/* Returns false if what is on the screen will do. */
static bool draw_scene(Player *player)
{
    if (player->view) {
        ArcField field;
        bool has_field = session_picture(player->session, &field);
        KeyNames release = player_keys(player, ACTION_RELEASE_MOUSE);
        return view_draw(player->view, has_field ? &field : NULL,
                         player->is_captured ? release.text : NULL, player->needs_drawing);
    }
    if (player->needs_drawing) {
        display_draw(&player->display);
    }
    return player->needs_drawing;
}

void player_draw(Player *player)
{
    double now = wall_clock();
    if (player->notice.text.size > 0 && now >= player->notice.until) {
        buffer_truncate(&player->notice.text, 0);
        player->notice.is_welcome = false;
        player->needs_drawing = true;
    }
    double old_rate = player->frame_rate.rate;
    rate_meter_update(&player->frame_rate,
                      (double)arc_machine_status(player->session->machine).frames, now);
    player->needs_drawing |= player->shows_fps && player->frame_rate.rate != old_rate;

    if (draw_scene(player)) {
        draw_panel(player, PLACE_TOP_RIGHT, describe_corner);
        draw_panel(player, player->notice.is_welcome ? PLACE_SKY : PLACE_BOTTOM, describe_notice);
        draw_panel(player, PLACE_CENTRE, describe_centre);
        SDL_RenderPresent(player->display.renderer);
    }
    player->needs_drawing = false;
    update_title(player);
}
