#include "app/ui/menu.h"

#include <string.h>

#include "base/bits.h"
#include "base/safe_text.h"

#define ROWS 16
#define LONGEST_ANSWER 44

/* The end of a long path says more than its start. */
static const char *tail_of(const char *answer)
{
    size_t length = strlen(answer);
    const char *tail = answer + length - MIN(length, LONGEST_ANSWER);
    while ((*tail & 0xC0) == 0x80) {
        tail++;
    }
    return tail;
}

static int count_answers(const Menu *menu)
{
    int count = 0;
    for (const char *answer = NULL; (answer = buffer_next_text(&menu->answers, answer));) {
        count++;
    }
    return count;
}

static const char *answer_at(const Menu *menu, int index)
{
    const char *answer = NULL;
    for (int i = 0; i <= index; i++) {
        answer = buffer_next_text(&menu->answers, answer);
    }
    return answer;
}

static int first_shown(const Menu *menu)
{
    return menu->selected / ROWS * ROWS;
}

static int count_shown(const Menu *menu)
{
    return MIN(ROWS, count_answers(menu) - first_shown(menu));
}

void menu_draw(Menu *menu, Canvas *canvas, Ui *overlay)
{
    Buffer text = {0};
    safe_text_append_lines(&text, menu->question, strlen(menu->question));
    buffer_append_text(&text, "\n\n");
    for (int i = first_shown(menu); i < first_shown(menu) + count_shown(menu); i++) {
        const char *mark = i == menu->selected ? OVERLAY_HIGHLIGHT : "";
        const char *tail = tail_of(answer_at(menu, i));
        buffer_printf(&text, "%s%c%3d  %s%s%s\n", mark, *mark ? '>' : ' ', i + 1,
                      tail == answer_at(menu, i) ? "" : "...", tail, mark);
    }
    buffer_append_text(&text, "\nUp, Down, Return; Escape cancels.");
    canvas_draw(canvas);
    menu->first_row = overlay_draw(overlay, PLACE_CENTRE, buffer_text(&text));
    menu->first_row.y -= (count_shown(menu) + 1) * menu->first_row.h;
    SDL_RenderPresent(canvas->renderer);
    buffer_free(&text);
}

static int press(Menu *menu, SDL_Keycode key)
{
    int selected = menu->selected;
    switch (key) {
    case SDLK_UP: selected--; break;
    case SDLK_DOWN: selected++; break;
    case SDLK_PAGEUP: selected -= ROWS; break;
    case SDLK_PAGEDOWN: selected += ROWS; break;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return selected;
    case SDLK_ESCAPE: return MENU_CANCELLED;
    default: selected = key >= SDLK_1 && key <= SDLK_9 ? key - SDLK_1 : selected; break;
    }
    menu->selected = MAX(0, MIN(selected, count_answers(menu) - 1));
    return MENU_UNANSWERED;
}

static int click(const Canvas *canvas, Menu *menu, SDL_Point where)
{
    where = canvas_to_pixels(canvas, where);
    SDL_Rect row = menu->first_row;
    for (int i = 0; i < count_shown(menu); i++, row.y += row.h) {
        if (SDL_PointInRect(&where, &row)) {
            return first_shown(menu) + i;
        }
    }
    return MENU_UNANSWERED;
}

static SDL_Keycode key_for_pad(Uint8 button)
{
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return SDLK_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return SDLK_DOWN;
    case SDL_CONTROLLER_BUTTON_A: return SDLK_RETURN;
    case SDL_CONTROLLER_BUTTON_B: return SDLK_ESCAPE;
    default: return SDLK_UNKNOWN;
    }
}

int menu_handle(Menu *menu, const Canvas *canvas, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT: return MENU_QUIT;
    case SDL_KEYDOWN: return press(menu, event->key.keysym.sym);
    case SDL_CONTROLLERBUTTONDOWN: return press(menu, key_for_pad(event->cbutton.button));
    case SDL_MOUSEWHEEL: return press(menu, event->wheel.y > 0 ? SDLK_UP : SDLK_DOWN);
    case SDL_MOUSEBUTTONUP:
        return click(canvas, menu, (SDL_Point){event->button.x, event->button.y});
    default: return MENU_UNANSWERED;
    }
}
