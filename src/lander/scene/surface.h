/* A picture that is filled with flat polygons, from front to back, on black.
 *
 * Each pixel has eight samples, and each sample goes to the first polygon that covers it. So edges
 * are anti-aliased, and two polygons with an edge in common leave no crack.
 */
#pragma once

#include "arclander/video.h"
#include "lander/scene/scene.h"

#define SURFACE_LARGEST 16384 /* each way */
#define SURFACE_OPAQUE 8

typedef struct {
    int left, right; /* empty unless left <= right */
} RowSpan;

/* Start from {0}. */
typedef struct {
    uint32_t *pixels; /* 0xFFRRGGBB, in rows of `width` */
    int width, height;
    double top, bottom; /* polygons are cut off above and below these */
    unsigned opacity;   /* of the polygons to come, in eighths */

    uint8_t *taken;   /* for each pixel, a bit for each sample */
    uint8_t *flips;   /* the samples for which an edge of this polygon lies just to the left */
    RowSpan *flipped; /* for each row, from the left of the polygon's box */
    RowSpan *drawn;
} Surface;

/* Makes it black, at this size. Returns false if it is too large, or memory is short. */
bool surface_begin(Surface *surface, int width, int height);
void surface_free(Surface *surface);

/* Starts one that has just been begun as a copy of another, which is as wide and no taller. */
void surface_lay(Surface *surface, const Surface *top);

ArcField surface_field(const Surface *surface);

/* Fills a polygon behind all that is there. The corners are in pixels, within a billion or so. */
void surface_fill(Surface *surface, const ScreenPoint *corners, size_t count, uint32_t colour);
/* The same, but quicker, from a top left corner to a bottom right one. */
void surface_fill_box(Surface *surface, ScreenPoint from, ScreenPoint to, uint32_t colour);
