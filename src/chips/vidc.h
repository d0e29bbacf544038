/* VIDC1a, the video controller: its registers, the raster that they describe, and its colours.
 *
 * It is write-only. The top byte of the data names the register. */
#pragma once

#include "arclander/machine.h"

/* A register's number is its top byte over four. */
typedef enum {
    VIDC_PALETTE = 0,
    VIDC_BORDER = 16, /* the three cursor colours follow */
    VIDC_STEREO = 24, /* channel 7, then 0 to 6 */
    VIDC_HCR = 32,
    VIDC_HSWR,
    VIDC_HBSR,
    VIDC_HDSR,
    VIDC_HDER,
    VIDC_HBER,
    VIDC_HCSR,
    VIDC_HIR,
    VIDC_VCR,
    VIDC_VSWR,
    VIDC_VBSR,
    VIDC_VDSR,
    VIDC_VDER,
    VIDC_VBER,
    VIDC_VCSR,
    VIDC_VCER,
    VIDC_SOUND_RATE = 48,
    VIDC_CONTROL = 56,
    VIDC_REGISTERS = 64,
} VidcRegister;

enum {
    VIDC_TIMING_SHIFT = 14,
    VIDC_CURSOR_WIDTH = 32,
    VIDC_CURSOR_BYTES = 8,
    VIDC_MAX_LINE_PIXELS = 2048,
    VIDC_MAX_LINES = 1024,
};

typedef struct {
    uint32_t registers[VIDC_REGISTERS];
} Vidc;

/* Positions count from the start of sync, and `end` is exclusive. */
typedef struct {
    int start, end;
} Span;

static inline int span_length(Span span)
{
    return span.end - span.start;
}

static inline bool span_holds(Span span, int position)
{
    return position >= span.start && position < span.end;
}

/* One direction of the raster. Border and display lie within the total, and may be empty. */
typedef struct {
    int total;
    Span border, display, cursor;
} Axis;

typedef struct {
    Axis x, y;
    int bits_per_pixel;
    uint32_t bytes_per_line;
    ArcTime pixel_time;
} Raster;

static inline unsigned vidc_register_named_by(uint32_t data)
{
    return data >> 26;
}

/* Returns true if that changes the picture. */
bool vidc_write(Vidc *vidc, uint32_t data);

Raster vidc_raster(const Vidc *vidc);

/* As 0xFFRRGGBB: what a colour register holds, and what each value of a pixel shows. */
uint32_t vidc_colour(const Vidc *vidc, unsigned number);
void vidc_pixel_colours(const Vidc *vidc, int bits_per_pixel, uint32_t colours[256]);

/* Turns packed pixels, the leftmost in the lowest bits, into colours. */
void vidc_serialise(const uint8_t *bytes, int bits_per_pixel, const uint32_t colours[256],
                    uint32_t *pixels, int count);

/* The time for which each byte of sound plays. */
ArcTime vidc_sample_time(const Vidc *vidc);

/* The loudest byte, in the six sixths of one side. */
enum { VIDC_FULL_LEVEL = 3952 * 6 };

typedef struct {
    int left, right;
} StereoLevel;

/* What a byte of sound puts out. Bytes go round the eight channels by their addresses. */
StereoLevel vidc_sound_level(const Vidc *vidc, uint32_t address, uint8_t byte);
