#include "lander/world/marks.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/bits.h"
#include "base/font.h"

#define WORLD_SIZE 4294967296.0

/* In the width of a line. */
#define RING_RADIUS 7.0
#define BEAD_RADIUS 1.4
#define ARROW_HEAD 7.0

enum { RING_SIDES = 16, BOX_OPACITY = 2, LABEL_OPACITY = 6, MOST_TRIES = 13 };

void marks_add(MarkArray *marks, MarkKind kind, uint32_t colour, ScenePoint from, ScenePoint to)
{
    array_push(marks, (Mark){kind, colour, from, to, ""});
}

void marks_label(MarkArray *marks, const char *format, ...)
{
    if (marks->count > 0) {
        Mark *mark = &marks->items[marks->count - 1];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(mark->label, sizeof mark->label, format, arguments);
        va_end(arguments);
    }
}

Vector vector_from(Vector origin, ScenePoint point)
{
    Vector way = vector_less(vector_of(point), origin);
    return (Vector){remainder(way.x, WORLD_SIZE), way.y, remainder(way.z, WORLD_SIZE)};
}

static double line_width(const Surface *surface)
{
    return MAX(1.5, MIN(surface->width, surface->height) / 320.0);
}

/* ---- Words ---- */

static bool is_clear(const LabelArray *labels, const Label *label, ScreenPoint letter)
{
    for (size_t i = 0; i < labels->count; i++) {
        const Label *other = &labels->items[i];
        const Label *left = other->corner.x < label->corner.x ? other : label;
        if (fabs(other->corner.y - label->corner.y) < letter.y &&
            fabs(other->corner.x - label->corner.x) < (double)(strlen(left->text) + 1) * letter.x) {
            return false;
        }
    }
    return true;
}

/* Whether a label would lie over any of the marks that have one, which are those that matter. */
static bool hides_mark(const Label *label, ScreenPoint size, const MarkArray *marks,
                       const Lens *lens, Vector origin)
{
    enum { STEPS = 8 };
    for (const Mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        for (int step = 0; mark->label[0] && step <= STEPS; step++) {
            Vector point = vector_between(vector_from(origin, mark->from),
                                          vector_from(origin, mark->to), (double)step / STEPS);
            ScreenPoint at;
            if (lens_project(lens, point, &at) &&
                fabs(at.x - label->corner.x - size.x / 2) < size.x / 2 + size.y / 4 &&
                fabs(at.y - label->corner.y - size.y / 2) < size.y * 3 / 4) {
                return true;
            }
        }
    }
    return false;
}

void marks_place_labels(LabelArray *labels, const MarkArray *marks, const Easel *easel,
                        Vector origin, ScreenPoint letter, double top)
{
    const Surface *surface = easel->surface;
    double gap = (RING_RADIUS + 2) * line_width(surface);
    labels->count = 0;
    for (const Mark *mark = marks->items; mark && mark < marks->items + marks->count; mark++) {
        ScreenPoint from = {0}, at;
        if (!mark->label[0] || !lens_project(&easel->lens, vector_from(origin, mark->to), &at) ||
            at.x < 0 || at.x > surface->width || at.y < 0 || at.y > surface->height) {
            continue;
        }
        /* Beyond the mark's end, so as not to lie along it. */
        lens_project(&easel->lens, vector_from(origin, mark->from), &from);
        double width = (double)strlen(mark->label) * letter.x;
        double x = from.x > at.x + gap ? at.x - gap - width : at.x + gap;
        Label label = {
            {floor(MAX(0, MIN(x, surface->width - width))), 0}, mark->colour, mark->label};
        double y = floor(MAX(top, MIN(at.y - letter.y / 2, surface->height - letter.y)));
        /* A line up, a line down, two up and so on. In a crowd it stays where it belongs. */
        bool is_placed = false;
        for (int tries = 0; tries < MOST_TRIES && !is_placed; tries++) {
            int lines = tries % 2 ? -(tries + 1) / 2 : tries / 2;
            label.corner.y = y + lines * letter.y;
            is_placed =
                label.corner.y >= top && label.corner.y <= surface->height - letter.y &&
                is_clear(labels, &label, letter) &&
                !hides_mark(&label, (ScreenPoint){width, letter.y}, marks, &easel->lens, origin);
        }
        label.corner.y = is_placed ? label.corner.y : y;
        array_push(labels, label);
    }
}

void paint_label(Surface *surface, const Label *label, int scale)
{
    ScreenPoint at = label->corner;
    for (const char *letter = label->text; *letter; letter++, at.x += FONT_SIZE * scale) {
        const uint8_t *rows = font_glyph((uint8_t)*letter);
        for (unsigned i = 0; i < FONT_SIZE * FONT_SIZE; i++) {
            unsigned row = i / FONT_SIZE, column = i % FONT_SIZE;
            if (bit(rows[row], FONT_SIZE - 1 - column)) {
                ScreenPoint dot = {at.x + column * (double)scale, at.y + (row + 2) * (double)scale};
                surface_fill_box(surface, dot, (ScreenPoint){dot.x + scale, dot.y + scale},
                                 label->colour);
            }
        }
    }
    surface->opacity = LABEL_OPACITY;
    surface_fill_box(surface, (ScreenPoint){label->corner.x - 2 * scale, at.y},
                     (ScreenPoint){at.x + scale, at.y + (FONT_SIZE + 3) * scale}, 0);
    surface->opacity = SURFACE_OPAQUE;
}

/* ---- Lines ---- */

