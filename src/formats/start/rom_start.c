#include "formats/start/rom_start.h"

#include <string.h>

#include "formats/program/obey.h"
#include "formats/start/applications.h"
#include "formats/start/copying.h"
#include "formats/start/launcher.h"
#include "formats/start/place.h"

enum { KILOBYTE = 1024, USUAL_SLOT = 640 * KILOBYTE, SLOT_MARGIN = 64 * KILOBYTE };

/* What RISC OS 3.10's desktop leaves, with room for a screen of 160 KB, and of 480 KB. */
enum {
    ROOM_IN_1_MB = 448 * KILOBYTE,
    ROOM_IN_2_MB = 1100 * KILOBYTE,
    ROOM_IN_4_MB = 3000 * KILOBYTE
};

/* One call of rom_start_program. */
typedef struct {
    RomStart *start;
    const ArcProgram *program;
    const ArcCatalogue *catalogue; /* NULL for a program that comes alone */
    const Entry *file;
    unsigned given_megabytes;
    Launch launch;
    Buffer boots, directory;
} Job;

static bool is_fitted(const Job *job)
{
    return job->start->way == ARC_START_FITTED;
}

/* ---- Drives ---- */

static bool is_free(const RomStart *start, unsigned drive)
{
    return drive == ARC_HARD_DRIVE ? !start->hard_disc.bytes : start->floppies[drive].size == 0;
}

static bool fit_hard_image(RomStart *start, const Buffer *image, ArcError *error)
{
    start->hard_image = image->bytes;
    return adfs_as_hard_disc(image->bytes, image->size, &start->hard_disc, error);
}

static bool make_disc(RomStart *start, unsigned drive, const DiscFiles *set, const char *title,
                      AdfsBoot boot, ArcError *error)
{
    if (drive != ARC_HARD_DRIVE) {
        return disc_files_make(set, title, boot, &start->floppies[drive], error);
    }
    return disc_files_make(set, title, boot, &start->owned_hard_image, error) &&
           fit_hard_image(start, &start->owned_hard_image, error);
}

static bool put_in_floppy(Buffer *floppy, const Buffer *image, ArcError *error)
{
    buffer_append(floppy, image->bytes, MIN(image->size, ARC_DISC_SIZE));
    return buffer_extend(floppy, ARC_DISC_SIZE - floppy->size) || arc_fail(error, "out of memory");
}

/* ---- What to run ---- */

/* A !Run that runs several programs may wait in any of them, so the first cannot be skipped. */
static bool has_own_entry(const Job *job)
{
    const Entry *script = job->file ? job->file->script : NULL;
    return !job->program->needs_os &&
           (!script || script == job->file || job->program->known ||
            obey_study(&job->catalogue->collector, script, true).programs == 1);
}

static void describe_launch(Job *job)
{
    job->launch = (Launch){.marks_start = !has_own_entry(job),
                           .boots = &job->boots,
                           .has_filer_run = job->start->rom_size == ARC_MAX_ROM_SIZE};
    job->start->awaited = job->launch.marks_start ? launcher_mark() : job->program->image;
}

/* ---- Memory ---- */

/* A program that does not say gets the desktop's usual slot, and one that needs a hard disc seldom
 * says how much of that it will load. */
static unsigned fitting_megabytes(const Job *job, bool is_on_hard_disc)
{
    const ArcProgram *program = job->program;
    bool is_modest = program->known || !program->place || program->states_memory;
    uint32_t needed = MAX(program->memory_needed, is_modest ? 0 : USUAL_SLOT);
    return is_on_hard_disc || needed > ROOM_IN_2_MB ? 4 : needed > ROOM_IN_1_MB ? 2 : 1;
}

/* In 1 MB the usual slot is all that there is, and the screen could not grow beyond the desktop's.
 */
static void plan_memory(Job *job, bool is_on_hard_disc)
{
    const ArcProgram *program = job->program;
    RomStart *start = job->start;
    start->megabytes =
        job->given_megabytes ? job->given_megabytes : fitting_megabytes(job, is_on_hard_disc);
    uint32_t share = start->megabytes == 1 ? ROOM_IN_1_MB : USUAL_SLOT;
    bool is_bare = !program->known && !program->states_memory && !(job->file && job->file->script);
    if (is_fitted(job) && is_bare && start->megabytes > 1) {
        share = start->megabytes == 2 ? ROOM_IN_2_MB : ROOM_IN_4_MB;
    }
    uint32_t own = MIN(MAX(program->memory_needed, (uint32_t)program->image.size), 4 * MEGABYTE);
    uint32_t slot = program->states_memory ? share : MAX(share, own + SLOT_MARGIN);
    job->launch.slot = slot == USUAL_SLOT ? 0 : slot;
}

