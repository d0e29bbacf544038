/* Gets at a whole disc image, for the floppy drive. */

#include "formats/disc/adfs.h"
#include "formats/disc/disc_files.h"
#include "formats/start/applications.h"
#include "formats/start/place.h"

static bool is_disc(const Buffer *file)
{
    ContentKind kind = content_identify(file->bytes, file->size).kind;
    if (kind == CONTENT_DISC) {
        return file->size <= ADFS_DISC_SIZE && place_is_floppy(file);
    }
    return file->size == ADFS_DISC_SIZE && kind != CONTENT_ZIP && kind != CONTENT_SPARK;
}

static bool make_disc(const ArcCatalogue *catalogue, Buffer *disc, ArcError *error)
{
    const Collector *collector = &catalogue->collector;
    /* An application that was opened by itself needs a folder to be in. */
    const char *folder = collector_find(collector, "!Run") ? "!Program/" : "";
    DiscFiles set = {0};
    ArcError cause;
    bool ok = collector_count(collector) > 0 || arc_fail(&cause, "holds no files");
    for (size_t i = 0; ok && i < collector_count(collector); i++) {
        const Entry *entry = collector_entry(collector, i);
        if (entry->problem) {
            ok = arc_fail(&cause, "%s %s", safe_text(entry->path).text, entry->problem);
        } else if (!entry->container) {
            Buffer path = {0};
            buffer_printf(&path, "%s%s", folder, entry->path);
            disc_files_add(&set, buffer_text(&path), entry, entry->words);
            buffer_free(&path);
        }
    }
    ok = ok && disc_files_make(&set, "arclander", ADFS_BOOT_NONE, disc, &cause);
    disc_files_free(&set);
    return ok || arc_fail(error, "%s: %s", catalogue->name.text, cause.message);
}

static bool find_disc(const ArcCatalogue *catalogue, Buffer *disc, ArcError *error)
{
    const char *name = catalogue->name.text;
    if (adfs_recognise(catalogue->disc.bytes, catalogue->disc.size) == ADFS_HARD) {
        return arc_fail(error, "%s: is a hard disc, not a floppy. Give it to --hard-disc", name);
    }
    const Entry *found = NULL;
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        if (!is_disc(&entry->contents)) {
            continue;
        }
        if (found) {
            return arc_fail(error, "%s: holds several discs, such as %s and %s. Unpack one", name,
                            safe_text(found->path).text, safe_text(entry->path).text);
        }
        found = entry;
    }
    if (found) {
        buffer_append(disc, found->contents.bytes, found->contents.size);
        return true;
    }
    if (!catalogue->bare || catalogue->bare->number != 0 || entry_needs_os(catalogue->bare)) {
        return make_disc(catalogue, disc, error);
    }
    const char *description = entry_description(catalogue->bare);
    return description
               ? arc_fail(error, "%s: seems to be %s, not an 800 K disc image", name, description)
               : arc_fail(error, "%s: has %zu bytes, but an 800 K disc image has %d", name,
                          catalogue->bare->contents.size, ADFS_DISC_SIZE);
}

bool adfs_open(const char *path, Buffer *disc, bool *is_bare, ArcError *error)
{
    bool ok = file_read(path, ADFS_DISC_SIZE, disc, NULL) && is_disc(disc);
    if (is_bare) {
        *is_bare = ok;
    }
    if (!ok) {
        buffer_free(disc);
        ArcCatalogue *catalogue = catalogue_open(path, NULL, error);
        ok = catalogue && find_disc(catalogue, disc, error);
        arc_catalogue_close(catalogue);
    }
    ok = ok &&
         (buffer_extend(disc, ADFS_DISC_SIZE - disc->size) || arc_fail(error, "out of memory"));
    if (!ok) {
        buffer_free(disc);
    }
    return ok;
}
