/* Finds every file that a path leads to, and works out which of them are programs. */
#include "formats/program/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/program/builds.h"
#include "formats/program/containers.h"
#include "formats/program/obey.h"
#include "formats/start/applications.h"
#include "host/file.h"

enum { MAX_SIDECAR_SIZE = 4096, MAX_GIVEN_UP = 4 };

/* A damaged container does not spoil the one that holds it. */
static bool open_inner(Collector *collector, size_t index, ArcError *error)
{
    Entry outer = *collector_entry(collector, index);
    size_t count = collector_count(collector), seen = collector->seen,
           unpacked = collector->unpacked;
    buffer_set(&collector->folder, "%s/", outer.path);
    collector->container = outer.path;
    collector->depth = outer.depth + 1;
    ArcError cause;
    if (container_collect(collector, outer.content.kind, outer.path, outer.contents.bytes,
                          outer.contents.size, &cause)) {
        return true;
    }
    collector_truncate(collector, count);
    entry_set_problem(collector_entry(collector, index), "%s", cause.message);
    /* Nor does a huge tarball, which is seldom what was meant. Each costs time, so few may. */
    ContentKind kind = outer.content.kind;
    if ((kind == CONTENT_FOREIGN_ARCHIVE || kind == CONTENT_FOREIGN_STREAM) &&
        collector->is_over_limit && collector->given_up++ < MAX_GIVEN_UP) {
        collector->seen = seen;
        collector->unpacked = unpacked;
        collector->is_over_limit = false;
    }
    return !collector->is_over_limit || arc_fail(error, "%s", cause.message);
}

static void recognise(const ArcOpenOptions *options, Entry *entry)
{
    size_t size = entry->contents.size;
    const ArcKnownProgram *known =
        options->recognise ? options->recognise(entry->contents.bytes, size) : NULL;
    if (!known || size >= known->size) {
        entry->known = known;
    } else if (!options->has_load && !options->has_exec) {
        entry_set_problem(entry,
                          "seems to be %s, cut off at %zu of %zu bytes. Download it again; or if "
                          "it is a build of your own, give --exec",
                          known->title, size, known->size);
    }
}

/* A few bytes of any file may look like a signature. What is typed as code and opens with an
 * unconditional instruction is code, and sprites, modules and Obey files hold no others. */
static bool type_outranks_guess(const Entry *entry)
{
    int type = file_words_type(entry->words);
    const Buffer *file = &entry->contents;
    bool is_code = type == FILE_TYPE_ABSOLUTE || (entry->words.present && type == FILE_TYPE_NONE);
    if (is_code) {
        return file->size >= 4 && file->bytes[3] >> 4 == 0xE;
    }
    return type == FILE_TYPE_SPRITES || type == FILE_TYPE_MODULE || type == FILE_TYPE_UTILITY;
}

static void identify(Entry *entry)
{
    entry->content = content_identify(entry->contents.bytes, entry->contents.size);
    ContentKind kind = entry->content.kind;
    if (kind != CONTENT_ABSOLUTE && kind != CONTENT_TEXT && entry->contents.size > 0 &&
        type_outranks_guess(entry)) {
        entry->content = (Content){CONTENT_UNKNOWN, NULL, NULL};
    }
}

/* The list grows as containers are opened, until nothing is left inside another. */
static bool identify_entries(ArcCatalogue *catalogue, ArcError *error)
{
    Collector *collector = &catalogue->collector;
    for (size_t i = 0; i < collector_count(collector); i++) {
        Entry *entry = collector_entry(collector, i);
        if (!entry->words.present) {
            file_words_from_suffix(entry->path, &entry->words);
        }
        if (entry->problem) {
            continue;
        }
        recognise(&catalogue->options, entry);
        identify(entry);
        /* A hard disc may hold thousands of archives, and RISC OS would run nothing inside one. */
        if (container_opens(entry->content.kind) && !entry->is_on_hard_disc &&
            !open_inner(collector, i, error)) {
            return false;
        }
    }
    return true;
}

static Entry *find_described(const Collector *collector, const Entry *sidecar)
{
    LOCAL_BUFFER path = {0};
    buffer_append(&path, sidecar->path, strlen(sidecar->path) - strlen(".inf"));
    Entry *entry = collector_find(collector, buffer_text(&path));
    buffer_append_text(&path, ".bin");
    entry = entry ? entry : collector_find(collector, buffer_text(&path));
    return entry;
}

