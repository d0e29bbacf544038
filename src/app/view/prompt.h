/* A line at the foot of a pane that asks for a value or an address. */
#pragma once

#include "app/view/model.h"

/* The first asks for an address to show. `target` is as the `set` command has it. */
void prompt_for_address(ViewModel *model, PaneId pane, const char *label);
void prompt_to_set(ViewModel *model, const char *target, uint32_t value, int digits);

void prompt_bar(ViewModel *model, SDL_Rect area);

/* Asks, in a pane, for the arguments of a command. */
void prompt_for_command(ViewModel *model, PaneId pane, const char *label,
                        const PromptCommand *command);

/* The same, for text that goes on from `start`, and is `text` at first. */
void prompt_to_edit(ViewModel *model, PaneId pane, const char *label, const PromptCommand *command,
                    const char *start, const char *text);
