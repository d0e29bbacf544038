#include "machine/state/shared_page.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

/* A packed page has a bit for each word, set if it differs from the word before, and then those
 * words. That suits flat colours, and is some fifty times as quick as zlib. */
enum { WORD = 4, PAGE_WORDS = ARC_PAGE_SIZE / WORD, CHANGE_MAP_SIZE = PAGE_WORDS / 8 };

static SharedPage *new_page(const uint8_t *bytes, size_t size)
{
    SharedPage *page = malloc(sizeof *page + size);
    if (page) {
        *page = (SharedPage){.owners = 1, .size = (uint32_t)size};
        memcpy(page->bytes, bytes, size);
    }
    return page;
}

static bool is_packed(const SharedPage *page)
{
    return page->size < ARC_PAGE_SIZE;
}

/* NULL if nothing would be saved. */
static SharedPage *pack(const SharedPage *page)
{
    uint8_t packed[CHANGE_MAP_SIZE + ARC_PAGE_SIZE] = {0};
    size_t size = CHANGE_MAP_SIZE;
    uint32_t previous = 0;
    for (size_t index = 0; index < PAGE_WORDS; index++) {
        uint32_t word = read_le32(page->bytes + index * WORD);
        unsigned differs = word != previous;
        packed[index / 8] |= (uint8_t)(differs << index % 8);
        write_le32(packed + size, word);
        size += differs * WORD;
        previous = word;
    }
    return size < ARC_PAGE_SIZE ? new_page(packed, size) : NULL;
}

void shared_page_read(const SharedPage *page, uint8_t *out)
{
    if (!is_packed(page)) {
        memcpy(out, page->bytes, ARC_PAGE_SIZE);
        return;
    }
    const uint8_t *next = page->bytes + CHANGE_MAP_SIZE;
    uint32_t word = 0;
    for (size_t index = 0; index < PAGE_WORDS; index++) {
        if (bit(page->bytes[index / 8], index % 8)) {
            word = read_le32(next);
            next += WORD;
        }
        write_le32(out + index * WORD, word);
    }
}

bool shared_page_holds(const SharedPage *page, const uint8_t *bytes)
{
    if (page && is_packed(page)) {
        uint8_t unpacked[ARC_PAGE_SIZE];
        shared_page_read(page, unpacked);
        return memcmp(unpacked, bytes, ARC_PAGE_SIZE) == 0;
    }
    return page && memcmp(page->bytes, bytes, ARC_PAGE_SIZE) == 0;
}

SharedPage *shared_page_take(const uint8_t *bytes, SharedPage *earlier, SharedPage *neighbour)
{
    SharedPage *page = shared_page_holds(earlier, bytes)     ? earlier
                       : shared_page_holds(neighbour, bytes) ? neighbour
                                                             : NULL;
    if (!page) {
        return new_page(bytes, ARC_PAGE_SIZE);
    }
    page->owners++;
    return page;
}

void shared_page_release(SharedPage *page)
{
    if (--page->owners == 0) {
        free(page);
    }
}

size_t shared_page_compact(SharedPage **place)
{
    SharedPage *page = *place;
    SharedPage *packed = page->owners == 1 && !is_packed(page) ? pack(page) : NULL;
    if (!packed) {
        return 0;
    }
    size_t saved = page->size - packed->size;
    *place = packed;
    free(page);
    return saved;
}
