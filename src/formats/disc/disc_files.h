/* Copies of a catalogue's files, renamed to suit a RISC OS disc. */
#pragma once

#include "formats/disc/adfs.h"
#include "formats/program/collector.h"

/* Start from {0}. */
typedef struct {
    AdfsFileArray files; /* whose paths and bytes are owned */
    size_t total_size;
    bool is_for_hard_disc;
    ArcError failure; /* why a file could not be added; or empty */
} DiscFiles;

/* Adds `entry` at `path`, with each name cut to ten legal characters, as RISC OS cuts them. Leaves
 * out sidecars. Returns the file's path on the disc, or NULL. A file that could not be unpacked, or
 * does not fit, makes disc_files_make fail. */
const char *disc_files_add(DiscFiles *set, const char *path, const Entry *entry, FileWords words);
void disc_files_free(DiscFiles *set);

/* Gives a file other contents, and takes them over. With none, the file is taken out. */
void disc_files_fill(DiscFiles *set, size_t index, Buffer *contents);

bool disc_files_make(const DiscFiles *set, const char *title, AdfsBoot boot, Buffer *disc,
                     ArcError *error);

/* Append a name of `size` bytes in up to `limit` of RISC OS's letters; and a path as it would be on
 * a disc. Both leave the host's '.' and '/' as they are. */
void disc_name_append(Buffer *out, const char *name, size_t size, size_t limit);
void disc_path_append(Buffer *out, const char *path);

/* The folder that `program` belongs to, and the file in it that starts the program. */
struct ArcApplication {
    DiscFiles set;
    const char *start;
};

/* NULL if memory is short. */
ArcApplication *application_copy(const Collector *collector, const Entry *program,
                                 const ArcImage *image);
void application_free(ArcApplication *application);
