#include "app/view/arrangement.h"

#include <math.h>

#include "base/number.h"
#include "host/file.h"
#include "keeper/keeper.h"

enum { THOUSAND = 1000 }; /* a divider's place is kept in thousandths of the window */

/* ---- In a moment ---- */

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
    SDL_strlcpy(panes.tab, pane_kinds[model->front[AREA_LISTS]]->title, sizeof panes.tab);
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
    PaneId tab = layout_find_pane(panes->tab), focus = layout_find_pane(panes->focus);
    unsigned open_panes = model->open_panes;
    /* The sender may have had source, where the reader has a binary. */
    bool has_tab = tab < PANE_COUNT && pane_areas[tab] == AREA_LISTS && layout_offers(model, tab);
    tab = has_tab ? tab : model->front[AREA_LISTS];
    focus = focus < PANE_COUNT && layout_offers(model, focus) ? focus : model->focus;
    show(layout, PANE_CODE, panes->code);
    show(layout, PANE_MEMORY, panes->memory);
    model->open_panes = open_panes;
    model_reveal(model, tab);
    model_focus(model, focus);
    model->is_maximised = panes->is_maximised;
    model->shows_drawn_bank = panes->shows_drawn_bank;
    model->hides_markers = panes->hides_markers;
    model->hides_commentary = panes->hides_commentary;
    model->shows_bytes = panes->shows_bytes;
    model->hidden_kinds = panes->hidden_kinds;
}

/* ---- Between runs ---- */

void arrangement_describe(const Layout *layout, Buffer *text)
{
    const ViewModel *model = layout->model;
    buffer_printf(text, "# How the debugger view was left.\ntext %d\ndividers", layout->zoom);
    for (size_t i = 0; i < DIVIDER_COUNT; i++) {
        buffer_printf(text, " %ld", lround(layout->moved[i] * THOUSAND));
    }
    buffer_append_text(text, "\npanes");
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        if (bit(model->open_panes, pane) && !pane_kinds[pane]->is_offered) {
            buffer_printf(text, " %s", pane_kinds[pane]->title);
        }
    }
    /* Memory only stands in for Particles, in a program that has none. */
    PaneId front = model->front[AREA_LISTS];
    front = front == PANE_MEMORY && !model_has_particles(model) ? PANE_PARTICLES : front;
    buffer_printf(text, "\nfront %s\nlanes %d\n", pane_kinds[front]->title, model->shows_lanes);
}

static void read_value(Layout *layout, const char *name, size_t index, const char *word)
{
    PaneId pane = layout_find_pane(word);
    int64_t number = 0;
    if (text_equal(name, "text") && number_parse_range(word, LEAST_ZOOM, MOST_ZOOM, &number)) {
        layout->zoom = (int)number;
    } else if (text_equal(name, "dividers") && index < DIVIDER_COUNT &&
               number_parse_range(word, -THOUSAND, THOUSAND, &number)) {
        layout->moved[index] = (double)number / THOUSAND;
    } else if (text_equal(name, "lanes")) {
        layout->model->shows_lanes = text_equal(word, "1");
    } else if (text_equal(name, "panes") && pane < PANE_COUNT) {
        layout->model->open_panes |= 1U << pane;
    } else if (text_equal(name, "front") && pane < PANE_COUNT && pane_areas[pane] == AREA_LISTS) {
        model_reveal(layout->model, pane);
    }
}

static bool find_file(Buffer *path, ArcError *error)
{
    bool ok = file_data_folder(path) ? file_make_folder(buffer_text(path), error)
                                     : arc_fail(error, "HOME is not set");
    buffer_append_text(path, "/view.conf");
    return ok;
}

void arrangement_load(Layout *layout)
{
    LOCAL_BUFFER path = {0};
    TextReader reader;
    if (find_file(&path, NULL) && file_info(buffer_text(&path)).kind == FILE_PLAIN &&
        text_open_file(&reader, buffer_text(&path), NULL)) {
        for (char *line; (line = text_next_line(&reader));) {
            const char *name = text_next_word(&line), *word;
            for (size_t index = 0; (word = text_next_word(&line)); index++) {
                read_value(layout, name, index, word);
            }
        }
        text_close(&reader);
    }
}

static bool replace_all(Buffer *contents, const void *text, ArcError *error)
{
    (void)error;
    buffer_set(contents, "%s", buffer_text(text));
    return true;
}

bool arrangement_save(const Buffer *text, ArcError *error)
{
    LOCAL_BUFFER path = {0};
    return find_file(&path, error) && keeper_update(buffer_text(&path), replace_all, text, error);
}
