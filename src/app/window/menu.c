#include "app/window/menu.h"

#include <string.h>

#include "formats/safe_text.h"
#include "support/bits.h"

#define ROWS 16
#define LONGEST_ANSWER 44

typedef struct {
    const Menu *menu;
    int selected;
    bool is_done;
    SDL_Rect first_row; /* where it was last drawn, in the renderer's pixels */
} Choice;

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

static int first_shown(const Choice *choice)
{
    return choice->selected / ROWS * ROWS;
}

static int count_shown(const Choice *choice)
{
    return MIN(ROWS, choice->menu->count - first_shown(choice));
}

static void draw(Display *display, Overlay *overlay, Choice *choice)
{
    const Menu *menu = choice->menu;
    Buffer text = {0};
    safe_text_append_lines(&text, menu->question, strlen(menu->question));
    buffer_append_text(&text, "\n\n");
    for (int i = first_shown(choice); i < first_shown(choice) + count_shown(choice); i++) {
        const char *mark = i == choice->selected ? OVERLAY_HIGHLIGHT : "";
        const char *tail = tail_of(menu->answers[i]);
        buffer_printf(&text, "%s%c%3d  %s%s%s\n", mark, *mark ? '>' : ' ', i + 1,
                      tail == menu->answers[i] ? "" : "...", tail, mark);
    }
    buffer_append_text(&text, "\nUp, Down, Return; Escape cancels.");
    display_draw(display);
    choice->first_row = overlay_draw(overlay, PLACE_CENTRE, buffer_text(&text));
    choice->first_row.y -= (count_shown(choice) + 1) * choice->first_row.h;
    SDL_RenderPresent(display->renderer);
    buffer_free(&text);
}

static void finish(Choice *choice, int answer)
{
    choice->selected = answer;
    choice->is_done = true;
}

static void press(Choice *choice, SDL_Keycode key)
{
    int selected = choice->selected;
    switch (key) {
    case SDLK_UP: selected--; break;
    case SDLK_DOWN: selected++; break;
    case SDLK_PAGEUP: selected -= ROWS; break;
    case SDLK_PAGEDOWN: selected += ROWS; break;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: finish(choice, selected); return;
    case SDLK_ESCAPE: finish(choice, MENU_CANCELLED); return;
    default: selected = key >= SDLK_1 && key <= SDLK_9 ? key - SDLK_1 : selected; break;
    }
    choice->selected = MAX(0, MIN(selected, choice->menu->count - 1));
}

static void click(const Display *display, Choice *choice, SDL_Point where)
{
    where = display_to_pixels(display, where);
    SDL_Rect row = choice->first_row;
    for (int i = 0; i < count_shown(choice); i++, row.y += row.h) {
        if (SDL_PointInRect(&where, &row)) {
            finish(choice, first_shown(choice) + i);
            return;
        }
    }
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

/* Returns whether the menu may need drawing again. */
static bool handle(const Display *display, Choice *choice, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT: finish(choice, MENU_QUIT); return true;
    case SDL_KEYDOWN: press(choice, event->key.keysym.sym); return true;
    case SDL_CONTROLLERBUTTONDOWN: press(choice, key_for_pad(event->cbutton.button)); return true;
    case SDL_MOUSEWHEEL: press(choice, event->wheel.y > 0 ? SDLK_UP : SDLK_DOWN); return true;
    case SDL_MOUSEBUTTONUP:
        click(display, choice, (SDL_Point){event->button.x, event->button.y});
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT: SDL_free(event->drop.file); return false;
    default: return event->type == SDL_WINDOWEVENT;
    }
}

int menu_ask(Display *display, Overlay *overlay, const Menu *menu)
{
    Choice choice = {.menu = menu};
    draw(display, overlay, &choice);
    SDL_SetWindowTitle(display->window, menu->title);
    for (SDL_Event event; !choice.is_done && SDL_WaitEvent(&event);) {
        if (handle(display, &choice, &event) && !choice.is_done) {
            draw(display, overlay, &choice);
        }
    }
    return choice.is_done ? choice.selected : MENU_CANCELLED;
}
