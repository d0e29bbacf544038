#include "lander/scene/lettering.h"

/* Between changes this close together, the pixels that are the same are so by chance. */
#define LONGEST_GAP 16

static void add_strokes(StrokeArray *strokes, const uint32_t *row, size_t y, size_t left,
                        size_t end)
{
    for (size_t x = left, next = left; x < end; x = next) {
        while (next < end && row[next] == row[x]) {
            next++;
        }
        Stroke stroke = {(uint16_t)x, (uint16_t)y, (uint32_t)(next - x), row[x]};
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

void lettering_find(StrokeArray *strokes, ScreenPixels screen, const Scene *scene,
                    const uint32_t colours[256])
{
    strokes->count = 0;
    for (size_t y = 0; y < SCREEN_HEIGHT; y++) {
        uint32_t own[SCREEN_WIDTH];
        const uint32_t *row = screen.pixels ? screen.pixels + y * screen.stride : own;
        for (size_t x = 0; !screen.pixels && x < SCREEN_WIDTH; x++) {
            own[x] = colours[scene->finished.items[y * SCREEN_WIDTH + x]];
        }
        if (y < PLAY_AREA_TOP) {
            add_strokes(strokes, row, y, 0, SCREEN_WIDTH);
        } else {
            add_changes(strokes, row, y, scene->bare.items + y * SCREEN_WIDTH, colours);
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
