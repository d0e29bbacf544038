/* Playing in a window: one loop, which never waits for anything but the time. */
#pragma once

#include "app/player/input/gamepad.h"
#include "app/player/keys.h"
#include "app/player/menu/pause_menu.h"

/* It must not move once it has started. */
typedef struct {
    PlayerWindow window;
    Playback playback;
    Panels panels;
    Commands commands;
    Keys keys;
    PauseMenu menu;
    Gamepads gamepads;
} Player;

/* Returns the exit status. It is made of the steps that follow. */
int player_main(const Options *options);

/* Finish afterwards, even if starting fails; that returns the exit status. */
bool player_start(Player *player, const Options *options);
int player_finish(Player *player);

/* Reads input, runs the machine if it is time to, and draws. */
void player_turn(Player *player);
void player_handle_event(Player *player, const SDL_Event *event);
/* Handles all that are waiting. */
void player_take_events(Player *player);
