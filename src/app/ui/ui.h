/* Widgets in immediate mode. They know nothing of the debugger.
 *
 * One function describes a pane, and is called for two kinds of pass. In one it draws. In the other
 * nothing is drawn, and it is offered a single event, which the first widget to want it takes:
 *
 *     ui_fill(ui, area, ui_hovers(ui, area) ? COLOUR_HOVER : COLOUR_PANE);
 *     if (ui_clicked(ui, area)) { ... }
 *
 * Coordinates are the renderer's pixels, of which a HiDPI screen has several to each point.
 */
#pragma once

#include "app/ui/glyphs.h"
#include "app/ui/selection.h"
#include "base/bits.h"
#include "base/buffer.h"

typedef uint32_t Colour; /* 0xRRGGBB */

enum {
    COLOUR_GAP = 0x0E1014,
    COLOUR_PANE = 0x191C23,
    COLOUR_BAR = 0x242933,
    COLOUR_BUTTON = 0x323947,
    COLOUR_BUTTON_HOVER = 0x465063,
    COLOUR_HOVER = 0x252A35,
    COLOUR_SELECTED = 0x27405F,
    COLOUR_CURRENT = 0x463D19,
    COLOUR_FAINT = 0x8490A4,
    COLOUR_DIM = 0xAEB7C6,
    COLOUR_TEXT = 0xDCE1EA,
    COLOUR_WHITE = 0xFFFFFF,
    COLOUR_BLUE = 0x74B6FF,
    COLOUR_CYAN = 0x6FD8D8,
    COLOUR_GREEN = 0x8FD48A,
    COLOUR_YELLOW = 0xFFD75E,
    COLOUR_ORANGE = 0xFFA657,
    COLOUR_RED = 0xFF7070,
    COLOUR_PURPLE = 0xCFA6FF,
    COLOUR_CHANGED = COLOUR_ORANGE,
};

typedef enum {
    UI_NONE,
    UI_PRESS,
    UI_RELEASE,
    UI_MOVE,
    UI_WHEEL,
    UI_KEY,
    UI_KEY_UP,
    UI_TEXT,
    UI_HOLD, /* a finger has rested where it landed */
} UiEventKind;

enum { UI_SHIFT = 1, UI_CTRL = 2, UI_ALT = 4 };

typedef struct {
    UiEventKind kind;
    uint8_t button, clicks;
    int rows; /* that the wheel has turned, downwards */
    SDL_Keycode key;
    unsigned modifiers;
    const char *text;

    SDL_Keysym keysym;
    bool is_repeat;
    bool starts_drag; /* a press that is not, or not yet, a click; or the start of a swipe */
    bool ends_hold;   /* a tap that came after UI_HOLD */
    enum { UI_KEYBOARD_OR_MOUSE, UI_FINGER, UI_CONTROLLER } source;
    SDL_Point position; /* of a press, a release, a move or a swipe */
    SDL_Point movement; /* of the mouse, in points */
    int dragged_pixels; /* with UI_WHEEL: how far a finger has scrolled, downwards */
    uint32_t time;      /* in SDL's ticks */
} UiEvent;

static inline bool ui_event_points(const UiEvent *event)
{
    return event->kind == UI_PRESS || event->kind == UI_RELEASE || event->kind == UI_MOVE ||
           event->kind == UI_HOLD || (event->kind == UI_WHEEL && event->source == UI_FINGER);
}

typedef struct {
    SDL_Renderer *renderer;
    Glyphs glyphs;
    int column, row; /* the size of a character */
    int line, pad;   /* the thinnest stroke, and the usual margin */

    bool draws;
    UiEvent event;
    SDL_Point mouse;
    bool is_covered; /* something lies over what is being described, and has the mouse */
    bool has_keys;   /* what is being described has the focus */
    const void *dragged, *swiped;
    SDL_Rect clip;
    SDL_SystemCursor cursor;
    char hint[256];
    Selection selection;

    /* If set, receives the text of a pass as lines of "SECTION X Y COLUMN_WIDTH TEXT", after
     * a line of "@SECTION X Y WIDTH HEIGHT". */
    Buffer *transcript;
    const char *section;
    SDL_Point transcript_end;
} Ui;

/* Starts a pass: one that draws if `event` is NULL. */
void ui_begin(Ui *ui, SDL_Rect window, const UiEvent *event);

void ui_end(Ui *ui);
/* Confines drawing and the mouse to `area`, and names it in the transcript. */
void ui_section(Ui *ui, const char *name, SDL_Rect area);

/* ---- Rectangles: each cut takes a strip off `area` and returns it ---- */

SDL_Rect cut_top(SDL_Rect *area, int height);
SDL_Rect cut_bottom(SDL_Rect *area, int height);
SDL_Rect cut_left(SDL_Rect *area, int width);
SDL_Rect cut_right(SDL_Rect *area, int width);
SDL_Rect inset(SDL_Rect area, int x, int y);
SDL_Rect square_at(SDL_Point centre, int radius);
SDL_Point centre_of(SDL_Rect area);

static inline int clamp(int value, int least, int most)
{
    return MAX(least, MIN(value, most));
}

/* Of a strip that holds one line of text or buttons. */
static inline int bar_height(const Ui *ui)
{
    return ui->row + 8 * ui->line;
}

/* ---- Shapes ---- */

typedef enum { SHAPE_DISC, SHAPE_LEFT, SHAPE_RIGHT, SHAPE_UP, SHAPE_DOWN, SHAPE_DIAMOND } Shape;

