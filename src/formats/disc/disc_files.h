/* Copies of a catalogue's files, renamed to suit a RISC OS disc. */
#pragma once

#include "formats/disc/adfs.h"
#include "formats/program/collector.h"

/* Start from {0}. */
typedef struct {
    Buffer files; /* of AdfsFile, whose paths and bytes are owned */
    size_t total_size;
    ArcError failure; /* why a file could not be added; or empty */
} DiscFiles;

/* Adds `entry` at `path`, with each name cut to ten legal characters, as RISC OS cuts them. Leaves
 * out sidecars. Returns the file's path on the disc, or NULL. A file that could not be unpacked, or
 * does not fit, makes disc_files_make fail. */
const char *disc_files_add(DiscFiles *set, const char *path, const Entry *entry, FileWords words);
void disc_files_free(DiscFiles *set);

/* A disc of these files, and of `boot` (or NULL), which it will run when it is booted. */
bool disc_files_make(const DiscFiles *set, const AdfsFile *boot, Buffer *disc, ArcError *error);

/* The folder that `program` belongs to, and the file in it that starts the program. */
struct ArcApplication {
    DiscFiles set;
    const char *start;
};

/* NULL if memory is short. */
ArcApplication *application_copy(const Collector *collector, const Entry *program,
                                 const ArcImage *image);
void application_free(ArcApplication *application);
