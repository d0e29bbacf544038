/* Lander's sharp and smooth pictures.
 *
 *     Studio *studio = studio_create(machine, &profile);
 *     Print print = {0};
 *     arc_machine_run(machine, &(ArcLimits){.field = true});
 *     if (studio_draw(studio, &(Shot){PICTURE_SMOOTH, 1920, 1080}, &print)) { ... }
 *
 * The machine's scan-out must be on. docs/pictures.md says how the pictures are made.
 */
#pragma once

#include "arclander/video.h"
#include "lander/profile.h"
#include "lander/scene/picture.h"
#include "lander/scene/surface.h"

typedef struct Studio Studio;

/* NULL if memory is short. */
Studio *studio_create(ArcMachine *machine, const Profile *profile);
void studio_destroy(Studio *studio);

/* For when the program has been built anew. */
void studio_use_names(Studio *studio, const Profile *profile);

/* Looks for the game in memory, as drawing does, and watches it from now on. Returns whether there
 * is, was or will be a game to watch. */
bool studio_find_game(Studio *studio);

/* Whether the game shows a frame that was not recorded, as when the machine has been restored. */
bool studio_has_missed_screen(Studio *studio);

typedef struct {
    Picture picture; /* sharp or smooth */
    int width, height;
    double ahead; /* for smooth: the fields, up to 1, that have passed since the last one ended */
    /* If the frame on the screen was not recorded, the next is drawn, unless this is set. */
    bool is_exact;
} Shot;

/* A picture, and what it was drawn from. Start from {0}. */
typedef struct {
    Surface surface;
    bool is_new; /* the last drawing changed it */
    Buffer source;
} Print;

/* Returns false if the screen does not show Lander's landscape, or memory is short. */
bool studio_draw(Studio *studio, const Shot *shot, Print *print);

ArcField print_field(const Print *print);
void print_free(Print *print);
