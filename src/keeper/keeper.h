/* The keeper of all that users would be sorry to lose, in the data folder or in files of their own.
 *
 * It replaces nothing that has not been read, or else sets that aside first. It drops the old only
 * when the new is safe. If it cannot write, it keeps a copy elsewhere and says where. Another
 * window may be doing the same at any time. In a browser, the page stores the data folder.
 */
#pragma once

#include "host/file.h"

/* Each has a folder in the data folder. */
typedef enum {
    KEPT_STATES,
    KEPT_SCORES,
    KEPT_UNFINISHED,
    KEPT_CMOS,
    KEPT_DISCS,
    KEPT_EARLIER_DISCS,
    KEPT_UNSAVED_DISCS,
    KEPT_EDITS,
    KEPT_SOURCES,
    KEPT_MOMENTS,
    KEPT_MODS,
    KEPT_RECEIVED_MODS, /* those that came in a moment */
    KEPT_CAPTURES,
    KEPT_REPLACED, /* the latest files that were saved over */
    KEPT_RESCUED,  /* what could not be written where it belongs */
} KeptKind;

/* Appends the folder's path, and makes the folder if `make` is set. */
bool keeper_folder(KeptKind kind, bool make, Buffer *path, ArcError *error);

/* Appends a path in that folder that no file has, such as captures/2025-01-31-235959.png. */
bool keeper_new_path(KeptKind kind, const char *extension, Buffer *path, ArcError *error);

/* What a folder holds, the newest first. */
typedef struct {
    Buffer path;
    FileInfo info;
} KeptFile;
typedef ARRAY(KeptFile) KeptFiles;
KeptFiles keeper_list(const char *folder);
KeptFiles keeper_list_kind(KeptKind kind);
void keeper_list_free(KeptFiles *files);

/* ---- What the user has asked to save ----
 *
 * After a failure, the error says why, and where a copy is if one could be made. */

/* Writes a new file in that folder, and sets `path`. */
bool keeper_add(KeptKind kind, const char *extension, const Buffer *contents, Buffer *path,
                ArcError *error);

/* Writes a file only if it still holds `seen`, or is not there. */
bool keeper_write(const char *path, const Buffer *seen, const Buffer *contents, ArcError *error);

/* Writes a file, once whatever it holds is safe in KEPT_REPLACED. */
bool keeper_replace(const char *path, const Buffer *contents, ArcError *error);

/* The same, for a file that the user has named, which is written even if nothing can be set aside.
 */
bool keeper_save_as(const char *path, const Buffer *contents, ArcError *error);

/* ---- The parts of those, which make no copy by themselves ---- */

/* Writes `path`, a file of the caller's own in that folder; or if it is empty, a new one, and sets
 * it. A folder for what is kept unasked then loses its oldest files, if it is past its bound. */
bool keeper_put(KeptKind kind, const char *extension, const FilePieces *contents, Buffer *path,
                ArcError *error);

/* Writes a file only if it is unchanged since `seen`, and then brings that up to date. */
bool keeper_put_over(const char *path, FileInfo *seen, const FilePieces *contents, ArcError *error);

/* After a failure: makes a copy wherever it can, and adds to the error where that is. */
bool keeper_rescue(const char *name, const FilePieces *contents, ArcError *error);

/* Reads a small file, lets `change` work on it and writes it, with no other window's write in
 * between. One that is not there is empty. */
typedef bool KeeperChange(Buffer *contents, const void *context, ArcError *error);
bool keeper_update(const char *path, KeeperChange *change, const void *context, ArcError *error);
