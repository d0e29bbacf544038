#include "app/player/aid.h"

#include <math.h>
#include <stdio.h>

#include "app/ui/overlay.h"

/* The dial reaches past the ring, which is at a tilt of 1. */
#define DIAL_REACH 1.3
/* In tiles: the top of the gauge, and how near is too near for the launchpad to have a bearing. */
#define CEILING 56.0
#define OVER_HOME 4.0

static SDL_Point on_dial(SDL_Rect dial, double x, double y)
{
    double scale = dial.w / 2.0 / DIAL_REACH / fmax(1, hypot(x, y) / (DIAL_REACH * 0.92));
    SDL_Point centre = centre_of(dial);
    return (SDL_Point){centre.x + (int)lround(x * scale), centre.y - (int)lround(y * scale)};
}

static Colour tilt_colour(const Reading *reading)
{
    double tilt = hypot(reading->tilt_x, reading->tilt_y);
    return !reading->can_overturn || tilt < 0.5 ? COLOUR_GREEN
           : tilt < 1                           ? COLOUR_YELLOW
                                                : COLOUR_RED;
}

static void draw_dial(Ui *ui, SDL_Rect dial, const Reading *reading)
{
    enum { TRAIL_DOTS = 6 };
    SDL_Point centre = centre_of(dial);
    int ring = (int)lround(dial.w / 2.0 / DIAL_REACH), dot = MAX(2, dial.w / 18);
    ui_shape(ui, SHAPE_DISC, square_at(centre, ring), COLOUR_FAINT);
    ui_shape(ui, SHAPE_DISC, square_at(centre, ring - ui->line), COLOUR_PANE);
    ui_fill(ui, (SDL_Rect){centre.x - ring, centre.y, 2 * ring, ui->line}, COLOUR_BUTTON_HOVER);
    ui_fill(ui, (SDL_Rect){centre.x, centre.y - ring, ui->line, 2 * ring}, COLOUR_BUTTON_HOVER);
    double distance = hypot(reading->home_x, reading->home_y);
    if (reading->has_home && distance > OVER_HOME) {
        SDL_Point home = on_dial(dial, reading->home_x, reading->home_y);
        ui_shape(ui, SHAPE_DIAMOND, square_at(home, dot), COLOUR_BLUE);
    }
    for (int i = 0; i <= TRAIL_DOTS; i++) {
        SDL_Point tip = on_dial(dial, reading->tilt_x, reading->tilt_y);
        SDL_Point point = {centre.x + (tip.x - centre.x) * i / TRAIL_DOTS,
                           centre.y + (tip.y - centre.y) * i / TRAIL_DOTS};
        ui_shape(ui, SHAPE_DISC, square_at(point, i == TRAIL_DOTS ? dot : dot / 4),
                 tilt_colour(reading));
    }
}

/* A square root gives the last few tiles, where it matters, a third of the gauge. */
static int gauge_pixels(SDL_Rect gauge, double tiles)
{
    return (int)lround(gauge.h * sqrt(fmin(tiles / CEILING, 1)));
}

static Colour height_colour(const Reading *reading)
{
    return reading->height < reading->clear_height ? COLOUR_ORANGE : COLOUR_CYAN;
}

static void draw_gauge(Ui *ui, SDL_Rect gauge, const Reading *reading)
{
    SDL_Rect level = gauge, treetops = gauge;
    ui_fill(ui, gauge, COLOUR_BUTTON);
    ui_fill(ui, cut_bottom(&level, MAX(ui->line, gauge_pixels(gauge, reading->height))),
            height_colour(reading));
    if (reading->clear_height > 0) {
        cut_bottom(&treetops, gauge_pixels(gauge, reading->clear_height));
        ui_fill(ui, inset(cut_bottom(&treetops, ui->line), -2 * ui->line, 0), COLOUR_TEXT);
    }
}

/* Yellow is a descent that would be safe but for the drift. */
static Colour descent_colour(const Reading *reading)
{
    double descent = fmax(reading->descent, 0);
    return descent + reading->drift < reading->safe_speed ? COLOUR_GREEN
           : descent < reading->safe_speed                ? COLOUR_YELLOW
                                                          : COLOUR_RED;
}

/* The bar hangs from the top, and the safe mark is a third of the way down. */
static void draw_descent(Ui *ui, SDL_Rect gauge, const Reading *reading)
{
    SDL_Rect bar = gauge, mark = gauge;
    double part = fmin(fmax(reading->descent, 0) / (3 * reading->safe_speed), 1);
    ui_fill(ui, gauge, COLOUR_BUTTON);
    ui_fill(ui, cut_top(&bar, MAX(ui->line, (int)lround(gauge.h * part))), descent_colour(reading));
    cut_top(&mark, gauge.h / 3);
    ui_fill(ui, inset(cut_top(&mark, ui->line), -2 * ui->line, 0), COLOUR_TEXT);
}

void aid_draw(Ui *ui, const Reading *reading)
{
    SDL_Rect whole;
    if (!overlay_begin(ui, &whole)) {
        return;
    }
    int size = 11 * ui->column | 1, gauges = reading->has_speeds ? 2 : 1;
    /* Below the game's score bar, in sky that is nearly always empty. */
    SDL_Rect panel = {whole.w / 80, whole.h / 12,
                      size + gauges * (ui->column + 2 * ui->pad) + ui->pad,
                      size + gauges * ui->row + 2 * ui->pad};
    ui_section(ui, "aid", panel);
    ui_tint(ui, panel, COLOUR_GAP, 200);
    panel = inset(panel, ui->pad, ui->pad);
    if (reading->has_speeds) {
        char descent[32];
        double percent = 100 * fabs(reading->descent) / reading->safe_speed;
        snprintf(descent, sizeof descent, "%s %3.0f%%",
                 reading->descent < 0 ? "climb  " : "descent", fmin(percent, 999));
        ui_centred(ui, cut_bottom(&panel, ui->row), descent_colour(reading), descent);
        SDL_Rect column = cut_right(&panel, ui->column + 2 * ui->pad);
        column.h -= ui->row;
        draw_descent(ui, inset(cut_right(&column, ui->column), 0, ui->pad), reading);
    }
    char height[32];
    snprintf(height, sizeof height, "height %4.1f", fmin(reading->height, 99.9));
    ui_centred(ui, cut_bottom(&panel, ui->row), height_colour(reading), height);
    draw_gauge(ui, inset(cut_right(&panel, ui->column), 0, ui->pad), reading);
    draw_dial(ui, cut_left(&panel, size), reading);
    ui_end(ui);
}
