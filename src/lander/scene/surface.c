#include "lander/scene/surface.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

#define BLACK 0xFF000000U
#define EACH UINT64_C(0x0101010101010101) /* times a byte: that byte for each pixel of a group */

/* A row of pixels is eight lines of samples. Masks are looked at eight pixels at a time. */
enum { SAMPLES = 8, GROUP = 8, FRACTION_BITS = 20, ONE = 1 << FRACTION_BITS };

/* How far across its pixel each line's sample is, in sixteenths: eight queens. */
static const int64_t sample_places[SAMPLES] = {7, 13, 5, 15, 3, 9, 1, 11};

/* The samples that a polygon may take, by its opacity. */
static const uint8_t screens[] = {0x00, 0x01, 0x11, 0x15, 0x55, 0x57, 0x77, 0x7F, 0xFF};

static const RowSpan no_span = {INT_MAX, -1};

static size_t mask_stride(const Surface *surface)
{
    return (size_t)surface->width / GROUP * GROUP + GROUP;
}

static uint64_t group_at(const uint8_t *masks)
{
    return read_le32(masks) | (uint64_t)read_le32(masks + 4) << 32;
}

static void widen(RowSpan *span, int left, int right)
{
    span->left = MIN(span->left, left);
    span->right = MAX(span->right, right);
}

void surface_free(Surface *surface)
{
    free(surface->pixels);
    free(surface->taken);
    free(surface->flips);
    free(surface->flipped);
    free(surface->drawn);
    *surface = (Surface){0};
}

static bool resize(Surface *surface, int width, int height)
{
    surface_free(surface);
    size_t rows = (size_t)height;
    *surface = (Surface){.width = width, .height = height};
    surface->pixels = calloc(rows * (size_t)width + GROUP, sizeof *surface->pixels);
    surface->taken = calloc(rows, mask_stride(surface));
    surface->flips = calloc(rows, mask_stride(surface));
    surface->flipped = malloc(rows * sizeof(RowSpan));
    surface->drawn = malloc(rows * sizeof(RowSpan));
    if (!surface->pixels || !surface->taken || !surface->flips || !surface->flipped ||
        !surface->drawn) {
        surface_free(surface);
        return false;
    }
    for (size_t y = 0; y < rows; y++) {
        surface->flipped[y] = no_span;
        surface->drawn[y] = (RowSpan){0, width - 1};
    }
    return true;
}

bool surface_begin(Surface *surface, int width, int height)
{
    if (width < 1 || height < 1 || width > SURFACE_LARGEST || height > SURFACE_LARGEST ||
        ((width != surface->width || height != surface->height) &&
         !resize(surface, width, height))) {
        return false;
    }
    for (size_t y = 0; y < (size_t)height; y++) {
        RowSpan span = surface->drawn[y];
        if (span.left <= span.right) {
            size_t left = (size_t)span.left, length = (size_t)MIN(span.right + 1, width) - left;
            uint32_t *pixels = surface->pixels + y * (size_t)width + left;
            for (size_t x = 0; x < length; x++) {
                pixels[x] = BLACK;
            }
            memset(surface->taken + y * mask_stride(surface) + left, 0, length);
        }
        surface->drawn[y] = no_span;
    }
    surface->top = 0;
    surface->bottom = height;
    surface->opacity = SURFACE_OPAQUE;
    return true;
}

void surface_lay(Surface *surface, const Surface *top)
{
    for (size_t y = 0; y < (size_t)top->height; y++) {
        RowSpan span = surface->drawn[y] = top->drawn[y];
        if (span.left <= span.right) {
            size_t left = (size_t)span.left,
                   length = (size_t)MIN(span.right + 1, top->width) - left;
            size_t pixel = y * (size_t)top->width + left, mask = y * mask_stride(top) + left;
            memcpy(surface->pixels + pixel, top->pixels + pixel, length * sizeof *top->pixels);
            memcpy(surface->taken + mask, top->taken + mask, length);
        }
    }
}

ArcField surface_field(const Surface *surface)
{
    return (ArcField){.pixels = surface->pixels,
                      .width = surface->width,
                      .height = surface->height,
                      .display = {0, 0, surface->width, surface->height},
                      .pixel_aspect = 1};
}

/* ---- Edges ---- */

/* The box around a polygon. Its flips are packed together, so that they stay in the cache. */
typedef struct {
    int left, right;
    size_t top, stride;
} Box;

static uint8_t *flips_of_row(const Surface *surface, const Box *box, size_t y)
{
    return surface->flips + (y - box->top) * box->stride;
}

/* The first line of samples at or below `y`. */
static int line_below(const Surface *surface, double y)
{
    double line = MAX(surface->top, MIN(y, surface->bottom)) * (double)SAMPLES - 0.5;
    int whole = (int)line;
    return whole + (whole < line);
}

