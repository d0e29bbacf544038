/* Where the panes go, and their title bars.
 *
 *     game | code      | registers
 *          |           | call stack
 *     -----------------------------
 *     map  |    tabs   | console
 */
#pragma once

#include "app/view/panes/pane.h"

enum { DIVIDER_COUNT = 6 };

typedef struct {
    ViewModel *model;
    void *states[PANE_COUNT];
    double moved[DIVIDER_COUNT]; /* how far each divider was dragged, as a share of the window */
} Layout;

extern const PaneKind *const pane_kinds[PANE_COUNT];

void layout_panes(Layout *layout, SDL_Rect area);

/* A pane with nothing to show has no tab. */
bool layout_offers(const ViewModel *model, PaneId pane);
