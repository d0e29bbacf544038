#include "formats/program/unusable.h"

#include "formats/disc/adfs.h"
#include "formats/start/applications.h"

Content entry_apparent_content(const Entry *entry)
{
    bool is_nameless = entry->content.kind == CONTENT_UNKNOWN && !entry->known &&
                       !entry->words.present && !entry->problem;
    return is_nameless ? content_by_name(entry->path) : entry->content;
}

bool catalogue_has_program(const ArcCatalogue *catalogue)
{
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        if (entry->number != 0 || entry_needs_os(entry)) {
            return true;
        }
    }
    return false;
}

bool catalogue_check_unsealed(const ArcCatalogue *catalogue, ArcError *error)
{
    const Entry *sealed = NULL;
    bool has_disc = catalogue->disc.size > 0;
    for (size_t i = collector_count(&catalogue->collector); i-- > 0;) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        bool fits_drive = entry->contents.size == ADFS_DISC_SIZE;
        has_disc |= entry->content.kind == CONTENT_DISC || fits_drive;
        sealed = entry_apparent_content(entry).kind == CONTENT_SEALED ? entry : sealed;
    }
    if (!sealed || has_disc || catalogue_has_program(catalogue)) {
        return true;
    }
    Content content = entry_apparent_content(sealed);
    bool is_bare = sealed == catalogue->bare;
    return arc_fail(error, "%s: %s%sseems to be %s. %s", catalogue->name.text,
                    is_bare ? "" : safe_text(sealed->path).text, is_bare ? "" : " ", content.name,
                    content.advice);
}