void ui_fill(Ui *ui, SDL_Rect area, Colour colour);
void ui_tint(Ui *ui, SDL_Rect area, Colour colour, uint8_t opacity);
void ui_outline(Ui *ui, SDL_Rect area, int thickness, Colour colour);
void ui_shape(Ui *ui, Shape shape, SDL_Rect area, Colour colour);
/* Stretches pixels of 0xFFRRGGBB over the area. */
void ui_picture(Ui *ui, SDL_Rect area, const uint32_t *pixels, int width, int height);

/* ---- Text ---- */

/* Writes along one line. Text that would pass `right` ends in an ellipsis. */
typedef struct {
    Ui *ui;
    int left, right, x, y;
} Pen;

/* For a line in the middle of `area`, inside a margin. */
Pen ui_pen(Ui *ui, SDL_Rect area);

/* Each returns the cells that it wrote in. The text is UTF-8. */
SDL_Rect pen_write(Pen *pen, Colour colour, const char *text, size_t length);
ARC_PRINTF(3) SDL_Rect pen_print(Pen *pen, Colour colour, const char *format, ...);

/* Passes over some cells, and returns them. */
SDL_Rect pen_skip(Pen *pen, int columns);
void pen_tab(Pen *pen, int column);
int pen_room(const Pen *pen);

void ui_centred(Ui *ui, SDL_Rect area, Colour colour, const char *text);

/* Wrapped and dim, in the middle of a pane that has nothing else to show. */
void ui_notice(Ui *ui, SDL_Rect area, const char *text);

/* Writes as many rows of wrapped text as fit. */
void ui_paragraph(Ui *ui, SDL_Rect area, Colour colour, const char *text);

int count_characters(const char *text, size_t length);

/* Finds the first line of `text` when it is wrapped, and returns the start of the next. */
const char *wrap_line(const char *text, int columns, size_t *length);
int wrapped_rows(const char *text, int columns);

/* ---- Input ---- */

bool ui_hovers(const Ui *ui, SDL_Rect area);

/* Says what the thing under the mouse is, if that is `area`. */
ARC_PRINTF(3) void ui_hint(Ui *ui, SDL_Rect area, const char *format, ...);

/* These take the event if it is theirs. */
bool ui_clicked(Ui *ui, SDL_Rect area);
bool ui_double_clicked(Ui *ui, SDL_Rect area);
bool ui_right_clicked(Ui *ui, SDL_Rect area);
bool ui_key(Ui *ui, SDL_Keycode key);
int ui_wheel(Ui *ui, SDL_Rect area);

/* How far the arrow keys, or Page Up and Page Down, ask to move. */
SDL_Point ui_arrows(Ui *ui, int page);

typedef enum { DRAG_NONE, DRAG_HELD, DRAG_DROPPED } Drag;

/* `owner` is any address that no other draggable thing uses. */
Drag ui_drag(Ui *ui, const void *owner, SDL_Rect area);

/* How far down a finger has just moved, in a swipe that began in `area`. */
int ui_swipe(Ui *ui, const void *owner, SDL_Rect area);

/* A drag that starts in `area`, and that no widget takes, may select its text. */
void ui_selectable(Ui *ui, SDL_Rect area);

/* ---- Widgets (widgets.c, field.c) ---- */

typedef enum { BUTTON_PLAIN, BUTTON_ON, BUTTON_DISABLED } ButtonLook;

int ui_button_width(const Ui *ui, const char *label);

/* `caption` is a second, dimmer line, or NULL. A disabled button can still be clicked. */
bool ui_button(Ui *ui, SDL_Rect area, const char *label, const char *caption, ButtonLook look);

/* A plain one, cut from the right of a bar or a row. */
bool ui_bar_button(Ui *ui, SDL_Rect *bar, const char *label, const char *hint);

int scroll_bar_width(const Ui *ui);

/* Cuts a scroll bar from the right of `area`, and returns the first row to show. */
int ui_scroll_bar(Ui *ui, const void *owner, SDL_Rect *area, int top, int count);

/* Rows that scroll, with a cursor for the keyboard. Start from {0}. */
typedef struct {
    int top, cursor;
    bool reveals; /* scroll to the cursor at the next pass */
    /* Set by list_begin: */
    SDL_Rect area;
    int end;     /* the row after the last one in view */
    bool chosen; /* Enter was pressed on the cursor's row */
} List;

void list_begin(Ui *ui, List *list, SDL_Rect area, int count);

/* The same for rows that have no cursor: the keys scroll. */
void list_scroll(Ui *ui, List *list, SDL_Rect area, int count);

/* Paints a row's background, and returns its area. `colour` is 0 for an ordinary row. */
SDL_Rect list_row(Ui *ui, const List *list, int index, Colour colour);

/* Whether a row was clicked or entered. */
bool list_chose(Ui *ui, List *list, int index, SDL_Rect row);

/* A line of text being typed, in UTF-8. Start from {0}. */
typedef struct {
    char text[400];
    size_t caret;     /* in bytes */
    bool is_selected; /* typing replaces it all */
} Field;

void field_set(Field *field, const char *text);
void field_replace(Field *field, size_t start, size_t end, const char *text, size_t length);

/* Takes up the rest of the pen's line. Returns true if Enter was pressed. */
bool field_edit(Field *field, Pen *pen, const char *placeholder);