/* An edge is always walked downwards, so that it is the same for the polygons on either side. */
static void flip_edge(Surface *surface, const Box *box, ScreenPoint upper, ScreenPoint lower)
{
    int line = line_below(surface, upper.y), end = line_below(surface, lower.y);
    if (line >= end) {
        return;
    }
    double slope = (lower.x - upper.x) / (lower.y - upper.y);
    int64_t x =
        (int64_t)((upper.x + slope * ((line + 0.5) / (double)SAMPLES - upper.y)) * (double)ONE) +
        ONE - 1;
    int64_t step = end - line > 1 ? (int64_t)(slope * (double)ONE / (double)SAMPLES) : 0;
    x -= (int64_t)box->left * ONE;
    int64_t rightmost = (int64_t)(box->right - box->left) * ONE;
    while (line < end) {
        size_t y = (size_t)line / SAMPLES;
        uint8_t *flips = flips_of_row(surface, box, y);
        RowSpan span = surface->flipped[y];
        /* Most rows are crossed from top to bottom, inside the box. */
        int64_t low = MIN(x, x + step * (SAMPLES - 1)) - ONE,
                high = MAX(x, x + step * (SAMPLES - 1));
        if (line % SAMPLES == 0 && line + SAMPLES <= end && low >= 0 && high <= rightmost) {
            for (unsigned sample = 0; sample < SAMPLES; sample++, x += step) {
                flips[(x - sample_places[sample] * (ONE / 16)) >> FRACTION_BITS] ^=
                    (uint8_t)(1U << sample);
            }
            widen(&surface->flipped[y], (int)(low >> FRACTION_BITS), (int)(high >> FRACTION_BITS));
            line += SAMPLES;
            continue;
        }
        for (int stop = MIN(end, (int)(y + 1) * SAMPLES); line < stop; line++, x += step) {
            unsigned sample = (unsigned)line % SAMPLES;
            int64_t place = x - sample_places[sample] * (ONE / 16);
            int column = (int)(MAX(0, MIN(place, rightmost)) >> FRACTION_BITS);
            flips[column] ^= (uint8_t)(1U << sample);
            widen(&span, column, column);
        }
        surface->flipped[y] = span;
    }
}

/* ---- Filling ---- */

/* How many bits each byte has. */
static uint64_t count_samples(uint64_t masks)
{
    masks -= masks >> 1 & 0x55 * EACH;
    masks = (masks & 0x33 * EACH) + (masks >> 2 & 0x33 * EACH);
    return (masks + (masks >> 4)) & 0x0F * EACH;
}

/* A polygon adds to a pixel the difference between two shares of its colour, for the samples that
 * are taken after it and before it. So parts in one colour add up to exactly that colour. */
#if defined __SSE2__ && __has_builtin(__builtin_shufflevector)

typedef uint64_t Longs __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));
typedef uint16_t Halves __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));

