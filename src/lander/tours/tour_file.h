/* A tour as text: steps of the debugger's commands, each with a note. docs/tours.md has the format.
 *
 * Only commands that move or look are taken, so one from a stranger can do nothing to the host. */
#pragma once

#include "base/text.h"
#include "lander/known.h"
#include "lander/world/camera.h"

typedef struct {
    char text[256];
    unsigned line;
} TourCommand;

/* Every text is safe to show. */
typedef struct {
    size_t end; /* of its commands, which follow those of the step before */
    char note[600];
    char lights[128]; /* words, each with a space in front */
    bool has_scene;
    CameraKind camera; /* if it has */
} TourStep;

typedef struct {
    SafeText name;
    char title[80];
    ARRAY(TourCommand) commands;
    ARRAY(TourStep) steps;
} TourFile;

/* `where` is a path, or "plume" or "destruction". It takes the steps that are for `game`, which may
 * be NULL. A failure leaves nothing to free. */
bool tour_file_read(TourFile *tour, const char *where, const GameDescription *game,
                    ArcError *error);
bool tour_file_parse(TourFile *tour, const char *name, const void *bytes, size_t size,
                     const GameDescription *game, ArcError *error);
void tour_file_free(TourFile *tour);

/* Whether the file is meant as a tour, be it sound or damaged. */
bool tour_file_is_at(const char *path);

/* The text of plume.tour or destruction.tour, by that name without its ending; or NULL. */
const char *tour_built_in(const char *name);
