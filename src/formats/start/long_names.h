/* Names of more than ten letters, which RISC OS 3.1's discs cannot hold.
 *
 * The OS is set to cut a long name short, so that one which is cut on the disc is still found.
 * That fails where two start alike. Those get short names of their own, and a small module that
 * gives the filing system the short name whenever a program asks for the long one. */
#pragma once

#include "base/buffer.h"

/* Start from {0}. Paths are the host's, and may have a type suffix. */
typedef struct {
    ARRAY(struct Seen) seen;
    ARRAY(struct Rename) renames;
} LongNames;

void long_names_note(LongNames *names, const char *path);

/* After every path has been noted. `module` stays empty if none is needed, and `failure` is
 * touched only if there is one. */
void long_names_settle(LongNames *names, Buffer *module, ArcError *failure);

/* Appends the path, without its suffix, and with the short name for each long one that has one. */
void long_names_apply(const LongNames *names, const char *path, Buffer *renamed);
void long_names_free(LongNames *names);