static void apply_sidecar(const ArcCatalogue *catalogue, const Entry *sidecar)
{
    Entry *entry = find_described(&catalogue->collector, sidecar);
    if (!entry || entry->words.present || entry->problem) {
        return;
    }
    ArcError cause;
    uint32_t length;
    bool ok = file_words_from_inf(file_leaf(sidecar->path), sidecar->contents.bytes,
                                  sidecar->contents.size, &entry->words, &length, &cause);
    if (entry->known || catalogue->options.has_load || catalogue->options.has_exec) {
        return;
    }
    if (!ok) {
        entry_set_problem(entry, "has a bad sidecar: %s", cause.message);
    } else if (entry->contents.size < length && entry->content.kind != CONTENT_OTHER) {
        entry_set_problem(entry,
                          "seems to be cut off: it has %zu bytes, but %s says %u. Copy it again, "
                          "or correct that length",
                          entry->contents.size, file_leaf(sidecar->path), length);
    }
}

static void follow_application(const Collector *collector, Entry *script, ArcStart start)
{
    /* A !Run may itself be the program. */
    bool is_absolute = file_words_type(script->words) == FILE_TYPE_ABSOLUTE;
    Entry *started =
        is_absolute ? script : obey_study(collector, script, start != ARC_START_FIRST).last;
    if (!started) {
        return;
    }
    if (!started->script || entry_is_beside_or_below(started, script)) {
        started->script = script;
    }
    uint32_t load, exec;
    if (!entry_addresses(started, &load, &exec)) {
        return;
    }
    LOCAL_BUFFER folder = {0};
    buffer_append(&folder, script->path, entry_folder_length(script));
    for (size_t i = collector_seek(collector, buffer_text(&folder));
         i < collector_count(collector) &&
         text_starts_with(collector_entry(collector, i)->path, buffer_text(&folder));
         i++) {
        collector_entry(collector, i)->is_helper = true;
    }
}

bool entry_addresses(const Entry *entry, uint32_t *load, uint32_t *exec)
{
    ContentKind kind = entry->content.kind;
    *load = *exec = APPLICATION_BASE;
    if (entry->known) {
        *load = entry->known->load;
        *exec = entry->known->exec;
        return true;
    }
    if (kind != CONTENT_UNKNOWN && kind != CONTENT_ABSOLUTE) {
        return false;
    }
    int type = file_words_type(entry->words);
    if (entry->words.present && type == FILE_TYPE_NONE) {
        *load = entry->words.load;
        *exec = entry->words.exec;
        return true;
    }
    /* A file that has lost its type often comes back to RISC OS as text or data. */
    if (entry->words.present && type != FILE_TYPE_TEXT && type != FILE_TYPE_DATA) {
        return type == FILE_TYPE_ABSOLUTE;
    }
    return kind == CONTENT_ABSOLUTE || entry->script || entry_is_named(entry, "!RunImage");
}

const char *entry_description(const Entry *entry)
{
    const char *by_type = file_type_name(file_words_type(entry->words));
    bool is_vague = entry->content.kind == CONTENT_UNKNOWN ||
                    (entry->content.kind == CONTENT_TEXT && by_type &&
                     file_words_type(entry->words) != FILE_TYPE_ABSOLUTE);
    return entry->known ? entry->known->title : is_vague ? by_type : entry->content.name;
}

/* What is saved from memory gets its own address as both words. Code seldom opens with anything but
 * an unconditional instruction, and has many more; and no program loads into the screen. */
static bool is_saved_data(const Entry *entry)
{
    enum { SAMPLE_WORDS = 8, HIGHEST_LOAD = 16 * MEGABYTE };
    const Buffer *file = &entry->contents;
    if (entry->known || entry->script || entry->problem || !entry->words.present ||
        file_words_type(entry->words) != FILE_TYPE_NONE || entry->words.load != entry->words.exec ||
        entry->content.kind == CONTENT_ABSOLUTE) {
        return false;
    }
    size_t words = MIN(file->size / 4, SAMPLE_WORDS), unconditional = 0;
    for (size_t i = 0; i < words; i++) {
        unconditional += file->bytes[4 * i + 3] >> 4 == 0xE;
    }
    bool opens_with_branch = words >= 2 && (file->bytes[3] & 0xFE) == 0xEA;
    bool looks_like_code = opens_with_branch || (unconditional >= 2 && 2 * unconditional >= words);
    return entry->words.load >= HIGHEST_LOAD || !looks_like_code;
}

