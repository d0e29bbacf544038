#include "app/view/arrangement.h"

static uint32_t cursor_of(const Layout *layout, PaneId pane)
{
    return pane_kinds[pane]->cursor(layout->states[pane]);
}

MomentPanes arrangement_take(const Layout *layout)
{
    const ViewModel *model = layout->model;
    MomentPanes panes = {.is_maximised = model->is_maximised,
                         .shows_drawn_bank = model->shows_drawn_bank,
                         .hides_markers = model->hides_markers,
                         .hides_commentary = model->hides_commentary,
                         .shows_bytes = model->shows_bytes,
                         .hidden_kinds = model->hidden_kinds,
                         .code = cursor_of(layout, PANE_CODE),
                         .memory = cursor_of(layout, PANE_MEMORY)};
    SDL_strlcpy(panes.focus, pane_kinds[model->focus]->title, sizeof panes.focus);
    SDL_strlcpy(panes.tab, pane_kinds[model->tab]->title, sizeof panes.tab);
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
    ViewModel *model = layout->model;
    PaneId tab = model->tab, focus = model->focus;
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        tab = pane_is_tab(pane) && text_equal(pane_kinds[pane]->title, panes->tab) ? pane : tab;
        focus = text_equal(pane_kinds[pane]->title, panes->focus) ? pane : focus;
    }
    show(layout, PANE_CODE, panes->code);
    show(layout, PANE_MEMORY, panes->memory);
    model->tab = tab;
    model_focus(model, focus);
    model->is_maximised = panes->is_maximised;
    model->shows_drawn_bank = panes->shows_drawn_bank;
    model->hides_markers = panes->hides_markers;
    model->hides_commentary = panes->hides_commentary;
    model->shows_bytes = panes->shows_bytes;
    model->hidden_kinds = panes->hidden_kinds;
}
