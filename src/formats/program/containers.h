/* The readers of things that hold files. Each adds what it finds to a collector.
 *
 * Damage to one file becomes that entry's problem. Damage that hides files is an error. */
#pragma once

#include "formats/program/collector.h"

bool container_opens(ContentKind kind);

/* Reads bytes that content_identify has found to be of that kind. `path` is theirs, and names the
 * one file that some kinds hold. */
bool container_collect(Collector *collector, ContentKind kind, const char *path,
                       const uint8_t *bytes, size_t size, ArcError *error);

bool folder_collect(Collector *collector, const char *path, ArcError *error);
/* Adds the .inf files in the folder of the file at `path` that could describe it. */
void folder_collect_sidecars(Collector *collector, const char *path);

/* ---- The readers ---- */

bool zip_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);

bool spark_recognise(const uint8_t *bytes, size_t size);
bool spark_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);

bool arcfs_recognise(const uint8_t *bytes, size_t size);
bool arcfs_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);

bool packdir_recognise(const uint8_t *bytes, size_t size);
bool packdir_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);

bool squash_recognise(const uint8_t *bytes, size_t size);
bool squash_collect(Collector *collector, const char *name, const uint8_t *bytes, size_t size,
                    ArcError *error);

bool adfs_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);

/* ---- What they share ---- */

/* Whether a path in an archive is of a folder, or of something that macOS left there. */
bool container_is_litter(const char *path);

/* Counts work that gives no entry against the limits. */
bool container_spend(Collector *collector, uint64_t count, uint64_t size, ArcError *error);

/* For formats with no checksum: an entry that did not come out at its stated size is damaged. */
void container_check_size(Entry *entry, size_t size);
