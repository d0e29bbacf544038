#include "machine/av/scanout.h"

#include "base/bits.h"

#include <math.h>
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
    uint64_t cursors[VIDC_MAX_LINES], settings[VIDC_MAX_LINES];
} Picture;

/* The line that the beam is on. It is drawn whole as it starts. If a colour then changes, the rest
 * is drawn again, by catching up with the beam at each change and at the line's end. */
typedef struct {
    int number;
    bool has_video;
    uint64_t cursor;
    int stale_from;    /* or NOT_STALE */
    int next_is_up_to; /* how much of the next line's left border has been drawn */
} BeamLine;

enum { NOT_STALE = VIDC_MAX_LINE_PIXELS };

struct Scanout {
    BeamLine beam;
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

/* A monitor spreads any raster over the same glass, on which MODE 13 has square pixels. One for
 * VGA and above is adjusted so that each standard mode's are square, or twice as wide. */
static double pixel_aspect(const Raster *raster)
{
    enum { MOST_TELEVISION_LINES = 400 };
    double spread = 512.0 / raster->x.total * raster->y.total / 312;
    return raster->y.total > MOST_TELEVISION_LINES ? exp2(round(log2(spread))) : spread;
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
        .pixel_aspect = pixel_aspect(raster),
    };
    if (has_display) {
        picture->field.display = (ArcRect){
            raster->x.display.start - picture->x.start, raster->y.display.start - picture->y.start,
            span_length(raster->x.display), span_length(raster->y.display)};
    }
}

/* ---- Drawing a line ---- */

static Span overlap(Span a, Span b)
{
    int start = MIN(MAX(a.start, b.start), b.end);
    return (Span){start, MIN(MAX(a.end, start), b.end)};
}

/* Where a pixel of the raster is, among the picture's pixels or their sources. */
static size_t index_of(const Picture *picture, int x, int line)
{
    return (size_t)((line - picture->y.start) * picture->field.width + x - picture->x.start);
}

static uint8_t *source_of(const Picture *picture, int line)
{
    return picture->sources + index_of(picture, picture->x.start, line);
}

static size_t source_length(const Picture *picture, const Raster *raster)
{
    return MIN(raster->bytes_per_line, (size_t)picture->field.width);
}

static void fill(Picture *picture, int line, Span span, uint32_t colour)
{
    uint32_t *pixels = picture->pixels + index_of(picture, span.start, line);
    for (int x = 0; x < span_length(span); x++) {
        pixels[x] = colour;
    }
}

/* Here and below, `part` lies within the picture. */
static void draw_background(Picture *picture, const Vidc *vidc, const Raster *raster, int line,
                            Span part)
{
    fill(picture, line, part, BLACK);
    if (span_holds(raster->y.border, line)) {
        fill(picture, line, overlap(raster->x.border, part), vidc_colour(vidc, VIDC_BORDER));
    }
}

