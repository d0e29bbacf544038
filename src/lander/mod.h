/* A mod: a BPS patch against a program, with its addresses and names. docs/mods.md has the format.
 *
 * The built-in names follow their bytes through the patch, so it lists only those that do not. */
#pragma once

#include "formats/mod/bps.h"
#include "formats/program/origin.h"

/* Whether it is the image that a patch or a moment names by its size and CRC-32. */
bool image_has_checksum(const ArcImage *image, uint32_t size, uint32_t crc);

/* Fills the empty `patch`. `names` are the build's, or NULL. Returns false if memory is short, or
 * if so little of the base is in the build that the patch would be a copy of the build. */
bool mod_make(const ArcImage *base, const ArcImage *build, const Symbols *names, Buffer *patch);

/* A patch against nothing, which needs no original. Returns false for a program of more than
 * MOD_MAX_WHOLE bytes: the game, even packed, is far larger, so it never goes this way. */
#define MOD_MAX_WHOLE 16384
bool mod_make_whole(const ArcImage *build, const Symbols *names, Buffer *patch);
bool mod_is_whole(const Buffer *patch);

/* Replaces the program with its mod, unpacking it first if need be. A failure leaves it as it was,
 * and the error is the rest of a sentence about the patch. */
bool mod_apply(ArcProgram *program, const Buffer *patch, const char *name, ArcError *error);
