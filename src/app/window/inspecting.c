#include "app/window/player.h"
#include "support/bits.h"

void player_make_view(Player *player)
{
    ArcError error;
    player->view = view_open(player->display.window, player->display.renderer,
                             &player->session->tools, &error);
    if (!player->view) {
        player_complain(player, &error);
    }
    player->needs_drawing = true;
}

bool player_destroy_view(Player *player)
{
    if (!player->view) {
        return false;
    }
    view_close(player->view);
    player->view = NULL;
    player->needs_drawing = true;
    return true;
}

void player_open_view(Player *player)
{
    if (player->view) {
        return;
    }
    SDL_Point *size = &player->size_without_view;
    SDL_GetWindowSize(player->display.window, &size->x, &size->y);
    display_resize(&player->display, MAX(size->x, VIEW_WIDTH), MAX(size->y, VIEW_HEIGHT));
    player->shows_help = false;
    player->notice.until = 0;
    player_make_view(player);
}

static void close_view(Player *player)
{
    player_destroy_view(player);
    display_resize(&player->display, player->size_without_view.x, player->size_without_view.y);
    player_refresh_picture(player);
    player_pause(player, false);
}

void player_toggle_view(Player *player)
{
    if (player->view && !player->is_captured) {
        close_view(player);
        return;
    }
    player->recaptures_after_pause |= player->is_captured;
    if (debugger_is_running(player_debugger(player))) {
        debugger_interrupt(player_debugger(player));
    }
    player_capture_mouse(player, false);
    player_open_view(player);
}

void player_pass_to_view(Player *player, const SDL_Event *event)
{
    ViewRequest request = view_handle_event(player->view, event);
    if (debugger_wants_quit(player_debugger(player))) {
        player->wants_quit = true;
    } else if (request == VIEW_CLOSE) {
        close_view(player);
    } else if (request == VIEW_PLAY) {
        player_play(player, event->type == SDL_MOUSEBUTTONDOWN ? event->button.button : 0);
    }
    if (event->type == SDL_KEYDOWN && request != VIEW_NO_REQUEST) {
        player->spent_key = event->key.keysym.scancode;
        player->is_text_unwanted = true;
    }
    player_connect_controls(player);
}
