#include "app/capture/gif.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "host/file.h"

enum {
    UNCHANGED = 255, /* the palette's last entry, which lets the picture before show through */
    SHADES = 1 << 18,
    CLEAR_CODE = 256,
    END_CODE,
    FIRST_CODE,
    CODES = 4096,
    BLOCK = 255,
};

/* The changed pixels whose colours are the same in the top six bits of each part. */
typedef struct {
    uint32_t number, count, lead;
    uint8_t bgr[3]; /* that most of them have, if any does; it is `lead` ahead of the rest */
    uint8_t entry;  /* the nearest in the palette */
    float weight, error;
} Shade;

struct Gif {
    FILE *file;
    uint8_t size[4];
    size_t pixels;
    uint8_t *last; /* the picture before, if `has_last` */
    bool has_last;

    Shade shades[SHADES];
    uint32_t shade_count, places[SHADES]; /* among them, by number; an old one is not cleared */

    /* Nor is an old one of `longer`, which gives the code for a code and one more byte. */
    uint16_t longer[CODES][256];
    uint32_t makings[CODES];
    uint32_t waiting, waiting_bits;
    uint8_t block[1 + BLOCK]; /* its length, and its bytes */
};

Gif *gif_open(const char *path, int width, int height, ArcError *error)
{
    static const char forever[] = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0";
    size_t pixels = (size_t)width * (size_t)height;
    Gif *gif = calloc(1, sizeof *gif + 3 * pixels);
    if (!gif) {
        arc_fail(error, "not enough memory");
    }
    if (!gif || !(gif->file = file_create(path, error))) {
        free(gif);
        return NULL;
    }
    gif->pixels = pixels;
    gif->last = (uint8_t *)(gif + 1);
    write_le32(gif->size, (uint32_t)width | (uint32_t)height << 16);
    fputs("GIF89a", gif->file);
    fwrite(gif->size, 1, sizeof gif->size, gif->file);
    fwrite("\x70\0", 1, 3, gif->file); /* there is no palette for the whole file */
    fwrite(forever, 1, sizeof forever, gif->file);
    return gif;
}

bool gif_close(Gif *gif)
{
    fputc(';', gif->file);
    bool ok = !ferror(gif->file);
    ok = fclose(gif->file) == 0 && ok;
    free(gif);
    return ok;
}

/* ---- The palette ---- */

/* NULL if the pixel has not changed. */
static Shade *shade_of(Gif *gif, const uint8_t *bgr, size_t pixel)
{
    const uint8_t *now = bgr + 3 * pixel, *last = gif->last + 3 * pixel;
    if (gif->has_last && now[0] == last[0] && now[1] == last[1] && now[2] == last[2]) {
        return NULL;
    }
    uint32_t number = (uint32_t)(now[0] >> 2 | now[1] >> 2 << 6 | now[2] >> 2 << 12);
    uint32_t *place = &gif->places[number];
    if (*place >= gif->shade_count || gif->shades[*place].number != number) {
        *place = gif->shade_count++;
        gif->shades[*place] = (Shade){number, .error = INFINITY};
    }
    return &gif->shades[*place];
}

static void count_pixel(Shade *shade, const uint8_t *bgr)
{
    if (shade->lead == 0) {
        memcpy(shade->bgr, bgr, 3);
    }
    shade->lead = memcmp(shade->bgr, bgr, 3) == 0 ? shade->lead + 1 : shade->lead - 1;
    shade->count++;
}

/* Each entry goes to the shade that is worst served so far. Area counts for less than difference,
 * so that a spark keeps its colour. */
static void write_palette(Gif *gif)
{
    Shade *shades = gif->shades, *end = shades + gif->shade_count, *worst = shades;
    for (Shade *shade = shades; shade < end; shade++) {
        shade->weight = sqrtf((float)shade->count);
    }
    for (int entry = 0; entry <= UNCHANGED; entry++) {
        const uint8_t *bgr = worst->bgr;
        fwrite((uint8_t[]){bgr[2], bgr[1], bgr[0]}, 1, 3, gif->file);
        for (Shade *shade = worst = shades; entry < UNCHANGED && shade < end; shade++) {
            int b = shade->bgr[0] - bgr[0], g = shade->bgr[1] - bgr[1], r = shade->bgr[2] - bgr[2];
            float error = shade->weight * (float)(b * b + 3 * g * g + 2 * r * r);
            if (error < shade->error) {
                shade->error = error;
                shade->entry = (uint8_t)entry;
            }
            worst = shade->error > worst->error ? shade : worst;
        }
    }
}

/* ---- LZW ---- */

static void end_block(Gif *gif)
{
    fwrite(gif->block, 1, 1U + gif->block[0], gif->file);
    gif->block[0] = 0;
}

static void write_bits(Gif *gif, uint32_t value, uint32_t count)
{
    gif->waiting |= value << gif->waiting_bits;
    for (gif->waiting_bits += count; gif->waiting_bits >= 8; gif->waiting_bits -= 8) {
        if (gif->block[0] == BLOCK) {
            end_block(gif);
        }
        gif->block[++gif->block[0]] = (uint8_t)gif->waiting;
        gif->waiting >>= 8;
    }
}

/* A code is as wide as the highest that has been given out. */
static void write_code(Gif *gif, uint32_t code, uint32_t codes)
{
    write_bits(gif, code, 32 - (uint32_t)__builtin_clz(MIN(codes, CODES) - 1));
}

static void write_pixels(Gif *gif, const uint8_t *bgr)
{
    uint32_t code = 0, codes = FIRST_CODE;
    fputc(8, gif->file);
    write_code(gif, CLEAR_CODE, codes);
    for (size_t pixel = 0; pixel < gif->pixels; pixel++) {
        const Shade *shade = shade_of(gif, bgr, pixel);
        uint8_t entry = shade ? shade->entry : UNCHANGED;
        uint32_t making = code << 8 | entry, longer = gif->longer[code][entry];
        if (pixel > 0 && longer >= FIRST_CODE && longer < codes && gif->makings[longer] == making) {
            code = longer;
            continue;
        }
        if (pixel > 0) {
            write_code(gif, code, codes);
            gif->longer[code][entry] = (uint16_t)codes;
            gif->makings[codes++] = making;
        }
        if (codes == CODES) {
            write_code(gif, CLEAR_CODE, codes);
            codes = FIRST_CODE;
        }
        code = entry;
    }
    write_code(gif, code, codes);
    write_code(gif, END_CODE, codes + 1);
    write_bits(gif, 0, -gif->waiting_bits % 8);
    end_block(gif);
    end_block(gif); /* an empty one ends them */
}

bool gif_add(Gif *gif, const uint8_t *bgr)
{
    /* It is laid over the last for two hundredths of a second, from the top left. */
    static const uint8_t start[] = {0x21, 0xF9, 4, 0x05, 2, 0, UNCHANGED, 0, ',', 0, 0, 0, 0};
    gif->shade_count = 0;
    for (size_t pixel = 0; pixel < gif->pixels; pixel++) {
        Shade *shade = shade_of(gif, bgr, pixel);
        if (shade) {
            count_pixel(shade, bgr + 3 * pixel);
        }
    }
    fwrite(start, 1, sizeof start, gif->file);
    fwrite(gif->size, 1, sizeof gif->size, gif->file);
    fputc(0x87, gif->file); /* it has 256 colours of its own */
    write_palette(gif);
    write_pixels(gif, bgr);
    memcpy(gif->last, bgr, 3 * gif->pixels);
    gif->has_last = true;
    return !ferror(gif->file);
}
