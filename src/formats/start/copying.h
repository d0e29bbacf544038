/* Copies a program, and what came with it, for a new disc: with its types, and names that fit. */
#pragma once

#include "formats/disc/disc_files.h"
#include "formats/program/catalogue.h"

/* From the widest: all of the folder, archive or disc; the program's own folder; the file alone. */
typedef enum { COPY_ALL, COPY_FOLDER, COPY_FILE } CopyScope;

/* Start from {0}. A failure is kept in the set. */
typedef struct {
    DiscFiles set;
    ARRAY(struct Placed) placed;
    bool finds_home; /* the files may go in a folder, if they name it: see home.h */
    Buffer module;   /* what RISC OS must load to find files by their long names; or empty */
} Copying;

/* With no `file`, the scope is all that was opened. */
void copying_add_around(Copying *copying, const ArcCatalogue *catalogue, const Entry *file,
                        CopyScope scope);

/* These give a path on the disc, or NULL. */
const char *copying_add_alone(Copying *copying, const ArcImage *image);
const char *copying_path_of(const Copying *copying, const Entry *entry);

void copying_free(Copying *copying);
