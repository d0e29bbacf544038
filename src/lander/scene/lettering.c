#include "lander/scene/lettering.h"

#include <string.h>

#include "base/bits.h"
#include "base/font.h"

/* Between changes this close together, the pixels that are the same are so by chance. */
#define LONGEST_GAP 16

static void add_strokes(StrokeArray *strokes, const uint32_t *row, size_t y, size_t left,
                        size_t end)
{
    for (size_t x = left, next = left; x < end; x = next) {
        while (next < end && row[next] == row[x]) {
            next++;
        }
        Stroke stroke = {(uint16_t)x, (uint16_t)y, (uint32_t)(next - x), row[x], 0};
        array_push(strokes, stroke);
    }
}

static void add_changes(StrokeArray *strokes, const uint32_t *row, size_t y, const uint8_t *bare,
                        const uint32_t colours[256])
{
    size_t left = 0, end = 0;
    for (size_t x = 0; x < SCREEN_WIDTH; x++) {
        if (row[x] != colours[bare[x]]) {
            if (end == 0 || x > end + LONGEST_GAP) {
                add_strokes(strokes, row, y, left, end);
                left = x;
            }
            end = x + 1;
        }
    }
    add_strokes(strokes, row, y, left, end);
}

/* Takes the letters out of a line of text, and leaves their cells black. */
static void take_letters(StrokeArray *strokes, uint32_t rows[FONT_SIZE][SCREEN_WIDTH], size_t top,
                         const Scene *scene, const uint32_t colours[256])
{
    size_t first = SCREEN_WIDTH, end = 0;
    for (size_t left = 0; left < SCREEN_WIDTH; left += FONT_SIZE) {
        Stroke stroke = {.x = (uint16_t)left, .y = (uint16_t)top, .length = FONT_SIZE};
        stroke.letter = font_recognise(&rows[0][0] + left, SCREEN_WIDTH, &stroke.colour);
        bool is_text = false; /* and not a scrap of the scene that looks like a letter */
        for (size_t i = 0; stroke.letter && i < (size_t)FONT_SIZE * FONT_SIZE; i++) {
            size_t x = left + i % FONT_SIZE, y = i / FONT_SIZE;
            is_text |= top < PLAY_AREA_TOP ||
                       rows[y][x] != colours[scene->bare.items[(top + y) * SCREEN_WIDTH + x]];
        }
        for (size_t i = 0; is_text && i < (size_t)FONT_SIZE * FONT_SIZE; i++) {
            rows[i / FONT_SIZE][left + i % FONT_SIZE] = colours[0];
        }
        if (is_text) {
            array_push(strokes, stroke);
            first = MIN(first, left);
            end = left + FONT_SIZE;
        }
    }
    for (size_t y = top; top >= PLAY_AREA_TOP && first < end && y < top + FONT_SIZE; y++) {
        add_strokes(strokes, rows[y - top], y, first, end); /* a wider view may lie behind them */
    }
}

void lettering_find(StrokeArray *strokes, ScreenPixels screen, const Scene *scene,
                    const uint32_t colours[256])
{
    strokes->count = 0;
    for (size_t top = 0; top < SCREEN_HEIGHT; top += FONT_SIZE) {
        size_t at = top * SCREEN_WIDTH;
        if ((!screen.pixels || screen.is_as_drawn) && top >= PLAY_AREA_TOP &&
            memcmp(scene->finished.items + at, scene->bare.items + at,
                   (size_t)FONT_SIZE * SCREEN_WIDTH) == 0) {
            continue;
        }
        uint32_t rows[FONT_SIZE][SCREEN_WIDTH];
        for (size_t y = top; y < top + FONT_SIZE; y++) {
            for (size_t x = 0; x < SCREEN_WIDTH; x++) {
                rows[y - top][x] = screen.pixels
                                       ? screen.pixels[y * screen.stride + x]
                                       : colours[scene->finished.items[y * SCREEN_WIDTH + x]];
            }
        }
        take_letters(strokes, rows, top, scene, colours);
        for (size_t y = top; y < top + FONT_SIZE; y++) {
            if (y < PLAY_AREA_TOP) {
                add_strokes(strokes, rows[y - top], y, 0, SCREEN_WIDTH);
            } else {
                add_changes(strokes, rows[y - top], y, scene->bare.items + y * SCREEN_WIDTH,
                            colours);
            }
        }
    }
}

size_t lettering_differences(ScreenPixels screen, const Scene *scene, const uint32_t colours[256])
{
    size_t count = 0;
    for (size_t y = PLAY_AREA_TOP; y < SCREEN_HEIGHT; y++) {
        const uint32_t *row = screen.pixels + y * screen.stride;
        const uint8_t *finished = scene->finished.items + y * SCREEN_WIDTH;
        for (size_t x = 0; x < SCREEN_WIDTH; x++) {
            count += row[x] != colours[finished[x]];
        }
    }
    return count;
}
