#include "machine/av/scanout.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

#define BLACK 0xFF000000U

/* One of the two fields that are drawn in turn. Most lines come round again unchanged, so each
 * remembers the bytes that it was drawn from, and the settings that VIDC had then. */
typedef struct {
    Span x, y; /* the part of the raster that it covers */
    ArcField field;
    uint32_t *pixels;
    uint8_t *sources; /* a line has no more bytes than pixels */
    uint64_t settings[VIDC_MAX_LINES];
} Picture;

struct Scanout {
    Picture pictures[2];
    Picture *drawing, *finished;
    uint64_t settings; /* counts changes to VIDC; 0 is never current */
    uint64_t colour_settings;
    uint32_t colours[256];
};

Scanout *scanout_create(void)
{
    Scanout *scanout = calloc(1, sizeof *scanout);
    if (scanout) {
        scanout->settings = 1;
    }
    return scanout;
}

void scanout_destroy(Scanout *scanout)
{
    for (size_t index = 0; scanout && index < COUNT_OF(scanout->pictures); index++) {
        free(scanout->pictures[index].pixels);
        free(scanout->pictures[index].sources);
    }
    free(scanout);
}

void scanout_forget_lines(Scanout *scanout)
{
    scanout->settings++;
}

void scanout_abandon_field(Scanout *scanout)
{
    scanout->drawing = NULL;
}

void scanout_end_field(Scanout *scanout)
{
    if (scanout->drawing) {
        scanout->finished = scanout->drawing;
    }
    scanout->drawing = NULL;
}

bool scanout_last_field(const Scanout *scanout, ArcField *field)
{
    if (scanout->finished) {
        *field = scanout->finished->field;
    }
    return scanout->finished;
}

/* ---- Beginning a field ---- */

static Span lit_span(const Axis *axis)
{
    if (span_length(axis->border) == 0 || span_length(axis->display) == 0) {
        return span_length(axis->border) ? axis->border : axis->display;
    }
    return (Span){MIN(axis->border.start, axis->display.start),
                  MAX(axis->border.end, axis->display.end)};
}

static bool same_span(Span a, Span b)
{
    return a.start == b.start && a.end == b.end;
}

static bool cover(Picture *picture, Span x, Span y)
{
    if (same_span(x, picture->x) && same_span(y, picture->y)) {
        return picture->pixels;
    }
    free(picture->pixels);
    free(picture->sources);
    *picture = (Picture){.x = x, .y = y};
    size_t area = (size_t)span_length(x) * (size_t)span_length(y);
    picture->sources = area > 0 ? malloc(area) : NULL;
    picture->pixels = picture->sources ? malloc(area * sizeof *picture->pixels) : NULL;
    /* A field that is cut short leaves some lines undrawn. */
    for (size_t index = 0; picture->pixels && index < area; index++) {
        picture->pixels[index] = BLACK;
    }
    return picture->pixels;
}

static void begin_field(Scanout *scanout, const Raster *raster)
{
    Picture *picture = &scanout->pictures[scanout->finished == &scanout->pictures[0]];
    scanout->drawing = cover(picture, lit_span(&raster->x), lit_span(&raster->y)) ? picture : NULL;
    bool has_display = span_length(raster->x.display) && span_length(raster->y.display);
    picture->field = (ArcField){
        .pixels = picture->pixels,
        .width = span_length(picture->x),
        .height = span_length(picture->y),
        /* A monitor spreads any raster over the same glass. MODE 13's has square pixels. */
        .pixel_aspect = 512.0 / raster->x.total * raster->y.total / 312,
    };
    if (has_display) {
        picture->field.display = (ArcRect){
            raster->x.display.start - picture->x.start, raster->y.display.start - picture->y.start,
            span_length(raster->x.display), span_length(raster->y.display)};
    }
}

/* ---- Drawing a line ---- */

/* The part of a span that the picture covers, from the picture's left edge. */
static Span clip(const Picture *picture, Span span)
{
    int start = MIN(MAX(span.start, picture->x.start), picture->x.end);
    int end = MIN(MAX(span.end, start), picture->x.end);
    return (Span){start - picture->x.start, end - picture->x.start};
}

static void fill(uint32_t *row, Span span, uint32_t colour)
{
    for (int x = span.start; x < span.end; x++) {
        row[x] = colour;
    }
}

static void draw_background(const Picture *picture, uint32_t *row, const Vidc *vidc,
                            const Raster *raster, int line)
{
    fill(row, clip(picture, picture->x), BLACK);
    if (span_holds(raster->y.border, line)) {
        fill(row, clip(picture, raster->x.border), vidc_colour(vidc, VIDC_BORDER));
    }
}

static void draw_cursor(const Picture *picture, uint32_t *row, const Vidc *vidc, Span cursor,
                        const uint8_t *bytes)
{
    Span shown = clip(picture, cursor);
    for (int x = shown.start; x < shown.end; x++) {
        int column = x + picture->x.start - cursor.start;
        unsigned value = (bytes[column / 4] >> (2 * (column % 4))) & 3;
        if (value != 0) {
            row[x] = vidc_colour(vidc, VIDC_BORDER + value);
        }
    }
}

static const uint32_t *current_colours(Scanout *scanout, const Vidc *vidc, const Raster *raster)
{
    if (scanout->colour_settings != scanout->settings) {
        scanout->colour_settings = scanout->settings;
        vidc_pixel_colours(vidc, raster->bits_per_pixel, scanout->colours);
    }
    return scanout->colours;
}

void scanout_line(Scanout *scanout, const Vidc *vidc, const Raster *raster, const ScanLine *line)
{
    if (line->number == 0) {
        begin_field(scanout, raster);
    }
    Picture *picture = scanout->drawing;
    if (!picture || !span_holds(picture->y, line->number)) {
        return;
    }
    size_t offset = (size_t)(line->number - picture->y.start) * (size_t)picture->field.width;
    uint32_t *row = picture->pixels + offset;
    uint8_t *source = picture->sources + offset;
    Span display = clip(picture, raster->x.display);
    size_t length = MIN(raster->bytes_per_line, (size_t)span_length(display));

    /* A line that the cursor crosses, or that DMA should have fed, is not worth remembering. */
    bool ordinary = !line->cursor && (line->video || !span_holds(raster->y.display, line->number));
    bool remembered = ordinary && picture->settings[line->number] == scanout->settings;
    picture->settings[line->number] = ordinary ? scanout->settings : 0;
    if (!remembered) {
        draw_background(picture, row, vidc, raster, line->number);
    }
    if (line->video && !(remembered && memcmp(source, line->video, length) == 0)) {
        memcpy(source, line->video, length);
        vidc_serialise(line->video, raster->bits_per_pixel, current_colours(scanout, vidc, raster),
                       row + display.start, span_length(display));
    }
    if (line->cursor) {
        draw_cursor(picture, row, vidc, raster->x.cursor, line->cursor);
    }
}
