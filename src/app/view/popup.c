#include "app/view/popup.h"

#include <stdio.h>
#include <string.h>

#include "app/view/actions.h"
#include "app/view/prompt.h"

enum { TICK_COLUMNS = 2, KEY_GAP_COLUMNS = 3, LEAST_HEADING_COLUMNS = 40 };

/* ---- Adding items ---- */

/* The last item is used again if there are too many. */
static PopupItem *add(ViewModel *model, ItemKind kind, const char *label)
{
    Popup *popup = &model->popup;
    if (popup->count == 0) {
        popup->corner = model->ui.mouse;
        popup->is_for_finger = model->ui.event.source == UI_FINGER;
        popup->cursor = 0;
        popup->heading[0] = '\0';
    }
    popup->count = MIN(popup->count + 1, (int)COUNT_OF(popup->items));
    PopupItem *item = &popup->items[popup->count - 1];
    *item = (PopupItem){.kind = kind};
    SDL_strlcpy(item->label, label, sizeof item->label);
    return item;
}

void popup_action(ViewModel *model, Action id)
{
    add(model, ITEM_ACTION, view_action_label(model, id))->action = id;
}

void popup_command(ViewModel *model, const char *label, const char *format, ...)
{
    PopupItem *item = add(model, ITEM_COMMAND, label);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->text, sizeof item->text, format, arguments);
    va_end(arguments);
}

void popup_show(ViewModel *model, const char *label, PaneId pane, uint32_t address)
{
    PopupItem *item = add(model, ITEM_SHOW, label);
    item->pane = pane;
    item->value = address;
}

void popup_set(ViewModel *model, const char *target, uint32_t value)
{
    PopupItem *item = add(model, ITEM_SET, "Change it");
    SDL_strlcpy(item->text, target, sizeof item->text);
    item->value = value;
}

void popup_value(ViewModel *model, const char *expression)
{
    const size_t size = sizeof model->popup.items->text;
    SDL_strlcpy(add(model, ITEM_WHY, "Why is this value here?")->text, expression, size);
    SDL_strlcpy(add(model, ITEM_PLOT, "Plot it over time")->text, expression, size);
}

void popup_pane(ViewModel *model, const char *title, PaneId pane)
{
    add(model, ITEM_PANE, title)->pane = pane;
}

void popup_rule(ViewModel *model)
{
    if (model->popup.count > 0) {
        add(model, ITEM_RULE, "");
    }
}

/* ---- One item ---- */

static KeyNames key_of(const ViewModel *model, const PopupItem *item)
{
    KeyNames key = {""};
    if (model->popup.is_for_finger) {
        return key;
    }
    if (item->kind == ITEM_PANE && (int)item->pane < NUMBERED_PANES) {
        snprintf(key.text, sizeof key.text, "Ctrl+%u", (item->pane + 1U) % 10);
    }
    return item->kind == ITEM_ACTION ? view_action_key(model, item->action) : key;
}

static void choose(ViewModel *model, const PopupItem *item)
{
    model->popup.count = 0;
    switch (item->kind) {
    case ITEM_ACTION: model->action = item->action; break;
    case ITEM_COMMAND: model_command(model, "%s", item->text); break;
    case ITEM_WHY: model_ask_why(model, item->text); break;
    case ITEM_PLOT:
        model->shows_lanes = true;
        model_command(model, "display %s", item->text);
        break;
    case ITEM_SHOW: model_show(model, item->pane, item->value); break;
    case ITEM_SET: prompt_to_set(model, item->text, item->value, 8); break;
    case ITEM_PANE:
        (bit(model->panes_in_sight & ~(unsigned)FIRST_PANES, item->pane)
             ? model_close
             : model_focus)(model, item->pane);
        break;
    case ITEM_RULE: break;
    }
}