static void draw_cursor(Scanout *scanout, const Vidc *vidc, Span cursor, Span part)
{
    Picture *picture = scanout->drawing;
    const BeamLine *beam = &scanout->beam;
    Span shown = overlap(cursor, part);
    for (int x = shown.start; x < shown.end; x++) {
        unsigned value = (beam->cursor >> (2 * (x - cursor.start))) & 3;
        if (value != 0) {
            picture->pixels[index_of(picture, x, beam->number)] =
                vidc_colour(vidc, VIDC_BORDER + value);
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

static void draw_video(Scanout *scanout, const Vidc *vidc, const Raster *raster, Span part)
{
    Picture *picture = scanout->drawing;
    int line = scanout->beam.number;
    Span display = overlap(raster->x.display, picture->x);
    Span shown = overlap(part, display);
    const uint32_t *colours = current_colours(scanout, vidc, raster);
    const uint8_t *source = source_of(picture, line);
    uint32_t *pixels = picture->pixels + index_of(picture, display.start, line);

    /* Any eight pixels fill whole bytes. Those before the part keep their colours. */
    int first = (shown.start - display.start) / 8 * 8;
    uint32_t kept[8];
    size_t kept_size = (size_t)(shown.start - display.start - first) * sizeof *kept;
    memcpy(kept, pixels + first, kept_size);
    vidc_serialise(source + first * raster->bits_per_pixel / 8, raster->bits_per_pixel, colours,
                   pixels + first, shown.end - display.start - first);
    memcpy(pixels + first, kept, kept_size);
}

static bool covers_line(const Scanout *scanout, int line)
{
    return scanout->drawing && span_holds(scanout->drawing->y, line);
}

static void catch_up(Scanout *scanout, const Vidc *vidc, const Raster *raster, int position)
{
    const BeamLine *beam = &scanout->beam;
    if (beam->stale_from >= position || !covers_line(scanout, beam->number)) {
        return;
    }
    Span part = overlap((Span){beam->stale_from, position}, scanout->drawing->x);
    draw_background(scanout->drawing, vidc, raster, beam->number, part);
    if (beam->has_video) {
        draw_video(scanout, vidc, raster, part);
    }
    if (beam->cursor) {
        draw_cursor(scanout, vidc, raster->x.cursor, part);
    }
}

void scanout_change_colour(Scanout *scanout, const Vidc *vidc, const Raster *raster, int position)
{
    BeamLine *beam = &scanout->beam;
    catch_up(scanout, vidc, raster, MIN(position, raster->x.total));
    beam->stale_from = position < raster->x.total ? position : NOT_STALE;
    Span lead = {beam->next_is_up_to, position - raster->x.total};
    if (lead.end > lead.start && covers_line(scanout, beam->number + 1)) {
        draw_background(scanout->drawing, vidc, raster, beam->number + 1,
                        overlap(lead, scanout->drawing->x));
        beam->next_is_up_to = lead.end;
    }
    scanout_forget_lines(scanout);
}

void scanout_finish_line(Scanout *scanout, const Vidc *vidc, const Raster *raster)
{
    catch_up(scanout, vidc, raster, NOT_STALE);
    scanout->beam.stale_from = NOT_STALE;
    scanout->beam.number = -1;
}

static void draw_line(Scanout *scanout, const Vidc *vidc, const Raster *raster,
                      const ScanLine *line)
{
    BeamLine *beam = &scanout->beam;
    if (beam->stale_from != NOT_STALE) {
        catch_up(scanout, vidc, raster, NOT_STALE);
    }
    int first_pixel = line->number == beam->number + 1 ? beam->next_is_up_to : 0;
    *beam = (BeamLine){line->number, line->video, line->cursor, .stale_from = NOT_STALE};
    if (line->number == 0) {
        begin_field(scanout, raster);
    }
    if (!covers_line(scanout, line->number)) {
        return;
    }
    Picture *picture = scanout->drawing;

    /* A line that DMA should have fed is not worth remembering. */
    bool ordinary =
        first_pixel == 0 && (line->video || !span_holds(raster->y.display, line->number));
    bool has_background = ordinary && picture->settings[line->number] == scanout->settings &&
                          !picture->cursors[line->number];
    picture->cursors[line->number] = line->cursor;
    picture->settings[line->number] = ordinary ? scanout->settings : 0;
    if (!has_background) {
        draw_background(picture, vidc, raster, line->number,
                        overlap((Span){first_pixel, picture->x.end}, picture->x));
    }
    if (line->video) {
        memcpy(source_of(picture, line->number), line->video, source_length(picture, raster));
        draw_video(scanout, vidc, raster, picture->x);
    }
    if (line->cursor) {
        draw_cursor(scanout, vidc, raster->x.cursor, picture->x);
    }
}

/* No colour has changed since such a line was drawn, so the beam has nothing to catch up with. */
static bool is_already_drawn(const Scanout *scanout, const Raster *raster, const ScanLine *line)
{
    const Picture *picture = scanout->drawing;
    return line->number != 0 && picture && picture->settings[line->number] == scanout->settings &&
           line->video && picture->cursors[line->number] == line->cursor &&
           memcmp(source_of(picture, line->number), line->video, source_length(picture, raster)) ==
               0;
}

void scanout_line(Scanout *scanout, const Vidc *vidc, const Raster *raster, const ScanLine *line)
{
    if (is_already_drawn(scanout, raster, line)) {
        scanout->beam = (BeamLine){line->number, true, line->cursor, .stale_from = NOT_STALE};
    } else {
        draw_line(scanout, vidc, raster, line);
    }
}
