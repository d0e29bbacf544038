/* The inside of a catalogue. catalogue.c fills it, program.c chooses from it and
 * catalogue_listing.c prints it. */
#ifndef ARCLANDER_FORMATS_CATALOGUE_H
#define ARCLANDER_FORMATS_CATALOGUE_H

#include "formats/collector.h"
#include "formats/safe_text.h"

struct ArcCatalogue {
    SafeText name; /* of what was opened */
    ArcOpenOptions options;
    Collector collector;
    const Entry *bare; /* the file that was opened, unless it holds others */
    ArcFile *files;
};

/* Where the file loads and starts, by its own account. False if it has none. */
bool entry_addresses(const Entry *entry, uint32_t *load, uint32_t *exec);

/* Such as "a sprite file"; NULL if nothing is known. */
const char *entry_description(const Entry *entry);

#endif