/* Each mark is painted twice: in its colour, and then wider in black, to stand out on pale ground.
 */
typedef struct {
    const Easel *easel;
    uint32_t colour;
    double width, rim;
} Brush;

static ScreenPoint moved(ScreenPoint point, ScreenPoint way, double ahead, double aside)
{
    return (ScreenPoint){point.x + way.x * ahead - way.y * aside,
                         point.y + way.y * ahead + way.x * aside};
}

static void paint_stroke(const Brush *brush, ScreenPoint from, ScreenPoint to, bool has_head)
{
    double length = hypot(to.x - from.x, to.y - from.y), half = brush->width / 2 + brush->rim;
    if (length < 0.01) {
        return;
    }
    ScreenPoint way = {(to.x - from.x) / length, (to.y - from.y) / length};
    double head = has_head ? MIN(length, ARROW_HEAD * brush->width) : 0;
    double barb = head / 2.5 + 2 * brush->rim;
    ScreenPoint shaft[] = {moved(from, way, 0, half), moved(to, way, -head, half),
                           moved(to, way, -head, -half), moved(from, way, 0, -half)};
    ScreenPoint tip[] = {moved(to, way, 2 * brush->rim, 0),
                         moved(to, way, -head - brush->rim, barb),
                         moved(to, way, -head - brush->rim, -barb)};
    surface_fill(brush->easel->surface, shaft, COUNT_OF(shaft), brush->colour);
    surface_fill(brush->easel->surface, tip, has_head ? COUNT_OF(tip) : 0, brush->colour);
}

static void paint_line(const Brush *brush, Vector from, Vector to, bool has_head)
{
    const Lens *lens = &brush->easel->lens;
    double near = TILE / 4, depths[] = {lens_see(lens, from).z, lens_see(lens, to).z};
    if ((depths[0] < near) != (depths[1] < near)) {
        Vector cut = vector_between(from, to, (depths[0] - near) / (depths[0] - depths[1]));
        *(depths[0] < near ? &from : &to) = cut;
    }
    ScreenPoint ends[2];
    if (lens_project(lens, from, &ends[0]) && lens_project(lens, to, &ends[1])) {
        paint_stroke(brush, ends[0], ends[1], has_head);
    }
}

static void paint_circle(const Brush *brush, Vector place, bool is_ring)
{
    ScreenPoint middle, corners[RING_SIDES];
    if (!lens_project(&brush->easel->lens, place, &middle)) {
        return;
    }
    double radius = is_ring ? RING_RADIUS * brush->width : BEAD_RADIUS * brush->width + brush->rim;
    for (int i = 0; i < RING_SIDES; i++) {
        double angle = 2 * PI * i / RING_SIDES;
        corners[i] = (ScreenPoint){middle.x + radius * cos(angle), middle.y + radius * sin(angle)};
    }
    for (int i = 0; is_ring && i < RING_SIDES; i++) {
        paint_stroke(brush, corners[i], corners[(i + 1) % RING_SIDES], false);
    }
    surface_fill(brush->easel->surface, corners, is_ring ? 0 : RING_SIDES, brush->colour);
}

/* Each bit of the number chooses an end of one axis. */
static Vector box_corner(Vector from, Vector to, unsigned number)
{
    return (Vector){bit(number, 0) ? to.x : from.x, bit(number, 1) ? to.y : from.y,
                    bit(number, 2) ? to.z : from.z};
}

static void paint_box_edges(const Brush *brush, Vector from, Vector to)
{
    for (unsigned corner = 0; corner < 8; corner++) {
        for (unsigned axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                paint_line(brush, box_corner(from, to, corner), box_corner(from, to, corner | axis),
                           false);
            }
        }
    }
}

static void tint_box(const Easel *easel, Vector from, Vector to, uint32_t colour)
{
    static const unsigned faces[][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                        {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    easel->surface->opacity = BOX_OPACITY;
    for (size_t face = 0; face < COUNT_OF(faces); face++) {
        Vector corners[4];
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            corners[i] = lens_see(&easel->lens, box_corner(from, to, faces[face][i]));
        }
        paint_polygon(easel, corners, COUNT_OF(corners), colour);
    }
    easel->surface->opacity = SURFACE_OPAQUE;
}

static void paint_mark(const Brush *brush, MarkKind kind, Vector from, Vector to)
{
    switch (kind) {
    case MARK_BOX: paint_box_edges(brush, from, to); break;
    case MARK_BEAD:
    case MARK_RING: paint_circle(brush, from, kind == MARK_RING); break;
    case MARK_DASH:
        paint_line(brush, vector_between(from, to, 0.25), vector_between(from, to, 0.75), false);
        break;
    default: paint_line(brush, from, to, kind == MARK_ARROW); break;
    }
}

void marks_paint(const MarkArray *marks, const Easel *easel, Vector origin)
{
    enum { INK, RIM, TINT, PASSES };
    double width = line_width(easel->surface);
    for (int pass = INK; pass < PASSES; pass++) {
        for (size_t i = 0; i < marks->count; i++) {
            const Mark *mark = &marks->items[i];
            Vector from = vector_from(origin, mark->from);
            Vector to = vector_add(from, vector_of(point_less(mark->to, mark->from)));
            if (pass != TINT) {
                Brush brush = {easel, pass == INK ? mark->colour : 0, width, pass * width / 3};
                paint_mark(&brush, mark->kind, from, to);
            } else if (mark->kind == MARK_BOX) {
                tint_box(easel, from, to, mark->colour);
            }
        }
    }
}
