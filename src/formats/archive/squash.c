/* What RISC OS's Squash makes of one file: its size and words, and then all that compress writes.
 */
#include <string.h>

#include "base/bits.h"
#include "formats/archive/lzw.h"
#include "formats/program/containers.h"

enum { SIZE = 4, WORDS = 8, COMPRESS_MARK = 20, WIDEST_CODE = 22, CODES = 23 };

bool squash_recognise(const uint8_t *bytes, size_t size)
{
    return size >= CODES && memcmp(bytes, "SQSH", 4) == 0 &&
           memcmp(bytes + COMPRESS_MARK, "\x1F\x9D", 2) == 0;
}

bool squash_collect(Collector *collector, const char *name, const uint8_t *bytes, size_t size,
                    ArcError *error)
{
    LOCAL_BUFFER own_name = {0};
    buffer_append(&own_name, name, file_words_from_suffix(name, NULL));
    uint32_t unpacked_size = read_le32(bytes + SIZE);
    Entry *entry = collector_add(collector, buffer_text(&own_name), unpacked_size, error);
    if (entry) {
        LzwStyle style = {LZW_COMPRESS, bits(bytes[WIDEST_CODE], 4, 0)};
        entry->words = file_words_read(bytes + WORDS);
        lzw_unpack(bytes + CODES, size - CODES, style, unpacked_size, &entry->contents);
        container_check_size(entry, unpacked_size);
    }
    return entry != NULL;
}
