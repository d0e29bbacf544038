#include "app/player/panels_controls.h"

#include <math.h>
#include <string.h>

#include "app/ui/sheet_shapes.h"
#include "host/page.h"

/* A smaller tilt than this is not shown as one. */
#define LEAST_TILT 0.08

/* A device is drawn on a grid of this size. */
enum { GRID_WIDTH = 30, GRID_HEIGHT = 20 };

static const struct {
    const char *job;
    Action action;
    uint8_t button;
    const char *names[DEVICE_COUNT]; /* keys have theirs in the bindings */
} controls[CONTROL_COUNT] = {
    {"Tilt", ACTION_NONE, 0, {"Move the mouse", NULL, "Left stick", "Stick"}},
    {"Thrust", ACTION_LEFT_BUTTON, ARC_BUTTON_LEFT, {"Left button", NULL, "A", "Thrust"}},
    {"Hover", ACTION_MIDDLE_BUTTON, ARC_BUTTON_MIDDLE, {"Middle button", NULL, "B", "Hover"}},
    {"Fire", ACTION_RIGHT_BUTTON, ARC_BUTTON_RIGHT, {"Right button", NULL, "X", "Fire"}},
};

static const struct {
    Action action;
    const char *usual_key;
    SDL_Point at; /* of its key, on the grid */
    Tilt way;
} arrows[] = {{ACTION_TILT_FORWARD, "Up", {12, 0}, {0, 1}},
              {ACTION_TILT_LEFT, "Left", {5, 7}, {-1, 0}},
              {ACTION_TILT_BACK, "Down", {12, 7}, {0, -1}},
              {ACTION_TILT_RIGHT, "Right", {19, 7}, {1, 0}}};

/* ---- In words ---- */

/* Only a page has controls for fingers. Elsewhere a finger works the mouse. */
static Device flying_device(const PlayerWindow *window)
{
    Device device = window_device(window);
    return device == DEVICE_FINGER && !page_has_touch() ? DEVICE_MOUSE : device;
}

static KeyNames tilt_keys(const PlayerWindow *window)
{
    KeyNames all = {""};
    bool are_usual = true;
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        KeyNames key = window_first_key(window, arrows[i].action);
        are_usual &= strcmp(key.text, arrows[i].usual_key) == 0;
        SDL_strlcat(all.text, i > 0 ? " " : "", sizeof all.text);
        SDL_strlcat(all.text, key.text, sizeof all.text);
    }
    return are_usual ? (KeyNames){"Arrow keys"} : all;
}

KeyNames control_name(const PlayerWindow *window, Control control)
{
    const char *fixed = controls[control].names[flying_device(window)];
    if (!fixed) {
        return control == CONTROL_TILT ? tilt_keys(window)
                                       : window_first_key(window, controls[control].action);
    }
    KeyNames name;
    SDL_strlcpy(name.text, fixed, sizeof name.text);
    return name;
}

/* ---- The picture ---- */

typedef struct {
    Ui *ui;
    const PlayerWindow *window;
    ControlsInUse in_use;
    SDL_Point origin;
    double unit; /* of the grid, in pixels */
} Drawing;

static bool is_lit(const Drawing *drawing, Control control)
{
    const ControlsInUse *in_use = &drawing->in_use;
    return control == CONTROL_TILT ? hypot(in_use->tilt.x, in_use->tilt.y) > LEAST_TILT
                                   : in_use->buttons & controls[control].button;
}

static SDL_Rect on_grid(const Drawing *drawing, double x, double y, double width, double height)
{
    double unit = drawing->unit;
    return (SDL_Rect){drawing->origin.x + (int)lround(x * unit),
                      drawing->origin.y + (int)lround(y * unit), (int)lround(width * unit),
                      (int)lround(height * unit)};
}

/* A label that does not fit is cut down to its first letter. */
static void draw_button(const Drawing *drawing, SDL_Rect area, double radius, bool is_down,
                        const char *label)
{
    Ui *ui = drawing->ui;
    char initial[5] = "";
    size_t length = 0;
    wrap_line(label, 1, &length);
    memcpy(initial, label, MIN(length, sizeof initial - 1));
    ui_rounded(ui, area, (int)(radius * drawing->unit),
               is_down ? COLOUR_YELLOW : COLOUR_BUTTON_HOVER);
    ui_centred(ui, area, is_down ? COLOUR_GAP : COLOUR_TEXT,
               (int)strlen(label) * ui->column <= area.w ? label : initial);
}

static void draw_round_button(const Drawing *drawing, double x, double y, double size,
                              Control control)
{
    draw_button(drawing, on_grid(drawing, x, y, size, size), size, is_lit(drawing, control),
                control_name(drawing->window, control).text);
}

static void draw_stick(const Drawing *drawing, double x, double y, double size)
{
    Tilt tilt = drawing->in_use.tilt;
    SDL_Rect well = on_grid(drawing, x, y, size, size);
    ui_rounded(drawing->ui, well, well.w, COLOUR_BAR);
    draw_button(drawing,
                on_grid(drawing, x + (1 + tilt.x) * size / 4, y + (1 - tilt.y) * size / 4, size / 2,
                        size / 2),
                size, is_lit(drawing, CONTROL_TILT), "");
}

