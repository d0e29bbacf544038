#include "app/ui/menu.h"

#include <string.h>

#include "base/safe_text.h"

typedef struct {
    const Menu *menu;
    int answer;
} Asking;

/* The end of a long path says more than its start. */
static const char *tail_of(const char *answer, int columns)
{
    size_t length = strlen(answer);
    const char *tail = answer + length - MIN(length, (size_t)MAX(columns, 1));
    while (utf8_is_continuation((uint8_t)*tail)) {
        tail++;
    }
    return tail;
}

static void describe(Sheet *sheet, void *context)
{
    enum { COLUMNS_AROUND_ANSWER = 9 };
    Asking *asking = context;
    const Menu *menu = asking->menu;
    Ui *ui = &sheet->ui;
    LOCAL_BUFFER text = {0};
    sheet_subtitle(sheet, "Choose", sheet->has_touch ? "" : "Escape cancels");
    safe_text_append_lines(&text, menu->question, strlen(menu->question));
    sheet_text(sheet, COLOUR_WHITE, buffer_text(&text));
    int index = 0;
    for (const char *answer = NULL; (answer = buffer_next_text(&menu->answers, answer)); index++) {
        const char *tail = tail_of(answer, sheet->body.w / ui->column - COLUMNS_AROUND_ANSWER);
        buffer_set(&text, "%d  %s%s", index + 1, tail == answer ? "" : "...", tail);
        if (sheet_item(sheet, buffer_text(&text), "", tail == answer ? "" : answer).is_chosen) {
            asking->answer = index;
        }
        if (index < 9 && ui_key(ui, SDLK_1 + index)) {
            sheet->place = (SheetPlace){.row = index};
        }
    }
}

void menu_draw(const Menu *menu, Sheet *sheet, const Canvas *canvas)
{
    sheet_draw(sheet, canvas, describe, &(Asking){menu, MENU_UNANSWERED});
}

int menu_handle(const Menu *menu, Sheet *sheet, const Canvas *canvas, const UiEvent *event)
{

    Asking asking = {menu, MENU_UNANSWERED};
    SheetNews news = sheet_handle(sheet, canvas, event, describe, &asking);
    return news == SHEET_BACK ? MENU_CANCELLED : asking.answer;
}