static Halves spread(uint64_t bytes)
{
    return (Halves)__builtin_shufflevector((Bytes)(Longs){bytes}, (Bytes){0}, 0, 16, 1, 17, 2, 18,
                                           3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

static Halves double_low(Halves a)
{
    return __builtin_shufflevector(a, a, 0, 8, 1, 9, 2, 10, 3, 11);
}

static Halves double_high(Halves a)
{
    return __builtin_shufflevector(a, a, 4, 12, 5, 13, 6, 14, 7, 15);
}

/* The colour's bytes are cut in two, so that eight times either part still fits in one. */
typedef struct {
    uint32_t colour;
    Halves eighth, left_over;
} Ink;

static Ink mix_ink(uint32_t colour)
{
    return (Ink){colour | BLACK, (Halves)((Words){0} + (colour >> 3 & 0x1F1F1F)),
                 (Halves)((Words){0} + (colour & 0x070707))};
}

/* Each pixel's count of samples is in both of its halves. */
static void add_to_four(uint32_t *pixels, Halves before, Halves after, const Ink *ink)
{
    Halves four;
    memcpy(&four, pixels, sizeof four);
    four += (after - before) * ink->eighth + (after * ink->left_over >> 3 & 0x0707) -
            (before * ink->left_over >> 3 & 0x0707);
    memcpy(pixels, &four, sizeof four);
}

static void add_samples(uint32_t *pixels, uint64_t before, uint64_t after, const Ink *ink)
{
    Halves from = spread(before), to = spread(after);
    add_to_four(pixels, double_low(from), double_low(to), ink);
    add_to_four(pixels + 4, double_high(from), double_high(to), ink);
}

#else

typedef struct {
    uint32_t colour;
    uint32_t shares[SAMPLES + 1];
} Ink;

static Ink mix_ink(uint32_t colour)
{
    Ink ink = {.colour = colour | BLACK};
    for (uint32_t samples = 0; samples <= SAMPLES; samples++) {
        ink.shares[samples] = ((colour & 0xFF00FF) * samples / SAMPLES & 0xFF00FF) |
                              ((colour & 0x00FF00) * samples / SAMPLES & 0x00FF00);
    }
    return ink;
}

static void add_samples(uint32_t *pixels, uint64_t before, uint64_t after, const Ink *ink)
{
    for (int i = 0; i < GROUP; i++, before >>= 8, after >>= 8) {
        pixels[i] += ink->shares[after & 0xFF] - ink->shares[before & 0xFF];
    }
}

#endif

static inline void fill_group(uint32_t *pixels, uint8_t *taken, uint64_t masks, const Ink *ink)
{
    uint64_t before = group_at(taken), won = masks & ~before, after = before | masks;
    if (!won) {
        return;
    }
    write_le32(taken, (uint32_t)after);
    write_le32(taken + 4, (uint32_t)(after >> 32));
    if (won != UINT64_MAX) {
        add_samples(pixels, count_samples(before), count_samples(after), ink);
        return;
    }
    uint32_t colour = ink->colour;
    for (int i = 0; i < GROUP; i++) {
        pixels[i] = colour;
    }
}

/* A sample is inside if it has been flipped an odd number of times. This leaves the flips clear,
 * for the next polygon. The last group may run past the row's end, but adds nothing there. */
static void fill_row(Surface *surface, const Box *box, size_t y, const Ink *ink)
{
    RowSpan span = surface->flipped[y];
    if (span.left > span.right) {
        return;
    }
    uint32_t *pixels = surface->pixels + y * (size_t)surface->width + box->left;
    uint8_t *taken = surface->taken + y * mask_stride(surface) + box->left;
    uint8_t *flips = flips_of_row(surface, box, y);
    uint64_t masks = 0, screen = screens[surface->opacity] * EACH;
    for (int x = span.left / GROUP * GROUP; x <= span.right; x += GROUP) {
        uint64_t flipped = group_at(flips + x);
        memset(flips + x, 0, GROUP);
        flipped ^= flipped << 8;
        flipped ^= flipped << 16;
        flipped ^= flipped << 32;
        masks = flipped ^ (masks >> 56) * EACH;
        fill_group(pixels + x, taken + x, masks & screen, ink);
    }
    surface->flipped[y] = no_span;
    widen(&surface->drawn[y], box->left + span.left, box->left + span.right);
}

void surface_fill(Surface *surface, const ScreenPoint *corners, size_t count, uint32_t colour)
{
    ScreenPoint least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        least = (ScreenPoint){MIN(least.x, corners[i].x), MIN(least.y, corners[i].y)};
        most = (ScreenPoint){MAX(most.x, corners[i].x), MAX(most.y, corners[i].y)};
    }
    int first = line_below(surface, least.y), end = line_below(surface, most.y);
    if (first >= end || most.x <= 0 || least.x >= surface->width) {
        return;
    }
    Box box = {(int)MAX(0, least.x - 1) / GROUP * GROUP, (int)MIN(most.x + 2, surface->width),
               .top = (size_t)first / SAMPLES};
    box.stride = (size_t)(box.right - box.left) / GROUP * GROUP + GROUP;
    for (size_t i = 0; i < count; i++) {
        ScreenPoint a = corners[i], b = corners[i + 1 < count ? i + 1 : 0];
        flip_edge(surface, &box, a.y < b.y ? a : b, a.y < b.y ? b : a);
    }
    Ink ink = mix_ink(colour);
    for (int y = first / SAMPLES; y * SAMPLES < end; y++) {
        fill_row(surface, &box, (size_t)y, &ink);
    }
}

/* The samples of a group's pixels that lie at or to the right of `x`, which is from its left. */
static uint64_t samples_from(double x)
{
    /* Of sample_places, those that lie beyond each eighth of the way across. */
    static const uint8_t rests[] = {0xFF, 0xBF, 0xAF, 0xAB, 0xAA, 0x8A, 0x0A, 0x08};
    if (x >= GROUP) {
        return 0;
    }
    unsigned eighths = (unsigned)(MAX(x, 0) * SAMPLES + 0.5);
    return eighths == GROUP * SAMPLES
               ? 0
               : (UINT64_MAX << 8 | rests[eighths % SAMPLES]) << eighths / SAMPLES * 8;
}

void surface_fill_box(Surface *surface, ScreenPoint from, ScreenPoint to, uint32_t colour)
{
    int first = line_below(surface, from.y), end = line_below(surface, to.y);
    double least = MAX(from.x, 0), most = MIN(to.x, surface->width);
    if (first >= end || least >= most) {
        return;
    }
    Ink ink = mix_ink(colour);
    for (int x = (int)least / GROUP * GROUP; x < most; x += GROUP) {
        uint64_t across =
            samples_from(least - x) & ~samples_from(most - x) & screens[surface->opacity] * EACH;
        for (int y = first / SAMPLES; y * SAMPLES < end; y++) {
            unsigned lines =
                0xFFU << MAX(first - y * SAMPLES, 0) & 0xFFU >> MAX((y + 1) * SAMPLES - end, 0);
            fill_group(surface->pixels + (size_t)y * (size_t)surface->width + x,
                       surface->taken + (size_t)y * mask_stride(surface) + x, across & lines * EACH,
                       &ink);
            widen(&surface->drawn[y], x, x + GROUP - 1);
        }
    }
}
