#include "formats/archive/methods.h"

#include "base/bits.h"
#include "formats/archive/lzw.h"

enum { RUN_MARKER = 0x90, SQUASHED_WIDTH = 13 };

static uint16_t crc16(const Buffer *file)
{
    unsigned crc = 0;
    for (size_t i = 0; i < file->size; i++) {
        crc ^= file->bytes[i];
        for (int step = 0; step < 8; step++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xA001 : 0);
        }
    }
    return (uint16_t)crc;
}

/* The marker and n make the last byte a run of n. The marker and 0 stand for the marker. */
static void expand_runs(const uint8_t *bytes, size_t size, size_t limit, Buffer *out)
{
    uint8_t last = 0;
    for (size_t at = 0; at < size && out->size < limit; at++) {
        if (bytes[at] != RUN_MARKER) {
            last = bytes[at];
            buffer_append_byte(out, last);
        } else if (++at == size) {
            return;
        } else if (bytes[at] == 0) {
            buffer_append_byte(out, RUN_MARKER);
        } else {
            for (unsigned copies = 1; copies < bytes[at]; copies++) {
                buffer_append_byte(out, last);
            }
        }
    }
}

/* A count of nodes, the nodes, and then a bit for each step down from the first of them. A node has
 * two halves, each the number of another node or the complement of a byte, or of 256 for the end.
 */
static void decode_huffman(const uint8_t *bytes, size_t size, size_t limit, Buffer *out)
{
    enum { COUNT_SIZE = 2, NODE_SIZE = 4, LEAF = 0x8000, END = 256 };
    size_t count = size >= COUNT_SIZE ? read_le16(bytes) : 0;
    size_t node = 0;
    for (size_t at = COUNT_SIZE + count * NODE_SIZE; at < size; at++) {
        for (unsigned step = 0; step < 8; step++) {
            if (node >= count || out->size == limit) {
                return;
            }
            const uint8_t *halves = bytes + COUNT_SIZE + node * NODE_SIZE;
            node = read_le16(bit(bytes[at], step) ? halves + NODE_SIZE / 2 : halves);
            if (node & LEAF) {
                uint16_t symbol = (uint16_t)~node;
                if (symbol >= END) {
                    return;
                }
                buffer_append_byte(out, (uint8_t)symbol);
                node = 0;
            }
        }
    }
}

static bool decode(const PackedFile *file, Buffer *out)
{
    const uint8_t *data = file->data;
    size_t size = file->packed_size, most_runs = 2 * (size_t)file->size;
    LzwStyle style = {LZW_COMPRESS,
                      file->method == METHOD_SQUASHED ? SQUASHED_WIDTH : file->widest};
    LOCAL_BUFFER runs = {0};
    switch (file->method) {
    case METHOD_STORED: buffer_append(out, data, MIN(size, file->size)); return true;
    case METHOD_PACKED: expand_runs(data, size, file->size, out); return true;
    case METHOD_SQUASHED:
    case METHOD_COMPRESSED: lzw_unpack(data, size, style, file->size, out); return true;
    case METHOD_SQUEEZED: decode_huffman(data, size, most_runs, &runs); break;
    case METHOD_CRUNCHED: lzw_unpack(data, size, style, most_runs, &runs); break;
    default: return false;
    }
    expand_runs(runs.bytes, runs.size, file->size, out);
    return true;
}

/* A password leaves no mark in the header: the data is only scrambled with it. */
void methods_unpack(const PackedFile *file, Entry *entry)
{
    Buffer *out = &entry->contents;
    if (!decode(file, out)) {
        entry_set_problem(entry,
                          "is packed by ARC's method %u, which cannot be unpacked here. Unpack the "
                          "archive first, with SparkPlug or arc",
                          file->method);
    } else if (out->size != file->size || (file->has_crc && crc16(out) != file->crc)) {
        entry_set_problem(entry, "is damaged (it fails its check), or has a password. Download "
                                 "the archive again, or unpack it first");
        buffer_free(out);
    }
}
