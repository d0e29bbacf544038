#include "app/view/arrangement.h"

static uint32_t cursor_of(const Layout *layout, PaneId pane)
{
    return pane_kinds[pane]->cursor(layout->states[pane]);
}

MomentPanes arrangement_take(const Layout *layout)
{
    const Desk *desk = layout->desk;
    MomentPanes panes = {.is_maximised = desk->is_maximised,
                         .shows_drawn_bank = desk->shows_drawn_bank,
                         .hides_markers = desk->hides_markers,
                         .hides_commentary = desk->hides_commentary,
                         .shows_bytes = desk->shows_bytes,
                         .hidden_kinds = desk->hidden_kinds,
                         .code = cursor_of(layout, PANE_CODE),
                         .memory = cursor_of(layout, PANE_MEMORY)};
    SDL_strlcpy(panes.focus, pane_kinds[desk->focus]->title, sizeof panes.focus);
    SDL_strlcpy(panes.tab, pane_kinds[desk->tab]->title, sizeof panes.tab);
    return panes;
}

static void show(Layout *layout, PaneId pane, uint32_t address)
{
    if (address != 0) {
        pane_kinds[pane]->show(layout->states[pane], address);
    }
}

void arrangement_restore(Layout *layout, const MomentPanes *panes)
{
    Desk *desk = layout->desk;
    PaneId tab = desk->tab, focus = desk->focus;
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        tab = pane_is_tab(pane) && text_equal(pane_kinds[pane]->title, panes->tab) ? pane : tab;
        focus = text_equal(pane_kinds[pane]->title, panes->focus) ? pane : focus;
    }
    show(layout, PANE_CODE, panes->code);
    show(layout, PANE_MEMORY, panes->memory);
    desk->tab = tab;
    desk_focus(desk, focus);
    desk->is_maximised = panes->is_maximised;
    desk->shows_drawn_bank = panes->shows_drawn_bank;
    desk->hides_markers = panes->hides_markers;
    desk->hides_commentary = panes->hides_commentary;
    desk->shows_bytes = panes->shows_bytes;
    desk->hidden_kinds = panes->hidden_kinds;
}
