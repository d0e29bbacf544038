#include "app/player/commands.h"

#include "app/player/discs.h"
#include "app/player/inspector.h"
#include "app/player/opening.h"
#include "app/player/preferences.h"
#include "app/player/viewing.h"
#include "app/session/states.h"
#include "app/session/user_files.h"
#include "host/file.h"
#include "host/page.h"

/* ---- States ---- */

static void use_slot(Commands *commands, bool save)
{
    Stage *stage = commands->stage;
    char slot[] = {(char)('1' + commands->slot), '\0'};
    ArcError error;
    if (!save) {
        opening_state(stage, &(Errand){opening_state, .path = slot});
    } else if (state_save(stage->session->machine, session_identity(stage->session), slot,
                          &error)) {
        notice_show(&stage->notice, "Saved in slot %s", slot);
    } else {
        notice_complain(&stage->notice, &error);
    }
}

static void change_slot(Commands *commands, unsigned step)
{
    commands->slot = (commands->slot + step) % STATE_SLOTS;
    notice_show(&commands->stage->notice, "Slot %u", commands->slot + 1);
}

/* ---- Screenshots and videos ---- */

static void take_screenshot(Stage *stage)
{
    Buffer path = {0};
    ArcError error;
    if (user_new_file("captures", "png", &path, &error) &&
        (stage->view ? view_save_picture(stage->view, buffer_text(&path), &error)
                     : session_save_screenshot(stage->session, buffer_text(&path), &error))) {
        bool is_download = page_offer_file(buffer_text(&path));
        notice_show(&stage->notice, is_download ? "Downloaded %s" : "Saved %s",
                    is_download ? file_leaf(buffer_text(&path)) : buffer_text(&path));
    } else {
        notice_complain(&stage->notice, &error);
    }
    buffer_free(&path);
}

static void toggle_video(Stage *stage)
{
    Session *session = stage->session;
    Buffer path = {0};
    ArcError error;
    if (session->movie) {
        if (session_end_movie(session, &error)) {
            notice_show(&stage->notice, "The video is saved");
        } else {
            notice_complain(&stage->notice, &error);
        }
    } else if (user_new_file("captures", "mp4", &path, &error) &&
               session_begin_movie(session, buffer_text(&path), &error)) {
        notice_show(&stage->notice, "Recording %s", buffer_text(&path));
    } else {
        notice_complain(&stage->notice, &error);
    }
    buffer_free(&path);
}

/* ---- Dispatch ---- */

static void toggle_flying_keys(Stage *stage)
{
    stage->has_flying_keys = !stage->has_flying_keys;
    notice_show(&stage->notice, "The flying keys are %s", stage->has_flying_keys ? "on" : "off");
}

static void toggle_pause(Stage *stage)
{
    if (arc_machine_status(stage->session->machine).has_ended) {
        stage->wants_menu = !stage->wants_menu;
    }
    stage_pause(stage, debugger_is_running(stage_debugger(stage)));
}

static void next_picture(Stage *stage)
{
    stage_next_picture(stage);
    preferences_set(stage, "picture", picture_name(stage->options.picture));
}

static void quit(Stage *stage)
{
    viewing_stop(stage);
    discs_quit(stage, &(Errand){.run = discs_quit});
}

static void press(Commands *commands, Action action)
{
    Stage *stage = commands->stage;
    switch (action) {
    case ACTION_FLYING_KEYS: toggle_flying_keys(stage); break;
    case ACTION_HELP: stage->shows_help = !stage->shows_help; break;
    case ACTION_RELEASE_MOUSE: stage_capture_mouse(stage, false); break;
    case ACTION_PAUSE: toggle_pause(stage); break;
    case ACTION_SLOWER: playback_change_speed(commands->playback, true); break;
    case ACTION_FASTER: playback_change_speed(commands->playback, false); break;
    case ACTION_SAVE_STATE: use_slot(commands, true); break;
    case ACTION_LOAD_STATE: use_slot(commands, false); break;
    case ACTION_NEXT_SLOT: change_slot(commands, 1); break;
    case ACTION_PREVIOUS_SLOT: change_slot(commands, STATE_SLOTS - 1); break;
    case ACTION_SAVE_DISC: discs_save(stage); break;
    case ACTION_RESET: opening_reset(stage, &(Errand){.run = opening_reset}); break;
    case ACTION_DEBUGGER: inspector_toggle(stage); break;
    case ACTION_PICTURE: next_picture(stage); break;
    case ACTION_FULLSCREEN:
        canvas_set_fullscreen(&stage->canvas, !canvas_is_fullscreen(&stage->canvas));
        break;
    case ACTION_SCREENSHOT: take_screenshot(stage); break;
    case ACTION_VIDEO: toggle_video(stage); break;
    case ACTION_SHOW_FPS: stage->options.show_fps = !stage->options.show_fps; break;
    case ACTION_QUIT: quit(stage); break;
    default: break;
    }
}

void commands_perform(Commands *commands, Action action, bool down)
{
    Stage *stage = commands->stage;
    if (action == ACTION_REWIND) {
        stage->is_rewinding = down;
    } else if (action == ACTION_FAST_FORWARD) {
        commands->playback->is_fast_forwarding = down;
    } else if (down) {
        press(commands, action);
    }
    stage_connect_controls(stage);
    stage->needs_drawing = true;
}
