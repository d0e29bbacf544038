/* The menu at the pointer. Whoever takes a right click adds items, and that opens it:
 *
 *     if (ui_right_clicked(ui, row)) {
 *         popup_command(model, "Follow it", "follow %u", slot);
 *         popup_action(model, DO_BIRTH);
 *     }
 */
#pragma once

#include "app/view/model.h"

void popup_action(ViewModel *model, Action id);
ARC_PRINTF(3) void popup_command(ViewModel *model, const char *label, const char *format, ...);
void popup_show(ViewModel *model, const char *label, PaneId pane, uint32_t address);
/* Asks for a new value. `target` is as the `set` command has it. */
void popup_set(ViewModel *model, const char *target, uint32_t value);
/* What can be asked of any value: why it is here, and how it has changed. */
void popup_value(ViewModel *model, const char *expression);
/* Opens or closes a pane. */
void popup_pane(ViewModel *model, const char *title, PaneId pane);
void popup_rule(ViewModel *model);

/* While it is open it takes every event, and lies over all else. */
void popup_describe(ViewModel *model, SDL_Rect window);
