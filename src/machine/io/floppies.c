/* Putting floppies in and taking them out, directly or by way of the input queue. */
#include "machine/internal.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

unsigned floppies_selected(const Board *board)
{
    return !board->drives[0].is_selected && board->drives[1].is_selected;
}

static bool is_fitted(const ArcMachine *machine, unsigned number)
{
    return number == 0 || (number == 1 && machine->state.board.has_two_drives);
}

void arc_drive_insert(ArcMachine *machine, unsigned number, const uint8_t *image)
{
    if (!is_fitted(machine, number)) {
        return;
    }
    Drive *drive = &machine->state.board.drives[number];
    if (image) {
        memmove(machine->floppies[number], image, ARC_DISC_SIZE);
    }
    drive->has_disc = image;
    drive->disc_has_changed = true;
    drive->disc_crc = image ? (uint32_t)crc32(0, image, ARC_DISC_SIZE) : 0;
    drive->writes = 0;
    board_drive_lines(&machine->state);
    bus_update_interrupts(machine);
}

ArcFloppy arc_drive_disc(const ArcMachine *machine, unsigned number)
{
    if (!is_fitted(machine, number) || !machine->state.board.drives[number].has_disc) {
        return (ArcFloppy){0};
    }
    const Drive *drive = &machine->state.board.drives[number];
    return (ArcFloppy){machine->floppies[number], drive->disc_crc, drive->writes};
}

void arc_disc_insert(ArcMachine *machine, const uint8_t *image)
{
    arc_drive_insert(machine, 0, image);
}

const uint8_t *arc_disc_image(const ArcMachine *machine)
{
    return arc_drive_disc(machine, 0).image;
}

/* ---- Discs on offer ---- */

static OfferedDisc *find_offered(const Media *media, uint32_t key)
{
    for (size_t index = 0; index < media->offered_count; index++) {
        if (media->offered[index].key == key) {
            return &media->offered[index];
        }
    }
    return NULL;
}

bool arc_disc_offer(ArcMachine *machine, uint32_t key, const uint8_t *image)
{
    Media *media = &machine->media;
    if (find_offered(media, key)) {
        return true;
    }
    OfferedDisc *offered = realloc(media->offered, (media->offered_count + 1) * sizeof *offered);
    if (!offered) {
        return false;
    }
    media->offered = offered;
    uint8_t *copy = malloc(ARC_DISC_SIZE);
    if (copy) {
        offered[media->offered_count++] = (OfferedDisc){key, memcpy(copy, image, ARC_DISC_SIZE)};
    }
    return copy != NULL;
}

const uint8_t *arc_disc_offered(const ArcMachine *machine, uint32_t key)
{
    const OfferedDisc *offered = find_offered(&machine->media, key);
    return offered ? offered->image : NULL;
}

void floppies_take_input(ArcMachine *machine, const ArcInput *input)
{
    bool inserts = input->kind == ARC_INPUT_DISC;
    arc_drive_insert(machine, input->code,
                     inserts ? arc_disc_offered(machine, input->value) : NULL);
}

void media_free(Media *media)
{
    for (size_t index = 0; index < media->offered_count; index++) {
        free(media->offered[index].image);
    }
    free(media->offered);
    written_pages_free(&media->written);
}
