#include "app/player/commands.h"

#include "app/player/discs.h"
#include "app/player/front_door.h"
#include "app/player/inspector.h"
#include "app/player/opening.h"
#include "app/player/piloting.h"
#include "app/player/preferences.h"
#include "app/player/reloading.h"
#include "app/player/viewing.h"
#include "app/session/workbench/workbench.h"
#include "host/file.h"
#include "host/page.h"
#include "keeper/keeper.h"
#include "launch/states.h"

/* ---- States ---- */

static void use_slot(Commands *commands, bool save)
{
    PlayerWindow *window = commands->window;
    char slot[] = {(char)('1' + commands->slot), '\0'};
    ArcError error;
    bool is_over;
    progress_mark_session(&window->progress);
    if (!save) {
        opening_state(window, &(Task){opening_state, .path = slot});
    } else if (workbench_save_slot(window->session->tools.workbench, slot, &is_over, &error)) {
        notice_show(&window->notice, "Saved in slot %s%s", slot,
                    is_over ? ", over what was there" : "");
    } else {
        notice_complain(&window->notice, &error);
    }
}

static void change_slot(Commands *commands, unsigned step)
{
    commands->slot = (commands->slot + step) % STATE_SLOTS;
    notice_show(&commands->window->notice, "Slot %u", commands->slot + 1);
}

/* ---- Screenshots and videos ---- */

static void take_screenshot(PlayerWindow *window)
{
    LOCAL_BUFFER path = {0};
    ArcError error;
    if (keeper_new_path(KEPT_CAPTURES, "png", &path, &error) &&
        (window->view ? view_save_picture(window->view, buffer_text(&path), &error)
                      : session_save_screenshot(window->session, buffer_text(&path), &error))) {
        bool is_download = page_offer_file(buffer_text(&path));
        notice_show(&window->notice, is_download ? "Downloaded %s" : "Saved %s",
                    is_download ? file_leaf(buffer_text(&path)) : buffer_text(&path));
    } else {
        notice_complain(&window->notice, &error);
    }
}

static void toggle_video(PlayerWindow *window)
{
    Session *session = window->session;
    LOCAL_BUFFER path = {0};
    ArcError error;
    if (session->movie) {
        if (session_end_movie(session, &error)) {
            notice_show(&window->notice, "The video is saved");
        } else {
            notice_complain(&window->notice, &error);
        }
    } else if (keeper_new_path(KEPT_CAPTURES, "mp4", &path, &error) &&
               session_begin_movie(session, buffer_text(&path), &error)) {
        notice_show(&window->notice, "Recording %s", buffer_text(&path));
    } else {
        notice_complain(&window->notice, &error);
    }
}

/* ---- Dispatch ---- */

static void toggle_flying_keys(PlayerWindow *window)
{
    window->has_flying_keys = !window->has_flying_keys;
    notice_show(&window->notice, "The flying keys are %s", window->has_flying_keys ? "on" : "off");
}

static void toggle_pause(PlayerWindow *window)
{
    bool has_ended = arc_machine_status(window->session->machine).has_ended;
    window_pause(window, has_ended ? window->mode != MODE_MENU
                                   : debugger_is_running(window_debugger(window)));
}

static void next_picture(PlayerWindow *window)
{
    window_next_picture(window);
    preferences_set(window, "picture", picture_name(window->settings.picture));
}

static void quit(PlayerWindow *window)
{
    viewing_stop(window);
    discs_quit(window, &(Task){.run = discs_quit});
}

static void press(Commands *commands, Action action)
{
    PlayerWindow *window = commands->window;
    switch (action) {
    case ACTION_FLYING_KEYS: toggle_flying_keys(window); break;
    case ACTION_HELP: window_interrupt(window, MODE_HELP, window->mode != MODE_HELP); break;
    case ACTION_RELEASE_MOUSE: window_release_mouse(window); break;
    case ACTION_PAUSE: toggle_pause(window); break;
    case ACTION_PILOT: piloting_toggle(window); break;
    case ACTION_FLY_HOME: piloting_fly_home(window); break;
    case ACTION_SLOWER: playback_change_speed(commands->playback, true); break;
    case ACTION_FASTER: playback_change_speed(commands->playback, false); break;
    case ACTION_SAVE_STATE: use_slot(commands, true); break;
    case ACTION_LOAD_STATE: use_slot(commands, false); break;
    case ACTION_NEXT_SLOT: change_slot(commands, 1); break;
    case ACTION_PREVIOUS_SLOT: change_slot(commands, STATE_SLOTS - 1); break;
    case ACTION_SAVE_DISC: discs_save(window); break;
    case ACTION_RESET: opening_reset(window, &(Task){.run = opening_reset}); break;
    case ACTION_UNDO: reloading_undo(window); break;
    case ACTION_DEBUGGER: inspector_toggle(window); break;
    case ACTION_PICTURE: next_picture(window); break;
    case ACTION_FULLSCREEN:
        canvas_set_fullscreen(&window->canvas, !canvas_is_fullscreen(&window->canvas));
        break;
    case ACTION_SCREENSHOT: take_screenshot(window); break;
    case ACTION_VIDEO: toggle_video(window); break;
    case ACTION_SHOW_FPS: window->settings.show_fps = !window->settings.show_fps; break;
    case ACTION_QUIT: quit(window); break;
    default: break;
    }
}

void commands_perform(Commands *commands, Action action, bool down)
{
    PlayerWindow *window = commands->window;
    if (window_base_mode(window) == MODE_DOOR && down && !front_door_admits(window, action)) {
        return;
    }
    if (action == ACTION_REWIND) {
        window_interrupt(window, MODE_REWINDING, down);
    } else if (action == ACTION_FAST_FORWARD) {
        commands->playback->is_fast_forwarding = down;
    } else if (down) {
        press(commands, action);
    }
    window_refit_mode(window);
    window->needs_drawing = true;
}
