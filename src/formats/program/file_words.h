/* RISC OS's load and exec words, and the ways that they survive on other systems. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "arclander/error.h"

/* Where an absolute program loads and starts. */
#define APPLICATION_BASE 0x8000U

enum {
    FILE_TYPE_NONE = -1,
    FILE_TYPE_ARCHIVE = 0xDDC,
    FILE_TYPE_BASIC_TEXT = 0xFD1,
    FILE_TYPE_DESKTOP = 0xFEA,
    FILE_TYPE_OBEY = 0xFEB,
    FILE_TYPE_ABSOLUTE = 0xFF8,
    FILE_TYPE_SPRITES = 0xFF9,
    FILE_TYPE_MODULE = 0xFFA,
    FILE_TYPE_BASIC = 0xFFB,
    FILE_TYPE_UTILITY = 0xFFC,
    FILE_TYPE_DATA = 0xFFD,
    FILE_TYPE_COMMAND = 0xFFE,
    FILE_TYPE_TEXT = 0xFFF,
};

typedef struct {
    bool present;
    uint32_t load, exec;
} FileWords;

FileWords file_words_of_type(unsigned type);
/* From eight bytes, as discs and archives hold them. */
FileWords file_words_read(const uint8_t *bytes);
int file_words_type(FileWords words);

/* Such as "a sprite file"; NULL for a type that has no name here. */
const char *file_type_name(int type);

/* Reads ",ff8", ",8000-A614" or ",00008000,0000A614" from the end of a path. Returns the length
 * of the path without it. `words` may be NULL, and is left alone if there is no suffix. */
size_t file_words_from_suffix(const char *path, FileWords *words);

/* Reads a .inf sidecar. `length` is 0 if it states none. */
bool file_words_from_inf(const char *name, const uint8_t *bytes, size_t size, FileWords *words,
                         uint32_t *length, ArcError *error);
