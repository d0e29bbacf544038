/* Buttons, scroll bars and lists. */
#include <string.h>

#include "app/ui/ui.h"

int ui_button_width(const Ui *ui, const char *label)
{
    return (int)strlen(label) * ui->column + 2 * ui->pad;
}

bool ui_button(Ui *ui, SDL_Rect area, const char *label, const char *caption, ButtonLook look)
{
    bool is_disabled = look == BUTTON_DISABLED;
    Colour face = look == BUTTON_ON ? COLOUR_SELECTED : is_disabled ? COLOUR_HOVER : COLOUR_BUTTON;
    ui_fill(ui, area, face);
    if (ui_hovers(ui, area) && !is_disabled) {
        ui_tint(ui, area, COLOUR_WHITE, 28);
    }
    SDL_Rect text = area;
    if (caption) {
        text = inset(area, 0, (area.h - 2 * ui->row) / 2);
        ui_centred(ui, cut_bottom(&text, ui->row), is_disabled ? COLOUR_FAINT : COLOUR_DIM,
                   caption);
    }
    Colour ink = look == BUTTON_ON ? COLOUR_BLUE : is_disabled ? COLOUR_FAINT : COLOUR_TEXT;
    ui_centred(ui, text, ink, label);
    return ui_clicked(ui, area);
}

bool ui_bar_button(Ui *ui, SDL_Rect *bar, const char *label, const char *hint)
{
    SDL_Rect area = cut_right(bar, ui_button_width(ui, label) + 2 * ui->line);
    area = inset(area, ui->line, area.h > ui->row ? 2 * ui->line : 0);
    ui_hint(ui, area, "%s", hint);
    return ui_button(ui, area, label, NULL, BUTTON_PLAIN);
}

int scroll_bar_width(const Ui *ui)
{
    return ui->column + 2 * ui->line;
}

int ui_scroll_bar(Ui *ui, const void *owner, SDL_Rect *area, int top, int count)
{
    SDL_Rect track = cut_right(area, scroll_bar_width(ui));
    int visible = area->h / ui->row, last = count - visible;
    if (last <= 0 || visible == 0) {
        return MIN(top, MAX(last, 0));
    }
    int length = clamp(track.h * visible / count, ui->row, track.h - 1);
    int travel = track.h - length;
    bool is_held = ui_drag(ui, owner, track) != DRAG_NONE;
    if (is_held) {
        int along = clamp(ui->mouse.y - track.y - length / 2, 0, travel);
        top = (int)(((int64_t)along * last + travel / 2) / travel);
    }
    int offset = (int)((int64_t)clamp(top, 0, last) * travel / last);
    SDL_Rect thumb = {track.x, track.y + offset, track.w, length};
    ui_fill(ui, inset(thumb, 2 * ui->line, ui->line),
            is_held || ui_hovers(ui, track) ? COLOUR_DIM : COLOUR_BUTTON_HOVER);
    return top;
}

void list_begin(Ui *ui, List *list, SDL_Rect area, int count)
{
    int visible = area.h / ui->row;
    int move = ui_arrows(ui, visible).y;
    move -= ui_key(ui, SDLK_HOME) * count;
    move += ui_key(ui, SDLK_END) * count;
    list->cursor = clamp(list->cursor + move, 0, count - 1);
    list->chosen = ui_key(ui, SDLK_RETURN);
    if (move != 0) {
        list->top = clamp(list->top, list->cursor - visible + 1, list->cursor);
    }
    if (list->reveals && (list->cursor < list->top || list->cursor >= list->top + visible)) {
        list->top = list->cursor - visible / 2;
    }
    list->reveals = false;
    list->top = clamp(list->top + ui_wheel(ui, area), 0, count - visible);
    list->top = ui_scroll_bar(ui, list, &area, list->top, count);
    list->area = area;
    list->end = MIN(count, list->top + visible);
}

void list_scroll(Ui *ui, List *list, SDL_Rect area, int count)
{
    list->top += ui_arrows(ui, area.h / ui->row).y;
    list_begin(ui, list, area, count);
}

SDL_Rect list_row(Ui *ui, const List *list, int index, Colour colour)
{
    SDL_Rect row = {list->area.x, list->area.y + (index - list->top) * ui->row, list->area.w,
                    ui->row};
    if (colour || ui_hovers(ui, row)) {
        ui_fill(ui, row, colour ? colour : COLOUR_HOVER);
    }
    if (ui->has_keys && index == list->cursor) {
        ui_outline(ui, row, ui->line, COLOUR_FAINT);
    }
    return row;
}

bool list_chose(Ui *ui, List *list, int index, SDL_Rect row)
{
    if (ui_clicked(ui, row)) {
        list->cursor = index;
        return true;
    }
    return list->chosen && list->cursor == index;
}
