/* What the file of a disc in the machine would hold. Most of a hard disc's stays where it lies. */
#pragma once

#include "host/file.h"
#include "launch/run.h"

typedef struct {
    FilePieces pieces;
    Buffer floppy;
    size_t size;
} DiscImage;

/* `own` is the file that it is to replace, or NULL. */
DiscImage disc_image_make(const Run *run, unsigned drive, const char *own);
void disc_image_free(DiscImage *image);

/* Call before a hard disc is saved. Returns the CRC of the whole file. The disc matters more than
 * the states, so it is to be saved whatever comes of this. */
uint32_t disc_image_keep_states_usable(const Run *run, const DiscImage *image);

/* Of the file, as it was opened. */
size_t hard_image_size(const RomStart *start);
