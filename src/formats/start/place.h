/* Where a program lies among the files that came with it, for a real OS to start it there. */
#pragma once

#include "formats/program/catalogue.h"

struct ArcPlace {
    ArcCatalogue *catalogue; /* of which it is one owner */
    const Entry *file;       /* the program; NULL for a disc that is only to be opened */
    bool boots_disc;         /* the disc that holds `file` starts itself */
};

/* NULL if memory is short. */
ArcPlace *place_create(const ArcCatalogue *catalogue, const Entry *file, bool boots_disc);
ArcPlace *place_copy(const ArcPlace *place); /* which may be NULL */
void place_free(ArcPlace *place);

/* The image of the disc or archive that holds the entry, or with NULL of the one that was opened.
 * It is empty for a folder. */
const Buffer *place_container(const ArcCatalogue *catalogue, const Entry *entry);

/* Whether a drive can take the image as it is. */
bool place_is_floppy(const Buffer *image);
bool place_is_mountable(const Buffer *image);

/* The !Boot of the only disc in the catalogue that is set to start itself; or NULL. */
const Entry *place_find_boot(const ArcCatalogue *catalogue);

/* Raises the program's `memory_needed` to what the file's size and its !Run call for. */
void place_note_memory(const ArcCatalogue *catalogue, const Entry *file, ArcProgram *program);
