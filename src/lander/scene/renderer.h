/* Lander's sharp and smooth pictures.
 *
 *     SceneRenderer *renderer = renderer_create(machine, &info);
 *     Print print = {0};
 *     arc_machine_run(machine, &(ArcLimits){.field = true});
 *     if (renderer_draw(renderer, &(Shot){PICTURE_SMOOTH, 1920, 1080}, &print)) { ... }
 *
 * The machine's scan-out must be on. docs/pictures.md says how the pictures are made.
 */
#pragma once

#include "arclander/video.h"
#include "lander/program_info.h"
#include "lander/scene/paint.h"
#include "lander/scene/picture.h"

typedef struct SceneRenderer SceneRenderer;

/* NULL if memory is short. */
SceneRenderer *renderer_create(ArcMachine *machine, const ProgramInfo *info);
void renderer_destroy(SceneRenderer *renderer);

/* For when the program has been built anew. */
void renderer_use_names(SceneRenderer *renderer, const ProgramInfo *info);

/* Looks for the game in memory, as drawing does, and watches it from now on. Returns whether there
 * is, was or will be a game to watch. */
bool renderer_find_game(SceneRenderer *renderer);

/* Whether the game shows a frame that was not recorded, as when the machine has been restored. */
bool renderer_has_missed_screen(SceneRenderer *renderer);

typedef struct {
    Picture picture; /* sharp or smooth */
    int width, height;
    double ahead; /* for smooth: the fields, up to 1, that have passed since the last one ended */
    /* If the frame on the screen was not recorded, the next is drawn, unless this is set. */
    bool is_exact;
    bool has_map;
    double distance; /* in tiles from the ship; 0 is the game's own */
} Shot;

/* A picture, and what it was drawn from. Start from {0}. */
typedef struct {
    Surface surface;
    bool is_new; /* the last drawing changed it */
    Buffer source;
    Strip strip;
} Print;

/* Returns false if the screen does not show Lander's landscape, or memory is short. */
bool renderer_draw(SceneRenderer *renderer, const Shot *shot, Print *print);

void print_free(Print *print);
