#include "formats/start/place.h"

#include <stdlib.h>

#include "formats/disc/adfs.h"
#include "formats/program/obey.h"
#include "formats/start/applications.h"

ArcPlace *place_create(const ArcCatalogue *catalogue, const Entry *file, bool boots_disc)
{
    ArcPlace *place = malloc(sizeof *place);
    if (place) {
        *place = (ArcPlace){catalogue_share(catalogue), file, boots_disc};
    }
    return place;
}

ArcPlace *place_copy(const ArcPlace *place)
{
    return place ? place_create(place->catalogue, place->file, place->boots_disc) : NULL;
}

void place_free(ArcPlace *place)
{
    if (place) {
        arc_catalogue_close(place->catalogue);
        free(place);
    }
}

const Buffer *place_container(const ArcCatalogue *catalogue, const Entry *entry)
{
    const Collector *collector = &catalogue->collector;
    for (size_t i = 0; entry && entry->container && i < collector_count(collector); i++) {
        if (collector_entry(collector, i)->path == entry->container) {
            return &collector_entry(collector, i)->contents;
        }
    }
    return &catalogue->disc;
}

bool place_is_floppy(const Buffer *image)
{
    AdfsFormat format = adfs_recognise(image->bytes, image->size);
    return format == ADFS_D || format == ADFS_E;
}

bool place_is_mountable(const Buffer *image)
{
    ArcHardDisc unused;
    return place_is_floppy(image) || adfs_as_hard_disc(image->bytes, image->size, &unused, NULL);
}

const Entry *place_find_boot(const ArcCatalogue *catalogue)
{
    const Entry *boot = NULL;
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        const Buffer *image =
            entry_is_boot(entry, entry->container) ? place_container(catalogue, entry) : NULL;
        if (image && place_is_mountable(image) &&
            adfs_boot_option(image->bytes, image->size) != ADFS_BOOT_NONE) {
            if (boot) {
                return NULL;
            }
            boot = entry;
        }
    }
    return boot;
}

/* An AIF header says how much is to be zeroed after the file's end. */
static uint64_t size_in_memory(const Entry *file)
{
    enum { ZEROED_SIZE = 0x20, EXIT_WORD = 0x10 };
    const Buffer *contents = &file->contents;
    bool has_header = file->content.kind == CONTENT_ABSOLUTE &&
                      read_le32(contents->bytes + EXIT_WORD) == 0xEF000011;
    uint32_t load, exec;
    bool is_code = entry_addresses(file, &load, &exec) && load >= APPLICATION_BASE;
    return (uint64_t)contents->size + (is_code ? load - APPLICATION_BASE : 0) +
           (has_header ? read_le32(contents->bytes + ZEROED_SIZE) : 0);
}

void place_note_memory(const ArcCatalogue *catalogue, const Entry *file, ArcProgram *program)
{
    const Entry *script = file->script;
    bool is_script = entry_type(file) == FILE_TYPE_OBEY;
    ObeyFindings found = {0};
    if (is_script || script) {
        found = obey_study(&catalogue->collector, is_script ? file : script, true);
    }
    uint64_t own = size_in_memory(found.last && is_script ? found.last : file);
    uint64_t needed = MIN(MAX(own, found.slot) + found.other_memory, UINT32_MAX);
    program->memory_needed = MAX(program->memory_needed, (uint32_t)needed);
    program->states_memory |= found.slot > 0;
}
