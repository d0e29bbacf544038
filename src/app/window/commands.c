#include "app/states.h"
#include "app/user_files.h"
#include "app/window/player.h"
#include "formats/file.h"

#define SLOWEST 4

void player_pause(Player *player, bool on)
{
    Debugger *debugger = player_debugger(player);
    if (on != debugger_is_running(debugger) ||
        arc_machine_status(player->session->machine).has_ended) {
        return;
    }
    if (on) {
        debugger_pause(debugger);
        player->recaptures_after_pause = player->is_captured;
        player_capture_mouse(player, false);
    } else {
        debugger_resume(debugger);
        player_capture_mouse(player, player->is_captured || player->recaptures_after_pause);
        player->recaptures_after_pause = false;
    }
    player_connect_controls(player);
}

static void change_speed(Player *player, bool slower)
{
    if (slower ? player->slowness < SLOWEST : player->slowness > 0) {
        player->slowness = slower ? player->slowness + 1 : player->slowness - 1;
    }
    if (player->slowness > 0) {
        player_notify(player, "Slow motion: %s speeds up", player_keys(player, ACTION_FASTER).text);
    } else {
        player_notify(player, "Full speed");
    }
}

/* ---- States ---- */

void player_load_state(Player *player, const char *where)
{
    ArcError error;
    if (!player_may_drop_disc(player)) {
        return;
    }
    if (!session_load_state(player->session, where, &error)) {
        player_complain(player, &error);
        return;
    }
    controls_assume_nothing(&player->controls);
    debugger_restart(player_debugger(player));
    player_begin(player);
    player_notify(player, "Loaded %s%s", state_is_slot(where) ? "slot " : "", file_leaf(where));
}

static void use_slot(Player *player, bool save)
{
    char slot[] = {(char)('1' + player->slot), '\0'};
    ArcError error;
    if (!save) {
        player_load_state(player, slot);
    } else if (state_save(player->session->machine, session_identity(player->session), slot,
                          &error)) {
        player_notify(player, "Saved in slot %s", slot);
    } else {
        player_complain(player, &error);
    }
}

static void change_slot(Player *player, unsigned step)
{
    player->slot = (player->slot + step) % STATE_SLOTS;
    player_notify(player, "Slot %u", player->slot + 1);
}

static void reset(Player *player)
{
    ArcError error;
    if (!session_reset_keeps_disc(player->session) && !player_may_drop_disc(player)) {
        return;
    }
    if (!session_reset(player->session, &error)) {
        player_complain(player, &error);
        return;
    }
    debugger_restart(player_debugger(player));
    player_begin(player);
    player_notify(player,
                  player->session->options.record ? "Reset: the recording starts again" : "Reset");
}

/* ---- Screenshots and videos ---- */

static void take_screenshot(Player *player)
{
    Buffer path = {0};
    ArcError error;
    if (user_new_file("captures", "png", &path, &error) &&
        session_save_screenshot(player->session, buffer_text(&path), &error)) {
        player_notify(player, "Saved %s", buffer_text(&path));
    } else {
        player_complain(player, &error);
    }
    buffer_free(&path);
}

static void toggle_video(Player *player)
{
    Session *session = player->session;
    Buffer path = {0};
    ArcError error;
    if (session->movie) {
        if (session_end_movie(session, &error)) {
            player_notify(player, "The video is saved");
        } else {
            player_complain(player, &error);
        }
    } else if (user_new_file("captures", "mp4", &path, &error) &&
               (session->movie = movie_open(buffer_text(&path), &error))) {
        player_notify(player, "Recording %s", buffer_text(&path));
    } else {
        player_complain(player, &error);
    }
    buffer_free(&path);
}

/* ---- Dispatch ---- */

static void toggle_flying_keys(Player *player)
{
    player->has_flying_keys = !player->has_flying_keys;
    player_notify(player, "The flying keys are %s", player->has_flying_keys ? "on" : "off");
}

static void press(Player *player, Action action)
{
    switch (action) {
    case ACTION_FLYING_KEYS: toggle_flying_keys(player); break;
    case ACTION_HELP: player->shows_help = !player->shows_help; break;
    case ACTION_RELEASE_MOUSE: player_capture_mouse(player, false); break;
    case ACTION_PAUSE: player_pause(player, debugger_is_running(player_debugger(player))); break;
    case ACTION_SLOWER: change_speed(player, true); break;
    case ACTION_FASTER: change_speed(player, false); break;
    case ACTION_SAVE_STATE: use_slot(player, true); break;
    case ACTION_LOAD_STATE: use_slot(player, false); break;
    case ACTION_NEXT_SLOT: change_slot(player, 1); break;
    case ACTION_PREVIOUS_SLOT: change_slot(player, STATE_SLOTS - 1); break;
    case ACTION_SAVE_DISC: player_save_disc(player); break;
    case ACTION_RESET: reset(player); break;
    case ACTION_DEBUGGER: player_toggle_view(player); break;
    case ACTION_FULLSCREEN:
        display_set_fullscreen(&player->display, !display_is_fullscreen(&player->display));
        break;
    case ACTION_SCREENSHOT: take_screenshot(player); break;
    case ACTION_VIDEO: toggle_video(player); break;
    case ACTION_SHOW_FPS: player->shows_fps = !player->shows_fps; break;
    case ACTION_QUIT: player->wants_quit = true; break;
    default: break;
    }
}

void player_command(Player *player, Action action, bool down)
{
    if (action == ACTION_REWIND) {
        player->is_rewinding = down;
    } else if (action == ACTION_FAST_FORWARD) {
        player->is_fast_forwarding = down;
    } else if (down) {
        press(player, action);
    }
    player_connect_controls(player);
    player->needs_drawing = true;
}
