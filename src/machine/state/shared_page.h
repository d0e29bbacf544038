/* A copy of ARC_PAGE_SIZE bytes, which any number of snapshots may own. */
#pragma once

#include "arclander/machine.h"

typedef struct {
    _Atomic uint32_t owners; /* machines on several threads may share pages of a hard disc */
    uint32_t size;           /* less than a page if it is packed */
    uint8_t bytes[];
} SharedPage;

/* Shares one of the two pages, which may be NULL, or else copies the bytes. Most of RAM is as it
 * was last time, and much of the rest is like the page before: empty. NULL if memory is short. */
SharedPage *shared_page_take(const uint8_t *bytes, SharedPage *earlier, SharedPage *neighbour);
void shared_page_release(SharedPage *page);

void shared_page_read(const SharedPage *page, uint8_t *out);
bool shared_page_holds(const SharedPage *page, const uint8_t *bytes);

/* Puts a packed form in the place of a page that has one owner. Returns the bytes freed. */
size_t shared_page_compact(SharedPage **place);
