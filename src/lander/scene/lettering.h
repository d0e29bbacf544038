/* What the game's screen has besides the scene: its text and its fuel bar. */
#pragma once

#include "arclander/video.h"
#include "base/array.h"
#include "lander/scene/scene.h"

/* Pixels of one colour, side by side; or a letter of the built-in OS's, to be drawn sharp. */
typedef struct {
    uint16_t x, y;
    uint32_t length, colour;
    uint8_t letter; /* or 0 */
} Stroke;

typedef ARRAY(Stroke) StrokeArray;

/* A screen of the game's size, as 0xFFRRGGBB. */
typedef struct {
    const uint32_t *pixels;
    size_t stride;
    bool is_as_drawn; /* its play area is known to be just as the game finished it */
} ScreenPixels;

static inline ScreenPixels lettering_screen(const ArcField *field)
{
    return (ScreenPixels){field->pixels + field->display.y * field->width + field->display.x,
                          (size_t)field->width, false};
}

/* Fills `strokes` with what is on the screen and was not drawn as part of `scene`. With no pixels,
 * the screen is the scene's own, as the game finished it. */
void lettering_find(StrokeArray *strokes, ScreenPixels screen, const Scene *scene,
                    const uint32_t colours[256]);

/* How many pixels of the play area are not as the game left them. */
size_t lettering_differences(ScreenPixels screen, const Scene *scene, const uint32_t colours[256]);
