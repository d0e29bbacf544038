/* The program that is being checked, with its names. */
#ifndef ARCLANDER_XCHECK_TARGET_H
#define ARCLANDER_XCHECK_TARGET_H

#include "arclander/program.h"
#include "lander/profile.h"
#include "options.h"

typedef struct {
    ArcImage image;
    Profile profile;
    ArcError warning; /* empty, or about the symbols */
    ArcProgram program;
    uint8_t *unpacked;
} Target;

/* Close it after a failure too. */
bool target_open(Target *target, const Options *options, ArcError *error);
void target_close(Target *target);

/* The RISC OS releases of Lander begin by moving or unpacking the game. This lets them, and makes
 * the result the image. It leaves any other program as it is. */
bool target_unpack(Target *target, ArcError *error);

#endif
