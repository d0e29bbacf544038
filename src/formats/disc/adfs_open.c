/* Gets at a whole disc image, for the floppy drive. */

#include "base/text.h"
#include "formats/disc/adfs.h"
#include "formats/disc/disc_files.h"
#include "formats/program/containers.h"
#include "formats/program/unusable.h"
#include "formats/start/applications.h"
#include "formats/start/place.h"

static bool is_disc(const Buffer *file)
{
    ContentKind kind = content_identify(file->bytes, file->size).kind;
    return kind == CONTENT_DISC ? place_is_floppy(file)
                                : file->size == ADFS_DISC_SIZE && !container_opens(kind);
}

/* ---- Floppies that the drive cannot read ---- */

static bool needs_copying(const Buffer *image)
{
    return content_identify(image->bytes, image->size).kind == CONTENT_DISC &&
           !place_is_floppy(image) && adfs_recognise(image->bytes, image->size) != ADFS_HARD;
}

/* The only disc in an archive or folder, if it is such a floppy and no program is beside it. */
static const Entry *find_wrapped(const ArcCatalogue *catalogue)
{
    const Entry *found = NULL;
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        const Entry *entry = collector_entry(&catalogue->collector, i);
        bool is_image = entry->content.kind == CONTENT_DISC || is_disc(&entry->contents);
        if ((is_image && (found || !needs_copying(&entry->contents))) ||
            (!entry->container && (entry->number != 0 || entry_needs_os(entry)))) {
            return NULL;
        }
        found = is_image ? entry : found;
    }
    return catalogue->disc.size == 0 ? found : NULL;
}

ArcCatalogue *adfs_open_files(const char *path, ArcError *error)
{
    ArcCatalogue *catalogue = catalogue_open(path, NULL, error);
    if (!catalogue) {
        return NULL;
    }
    const Entry *wrapped = find_wrapped(catalogue);
    if (!wrapped && catalogue_check_unsealed(catalogue, error)) {
        return catalogue;
    }
    /* With a way to start, the catalogue keeps its image. */
    ArcCatalogue *inner =
        wrapped ? catalogue_parse(path, wrapped->contents.bytes, wrapped->contents.size,
                                  &(ArcOpenOptions){.start = ARC_START_FIRST}, error)
                : NULL;
    arc_catalogue_close(catalogue);
    return inner;
}

void adfs_remark_on_copy(const char *path, ArcError *remark)
{
    FileInfo info = file_info(path);
    bool may_be_floppy = info.kind == FILE_PLAIN && info.size <= 4 * MEGABYTE;
    ArcCatalogue *catalogue = may_be_floppy ? adfs_open_files(path, NULL) : NULL;
    if (catalogue && needs_copying(&catalogue->disc)) {
        arc_fail(remark,
                 "%s is %s, and the drive reads only D and E, so its files are on a new disc",
                 catalogue->name.text,
                 adfs_format_name(adfs_recognise(catalogue->disc.bytes, catalogue->disc.size)));
    }
    arc_catalogue_close(catalogue);
}

/* ---- Filling the drive ---- */

/* Such as !RunImage beside !RunImage,ff8. It goes on the disc last, so that the other keeps the
 * name. */
static bool has_typed_twin(const Collector *collector, const Entry *entry)
{
    LOCAL_BUFFER start = {0};
    size_t index = collector_seek(collector, buffer_set(&start, "%s,", entry->path));
    const Entry *twin =
        index < collector_count(collector) ? collector_entry(collector, index) : entry;
    bool is_twin = text_starts_with(twin->path, buffer_text(&start)) && !entry_yields_name(twin);
    return is_twin && entry_yields_name(entry);
}

static bool make_disc(const ArcCatalogue *catalogue, ArcStart start, Buffer *disc, ArcError *error)
{
    const Collector *collector = &catalogue->collector;
    /* An application that was opened by itself needs a folder to be in. */
    const char *folder = collector_find(collector, "!Run") ? "!Program/" : "";
    DiscFiles set = {0};
    ArcError cause;
    bool ok = collector_count(collector) > 0 || arc_fail(&cause, "holds no files");
    size_t count = collector_count(collector);
    for (size_t i = 0; ok && i < 2 * count; i++) {
        const Entry *entry = collector_entry(collector, i % count);
        if ((i >= count) != (start == ARC_START_FITTED && has_typed_twin(collector, entry))) {
            continue;
        }
        if (entry->problem && !entry->container) {
            ok = arc_fail(&cause, "%s %s", safe_text(entry->path).text, entry->problem);
        } else if (!entry->container) {
            LOCAL_BUFFER path = {0};
            buffer_printf(&path, "%s%s", folder, entry->path);
            disc_files_add(&set, buffer_text(&path), entry, entry->words);
        }
    }
    AdfsBoot boot = adfs_boot_option(catalogue->disc.bytes, catalogue->disc.size);
    ok = ok && disc_files_make(&set, "arclander", boot, disc, &cause);
    disc_files_free(&set);
    return ok || arc_fail(error, "%s: %s", catalogue->name.text, cause.message);
}

static bool find_disc(const ArcCatalogue *catalogue, ArcStart start, Buffer *disc, ArcError *error)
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
        return make_disc(catalogue, start, disc, error);
    }
    const char *description = entry_description(catalogue->bare);
    return description
               ? arc_fail(error, "%s: seems to be %s, not an 800 K disc image", name, description)
               : arc_fail(error, "%s: has %zu bytes, but an 800 K disc image has %d", name,
                          catalogue->bare->contents.size, ADFS_DISC_SIZE);
}

bool adfs_open(const char *path, Buffer *disc, bool *is_bare, ArcError *error)
{
    return adfs_open_for(ARC_START_FITTED, path, disc, is_bare, error);
}

bool adfs_open_for(ArcStart start, const char *path, Buffer *disc, bool *is_bare, ArcError *error)
{
    bool ok = file_read(path, MAX_FILE_SIZE, disc, NULL) && is_disc(disc);
    if (is_bare) {
        *is_bare = ok;
    }
    if (!ok) {
        buffer_free(disc);
        ArcCatalogue *catalogue = adfs_open_files(path, error);
        ok = catalogue && find_disc(catalogue, start, disc, error);
        arc_catalogue_close(catalogue);
    }
    buffer_truncate(disc, MIN(disc->size, ADFS_DISC_SIZE));
    ok = ok &&
         (buffer_extend(disc, ADFS_DISC_SIZE - disc->size) || arc_fail(error, "out of memory"));
    if (!ok) {
        buffer_free(disc);
    }
    return ok;
}

void adfs_append_tail(const char *path, Buffer *image)
{
    Buffer old;
    if (file_read(path, MAX_FILE_SIZE, &old, NULL) && old.size > ADFS_DISC_SIZE) {
        buffer_append(image, old.bytes + ADFS_DISC_SIZE, old.size - ADFS_DISC_SIZE);
    }
    buffer_free(&old);
}
