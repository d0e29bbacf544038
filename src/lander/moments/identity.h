/* Which program and ROM a moment is of. */
#pragma once

#include "formats/moment/moment_file.h"
#include "lander/releases.h"

/* `rom` is empty for the built-in OS. */
void moment_name_machine(MomentFile *moment, const ArcProgram *program, const Buffer *rom);

bool moment_is_of(const MomentFile *moment, const ArcImage *image);

const char *moment_title(const MomentFile *moment);

/* Gives the program the moment's addresses, if need be by unpacking it, assembling it with the
 * moment's constants, or applying its mod. Fails for any other. */
bool moment_fit_program(const MomentFile *moment, ArcProgram *program, ArcError *error);
bool moment_check_rom(const MomentFile *moment, const Buffer *rom, ArcError *error);
