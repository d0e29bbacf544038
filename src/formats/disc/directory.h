/* ADFS's three kinds of directory, each read into the same list of objects. */
#pragma once

#include "formats/disc/filecore.h"
#include "formats/program/file_words.h"

typedef enum {
    DIRECTORY_OLD, /* S, M and L formats, from the BBC Micro */
    DIRECTORY_NEW, /* D, E and F formats, and hard discs */
    DIRECTORY_BIG, /* E+ and F+, from RISC OS 4 */
} DirectoryKind;

enum { OLD_ROOT = 0x200, OLD_DIRECTORY_END_TAG = 0x4FB, OLD_DIRECTORY_SIZE = 0x500 };

typedef struct {
    char name[UINT8_MAX + 1]; /* as a host would spell it */
    FileWords words;
    uint32_t length, address;
    bool is_directory;
} DiscObject;

/* Whether "Hugo" or "Nick" stands at `at`, as one does at each end of an old or new directory. */
bool directory_has_tag(const uint8_t *bytes, size_t size, size_t at);

/* Fills an empty buffer with a directory's bytes. False if it is broken or missing. */
bool directory_read(const FileCoreDisc *disc, DirectoryKind kind, uint32_t address, Buffer *bytes);

/* False after the last. */
bool directory_object(const Buffer *bytes, DirectoryKind kind, size_t index, DiscObject *object);
