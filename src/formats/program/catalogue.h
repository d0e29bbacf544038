/* The inside of a catalogue. catalogue.c fills it, program.c chooses from it and
 * catalogue_listing.c prints it. */
#pragma once

#include "base/safe_text.h"
#include "formats/program/collector.h"

typedef struct Builds Builds;

struct ArcCatalogue {
    SafeText name; /* of what was opened */
    ArcOpenOptions options;
    Collector collector;
    const Entry *bare; /* the file that was opened, unless it holds others */
    ArcFile *files;
    Builds *builds;
    Buffer disc;      /* the image that was opened, if it is one */
    unsigned sharers; /* how many more times it must be closed before it goes */
};

/* False if it was opened for a flight with an earlier way of starting, whose choices must stay. */
static inline bool catalogue_is_current(const ArcCatalogue *catalogue)
{
    return catalogue->options.start == ARC_START_NONE ||
           catalogue->options.start == ARC_START_FITTED;
}

/* Makes the caller an owner too, who must close it. */
ArcCatalogue *catalogue_share(const ArcCatalogue *catalogue);

/* As arc_catalogue_open and arc_catalogue_parse, but they know only the programs that `options` do.
 */
ArcCatalogue *catalogue_open(const char *path, const ArcOpenOptions *options, ArcError *error);
ArcCatalogue *catalogue_parse(const char *name, const uint8_t *bytes, size_t size,
                              const ArcOpenOptions *options, ArcError *error);

/* Where the file loads and starts, by its own account. False if it has none. */
bool entry_addresses(const Entry *entry, uint32_t *load, uint32_t *exec);

/* Such as "a sprite file"; NULL if nothing is known. */
const char *entry_description(const Entry *entry);

/* After arc_catalogue_take has failed: whether what it tried is for a real OS to start. */
bool catalogue_needs_os(const ArcCatalogue *catalogue, const char *choice);
