/* Who has the controls in the window: the player, the pilot, or both. It also says why a life was
 * lost. */
#pragma once

#include "app/player/window.h"

/* All of the player's input comes this way. A touch of the controls takes them from the pilot. */
void piloting_send_input(void *context, const ArcInput *input);

/* Call once a turn, after the machine has run. */
void piloting_update(PlayerWindow *window);

/* Each hands over to the pilot; or if it is doing that already, takes the controls back. */
void piloting_toggle(PlayerWindow *window);
void piloting_fly_home(PlayerWindow *window);

void piloting_take_back(PlayerWindow *window);

/* Has the pilot fly, at full speed, to a goal of the view's that needs it. False if it does not. */
bool piloting_fly_to_goal(PlayerWindow *window);

/* A line for the corner of the picture, or "". */
const char *piloting_caption(const PlayerWindow *window);