/* ---- What is run first ---- */

static bool is_boot_script(const Entry *entry, const Entry *target)
{
    return entry_is_named(entry, "!Boot") && entry_type(entry) == FILE_TYPE_OBEY &&
           entry->container == target->container;
}

/* The Filer runs the !Boot of each application in a directory that it shows, which is how one comes
 * to know where another is. This leaves out the program's own, unless that is machine code. */
static bool is_booted_on_the_way(const Entry *entry, const Entry *target)
{
    size_t length = entry_folder_length(entry), name = length - (length > 0);
    while (name > 0 && entry->path[name - 1] != '/') {
        name--;
    }
    return is_boot_script(entry, target) && name >= entry_container_length(entry) &&
           name < length && entry->path[name] == '!' &&
           strncmp(entry->path, target->path, name) == 0 &&
           (target->script != target || !entry_is_beside_or_below(target, entry) ||
            entry_folder_length(target) > length);
}

/* The !Boot in the root of a disc is the disc's. A folder that is copied is never the root. */
static bool is_own_boot(const Entry *entry, const Entry *target, bool is_copied)
{
    size_t length = entry_folder_length(entry);
    return is_boot_script(entry, target) && entry_is_named(target, "!Run") &&
           length == entry_folder_length(target) && entry_is_beside_or_below(entry, target) &&
           (is_copied || length > entry_container_length(entry));
}

static const Entry *target_of(const Job *job)
{
    return job->file && job->file->script ? job->file->script : job->file;
}

/* `copying` is NULL if the files are on their own disc. */
static void add_disc_path(Buffer *paths, const Entry *entry, const Copying *copying)
{
    if (copying) {
        const char *path = copying_path_of(copying, entry);
        buffer_append(paths, path, path ? strlen(path) + 1 : 0);
    } else {
        disc_path_append(paths, entry->path + entry_container_length(entry));
        buffer_append_byte(paths, 0);
    }
}

static void find_boots(Job *job, const Copying *copying)
{
    buffer_truncate(&job->boots, 0);
    job->launch.runs_listings = false;
    const Entry *target = target_of(job);
    for (size_t i = 0; target && i < collector_count(&job->catalogue->collector); i++) {
        const Entry *entry = collector_entry(&job->catalogue->collector, i);
        job->launch.runs_listings |= is_fitted(job) && entry->is_listing;
        if (is_booted_on_the_way(entry, target) ||
            (is_fitted(job) && is_own_boot(entry, target, copying))) {
            add_disc_path(&job->boots, entry, copying);
        }
    }
}

static void set_file(Job *job, const char *path, bool starts_in_its_directory)
{
    job->launch.file = path;
    size_t length = path && starts_in_its_directory ? (size_t)(file_leaf(path) - path) : 0;
    job->launch.directory = buffer_set(&job->directory, "%.*s", (int)length, path ? path : "");
}

/* ---- The user's own disc ---- */

/* Games look for their next disc by name, in any drive. */
static bool add_next_floppy(const Job *job, const Buffer *first, ArcError *error)
{
    const Collector *collector = &job->catalogue->collector;
    const Buffer *next = NULL;
    bool is_past_first = false;
    for (size_t i = 0; i < collector_count(collector) && !(next && is_past_first); i++) {
        const Entry *entry = collector_entry(collector, i);
        is_past_first |= &entry->contents == first;
        if (&entry->contents != first && entry->content.kind == CONTENT_DISC &&
            !entry->is_on_hard_disc && place_is_floppy(&entry->contents)) {
            next = &entry->contents;
        }
        next = &entry->contents == first ? NULL : next;
    }
    bool has_room = is_free(job->start, 1) && is_free(job->start, ARC_HARD_DRIVE);
    return !next || !has_room || put_in_floppy(&job->start->floppies[1], next, error);
}

