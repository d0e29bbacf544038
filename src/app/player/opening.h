/* Tasks that replace what is running. */
#pragma once

#include "app/player/window_game.h"

/* The first opens the window too, and quits if it fails. */
void opening_launch(PlayerWindow *window, const Launch *launch);

/* Ends the wait for the game: opens what was waiting, or else forgets it. */
void opening_awaited(PlayerWindow *window, bool has_game);

/* Whatever it is. Under a ROM, a disc goes in the drive, and at the desktop so does a program. */
void opening_dropped(PlayerWindow *window, const Task *task);
/* The same, but a program is always run. */
void opening_file(PlayerWindow *window, const Task *task);
void opening_rom(PlayerWindow *window, const Task *task);
/* With no ROM running, it starts the one that was used last. */
void opening_disc(PlayerWindow *window, const Task *task);

/* These need no path. The first two leave any ROM. */
void opening_lander(PlayerWindow *window, const Task *task);
void opening_demo(PlayerWindow *window, const Task *task);
/* Starts the same program afresh. The path is as for --tour. */
void opening_tour(PlayerWindow *window, const Task *task);
void opening_left_game(PlayerWindow *window, const Task *task);

void opening_state(PlayerWindow *window, const Task *task);
void opening_reset(PlayerWindow *window, const Task *task);

/* When a program has ended or crashed: says what it lacked, and offers a ROM if it needs one. */
void opening_advise(PlayerWindow *window);
