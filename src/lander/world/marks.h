/* Lines and words that are drawn over the world, to explain it. */
#pragma once

#include "arclander/error.h"
#include "lander/scene/paint.h"

enum {
    MARK_WHITE = 0xFFFFFF,
    MARK_GREY = 0x98A2B3,
    MARK_BLUE = 0x74B6FF,
    MARK_CYAN = 0x6FD8D8,
    MARK_GREEN = 0x8FD48A,
    MARK_YELLOW = 0xFFD75E,
    MARK_ORANGE = 0xFFA657,
    MARK_RED = 0xFF7070,
    MARK_PURPLE = 0xCFA6FF,
};

/* A bead and a ring are at `from`. A box has `from` and `to` for opposite corners. */
typedef enum { MARK_LINE, MARK_DASH, MARK_ARROW, MARK_BEAD, MARK_RING, MARK_BOX } MarkKind;

typedef struct {
    MarkKind kind;
    uint32_t colour;
    ScenePoint from, to; /* in the world */
    char label[48];      /* beside `to`; or "" */
} Mark;

/* The first is drawn on top. */
typedef ARRAY(Mark) MarkArray;

void marks_add(MarkArray *marks, MarkKind kind, uint32_t colour, ScenePoint from, ScenePoint to);

/* Of the mark that was last added. */
ARC_PRINTF(2) void marks_label(MarkArray *marks, const char *format, ...);

/* Words at a place in a picture. */
typedef struct {
    ScreenPoint corner;
    uint32_t colour;
    const char *text;
} Label;

typedef ARRAY(Label) LabelArray;

/* The way from `origin` to a point in the world, which wraps. */
Vector vector_from(Vector origin, ScenePoint point);

/* Finds a place for each label, clear of the others and below `top`, for letters of this size. */
void marks_place_labels(LabelArray *labels, const MarkArray *marks, const Easel *easel,
                        Vector origin, ScreenPoint letter, double top);

/* In the built-in font, whose letters are FONT_SIZE times `scale` each way. */
void paint_label(Surface *surface, const Label *label, int scale);

void marks_paint(const MarkArray *marks, const Easel *easel, Vector origin);
