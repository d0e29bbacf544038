/* The window's part in a game: its beginning, its score and its end. */
#pragma once

#include "app/player/picture.h"

/* Call after the machine has been replaced, reset or restored. */
void window_begin(PlayerWindow *window);
void window_watch_game(PlayerWindow *window);

/* Call at every turn, before the machine runs. */
void window_follow_progress(PlayerWindow *window);
/* Writes a game that is under way, so that it can be resumed. */
void window_keep_progress(PlayerWindow *window);
/* That, and its score. Call before the machine is reset or restored, or the game told to quit. */
void window_leave_game(PlayerWindow *window);
bool window_offers_left_game(const PlayerWindow *window);

void window_close_viewing(PlayerWindow *window);
/* Writes what the session's outputs ask for. */
void window_close_session(PlayerWindow *window);
