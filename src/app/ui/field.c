/* The line editor. */
#include <string.h>

#include "app/ui/ui.h"
#include "base/safe_text.h"

/* Control codes are left out, and so are bytes that are not UTF-8. */
static bool can_be_typed(uint32_t character, size_t size)
{
    return size == 1 ? character >= ' ' && character <= '~' : character >= 0xA0;
}

void field_replace(Field *field, size_t start, size_t end, const char *text, size_t length)
{
    Field old = *field;
    size_t tail = strlen(old.text + end);
    field->caret = start;
    for (size_t done = 0, size; done < length; done += size) {
        uint32_t character;
        size = utf8_decode((const uint8_t *)text + done, length - done, &character);
        if (field->caret + size + tail >= sizeof field->text) {
            break;
        }
        if (can_be_typed(character, size)) {
            memcpy(field->text + field->caret, text + done, size);
            field->caret += size;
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

static size_t place_of_column(const Field *field, int column)
{
    size_t place = 0;
    for (; field->text[place] && column > 0; column--) {
        while (utf8_is_continuation((uint8_t)field->text[++place])) {
        }
    }
    return place;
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
    } while (utf8_is_continuation((uint8_t)text[place]) ||
             ((ui->event.modifiers & UI_CTRL) && place > 0 &&
              (text[place - 1] != ' ' || text[place] == ' ')));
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
    int room = MAX(pen_room(pen), 2), length = count_characters(field->text, strlen(field->text));
    int first = MAX(0, count_characters(field->text, field->caret) - room + 2);
    SDL_Rect cells = {pen->x, pen->y, room * ui->column, ui->row};
    if (ui_clicked(ui, cells)) {
        int column = first + (ui->mouse.x - cells.x + ui->column / 2) / ui->column;
        move_to(field, place_of_column(field, column));
    }
    if (field->is_selected) {
        cells.w = MIN(length - first, room) * ui->column;
        ui_fill(ui, cells, COLOUR_SELECTED);
    }
    pen_print(pen, length > 0 ? COLOUR_WHITE : COLOUR_FAINT, "%s",
              length > 0 ? field->text + place_of_column(field, first) : placeholder);
    if (ui->has_keys) {
        cells.x += (count_characters(field->text, field->caret) - first) * ui->column - ui->line;
        cells.w = 2 * ui->line;
        ui_fill(ui, cells, COLOUR_BLUE);
    }
    return ui_key(ui, SDLK_RETURN);
}
