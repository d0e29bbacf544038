/* What is known about Lander and the demo, and the one place that recognises them. */
#pragma once

#include "arclander/machine.h"
#include "base/buffer.h"

typedef enum {
    VALUE_UNKNOWN,
    VALUE_LENGTH,   /* in fixed point, like the positions and velocities of particles */
    VALUE_FRACTION, /* from -1 to 1, where 1 is 2 to the 31st */
    VALUE_ANGLE,    /* a whole turn is 2 to the 32nd */
    VALUE_FLAGS,
    VALUE_PARTICLE_FLAGS, /* with the colour in the lowest byte */
    VALUE_COLOUR,         /* a byte of the screen, perhaps in each byte of the word */
    VALUE_NUMBER,
    VALUE_ADDRESS,
    VALUE_KINDS,
} ValueKind;

/* A game, by the names in its source. Any build that has those names is that game. Each list has a
 * space after every name. */
typedef struct {
    const char *essential_names;
    const char *variables[VALUE_KINDS];
    const char *score, *fuel, *burn_rate;
    const char *best_score, *first_best_score;
    const char *game_over, *crash, *reads_controls; /* routines */
} GameDescription;

extern const GameDescription lander_game, demo_game;

ValueKind game_variable_kind(const GameDescription *game, const char *name);

/* A build that is known by its bytes. */
typedef struct KnownProgram {
    const char *title;
    const GameDescription *game;
} KnownProgram;

/* These have their names built in. Other published sizes of BigLander are known, but have none. */
extern const KnownProgram known_lander, known_big_lander, known_demo;

/* NULL for any other program. */
const KnownProgram *known_program(const ArcImage *image);

/* The same where a saved state is all there is. Variables among the code, and a few patches, do not
 * hide it. If it is known, `image` is the program as it stands, and points into `bytes`. */
const KnownProgram *known_program_in_memory(const ArcMachine *machine, ArcImage *image,
                                            Buffer *bytes);