/* The launcher gets a disc of its own, so that the user's stays as it is. */
static bool add_launcher(Job *job, ArcError *error)
{
    static const unsigned drives[] = {1, ARC_HARD_DRIVE, 0};
    size_t i = 0;
    while (i < COUNT_OF(drives) && !is_free(job->start, drives[i])) {
        i++;
    }
    if (i == COUNT_OF(drives)) {
        return arc_fail(error, "every drive is full, and one is needed to start it from");
    }
    LOCAL_BUFFER path = {0};
    const Entry *target = target_of(job);
    if (target) {
        add_disc_path(&path, target, NULL);
    }
    plan_memory(job, job->launch.drive == ARC_HARD_DRIVE);
    set_file(job, target ? buffer_text(&path) : NULL, target && !job->file->script);
    find_boots(job, NULL);
    DiscFiles set = {.is_for_hard_disc = drives[i] == ARC_HARD_DRIVE};
    launcher_reserve(&set);
    launcher_write(&set, job->start->boot_drive = drives[i], &job->launch);
    bool ok = make_disc(job->start, drives[i], &set, "Launcher", ADFS_BOOT_RUN, error);
    disc_files_free(&set);
    return ok;
}

static bool start_on_own_disc(Job *job, const Buffer *image, ArcError *error)
{
    RomStart *start = job->start;
    unsigned drive = job->launch.drive = place_is_floppy(image) ? 0 : ARC_HARD_DRIVE;
    if (!is_free(start, drive)) {
        return arc_fail(error, "its disc needs drive %u, which has another", drive);
    }
    start->is_own_image = image == &job->catalogue->disc;
    start->own_drive = drive;
    if (drive == 0 ? !put_in_floppy(&start->floppies[0], image, error) ||
                         !add_next_floppy(job, image, error)
                   : !fit_hard_image(start, image, error)) {
        return false;
    }
    plan_memory(job, drive == ARC_HARD_DRIVE);
    if (!job->program->place->boots_disc) {
        return add_launcher(job, error);
    }
    start->boot_drive = drive;
    start->awaited = (ArcImage){0};
    return true;
}

/* ---- A disc that is made for it ---- */

static bool try_copy(Job *job, CopyScope scope, unsigned drive, ArcError *error)
{
    Copying copying = {.set.is_for_hard_disc = drive == ARC_HARD_DRIVE,
                       .finds_home = is_fitted(job)};
    launcher_reserve(&copying.set);
    if (job->catalogue) {
        copying_add_around(&copying, job->catalogue, job->file, scope);
        set_file(job, copying_path_of(&copying, target_of(job)), true);
    } else {
        set_file(job, copying_add_alone(&copying, &job->program->image), true);
    }
    job->launch.drive = job->start->boot_drive = drive;
    job->launch.module = copying.module.size > 0 ? &copying.module : NULL;
    find_boots(job, &copying);
    plan_memory(job, drive == ARC_HARD_DRIVE);
    launcher_write(&copying.set, drive, &job->launch);
    bool ok = make_disc(job->start, drive, &copying.set, "arclander", ADFS_BOOT_RUN, error);
    copying_free(&copying);
    return ok;
}

/* Everything that came with it, if RISC OS can hold that; or else less. A floppy comes first, since
 * a state holds the whole of one. A known program is known to need nothing else. */
static bool start_on_new_disc(Job *job, ArcError *error)
{
    static const unsigned drives[] = {0, ARC_HARD_DRIVE};
    bool is_application = job->file && job->file->script;
    CopyScope narrowest = is_application ? COPY_FOLDER : COPY_FILE;
    bool is_alone = !job->catalogue || job->program->known;
    ArcError cause = {"every drive that could take it is full"};
    for (CopyScope scope = is_alone ? narrowest : COPY_ALL; scope <= narrowest; scope++) {
        for (size_t i = 0; i < COUNT_OF(drives); i++) {
            if (is_free(job->start, drives[i]) && try_copy(job, scope, drives[i], &cause)) {
                return true;
            }
        }
        arc_fail(&job->start->remark, "Not all that came with %s is on its disc. %s",
                 job->program->name, cause.message);
    }
    return arc_fail(error, "%s", cause.message);
}

bool rom_start_is_alone(ArcStart way, const ArcProgram *program)
{
    const ArcPlace *place = program->place;
    if (!place || way != ARC_START_FITTED || !place->file || program->needs_os) {
        return !place;
    }
    const ArcOpenOptions *options = &place->catalogue->options;
    bool is_game =
        program->known || (place->catalogue->bare && options->has_signature &&
                           options->has_signature(program->image.bytes, program->image.size));
    const Buffer *image = place_container(place->catalogue, place->file);
    return is_game && !place->file->script && !(image && place_is_mountable(image));
}

