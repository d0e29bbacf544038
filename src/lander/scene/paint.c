#include "lander/scene/paint.h"

#include "base/bits.h"
#include "base/font.h"
#include "base/font_strokes.h"

#define NEAREST (TILE / 16)

/* The game's projection, in its own pixels. */
#define GAME_FOCAL 256
#define GAME_CENTRE ((ScreenPoint){160.5, PLAY_AREA_TOP + 64.5})

/* Cutting a quadrilateral off near the eye can double its corners. */
enum { MOST_CORNERS = 8 };

static ScreenPoint on_easel(const Easel *easel, ScreenPoint point)
{
    return (ScreenPoint){easel->corner.x + point.x * easel->scale,
                         easel->corner.y + point.y * easel->scale};
}

Easel easel_for_game(Surface *surface, const uint32_t colours[256])
{
    double scale =
        MIN(surface->width / (double)SCREEN_WIDTH, surface->height / (double)SCREEN_HEIGHT);
    /* On a whole pixel, so that the letters are crisp at a whole scale. */
    Easel easel = {surface, colours, .scale = scale,
                   .corner = {(int)((surface->width - (double)SCREEN_WIDTH * scale) / 2),
                              (int)((surface->height - (double)SCREEN_HEIGHT * scale) / 2)},
                   .dot_depth = INT32_MAX};
    easel.lens = (Lens){.right = {1, 0, 0},
                        .down = {0, 1, 0},
                        .forward = {0, 0, 1},
                        .focal = GAME_FOCAL * scale,
                        .centre = on_easel(&easel, GAME_CENTRE)};
    return easel;
}

void easel_keep_to_play_area(const Easel *easel)
{
    Surface *surface = easel->surface;
    surface->top = on_easel(easel, (ScreenPoint){0, PLAY_AREA_TOP}).y;
    surface->bottom = MIN(surface->height, on_easel(easel, (ScreenPoint){0, SCREEN_HEIGHT}).y);
}

static ScreenPoint project(const Lens *lens, Vector seen)
{
    double scale = lens->focal / seen.z;
    return (ScreenPoint){lens->centre.x + seen.x * scale, lens->centre.y + seen.y * scale};
}

bool lens_project(const Lens *lens, Vector point, ScreenPoint *at)
{
    Vector seen = lens_see(lens, point);
    if (seen.z >= NEAREST) {
        *at = project(lens, seen);
    }
    return seen.z >= NEAREST;
}

uint32_t colour_between(uint32_t from, uint32_t to, double part)
{
    uint32_t in_256 = (uint32_t)(part * 256);
    uint32_t red_blue = (from & 0xFF00FF) * (256 - in_256) + (to & 0xFF00FF) * in_256;
    uint32_t green = (from & 0x00FF00) * (256 - in_256) + (to & 0x00FF00) * in_256;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0x00FF00);
}

/* Each line is one polygon, with half an octagon at either end. */
static void paint_letter(const Easel *easel, const Stroke *stroke)
{
    enum { END_CORNERS = 5 };
    const double half_turn = acos(-1);
    FontLine lines[FONT_MOST_LINES];
    for (size_t i = 0, count = font_lines(stroke->letter, lines); i < count; i++) {
        FontPoint from = lines[i].from, to = lines[i].to;
        double across = atan2(to.y - from.y, to.x - from.x) + half_turn / 2;
        ScreenPoint corners[2 * END_CORNERS];
        for (int corner = 0; corner < 2 * END_CORNERS; corner++) {
            bool is_far = corner >= END_CORNERS;
            FontPoint end = is_far ? to : from;
            double angle = across + half_turn * (corner - is_far) / (END_CORNERS - 1);
            corners[corner] = on_easel(
                easel, (ScreenPoint){stroke->x + FONT_SIZE * (end.x + FONT_PEN * cos(angle)),
                                     stroke->y + FONT_SIZE * (end.y + FONT_PEN * sin(angle))});
        }
        surface_fill(easel->surface, corners, COUNT_OF(corners), stroke->colour);
    }
}

