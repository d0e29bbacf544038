/* The ARC format's ways to pack a file, which Spark and ArcFS share. */
#pragma once

#include "formats/program/collector.h"

enum {
    METHOD_STORED = 2,
    METHOD_PACKED = 3,      /* runs */
    METHOD_SQUEEZED = 4,    /* runs, then Huffman codes */
    METHOD_CRUNCHED = 8,    /* runs, then LZW */
    METHOD_SQUASHED = 9,    /* LZW of 13 bits */
    METHOD_COMPRESSED = 127 /* LZW */
};

typedef struct {
    unsigned method;
    unsigned widest; /* the bits of an LZW code, if crunched or compressed */
    const uint8_t *data;
    uint32_t packed_size, size;
    bool has_crc;
    uint16_t crc;
} PackedFile;

/* Gives the entry its contents, or a problem. */
void methods_unpack(const PackedFile *file, Entry *entry);