/* Data files often have addresses too, but seldom an entry inside themselves. A damaged program
 * counts, so that another is not quietly run in its place. */
static bool is_program(const Entry *entry, const ArcOpenOptions *options)
{
    uint32_t load, exec;
    if (!entry_addresses(entry, &load, &exec)) {
        return (options->has_load || options->has_exec) && !entry->words.present &&
               entry->content.kind == CONTENT_UNKNOWN;
    }
    if (options->start != ARC_START_FIRST && is_saved_data(entry)) {
        return false;
    }
    return load >= APPLICATION_BASE && exec >= load && exec % 4 == 0 &&
           (entry->problem || exec - load < entry->contents.size);
}

static bool publish(ArcCatalogue *catalogue, ArcError *error)
{
    size_t count = collector_count(&catalogue->collector);
    catalogue->files = calloc(count + 1, sizeof *catalogue->files);
    if (!catalogue->files) {
        return arc_fail(error, "out of memory");
    }
    unsigned programs = 0;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = collector_entry(&catalogue->collector, i);
        entry->is_helper = entry->is_helper && !entry->script;
        entry->number = is_program(entry, &catalogue->options) ? ++programs : 0;
        catalogue->files[i] = (ArcFile){.path = entry->path,
                                        .bytes = entry->contents.bytes,
                                        .size = entry->contents.size,
                                        .has_words = entry->words.present,
                                        .load = entry->words.load,
                                        .exec = entry->words.exec,
                                        .known = entry->known,
                                        .number = entry->number};
    }
    return true;
}

/* With `is_bare`, the first entry is the file that was opened. */
static bool classify(ArcCatalogue *catalogue, bool is_bare, ArcError *error)
{
    Collector *collector = &catalogue->collector;
    if (!identify_entries(catalogue, error)) {
        return false;
    }
    const char *bare_path = is_bare ? collector_entry(collector, 0)->path : NULL;
    collector_sort(collector);
    for (size_t i = 0; i < collector_count(collector); i++) {
        const Entry *entry = collector_entry(collector, i);
        if (is_bare && entry->path == bare_path) {
            catalogue->bare = entry;
        }
        if (text_ends_with(entry->path, ".inf") && entry->contents.size <= MAX_SIDECAR_SIZE) {
            apply_sidecar(catalogue, entry);
        }
    }
    for (size_t i = 0; i < collector_count(collector); i++) {
        if (entry_is_named(collector_entry(collector, i), "!Run")) {
            follow_application(collector, collector_entry(collector, i), catalogue->options.start);
        }
    }
    return publish(catalogue, error);
}

static bool fill_from_file(ArcCatalogue *catalogue, const char *path, bool is_on_host,
                           const uint8_t *bytes, size_t size, ArcError *error)
{
    Collector *collector = &catalogue->collector;
    Entry whole = {.contents = {.bytes = (uint8_t *)bytes, .size = size}};
    file_words_from_suffix(path, &whole.words);
    identify(&whole);
    ContentKind kind = whole.content.kind;
    if (container_opens(kind)) {
        return container_collect(collector, kind, path, bytes, size, error) &&
               classify(catalogue, false, error);
    }
    Entry *entry = collector_add(collector, file_leaf(path), size, error);
    if (!entry) {
        return false;
    }
    buffer_append(&entry->contents, bytes, size);
    if (is_on_host) {
        folder_collect_sidecars(collector, path);
    }
    return classify(catalogue, true, error);
}

static ArcCatalogue *create(const char *name, const ArcOpenOptions *options, ArcError *error)
{
    ArcCatalogue *catalogue = calloc(1, sizeof *catalogue);
    if (!catalogue) {
        arc_fail(error, "out of memory");
        return NULL;
    }
    catalogue->name = safe_text(name);
    catalogue->options = options ? *options : (ArcOpenOptions){0};
    catalogue->options.choice = NULL;
    return catalogue;
}

static ArcCatalogue *abandon(ArcCatalogue *catalogue, const ArcError *cause, ArcError *error)
{
    arc_fail(error, "%s: %s", catalogue->name.text, cause->message);
    arc_catalogue_close(catalogue);
    return NULL;
}

static ArcCatalogue *open_folder(const char *path, const ArcOpenOptions *options, ArcError *error)
{
    ArcError cause;
    ArcCatalogue *catalogue = create(path, options, error);
    if (catalogue && !(folder_collect(&catalogue->collector, path, &cause) &&
                       classify(catalogue, false, &cause))) {
        return abandon(catalogue, &cause, error);
    }
    return catalogue;
}

