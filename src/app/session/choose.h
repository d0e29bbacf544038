/* Deciding which program to run. */
#pragma once

#include "app/cli/options.h"
#include "arclander/program.h"

ArcOpenOptions choose_open_options(const Options *options);
ArcCatalogue *choose_catalogue(const Options *options, ArcError *error);

/* The program that the options name; or else the game, wherever it is found; or else the demo,
 * in which case `advice` says how to add the game. Otherwise `advice` is left empty. A saved state
 * or a ROM needs no program, and gets an empty one. */
bool choose_program(const Options *options, ArcProgram *program, ArcError *advice, ArcError *error);

/* The program that a moment is of: `running`, which may be NULL, the demo, or the user's copy of
 * the game. A moment of a ROM alone gets an empty one. */
bool choose_for_moment(const char *where, const ArcProgram *running, ArcProgram *program,
                       ArcError *error);
