/* The pages of a hard disc that the guest has written. The machine and its snapshots share each
 * until it is written again, so neither a snapshot nor a restore copies any. Start from {0}. */
#pragma once

#include "machine/state/shared_page.h"

typedef struct {
    uint32_t number;
    SharedPage *page;
} WrittenPage;

typedef struct {
    WrittenPage *pages; /* in order of number */
    size_t count, capacity;
} WrittenPages;

/* NULL if that page has not been written. */
const uint8_t *written_pages_find(const WrittenPages *written, uint32_t number);

/* The bytes of a page that nothing else owns. A new one starts as `original`. NULL if memory is
 * short. */
uint8_t *written_pages_change(WrittenPages *written, uint32_t number, const uint8_t *original);

/* Makes `to` share the pages of `from`. If memory is short, it is left as it was. */
bool written_pages_copy(WrittenPages *to, const WrittenPages *from);

/* The bytes that freeing it would free. */
size_t written_pages_footprint(const WrittenPages *written);
void written_pages_free(WrittenPages *written);
