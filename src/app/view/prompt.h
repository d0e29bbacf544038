/* A line at the foot of a pane that asks for a value or an address. */
#pragma once

#include "app/view/desk.h"

/* The first asks for an address to show. `target` is as the `set` command has it. */
void prompt_for_address(Desk *desk, PaneId pane, const char *label);
void prompt_to_set(Desk *desk, const char *target, uint32_t value, int digits);

void prompt_bar(Desk *desk, SDL_Rect area);

/* Asks, in a pane, for the arguments of a command. */
void prompt_for_command(Desk *desk, PaneId pane, const char *label, const PromptCommand *command);

/* The same, for text that goes on from `start`, and is `text` at first. */
void prompt_to_edit(Desk *desk, PaneId pane, const char *label, const PromptCommand *command,
                    const char *start, const char *text);