static void draw_mouse(const Drawing *drawing)
{
    Ui *ui = drawing->ui;
    double x = 9 + 7 * drawing->in_use.tilt.x, y = 2.5 - 2.5 * drawing->in_use.tilt.y;
    ui_rounded(ui, on_grid(drawing, 1, 0, 28, GRID_HEIGHT), button_radius(ui), COLOUR_PANE);
    ui_rounded(ui, on_grid(drawing, x, y, 12, 15), (int)(2.5 * drawing->unit), COLOUR_DIM);
    for (Control control = CONTROL_THRUST; control < CONTROL_COUNT; control++) {
        double left = x + 1 + 3.5 * (control - CONTROL_THRUST);
        draw_button(drawing, on_grid(drawing, left, y + 1.2, 3, 6), 1, is_lit(drawing, control),
                    "");
    }
}

static void draw_keys(const Drawing *drawing)
{
    static const char *const signs[] = {"^", "<", "v", ">"};
    Tilt tilt = drawing->in_use.tilt;
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        KeyNames key = window_first_key(drawing->window, arrows[i].action);
        draw_button(drawing, on_grid(drawing, arrows[i].at.x, arrows[i].at.y * 0.9, 6, 5.5), 1,
                    tilt.x * arrows[i].way.x + tilt.y * arrows[i].way.y > LEAST_TILT,
                    strcmp(key.text, arrows[i].usual_key) == 0 ? signs[i] : key.text);
    }
    for (Control control = CONTROL_THRUST; control < CONTROL_COUNT; control++) {
        draw_button(drawing, on_grid(drawing, 5 + 7 * (control - CONTROL_THRUST), 14.5, 6, 5.5), 1,
                    is_lit(drawing, control), control_name(drawing->window, control).text);
    }
}

static void draw_controller(const Drawing *drawing)
{
    int radius = (int)(5 * drawing->unit);
    ui_rounded(drawing->ui, on_grid(drawing, 0, 1, GRID_WIDTH, 14), radius, COLOUR_BUTTON);
    ui_rounded(drawing->ui, on_grid(drawing, 0, 5, 8, 15), radius, COLOUR_BUTTON);
    ui_rounded(drawing->ui, on_grid(drawing, 22, 5, 8, 15), radius, COLOUR_BUTTON);
    draw_stick(drawing, 2, 3, 10);
    draw_round_button(drawing, 19, 9, 5, CONTROL_THRUST);
    draw_round_button(drawing, 23.5, 4.5, 5, CONTROL_HOVER);
    draw_round_button(drawing, 14.5, 4.5, 5, CONTROL_FIRE);
}

static void draw_touch_controls(const Drawing *drawing)
{
    draw_stick(drawing, 0, 5, 13);
    draw_round_button(drawing, 14.5, 2, 7, CONTROL_HOVER);
    draw_round_button(drawing, 22.5, 2, 7, CONTROL_FIRE);
    draw_round_button(drawing, 21, 10, 9, CONTROL_THRUST);
}

static void draw_legend(const Drawing *drawing, SDL_Rect area, int job_columns)
{
    static const char *const for_fingers[] = {"Stick, at left", "Climbs", "Climbs slowly",
                                              "Shoots"};
    Ui *ui = drawing->ui;
    bool is_finger = flying_device(drawing->window) == DEVICE_FINGER;
    int height = area.h / CONTROL_COUNT;
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        bool is_on = is_lit(drawing, control);
        Pen pen = ui_pen(ui, cut_top(&area, height));
        pen_print(&pen, is_on ? COLOUR_YELLOW : COLOUR_WHITE, "%s",
                  control == CONTROL_TILT && drawing->window->settings.assist
                      ? "Steer"
                      : controls[control].job);
        pen_tab(&pen, job_columns);
        pen_print(&pen, is_on ? COLOUR_YELLOW : COLOUR_DIM, "%s",
                  is_finger ? for_fingers[control] : control_name(drawing->window, control).text);
    }
}

void controls_picture_draw(Ui *ui, SDL_Rect area, const PlayerWindow *window, ControlsInUse in_use)
{
    enum { JOB_COLUMNS = 7, NAME_COLUMNS = 14 };
    static void (*const devices[DEVICE_COUNT])(const Drawing *) = {
        draw_mouse, draw_keys, draw_controller, draw_touch_controls};
    int legend = (JOB_COLUMNS + NAME_COLUMNS) * ui->column + 3 * ui->pad;
    double unit = fmin((double)area.h / GRID_HEIGHT, (double)MAX(0, area.w - legend) / GRID_WIDTH);
    int width = (int)(unit * GRID_WIDTH);
    cut_left(&area, (area.w - legend - width) / 2);
    double reach = fmax(1, hypot(in_use.tilt.x, in_use.tilt.y));
    in_use.tilt = (Tilt){in_use.tilt.x / reach, in_use.tilt.y / reach};
    Drawing drawing = {
        ui, window, in_use, {area.x, area.y + (area.h - (int)(unit * GRID_HEIGHT)) / 2}, unit};
    devices[flying_device(window)](&drawing);
    cut_left(&area, width + ui->pad);
    draw_legend(&drawing, area, JOB_COLUMNS);
}
