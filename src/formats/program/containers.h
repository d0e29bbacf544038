/* The readers of things that hold files. Each adds what it finds to a collector.
 *
 * Damage to one file becomes that entry's problem. Damage that hides files is an error. */
#pragma once

#include "formats/program/collector.h"

bool folder_collect(Collector *collector, const char *path, ArcError *error);
/* Adds the .inf files in the folder of the file at `path` that could describe it. */
void folder_collect_sidecars(Collector *collector, const char *path);

bool zip_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);

bool spark_recognise(const uint8_t *bytes, size_t size);
bool spark_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);

bool adfs_collect(Collector *collector, const uint8_t *bytes, size_t size, ArcError *error);
