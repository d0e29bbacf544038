/* The files that make RISC OS start a program when it boots from their disc. */
#pragma once

#include "formats/disc/disc_files.h"

/* Paths are as on the disc, from its root, with '/' after each directory. */
typedef struct {
    unsigned drive;        /* that holds the program */
    const char *file;      /* to run; NULL only opens the root */
    const char *directory; /* to make current: "", or ending in '/' */
    /* The !Boot files that the Filer would have run on the way there, each ended by a zero. */
    const Buffer *boots;
    uint32_t slot;      /* bytes to give it in place of the desktop's usual share; or 0 */
    bool has_filer_run; /* RISC OS 2 lacks the command that a double click comes to */
    bool marks_start;
    bool runs_listings;   /* RISC OS 3.1 does not know the type of BASIC as text */
    const Buffer *module; /* to load first; or NULL */
} Launch;

/* What the launcher runs just before a program that has no entry of its own to wait for. */
ArcImage launcher_mark(void);

/* Adds its files under their own names, if `set` is still empty. They start nothing yet. */
void launcher_reserve(DiscFiles *set);

/* Fills those files in, for a disc in drive `own_drive`. */
void launcher_write(DiscFiles *set, unsigned own_drive, const Launch *launch);
