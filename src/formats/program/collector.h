/* Gathers the files that the readers of folders, archives and discs find, within fixed limits. */
#pragma once

#include "arclander/board.h"
#include "arclander/program.h"
#include "formats/program/content.h"
#include "formats/program/file_words.h"
#include "host/file.h"

/* The last three apply to all that one path leads to. */
#define MAX_FILE_SIZE (32 * MEGABYTE)
#define MAX_UNPACKED_SIZE (64 * MEGABYTE)
/* A hard disc's image, which may have a sector in front, and its files count apart from those. */
#define MAX_IMAGE_SIZE (ARC_MAX_HARD_DISC_SIZE + MEGABYTE)
enum { MAX_HARD_DISC_ENTRIES = 100000 };
enum { MAX_ENTRIES = 10000, MAX_NESTING = 16, MAX_PATH_LENGTH = 1024 };

typedef struct Entry {
    char *path;            /* safe for a terminal */
    const char *container; /* the path of the archive or disc entry that holds it; or NULL */
    unsigned depth;
    Buffer contents;
    FileWords words;
    char *problem; /* why it cannot be used, to follow its name in a message; or NULL */
    bool is_on_hard_disc;
    /* The catalogue fills in the rest. */
    Content content;
    const ArcKnownProgram *known;
    const struct Entry *script; /* the application's !Run that starts it; or NULL */
    bool is_helper;             /* in an application whose !Run starts something else */
    bool is_listing;            /* BASIC as text, which a real OS can run */
    unsigned number;
} Entry;

typedef struct {
    ARRAY(Entry) entries;
    Buffer folder; /* the path that new entries go under: empty, or ending in '/' */
    const char *container;
    unsigned depth;
    size_t seen, unpacked;
    size_t hard_disc_size; /* of the largest image met, by which the limits are raised */
    bool has_large_image;
    bool is_over_limit;
    unsigned given_up; /* archives that were left shut for their size */
} Collector;

/* Errors here and in the readers give the cause alone, to follow the name of what was opened. */

/* Checks that this many more files and bytes would be within the limits. */
bool collector_has_room(Collector *collector, uint64_t count, uint64_t size, ArcError *error);

/* Whether a file may be a hard disc's image, by its name, and too large to count like the others.
 * One such is let in free. */
bool collector_is_large_image(const char *name, uint64_t size);
void collector_allow_hard_disc(Collector *collector, size_t size);

/* Adds an empty entry, and counts `size` bytes for it. The pointer lasts until the next one. */
Entry *collector_add(Collector *collector, const char *name, uint64_t size, ArcError *error);

bool collector_enter(Collector *collector, const char *name, ArcError *error);
void collector_leave(Collector *collector);

size_t collector_count(const Collector *collector);
Entry *collector_entry(const Collector *collector, size_t index);

/* Drops all but the first `count` entries. */
void collector_truncate(Collector *collector, size_t count);
void collector_free(Collector *collector);

/* After sorting, finds an entry by its path in any case, with or without its type suffix. */
void collector_sort(Collector *collector);
Entry *collector_find(const Collector *collector, const char *path);
/* The index of the first entry that does not sort before `path`. */
size_t collector_seek(const Collector *collector, const char *path);

ARC_PRINTF(2) void entry_set_problem(Entry *entry, const char *format, ...);

/* Whether the last part of its path, less any type suffix, is `name` in either case. */
bool entry_is_named(const Entry *entry, const char *name);

/* The length of the path up to the entry's own name. */
size_t entry_folder_length(const Entry *entry);
bool entry_is_beside_or_below(const Entry *entry, const Entry *other);

/* Turns a host's path into RISC OS's, or back. */
void swap_dots_and_slashes(char *path);

/* A RISC OS name of up to `size` bytes, as a host would spell it. `name` holds `size` + 1. */
void host_name(char *name, const uint8_t *bytes, size_t size);
