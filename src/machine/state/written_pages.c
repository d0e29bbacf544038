#include "machine/state/written_pages.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

static size_t first_from(const WrittenPages *written, uint32_t number)
{
    size_t low = 0;
    for (size_t high = written->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (written->pages[middle].number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static WrittenPage *find(const WrittenPages *written, uint32_t number)
{
    size_t index = first_from(written, number);
    bool is_there = index < written->count && written->pages[index].number == number;
    return is_there ? &written->pages[index] : NULL;
}

const uint8_t *written_pages_find(const WrittenPages *written, uint32_t number)
{
    const WrittenPage *found = find(written, number);
    return found ? found->page->bytes : NULL;
}

static bool make_room(WrittenPages *written, size_t count)
{
    if (count <= written->capacity) {
        return true;
    }
    size_t capacity = MAX(count, 2 * written->capacity);
    WrittenPage *pages = realloc(written->pages, capacity * sizeof *pages);
    if (pages) {
        written->pages = pages;
        written->capacity = capacity;
    }
    return pages != NULL;
}

uint8_t *written_pages_change(WrittenPages *written, uint32_t number, const uint8_t *original)
{
    WrittenPage *found = find(written, number);
    if (found && found->page->owners == 1) {
        return found->page->bytes;
    }
    SharedPage *page = found || make_room(written, written->count + 1)
                           ? shared_page_take(found ? found->page->bytes : original, NULL, NULL)
                           : NULL;
    if (!page) {
        return NULL;
    }
    if (found) {
        shared_page_release(found->page);
    } else {
        size_t index = first_from(written, number);
        found = &written->pages[index];
        memmove(found + 1, found, (written->count++ - index) * sizeof *found);
    }
    *found = (WrittenPage){number, page};
    return page->bytes;
}

static void release_all(WrittenPages *written)
{
    while (written->count > 0) {
        shared_page_release(written->pages[--written->count].page);
    }
}

bool written_pages_copy(WrittenPages *to, const WrittenPages *from)
{
    if (!make_room(to, from->count)) {
        return false;
    }
    release_all(to);
    for (; to->count < from->count; to->count++) {
        to->pages[to->count] = from->pages[to->count];
        to->pages[to->count].page->owners++;
    }
    return true;
}

size_t written_pages_footprint(const WrittenPages *written)
{
    size_t size = written->capacity * sizeof *written->pages;
    for (size_t index = 0; index < written->count; index++) {
        size += written->pages[index].page->owners == 1 ? sizeof(SharedPage) + ARC_PAGE_SIZE : 0;
    }
    return size;
}

void written_pages_free(WrittenPages *written)
{
    release_all(written);
    free(written->pages);
    *written = (WrittenPages){0};
}