static void show_item(ViewModel *model, int index, SDL_Rect row)
{
    Ui *ui = &model->ui;
    const PopupItem *item = &model->popup.items[index];
    if (item->kind == ITEM_RULE) {
        ui_fill(ui, (SDL_Rect){row.x, centre_of(row).y, row.w, ui->line}, COLOUR_BUTTON_HOVER);
        return;
    }
    bool is_action = item->kind == ITEM_ACTION, has_cursor = model->popup.cursor == index + 1;
    const char *obstacle = is_action ? view_action_obstacle(model, item->action) : NULL;
    if (has_cursor || ui_hovers(ui, row)) {
        ui_fill(ui, row, COLOUR_SELECTED);
    }
    Pen pen = ui_pen(ui, row);
    SDL_Rect tick = pen_skip(&pen, TICK_COLUMNS);
    if (is_action ? view_action_is_on(model, item->action)
                  : item->kind == ITEM_PANE && bit(model->panes_in_sight, item->pane)) {
        ui_shape(ui, SHAPE_DISC, square_at(centre_of(tick), ui->row / 5), COLOUR_BLUE);
    }
    pen_print(&pen, obstacle ? COLOUR_FAINT : COLOUR_WHITE, "%s", item->label);
    KeyNames key = key_of(model, item);
    pen_skip(&pen, MAX(1, pen_room(&pen) - (int)strlen(key.text) - 1));
    pen_print(&pen, COLOUR_FAINT, "%s", key.text);
    if (is_action) {
        ui_hint(ui, row, "%s%s%s", view_action(item->action)->description, obstacle ? ": " : "",
                obstacle ? obstacle : "");
    }
    if (ui_clicked(ui, row) || (has_cursor && ui_key(ui, SDLK_RETURN))) {
        choose(model, item);
    }
}

/* ---- The menu ---- */

static void move_cursor(Ui *ui, Popup *popup)
{
    int step = ui_arrows(ui, 1).y;
    if (step != 0) {
        int index = popup->cursor == 0 && step < 0 ? 0 : popup->cursor - 1;
        do {
            index = (index + step + popup->count) % popup->count;
        } while (popup->items[index].kind == ITEM_RULE);
        popup->cursor = index + 1;
    }
}

static int widest_item(const ViewModel *model)
{
    size_t most = 0;
    for (const PopupItem *item = model->popup.items; item < model->popup.items + model->popup.count;
         item++) {
        most = MAX(most, strlen(item->label) + strlen(key_of(model, item).text));
    }
    return ((int)most + TICK_COLUMNS + KEY_GAP_COLUMNS + 1) * model->ui.column + model->ui.pad;
}

/* Places the items from 0, 0, in as many columns as it takes. Returns the size of them all. */
static SDL_Point place_items(const ViewModel *model, SDL_Point cell, int room, SDL_Rect *rows)
{
    SDL_Point next = {0, 0}, size = {0, 0};
    for (int i = 0; i < model->popup.count; i++) {
        int height = model->popup.items[i].kind == ITEM_RULE ? model->ui.row / 3 : cell.y;
        if (next.y > 0 && next.y + height > room) {
            next = (SDL_Point){next.x + cell.x, 0};
        }
        rows[i] = (SDL_Rect){next.x, next.y, cell.x, height};
        next.y += height;
        size = (SDL_Point){next.x + cell.x, MAX(size.y, next.y)};
    }
    return size;
}

void popup_describe(ViewModel *model, SDL_Rect window)
{
    Ui *ui = &model->ui;
    Popup *popup = &model->popup;
    if (popup->count == 0) {
        return;
    }
    int margin = 3 * ui->line, least = *popup->heading ? LEAST_HEADING_COLUMNS * ui->column : 0;
    SDL_Point cell = {MIN(MAX(widest_item(model), least), window.w - 2 * margin),
                      popup->is_for_finger ? 2 * ui->row + margin : bar_height(ui)};
    int heading = wrapped_rows(popup->heading, (cell.x - 2 * ui->pad) / ui->column) * ui->row;
    SDL_Rect rows[COUNT_OF(popup->items)] = {{0}};
    int room = window.h - heading - 2 * margin;
    SDL_Point size = place_items(model, cell, room, rows);
    while (size.x + 2 * margin > window.w && cell.y > ui->row) { /* on a phone */
        cell.y--;
        size = place_items(model, cell, room, rows);
    }
    SDL_Rect box = {0, 0, size.x + 2 * margin, heading + size.y + 2 * margin};
    box.x = clamp(popup->corner.x, 0, window.w - box.w);
    box.y = clamp(popup->corner.y, 0, window.h - box.h);

    ui->is_covered = false;
    ui->has_keys = true;
    ui_section(ui, "menu", box);
    ui_fill(ui, box, COLOUR_BAR);
    ui_outline(ui, box, ui->line, COLOUR_FAINT);
    SDL_Rect inside = inset(box, margin, margin);
    ui_paragraph(ui, cut_top(&inside, heading), COLOUR_DIM, popup->heading);
    move_cursor(ui, popup);
    for (int i = 0; i < popup->count; i++) {
        show_item(model, i,
                  (SDL_Rect){inside.x + rows[i].x, inside.y + rows[i].y, rows[i].w, rows[i].h});
    }
    if (ui->event.kind == UI_PRESS && !ui->event.starts_drag && !ui_hovers(ui, box)) {
        popup->count = 0;
    }
    ui->event.kind = UI_NONE;
    ui->has_keys = false;
}
