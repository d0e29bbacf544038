/* Whole files on the host. Errors name the file and the cause. */
#ifndef ARCLANDER_FORMATS_FILE_H
#define ARCLANDER_FORMATS_FILE_H

#include "formats/buffer.h"

#define MEGABYTE ((size_t)1 << 20)

/* Fills `contents`, which need not be initialised and is empty after a failure. Reads pipes too.
 * A file of more than `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, Buffer *contents, ArcError *error);

/* Writes beside the file and then renames, so that a full disk or a kill leaves the old one whole.
 * Keeps its permissions and follows a link to it. A device or pipe is simply written to. */
bool file_write(const char *path, const void *bytes, size_t size, ArcError *error);

/* Makes a folder and any that are missing above it. */
bool file_make_folder(const char *path, ArcError *error);

/* What follows the last '/'. */
const char *file_leaf(const char *path);

/* Append $XDG_DATA_HOME/arclander and $XDG_CONFIG_HOME/arclander, or their defaults under $HOME.
 * False if there is no home. The folders need not exist. */
bool file_data_folder(Buffer *path);
bool file_config_folder(Buffer *path);

#endif
