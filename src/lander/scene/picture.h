/* The three ways to show the game. */
#pragma once

#include "arclander/error.h"

typedef enum {
    PICTURE_ORIGINAL, /* VIDC's own */
    PICTURE_SHARP,    /* the game's shapes, drawn again at any size */
    PICTURE_SMOOTH,   /* the same, moving between the game's frames */
    PICTURE_COUNT,
} Picture;

/* In tiles. The world wraps, so not much more can be told apart. */
#define FARTHEST_DISTANCE 100

const char *picture_name(Picture picture);

/* An OptionParser, whose value is a Picture. */
bool picture_parse(const char *text, void *value, ArcError *error);
