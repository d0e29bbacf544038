/* The front door: where a run that names nothing begins. The player's own game waits, as it does
 * while a flight is watched, and a second run of it plays beside the menu's door page. */
#pragma once

#include "app/player/panels_controls.h"

/* Whether the command line holds nothing but settings. */
bool front_door_is_wanted(const Options *options);

void front_door_open(PlayerWindow *window);

/* Opens it, over the demo, if something has just been found to need the game. */
void front_door_ask_for_game(PlayerWindow *window);

/* Keeps the show going, at the door and while it is watched. Call at every turn. */
void front_door_turn(PlayerWindow *window);

/* Whether the run in the window is the show, and not the player's own. */
bool front_door_has_show(const PlayerWindow *window);
ControlsInUse front_door_controls_in_use(const PlayerWindow *window);

/* The ways in. The first leaves the player's game paused, with the menu open. */
void front_door_leave(PlayerWindow *window);
void front_door_watch(PlayerWindow *window);
void front_door_show_workings(PlayerWindow *window);

/* For a command at the door. Returns false if there is no more to do: most would only act on the
 * show. Those that open the menu or the debugger are done here, on the player's own game. */
bool front_door_admits(PlayerWindow *window, Action action);
