/* Where the panes go, and their title bars. An area with no open pane takes no room.
 *
 *     wide                             upright                 small
 *
 *     picture | code  | registers      picture | registers     picture
 *             |       | calls          -------------------     ---------------
 *     -------------------------        code    | calls         the latest pane
 *     map |   lists   | console        -------------------
 *                                      map | lists
 *                                      -------------------
 *                                      console
 */
#pragma once

#include "app/view/panes/pane.h"

enum { DIVIDER_COUNT = 14, LEAST_ZOOM = -6, MOST_ZOOM = 12 };

typedef struct {
    ViewModel *model;
    void *states[PANE_COUNT];
    double moved[DIVIDER_COUNT]; /* how far each divider was dragged, as a share of the window */
    int zoom;                    /* added to the size of the text */
    SDL_Rect focus_area;         /* of the pane that has the keys, less its bars */
} Layout;

extern const PaneKind *const pane_kinds[PANE_COUNT];

void layout_panes(Layout *layout, SDL_Rect area);

/* A pane with nothing to show has no tab. */
bool layout_offers(const ViewModel *model, PaneId pane);

/* PANE_COUNT if no pane has this title. */
PaneId layout_find_pane(const char *title);

/* Leaves only the first panes open. */
void layout_simplify(ViewModel *model);
