/* The hard disc: the caller's image, seen through the pages that the guest has written. */
#include "machine/internal.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { SECTORS_PER_PAGE = ARC_PAGE_SIZE / HD_SECTOR_BYTES, MAX_HEADS = 16, MAX_SECTORS = 256 };

bool hard_disc_check(const ArcHardDisc *disc, ArcError *error)
{
    if (disc->bytes && (disc->size == 0 || disc->size > disc->capacity ||
                        disc->capacity > ARC_MAX_HARD_DISC_SIZE)) {
        return arc_fail(error, "a hard disc holds up to %u MB, and its image cannot be larger",
                        ARC_MAX_HARD_DISC_SIZE / MEGABYTE);
    }
    if (disc->bytes && (disc->heads - 1 >= MAX_HEADS || disc->sectors - 1 >= MAX_SECTORS)) {
        return arc_fail(error, "a hard disc has up to %d heads and %d sectors a track", MAX_HEADS,
                        MAX_SECTORS);
    }
    return true;
}

void hard_disc_fit(ArcMachine *machine, const ArcHardDisc *disc, bool keeps_writes)
{
    Media *media = &machine->media;
    media->hard_disc = disc->bytes ? *disc : (ArcHardDisc){0};
    media->hard_disc_name = (ImageName){0};
    if (disc->bytes) {
        media->hard_disc_name =
            (ImageName){(uint32_t)disc->size, (uint32_t)crc32_z(0, disc->bytes, disc->size)};
    }
    machine->state.hard_disc = media->hard_disc_name;
    if (!keeps_writes || !disc->bytes) {
        written_pages_free(&media->written);
    }
}

static void read_original(const ArcHardDisc *disc, size_t offset, uint8_t *bytes, size_t size)
{
    memset(bytes, 0, size);
    if (offset < disc->size) {
        memcpy(bytes, disc->bytes + offset, MIN(size, disc->size - offset));
    }
}

static size_t offset_in_page(uint32_t sector)
{
    return (size_t)(sector % SECTORS_PER_PAGE) * HD_SECTOR_BYTES;
}

static void read_sector(void *context, uint32_t sector, uint8_t *bytes)
{
    const Media *media = &((ArcMachine *)context)->media;
    const uint8_t *page = written_pages_find(&media->written, sector / SECTORS_PER_PAGE);
    if (page) {
        memcpy(bytes, page + offset_in_page(sector), HD_SECTOR_BYTES);
    } else {
        read_original(&media->hard_disc, (size_t)sector * HD_SECTOR_BYTES, bytes, HD_SECTOR_BYTES);
    }
}

static bool write_sector(void *context, uint32_t sector, const uint8_t *bytes)
{
    ArcMachine *machine = context;
    uint32_t number = sector / SECTORS_PER_PAGE;
    uint8_t original[ARC_PAGE_SIZE];
    read_original(&machine->media.hard_disc, (size_t)number * ARC_PAGE_SIZE, original,
                  sizeof original);
    uint8_t *page = written_pages_change(&machine->media.written, number, original);
    if (page) {
        memcpy(page + offset_in_page(sector), bytes, HD_SECTOR_BYTES);
        machine->state.board.hard_disc_writes++;
    }
    return page != NULL;
}

Platters hard_disc_platters(ArcMachine *machine)
{
    const ArcHardDisc *disc = &machine->media.hard_disc;
    return (Platters){.heads = disc->heads,
                      .sectors_per_track = disc->sectors,
                      .sectors = (uint32_t)(disc->capacity / HD_SECTOR_BYTES),
                      .context = machine,
                      .read = read_sector,
                      .write = write_sector};
}

uint32_t arc_hard_disc_crc(const ArcMachine *machine)
{
    return machine->media.hard_disc_name.crc;
}

bool arc_hard_disc_change(const ArcMachine *machine, size_t *cursor, ArcDiscChange *change)
{
    const Media *media = &machine->media;
    while (*cursor < media->written.count) {
        const WrittenPage *written = &media->written.pages[(*cursor)++];
        size_t offset = (size_t)written->number * ARC_PAGE_SIZE;
        uint8_t original[ARC_PAGE_SIZE];
        read_original(&media->hard_disc, offset, original, sizeof original);
        if (offset < media->hard_disc.capacity && !shared_page_holds(written->page, original)) {
            *change = (ArcDiscChange){offset, written->page->bytes,
                                      MIN(ARC_PAGE_SIZE, media->hard_disc.capacity - offset)};
            return true;
        }
    }
    return false;
}
