#include "app/session/disc_image.h"

#include <zlib.h>

#include "app/cli/report.h"
#include "formats/disc/adfs.h"
#include "launch/earlier_discs.h"

static size_t hard_image_lead(const RomStart *start)
{
    return (size_t)(start->hard_disc.bytes - start->hard_image);
}

size_t hard_image_size(const RomStart *start)
{
    return hard_image_lead(start) + start->hard_disc.size;
}

static void add_piece(DiscImage *image, const void *bytes, size_t size)
{
    array_push(&image->pieces, (FilePiece){bytes, size});
    image->size += size;
}

/* An image that stopped short of the disc's end grows as far as has been written. */
static void add_unwritten(DiscImage *image, const RomStart *start, size_t end)
{
    static const uint8_t zeros[ARC_PAGE_SIZE];
    if (image->size < MIN(end, hard_image_size(start))) {
        add_piece(image, start->hard_image + image->size,
                  MIN(end, hard_image_size(start)) - image->size);
    }
    while (image->size < end) {
        add_piece(image, zeros, MIN(sizeof zeros, end - image->size));
    }
}

DiscImage disc_image_make(const Run *run, unsigned drive, const char *own)
{
    DiscImage image = {0};
    if (drive != ARC_HARD_DRIVE) {
        buffer_append(&image.floppy, arc_drive_disc(run->machine, drive).image, ARC_DISC_SIZE);
        adfs_append_tail(own ? own : "", &image.floppy);
        add_piece(&image, image.floppy.bytes, image.floppy.size);
        image.pieces.failed |= image.floppy.failed;
        return image;
    }
    add_unwritten(&image, &run->start, hard_image_lead(&run->start));
    ArcDiscChange change;
    for (size_t cursor = 0; arc_hard_disc_change(run->machine, &cursor, &change);) {
        add_unwritten(&image, &run->start, hard_image_lead(&run->start) + change.offset);
        add_piece(&image, change.bytes, change.size);
    }
    add_unwritten(&image, &run->start, hard_image_size(&run->start));
    return image;
}

void disc_image_free(DiscImage *image)
{
    array_free(&image->pieces);
    buffer_free(&image->floppy);
}

uint32_t disc_image_keep_states_usable(const Run *run, const DiscImage *image)
{
    size_t lead = hard_image_lead(&run->start);
    uLong crc = 0;
    for (size_t i = lead > 0; i < image->pieces.count; i++) {
        crc = crc32_z(crc, image->pieces.items[i].bytes, image->pieces.items[i].size);
    }
    ArcError error;
    if (!earlier_discs_keep(run->machine, &run->start.hard_disc, (uint32_t)crc, &error)) {
        report("warning: the states made so far will not open with the saved hard disc. %s",
               error.message);
    }
    return (uint32_t)crc32_combine(crc32_z(0, run->start.hard_image, lead), crc,
                                   (z_off_t)(image->size - lead));
}
