/* The line editor. */
#include <string.h>

#include "app/ui/ui.h"

void field_replace(Field *field, size_t start, size_t end, const char *text, size_t length)
{
    Field old = *field;
    size_t tail = strlen(old.text + end);
    field->caret = start;
    for (size_t i = 0; i < length && field->caret + tail + 1 < sizeof field->text; i++) {
        if (text[i] >= ' ' && text[i] <= '~') {
            field->text[field->caret++] = text[i];
        }
    }
    memcpy(field->text + field->caret, old.text + end, tail + 1);
    field->is_selected = false;
}

void field_set(Field *field, const char *text)
{
    field_replace(field, 0, strlen(field->text), text, strlen(text));
}

static void type(Field *field, const char *text)
{
    if (field->is_selected) {
        field_set(field, "");
    }
    field_replace(field, field->caret, field->caret, text, strcspn(text, "\r\n"));
}

static void paste(Field *field)
{
    char *text = SDL_GetClipboardText();
    type(field, text ? text : "");
    SDL_free(text);
}

/* Where the caret would be after a move of a character, or with Ctrl of a word. */
static size_t beside_caret(const Field *field, const Ui *ui, bool is_forward)
{
    const char *text = field->text;
    size_t place = field->caret;
    do {
        if (is_forward ? text[place] == '\0' : place == 0) {
            break;
        }
        place = is_forward ? place + 1 : place - 1;
    } while ((ui->event.modifiers & UI_CTRL) && place > 0 &&
             (text[place - 1] != ' ' || text[place] == ' '));
    return place;
}

static void erase_to(Field *field, size_t place)
{
    if (field->is_selected) {
        field_set(field, "");
    } else {
        field_replace(field, MIN(place, field->caret), MAX(place, field->caret), "", 0);
    }
}

static void move_to(Field *field, size_t place)
{
    field->caret = MIN(place, strlen(field->text));
    field->is_selected = false;
}

static void take_input(Field *field, Ui *ui)
{
    bool has_ctrl = ui->event.modifiers & UI_CTRL;
    if (ui->event.kind == UI_TEXT && ui->has_keys) {
        ui->event.kind = UI_NONE;
        type(field, ui->event.text);
    } else if (ui_key(ui, SDLK_BACKSPACE)) {
        erase_to(field, beside_caret(field, ui, false));
    } else if (ui_key(ui, SDLK_DELETE)) {
        erase_to(field, beside_caret(field, ui, true));
    } else if (ui_key(ui, SDLK_LEFT)) {
        move_to(field, beside_caret(field, ui, false));
    } else if (ui_key(ui, SDLK_RIGHT)) {
        move_to(field, beside_caret(field, ui, true));
    } else if (ui_key(ui, SDLK_HOME)) {
        move_to(field, 0);
    } else if (ui_key(ui, SDLK_END)) {
        move_to(field, SIZE_MAX);
    } else if (has_ctrl && ui_key(ui, SDLK_a)) {
        field->is_selected = true;
    } else if (has_ctrl && ui_key(ui, SDLK_v)) {
        paste(field);
    }
}

bool field_edit(Field *field, Pen *pen, const char *placeholder)
{
    Ui *ui = pen->ui;
    take_input(field, ui);
    int room = MAX(pen_room(pen), 2), length = (int)strlen(field->text);
    int first = MAX(0, (int)field->caret - room + 2);
    SDL_Rect cells = {pen->x, pen->y, room * ui->column, ui->row};
    if (ui_clicked(ui, cells)) {
        int column = first + (ui->mouse.x - cells.x + ui->column / 2) / ui->column;
        move_to(field, (size_t)column);
    }
    if (field->is_selected) {
        cells.w = MIN(length - first, room) * ui->column;
        ui_fill(ui, cells, COLOUR_SELECTED);
    }
    pen_print(pen, length > 0 ? COLOUR_WHITE : COLOUR_FAINT, "%s",
              length > 0 ? field->text + first : placeholder);
    if (ui->has_keys) {
        cells.x += ((int)field->caret - first) * ui->column - ui->line;
        cells.w = 2 * ui->line;
        ui_fill(ui, cells, COLOUR_BLUE);
    }
    return ui_key(ui, SDLK_RETURN);
}
