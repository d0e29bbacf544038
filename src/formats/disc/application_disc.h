/* A floppy for a real Archimedes, with a program on it as an application. */
#pragma once

#include "arclander/program.h"
#include "base/buffer.h"

/* The file in each application that we make, which finds it its memory. */
#define APPLICATION_DISC_UTILITY "Prepare"

/* A program that is an application already is copied with all of its folder. Any other gets a new
 * one, called after `name`. `folder` is set to what it is called, such as "!Lander". */
bool application_disc_make(const ArcProgram *program, const char *name, Buffer *disc,
                           Buffer *folder, ArcError *error);