static ArcCatalogue *open_bytes(const char *path, bool is_on_host, const uint8_t *bytes,
                                size_t size, const ArcOpenOptions *options, ArcError *error)
{
    ArcError cause;
    ArcCatalogue *catalogue = create(path, options, error);
    if (catalogue && !fill_from_file(catalogue, path, is_on_host, bytes, size, &cause)) {
        return abandon(catalogue, &cause, error);
    }
    return catalogue;
}

/* A !Run stands for its folder, and a sidecar for the file that it describes. */
static void find_meant_path(const char *path, Buffer *meant)
{
    const char *leaf = file_leaf(path);
    bool is_file = file_info(path).kind == FILE_PLAIN;
    if (is_file && text_starts_with(leaf, "!Run") &&
        file_words_from_suffix(leaf, NULL) == strlen("!Run")) {
        buffer_append(meant, leaf > path ? path : ".", leaf > path ? (size_t)(leaf - path) : 1);
    } else if (is_file && text_ends_with(leaf, ".inf")) {
        buffer_append(meant, path, strlen(path) - strlen(".inf"));
    }
    if (file_info(buffer_text(meant)).kind == FILE_ABSENT) {
        buffer_set(meant, "%s", path);
    }
}

/* Only what holds other files can be of use above the usual limit. */
static size_t size_limit(const char *path)
{
    char start[0x2000] = "";
    if (file_info(path).size <= MAX_FILE_SIZE) {
        return MAX_FILE_SIZE;
    }
    file_read_start(path, start, sizeof start);
    ContentKind kind = content_identify((const uint8_t *)start, sizeof start - 1).kind;
    return container_opens(kind) ? MAX_IMAGE_SIZE : MAX_FILE_SIZE;
}

/* Takes over the image, if it is of a disc that a ROM may want as it is. */
static ArcCatalogue *finish(ArcCatalogue *catalogue, const char *host_path, Buffer *image)
{
    if (catalogue && catalogue_is_current(catalogue)) {
        applications_find_listings(catalogue);
    }
    builds_find(catalogue, host_path);
    if (catalogue && catalogue->options.start >= ARC_START_DESKTOP) {
        applications_offer(catalogue);
    } else if (catalogue && catalogue->options.start == ARC_START_NONE) {
        applications_hide_tools(catalogue);
    }
    if (catalogue && !catalogue->bare &&
        content_identify(image->bytes, image->size).kind == CONTENT_DISC) {
        catalogue->disc = *image;
        *image = (Buffer){0};
    }
    buffer_free(image);
    return catalogue;
}

ArcCatalogue *catalogue_open(const char *path, const ArcOpenOptions *options, ArcError *error)
{
    Buffer meant = {0}, contents = {0};
    find_meant_path(path, &meant);
    path = buffer_text(&meant);
    ArcCatalogue *catalogue = NULL;
    if (file_info(path).kind == FILE_FOLDER) {
        catalogue = open_folder(path, options, error);
    } else if (file_read(path, size_limit(path), &contents, error)) {
        catalogue = open_bytes(path, true, contents.bytes, contents.size, options, error);
    }
    finish(catalogue, path, &contents);
    buffer_free(&meant);
    return catalogue;
}

ArcCatalogue *catalogue_parse(const char *name, const uint8_t *bytes, size_t size,
                              const ArcOpenOptions *options, ArcError *error)
{
    Buffer image = {0};
    buffer_append(&image, bytes, options && options->start != ARC_START_NONE ? size : 0);
    return finish(open_bytes(name, false, bytes, size, options, error), NULL, &image);
}

/* Nothing but this count changes once a catalogue is open. */
ArcCatalogue *catalogue_share(const ArcCatalogue *catalogue)
{
    ArcCatalogue *shared = (ArcCatalogue *)catalogue;
    shared->sharers++;
    return shared;
}

void arc_catalogue_close(ArcCatalogue *catalogue)
{
    if (catalogue && catalogue->sharers-- == 0) {
        buffer_free(&catalogue->disc);
        collector_free(&catalogue->collector);
        builds_free(catalogue->builds);
        free(catalogue->files);
        free(catalogue);
    }
}

const ArcFile *arc_catalogue_files(const ArcCatalogue *catalogue, size_t *count)
{
    *count = collector_count(&catalogue->collector);
    return catalogue->files;
}
