#include "launch/earlier_discs.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#include "base/bits.h"
#include "base/number.h"
#include "host/file.h"
#include "keeper/keeper.h"

/* A file is named LATER-EARLIER.pages, by the CRCs of the two images. It holds the length of its
 * pages, and then those as a zlib stream, each after its number. */
#define EXTENSION ".pages"
enum { NUMBER_SIZE = 4, RECORD_SIZE = NUMBER_SIZE + ARC_PAGE_SIZE };
enum { MAX_PAGES = ARC_MAX_HARD_DISC_SIZE / ARC_PAGE_SIZE };

/* One save of a disc. */
typedef struct Step {
    uint32_t later, earlier;
    const struct Step *next; /* on the way to the machine's image */
} Step;

typedef ARRAY(Step) StepArray;

static bool path_of(Step step, Buffer *path, ArcError *error)
{
    bool ok = keeper_folder(KEPT_EARLIER_DISCS, false, path, error);
    buffer_printf(path, "/%08" PRIx32 "-%08" PRIx32 EXTENSION, step.later, step.earlier);
    return ok;
}

static void read_page(const ArcHardDisc *disc, size_t offset, uint8_t *page)
{
    memset(page, 0, ARC_PAGE_SIZE);
    if (offset < disc->size) {
        memcpy(page, disc->bytes + offset, MIN(ARC_PAGE_SIZE, disc->size - offset));
    }
}

/* ---- Keeping ---- */

static void collect_replaced(const ArcMachine *machine, const ArcHardDisc *disc, Buffer *pages)
{
    ArcDiscChange change;
    for (size_t cursor = 0; arc_hard_disc_change(machine, &cursor, &change);) {
        buffer_append_le32(pages, (uint32_t)(change.offset / ARC_PAGE_SIZE));
        uint8_t *page = buffer_extend(pages, ARC_PAGE_SIZE);
        if (page) {
            read_page(disc, change.offset, page);
        }
    }
}

static bool pack(const Buffer *pages, Buffer *packed)
{
    uLongf size = compressBound((uLong)pages->size);
    buffer_append_le32(packed, (uint32_t)pages->size);
    uint8_t *stream = pages->failed ? NULL : buffer_extend(packed, size);
    if (!stream || compress(stream, &size, pages->bytes, (uLong)pages->size) != Z_OK) {
        return false;
    }
    buffer_truncate(packed, NUMBER_SIZE + size);
    return true;
}

bool earlier_discs_keep(const ArcMachine *machine, const ArcHardDisc *disc, uint32_t saved_crc,
                        ArcError *error)
{
    Step step = {.later = saved_crc, .earlier = arc_hard_disc_crc(machine)};
    if (step.later == step.earlier) {
        return true;
    }
    LOCAL_BUFFER pages = {0}, packed = {0}, path = {0};
    collect_replaced(machine, disc, &pages);
    return (pack(&pages, &packed) || arc_fail(error, "not enough memory")) &&
           path_of(step, &path, error) &&
           keeper_put(KEPT_EARLIER_DISCS, NULL, ONE_PIECE(packed.bytes, packed.size), &path, error);
}

/* ---- Going back ---- */

static StepArray list_steps(void)
{
    StepArray steps = {0};
    LOCAL_BUFFER folder = {0}, names = {0};
    if (keeper_folder(KEPT_EARLIER_DISCS, false, &folder, NULL)) {
        file_list_folder(buffer_text(&folder), &names, NULL);
    }
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        uint64_t later = 0, earlier = 0;
        const char *rest = number_scan_digits(name, 16, &later);
        rest = rest && *rest == '-' ? number_scan_digits(rest + 1, 16, &earlier) : NULL;
        if (rest && strcmp(rest, EXTENSION) == 0) {
            array_push(&steps, (Step){(uint32_t)later, (uint32_t)earlier, NULL});
        }
    }
    return steps;
}

/* Searches breadth first from `fitted`, moving the steps that it reaches to the front. Returns the
 * first step from `needed`, or NULL. */
static const Step *find_way(Step *steps, size_t count, uint32_t needed, uint32_t fitted)
{
    const Step *from = NULL;
    for (size_t reached = 0, tried = 0;; from = &steps[tried++]) {
        uint32_t image = from ? from->earlier : fitted;
        if (image == needed) {
            return from;
        }
        for (size_t i = reached; i < count; i++) {
            if (steps[i].later == image) {
                Step found = {image, steps[i].earlier, from};
                steps[i] = steps[reached];
                steps[reached++] = found;
            }
        }
        if (tried == reached) {
            return NULL;
        }
    }
}

static bool unpack(const Buffer *packed, Buffer *pages)
{
    uLongf size = packed->size > NUMBER_SIZE ? read_le32(packed->bytes) : 0;
    return size > 0 && size % RECORD_SIZE == 0 && size / RECORD_SIZE <= MAX_PAGES &&
           buffer_extend(pages, size) &&
           uncompress(pages->bytes, &size, packed->bytes + NUMBER_SIZE,
                      (uLong)packed->size - NUMBER_SIZE) == Z_OK &&
           size == pages->size;
}

static bool give_pages(ArcSnapshot *snapshot, Step step)
{
    LOCAL_BUFFER path = {0}, packed = {0}, pages = {0};
    bool ok = path_of(step, &path, NULL) &&
              file_read(buffer_text(&path), 2 * ARC_MAX_HARD_DISC_SIZE, &packed, NULL) &&
              unpack(&packed, &pages);
    for (size_t at = 0; ok && at < pages.size; at += RECORD_SIZE) {
        ok = arc_snapshot_keep_disc_page(snapshot, read_le32(pages.bytes + at),
                                         pages.bytes + at + NUMBER_SIZE);
    }
    return ok;
}

bool earlier_discs_adapt(ArcSnapshot *snapshot, const ArcMachine *machine)
{
    uint32_t needed = arc_snapshot_hard_disc_crc(snapshot), fitted = arc_hard_disc_crc(machine);
    if (needed == 0 || fitted == 0 || needed == fitted) {
        return false;
    }
    StepArray steps = list_steps();
    const Step *step = find_way(steps.items, steps.count, needed, fitted);
    bool ok = step != NULL;
    for (; ok && step; step = step->next) {
        ok = give_pages(snapshot, *step);
    }
    if (ok) {
        arc_snapshot_adopt_hard_disc(snapshot, machine);
    }
    array_free(&steps);
    return ok;
}

bool earlier_discs_adapt_from(ArcSnapshot *snapshot, const ArcMachine *machine,
                              const ArcHardDisc *fitted, const ArcHardDisc *other)
{
    bool ok = other->bytes && other->heads == fitted->heads && other->sectors == fitted->sectors &&
              other->capacity <= fitted->capacity &&
              crc32_z(0, other->bytes, other->size) == arc_snapshot_hard_disc_crc(snapshot);
    for (size_t offset = 0; ok && offset < MAX(other->size, fitted->size);
         offset += ARC_PAGE_SIZE) {
        uint8_t then[ARC_PAGE_SIZE], now[ARC_PAGE_SIZE];
        read_page(other, offset, then);
        read_page(fitted, offset, now);
        ok = memcmp(then, now, ARC_PAGE_SIZE) == 0 ||
             arc_snapshot_keep_disc_page(snapshot, (uint32_t)(offset / ARC_PAGE_SIZE), then);
    }
    if (ok) {
        arc_snapshot_adopt_hard_disc(snapshot, machine);
    }
    return ok;
}
