/* Other systems' archives, through libarchive: tar and 7-Zip, and the streams of gzip and xz. */
#pragma once

#include "formats/program/collector.h"

/* False in a build without libarchive, where the readers below only fail. */
bool foreign_can_open(void);

bool foreign_collect_archive(Collector *collector, const uint8_t *bytes, size_t size,
                             ArcError *error);

/* A stream holds a tar archive, or else one file, which is called after the stream's `name`. */
bool foreign_collect_stream(Collector *collector, const char *name, const uint8_t *bytes,
                            size_t size, ArcError *error);