static void paint_strokes(const Easel *easel, const StrokeArray *strokes)
{
    const Stroke *stroke = strokes->items;
    for (size_t left = strokes->count; left > 0; left--, stroke++) {
        if (stroke->letter) {
            paint_letter(easel, stroke);
        } else if (stroke->y >= PLAY_AREA_TOP || (stroke->colour & 0xFFFFFF)) {
            surface_fill_box(
                easel->surface, on_easel(easel, (ScreenPoint){stroke->x, stroke->y}),
                on_easel(easel, (ScreenPoint){stroke->x + stroke->length, stroke->y + 1}),
                stroke->colour);
        }
    }
}

bool paint_lettering(const Easel *easel, const StrokeArray *strokes, Strip *strip)
{
    Surface *whole = easel->surface;
    if (strokes->count == 0) {
        return true;
    }
    if (strip->surface.width != whole->width || strip->whole_height != whole->height ||
        strip->strokes.count != strokes->count ||
        memcmp(strip->strokes.items, strokes->items, strokes->count * sizeof(Stroke)) != 0) {
        /* Strokes come from the top down, a line of text at a time. */
        ScreenPoint foot = {0, strokes->items[strokes->count - 1].y + 2 * FONT_SIZE};
        Easel on_strip = *easel;
        on_strip.surface = &strip->surface;
        if (!surface_begin(&strip->surface, whole->width,
                           MIN((int)on_easel(easel, foot).y + 1, whole->height))) {
            return false;
        }
        paint_strokes(&on_strip, strokes);
        array_copy(&strip->strokes, strokes);
        strip->whole_height = whole->height;
    }
    surface_lay(whole, &strip->surface);
    return true;
}

void strip_free(Strip *strip)
{
    surface_free(&strip->surface);
    array_free(&strip->strokes);
}

void paint_polygon(const Easel *easel, const Vector *corners, size_t count, uint32_t colour)
{
    ScreenPoint seen[MOST_CORNERS];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Vector here = corners[i], next = corners[i + 1 < count ? i + 1 : 0];
        if (here.z >= NEAREST) {
            seen[kept++] = project(&easel->lens, here);
        }
        if ((here.z < NEAREST) != (next.z < NEAREST)) {
            /* Always from the inside, so that the tile next door finds the very same point. */
            Vector in = here.z < NEAREST ? next : here, out = here.z < NEAREST ? here : next;
            seen[kept++] =
                project(&easel->lens, vector_between(in, out, (in.z - NEAREST) / (in.z - out.z)));
        }
    }
    surface_fill(easel->surface, seen, kept, colour);
}

/* The halves are filled as one, which is quicker, unless one is folded over the other. */
void paint_tile(const Easel *easel, const Vector corners[4], uint32_t colour)
{
    Vector between = vector_cross(corners[1], corners[2]);
    if (vector_dot(between, corners[0]) * vector_dot(between, corners[3]) < 0) {
        paint_polygon(easel, (Vector[]){corners[0], corners[1], corners[3], corners[2]}, 4, colour);
    } else {
        paint_polygon(easel, corners, 3, colour);
        paint_polygon(easel, corners + 1, 3, colour);
    }
}

static void paint_dot(const Easel *easel, const Figure *figure, Vector seen, uint32_t colour)
{
    if (seen.z >= NEAREST) {
        ScreenPoint at = project(&easel->lens, seen);
        double scale = easel->scale * MIN(1, easel->dot_depth / seen.z);
        surface_fill_box(
            easel->surface,
            (ScreenPoint){at.x + figure->from.x * scale, at.y + figure->from.y * scale},
            (ScreenPoint){at.x + figure->to.x * scale, at.y + figure->to.y * scale}, colour);
    }
}

void paint_figure(const Easel *easel, const Figure *figure, uint32_t colour)
{
    Vector seen[COUNT_OF(figure->corners)];
    for (size_t i = 0; i < COUNT_OF(seen); i++) {
        seen[i] = lens_see(&easel->lens, figure->corners[i]);
    }
    if (figure->kind == THING_PARTICLE) {
        paint_dot(easel, figure, seen[0], colour);
    } else if (figure->kind == THING_TILE) {
        paint_tile(easel, seen, colour);
    } else {
        paint_polygon(easel, seen, 3, colour);
    }
}

void paint_pose(const Easel *easel, const Pose *pose)
{
    for (size_t i = pose->figures.count; i-- > 0;) {
        const Figure *figure = &pose->figures.items[i];
        paint_figure(easel, figure, easel->colours[figure->colours[1]]);
    }
}