bool rom_start_program(RomStart *start, const ArcProgram *program, ArcError *error)
{
    start->boots_disc = true;
    if (start->way == ARC_START_FIRST && !program->needs_os &&
        adfs_make_boot_disc(program, &start->floppies[0], NULL)) {
        start->awaited = program->image;
        return true;
    }
    start->way = MAX(start->way, ARC_START_DESKTOP);
    start->has_multisync = start->way == ARC_START_FITTED && !program->known;
    const ArcPlace *place = rom_start_is_alone(start->way, program) ? NULL : program->place;
    Job job = {.start = start,
               .program = program,
               .given_megabytes = start->megabytes,
               .catalogue = place ? place->catalogue : NULL,
               .file = place ? place->file : NULL};
    describe_launch(&job);
    const Buffer *image = place ? place_container(job.catalogue, job.file) : NULL;
    ArcError cause;
    bool ok = image && place_is_mountable(image) ? start_on_own_disc(&job, image, &cause)
                                                 : start_on_new_disc(&job, &cause);
    buffer_free(&job.boots);
    buffer_free(&job.directory);
    return ok || arc_fail(error, "%s: %s", program->name, cause.message);
}

/* ---- A hard disc without a program ---- */

static const Buffer *find_hard_image(const ArcCatalogue *catalogue)
{
    const Buffer *image = &catalogue->disc;
    for (size_t i = 0; adfs_recognise(image->bytes, image->size) != ADFS_HARD; i++) {
        if (i == collector_count(&catalogue->collector)) {
            return NULL;
        }
        const Entry *entry = collector_entry(&catalogue->collector, i);
        image = &entry->contents;
    }
    return image;
}

static bool holds_floppy(const ArcCatalogue *catalogue)
{
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        if (place_is_floppy(&collector_entry(&catalogue->collector, i)->contents)) {
            return true;
        }
    }
    return false;
}

static bool fit_catalogue(RomStart *start, const ArcCatalogue *catalogue, ArcError *error)
{
    const Buffer *image = find_hard_image(catalogue);
    if (image) {
        buffer_append(&start->owned_hard_image, image->bytes, image->size);
        return !start->owned_hard_image.failed
                   ? fit_hard_image(start, &start->owned_hard_image, error)
                   : arc_fail(error, "out of memory");
    }
    if (catalogue->bare || holds_floppy(catalogue)) {
        return adfs_as_hard_disc(NULL, 0, &start->hard_disc, error);
    }
    Copying copying = {.set.is_for_hard_disc = true};
    copying_add_around(&copying, catalogue, NULL, COPY_ALL);
    bool ok = make_disc(start, ARC_HARD_DRIVE, &copying.set, "HardDisc", ADFS_BOOT_NONE, error);
    copying_free(&copying);
    return ok;
}

bool rom_start_open_hard_disc(RomStart *start, const char *path, bool *is_bare, ArcError *error)
{
    Buffer *image = &start->owned_hard_image;
    *is_bare = file_read(path, MAX_IMAGE_SIZE, image, NULL) &&
               adfs_recognise(image->bytes, image->size) == ADFS_HARD;
    ArcError cause;
    bool ok = *is_bare && fit_hard_image(start, image, &cause);
    if (!*is_bare) {
        buffer_free(image);
        ArcCatalogue *catalogue = adfs_open_files(path, error);
        if (!catalogue) {
            return false;
        }
        ok = fit_catalogue(start, catalogue, &cause);
        arc_catalogue_close(catalogue);
    }
    return ok || arc_fail(error, "%s: %s", safe_text(path).text, cause.message);
}

/* ---- The machine ---- */

ArcBoot rom_start_boot(const RomStart *start)
{
    return (ArcBoot){.rom = start->rom,
                     .rom_size = start->rom_size,
                     .disc = is_free(start, 0) ? NULL : start->floppies[0].bytes,
                     .program = start->awaited.bytes ? &start->awaited : NULL,
                     .has_two_drives = start->way != ARC_START_FIRST,
                     .second_disc = is_free(start, 1) ? NULL : start->floppies[1].bytes,
                     .hard_disc = start->hard_disc,
                     .boots_disc = start->boots_disc,
                     .boot_drive = start->boot_drive,
                     .has_multisync = start->has_multisync,
                     .is_fitted = start->way == ARC_START_FITTED};
}

void rom_start_free(RomStart *start)
{
    for (unsigned drive = 0; drive < ARC_FLOPPY_DRIVES; drive++) {
        buffer_free(&start->floppies[drive]);
    }
    buffer_free(&start->owned_hard_image);
    *start = (RomStart){0};
}
