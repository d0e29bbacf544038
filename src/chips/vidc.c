#include "chips/vidc.h"

#include "base/bits.h"

/* No monitor could show a smaller raster, and emulating one would cost the host dear. */
enum { MIN_LINE_PIXELS = 192, MIN_LINES = 32 };

bool vidc_write(Vidc *vidc, uint32_t data)
{
    unsigned number = vidc_register_named_by(data);
    uint32_t value = bits(data, 23, 0);
    bool changed = vidc->registers[number] != value;
    bool is_sound = (number >= VIDC_STEREO && number < VIDC_HCR) || number == VIDC_SOUND_RATE;
    vidc->registers[number] = value;
    return changed && !is_sound;
}

static int timing_field(const Vidc *vidc, unsigned number)
{
    return (int)bits(vidc->registers[number], 23, VIDC_TIMING_SHIFT);
}

/* The span that a pair of registers gives, clipped to the axis. */
static Span span_of(const Vidc *vidc, unsigned start_register, unsigned end_register, int scale,
                    int offset, int total)
{
    int start = MIN(scale * timing_field(vidc, start_register) + offset, total);
    int end = MIN(scale * timing_field(vidc, end_register) + offset, total);
    return (Span){start, MAX(start, end)};
}

static Axis horizontal_axis(const Vidc *vidc, unsigned depth)
{
    /* Pixels take longer to come through the serialiser when there are more to a word. */
    static const int display_delay[] = {19, 11, 7, 5};
    int total = MAX(2 * timing_field(vidc, VIDC_HCR) + 2, MIN_LINE_PIXELS);
    int cursor = (int)bits(vidc->registers[VIDC_HCSR], 23, 13) + 6;
    return (Axis){
        .total = total,
        .border = span_of(vidc, VIDC_HBSR, VIDC_HBER, 2, 1, total),
        .display = span_of(vidc, VIDC_HDSR, VIDC_HDER, 2, display_delay[depth], total),
        .cursor = {cursor, cursor + VIDC_CURSOR_WIDTH},
    };
}

static Axis vertical_axis(const Vidc *vidc)
{
    int total = MAX(timing_field(vidc, VIDC_VCR) + 1, MIN_LINES);
    return (Axis){
        .total = total,
        .border = span_of(vidc, VIDC_VBSR, VIDC_VBER, 1, 1, total),
        .display = span_of(vidc, VIDC_VDSR, VIDC_VDER, 1, 1, total),
        .cursor = span_of(vidc, VIDC_VCSR, VIDC_VCER, 1, 1, total),
    };
}

Raster vidc_raster(const Vidc *vidc)
{
    static const unsigned megahertz[] = {8, 12, 16, 24};
    uint32_t control = vidc->registers[VIDC_CONTROL];
    unsigned depth = bits(control, 3, 2);
    Raster raster = {
        .x = horizontal_axis(vidc, depth),
        .y = vertical_axis(vidc),
        .bits_per_pixel = 1 << depth,
        .pixel_time = ARC_MICROSECOND / megahertz[bits(control, 1, 0)],
    };
    raster.bytes_per_line =
        (uint32_t)(span_length(raster.x.display) * raster.bits_per_pixel + 7) / 8;
    return raster;
}

static uint32_t to_host_colour(uint32_t bgr)
{
    uint32_t nibbles = bits(bgr, 3, 0) << 16 | bits(bgr, 7, 4) << 8 | bits(bgr, 11, 8);
    return 0xFF000000U | nibbles * 17;
}

uint32_t vidc_colour(const Vidc *vidc, unsigned number)
{
    return to_host_colour(vidc->registers[number]);
}

void vidc_pixel_colours(const Vidc *vidc, int bits_per_pixel, uint32_t colours[256])
{
    for (uint32_t pixel = 0; pixel < 1U << bits_per_pixel; pixel++) {
        uint32_t bgr = vidc->registers[VIDC_PALETTE + pixel % 16];
        if (bits_per_pixel == 8) {
            /* The top four bits bypass the palette, and drive the top bits of the guns. */
            bgr = (bgr & 0x737) | bits(pixel, 4, 4) << 3 | bits(pixel, 6, 5) << 6 |
                  bits(pixel, 7, 7) << 11;
        }
        colours[pixel] = to_host_colour(bgr);
    }
}

void vidc_serialise(const uint8_t *restrict bytes, int bits_per_pixel,
                    const uint32_t colours[restrict 256], uint32_t *restrict pixels, int count)
{
    if (bits_per_pixel == 8) {
        for (int x = 0; x < count; x++) {
            pixels[x] = colours[bytes[x]];
        }
        return;
    }
    int x = 0;
    for (; bits_per_pixel == 4 && x + 1 < count; x += 2) {
        pixels[x] = colours[bytes[x / 2] & 15];
        pixels[x + 1] = colours[bytes[x / 2] >> 4];
    }
    unsigned mask = (1U << bits_per_pixel) - 1;
    for (; x < count; x++) {
        unsigned position = (unsigned)(x * bits_per_pixel);
        pixels[x] = colours[((unsigned)bytes[position / 8] >> (position % 8)) & mask];
    }
}

StereoLevel vidc_sound_level(const Vidc *vidc, uint32_t address, uint8_t byte)
{
    /* Position 0 is not defined, and is taken for the centre. */
    static const int sixths_on_right[] = {3, 0, 1, 2, 3, 4, 5, 6};
    int right = sixths_on_right[bits(vidc->registers[VIDC_STEREO + (address + 1) % 8], 2, 0)];
    int size = (int)((16 + bits(byte, 4, 1)) << bits(byte, 7, 5)) - 16;
    int level = bit(byte, 0) ? -size : size;
    return (StereoLevel){level * (6 - right), level * right};
}

ArcTime vidc_sample_time(const Vidc *vidc)
{
    return (bits(vidc->registers[VIDC_SOUND_RATE], 7, 0) + 2) * ARC_MICROSECOND;
}
