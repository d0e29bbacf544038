#include "lander/scene/paint.h"

#include <string.h>

#include "base/bits.h"
#include "lander/scene/lettering.h"

/* The game draws nothing within nine tiles of the eye, but a changed one might. */
#define NEAREST ((double)SCENE_TILE / 16.0)

/* Each of the four bounds can add a corner to a triangle; rounding could add more. */
enum { MOST_CORNERS = 16 };

typedef struct {
    Surface *surface;
    double scale;
    ScreenPoint origin;
} Easel;

typedef struct {
    Vector corners[MOST_CORNERS];
    size_t count;
} Polygon;

static void fill(const Easel *easel, ScreenPoint *corners, size_t count, uint32_t colour)
{
    for (size_t i = 0; i < count; i++) {
        corners[i] = (ScreenPoint){easel->origin.x + corners[i].x * easel->scale,
                                   easel->origin.y + corners[i].y * easel->scale};
    }
    surface_fill(easel->surface, corners, count, colour);
}

static void fill_box(const Easel *easel, ScreenPoint from, ScreenPoint to, uint32_t colour)
{
    ScreenPoint corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    fill(easel, corners, COUNT_OF(corners), colour);
}

/* Keeps the part whose distance along `normal` is at least `least`. */
static void cut(Polygon *polygon, Vector normal, double least)
{
    double heights[MOST_CORNERS];
    size_t count = polygon->count, outside = 0;
    for (size_t i = 0; i < count; i++) {
        heights[i] = vector_dot(polygon->corners[i], normal) - least;
        outside += heights[i] < 0;
    }
    if (outside == 0) {
        return;
    }
    Polygon whole = *polygon;
    polygon->count = 0;
    for (size_t i = 0; i < count && polygon->count + 2 <= MOST_CORNERS; i++) {
        size_t next = (i + 1) % count;
        if (heights[i] >= 0) {
            polygon->corners[polygon->count++] = whole.corners[i];
        }
        if ((heights[i] < 0) != (heights[next] < 0)) {
            /* Always from the inside, so that the tile next door finds the very same point. */
            size_t in = heights[i] < 0 ? next : i, out = i + next - in;
            polygon->corners[polygon->count++] = vector_between(
                whole.corners[in], whole.corners[out], heights[in] / (heights[in] - heights[out]));
        }
    }
}

/* With no bounds, it is cut off only near the eye. */
static void paint_polygon(const Easel *easel, const Vector *corners, size_t count,
                          const Bounds *bounds, uint32_t colour)
{
    Polygon polygon;
    memcpy(polygon.corners, corners, count * sizeof *corners);
    polygon.count = count;
    if (bounds && bounds->are_in_force) {
        cut(&polygon, (Vector){1, 0, 0}, bounds->left);
        cut(&polygon, (Vector){-1, 0, 0}, -bounds->right);
        cut(&polygon, (Vector){0, 0, 1}, bounds->front);
        cut(&polygon, (Vector){0, 0, -1}, -bounds->back);
    }
    cut(&polygon, (Vector){0, 0, 1}, NEAREST);
    ScreenPoint seen[MOST_CORNERS];
    for (size_t i = 0; i < polygon.count; i++) {
        seen[i] = vector_project(polygon.corners[i]);
    }
    fill(easel, seen, polygon.count, colour);
}

static bool is_inside(const Bounds *bounds, Vector point)
{
    return !bounds->are_in_force || (point.x >= bounds->left && point.x <= bounds->right &&
                                     point.z >= bounds->front && point.z <= bounds->back);
}

/* The halves are filled as one, which is quicker, unless one is folded over the other or cut. */
static void paint_tile(const Easel *easel, const Vector corners[4], const Bounds *bounds,
                       uint32_t colour)
{
    Vector between = vector_cross(corners[1], corners[2]);
    if (vector_dot(between, corners[0]) * vector_dot(between, corners[3]) < 0 &&
        is_inside(bounds, corners[0]) && is_inside(bounds, corners[3])) {
        paint_polygon(easel, (Vector[]){corners[0], corners[1], corners[3], corners[2]}, 4, NULL,
                      colour);
    } else {
        paint_polygon(easel, corners, 3, bounds, colour);
        paint_polygon(easel, corners + 1, 3, bounds, colour);
    }
}

static void paint_dot(const Easel *easel, const Figure *figure, uint32_t colour)
{
    if (figure->corners[0].z >= NEAREST) {
        ScreenPoint at = vector_project(figure->corners[0]);
        fill_box(easel, (ScreenPoint){at.x + figure->from.x, at.y + figure->from.y},
                 (ScreenPoint){at.x + figure->to.x, at.y + figure->to.y}, colour);
    }
}

/* A tile's shade goes by its row, and a face's by its slope. Neither should change at a stroke. */
static uint32_t shade_between(uint32_t from, uint32_t to, uint32_t in_256)
{
    uint32_t red_blue = (from & 0xFF00FF) * (256 - in_256) + (to & 0xFF00FF) * in_256;
    uint32_t green = (from & 0x00FF00) * (256 - in_256) + (to & 0x00FF00) * in_256;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0x00FF00);
}

void paint(Surface *surface, const Pose *pose, const StrokeArray *strokes,
           const uint32_t colours[256])
{
    double scale =
        MIN(surface->width / (double)SCREEN_WIDTH, surface->height / (double)SCREEN_HEIGHT);
    /* On a whole pixel, so that the letters are crisp at a whole scale. */
    Easel easel = {surface,
                   scale,
                   {(int)((surface->width - (double)SCREEN_WIDTH * scale) / 2),
                    (int)((surface->height - (double)SCREEN_HEIGHT * scale) / 2)}};
    const Stroke *stroke = strokes->items;
    for (size_t left = strokes->count; left > 0; left--, stroke++) {
        if (stroke->y >= PLAY_AREA_TOP || (stroke->colour & 0xFFFFFF)) {
            fill_box(&easel, (ScreenPoint){stroke->x, stroke->y},
                     (ScreenPoint){stroke->x + stroke->length, stroke->y + 1}, stroke->colour);
        }
    }
    surface->top = easel.origin.y + (double)PLAY_AREA_TOP * scale;
    surface->bottom = MIN(surface->height, easel.origin.y + (double)SCREEN_HEIGHT * scale);
    const Figure *figures = pose->figures.items;
    for (size_t i = pose->figures.count; i-- > 0;) {
        const Figure *figure = &figures[i];
        uint32_t colour = shade_between(colours[figure->colours[0]], colours[figure->colours[1]],
                                        (uint32_t)(pose->part * 256));
        if (figure->kind == FIGURE_DOT) {
            paint_dot(&easel, figure, colour);
        } else if (figure->kind == FIGURE_GROUND) {
            paint_tile(&easel, figure->corners, &pose->bounds, colour);
        } else {
            paint_polygon(&easel, figure->corners, 3, NULL, colour);
        }
    }
}
