/* Which program and ROM a moment is of. */
#pragma once

#include "formats/moment/moment_file.h"
#include "lander/releases.h"

/* `rom` is empty for the built-in OS. */
void moment_name_machine(MomentFile *moment, const ArcProgram *program, const Buffer *rom);

bool moment_is_of(const MomentFile *moment, const ArcImage *image);
const LanderRelease *moment_release(const MomentFile *moment); /* or NULL */
const char *moment_title(const MomentFile *moment);

/* A RISC OS release unpacks to the Arthur one, and so can stand in for it. */
bool moment_may_be_inside(const MomentFile *moment, const LanderRelease *release);

/* Gives the program the moment's addresses, unpacking it or assembling it with the moment's
 * constants if need be. Fails for any other. */
bool moment_fit_program(const MomentFile *moment, ArcProgram *program, ArcError *error);
bool moment_check_rom(const MomentFile *moment, const Buffer *rom, ArcError *error);
