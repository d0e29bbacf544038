/* The keeper of all that users would be sorry to lose, in the data folder or in files of their own.
 *
 * It replaces nothing that has not been read, or else sets that aside first. It drops the old only
 * when the new is safe. If it cannot write, it keeps a copy elsewhere and says where. Another
 * window may be doing the same at any time. In a browser, the page stores the data folder.
 */
#pragma once

#include "base/buffer.h"

/* Each has a folder in the data folder. */
typedef enum {
    KEPT_STATES,
    KEPT_SCORES,
    KEPT_UNFINISHED,
    KEPT_CMOS,
    KEPT_DISCS,
    KEPT_EARLIER_DISCS,
    KEPT_SOURCES,
    KEPT_MOMENTS,
    KEPT_CAPTURES,
    KEPT_REPLACED, /* the latest files that were saved over */
    KEPT_RESCUED,  /* what could not be written where it belongs */
} KeptKind;

/* Appends the folder's path, and makes the folder if `make` is set. */
bool keeper_folder(KeptKind kind, bool make, Buffer *path, ArcError *error);

/* Appends a path in that folder that no file has, such as captures/2025-01-31-235959.png. */
bool keeper_new_path(KeptKind kind, const char *extension, Buffer *path, ArcError *error);

/* When the next three fail, the error says why, and where a copy is if one could be made. */

/* Writes a new file in that folder, and sets `path`. */
bool keeper_add(KeptKind kind, const char *extension, const Buffer *contents, Buffer *path,
                ArcError *error);

/* Writes a file only if it still holds `seen`, or is not there. */
bool keeper_write(const char *path, const Buffer *seen, const Buffer *contents, ArcError *error);

/* Writes a file, once whatever it holds is safe in KEPT_REPLACED. */
bool keeper_replace(const char *path, const Buffer *contents, ArcError *error);

/* Reads a small file, lets `change` work on it and writes it, with no other window's write in
 * between. One that is not there is empty. */
typedef bool KeeperChange(Buffer *contents, const void *context, ArcError *error);
bool keeper_update(const char *path, KeeperChange *change, const void *context, ArcError *error);
