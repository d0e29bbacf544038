#include "formats/disc/disc_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/disc/adfs_layout.h"

enum { HARD_SPACE = 0xA0 };

static size_t count_of(const DiscFiles *set)
{
    return set->files.count;
}

static const AdfsFile *file_at(const DiscFiles *set, size_t index)
{
    return set->files.items + index;
}

void disc_name_append(Buffer *out, const char *name, size_t size, size_t limit)
{
    for (size_t at = 0, length = 0; at < size && length < limit; length++) {
        uint32_t code;
        at += utf8_decode((const uint8_t *)name + at, size - at, &code);
        code = code == ' ' ? HARD_SPACE : code;
        buffer_append_byte(out, is_name_character(code) ? (uint8_t)code : '_');
    }
}

void disc_path_append(Buffer *out, const char *path)
{
    size_t end = file_words_from_suffix(path, NULL);
    for (size_t at = 0, length; at < end; at += length + 1) {
        length = MIN(strcspn(path + at, "/"), end - at);
        disc_name_append(out, path + at, length, SLOT_NAME_SIZE);
        buffer_append(out, "/", at + length < end);
    }
}

static char *disc_path(const char *path)
{
    Buffer renamed = {0};
    disc_path_append(&renamed, path);
    return buffer_release(&renamed);
}

static bool is_too_full(const DiscFiles *set)
{
    return set->total_size > (set->is_for_hard_disc ? 2 * MAX_UNPACKED_SIZE : ADFS_DISC_SIZE);
}

static bool is_taken(const DiscFiles *set, const char *path)
{
    for (size_t i = 0; i < count_of(set); i++) {
        if (text_equal(file_at(set, i)->path, path)) {
            return true;
        }
    }
    return false;
}

/* Where names are alike once cut, all but the first end in their place on the disc, as in "~12". */
static char *unused_path(const DiscFiles *set, const char *path)
{
    char *renamed = disc_path(path);
    for (size_t place = count_of(set) + 1; renamed && is_taken(set, renamed); place++) {
        char tag[sizeof "~4294967295"];
        size_t tag_length = (size_t)snprintf(tag, sizeof tag, "~%u", (unsigned)place);
        const char *name = file_leaf(renamed);
        size_t kept = MIN(strlen(name), SLOT_NAME_SIZE - tag_length);
        Buffer tagged = {0};
        buffer_append(&tagged, renamed, (size_t)(name - renamed) + kept);
        buffer_append_text(&tagged, tag);
        free(renamed);
        renamed = buffer_release(&tagged);
    }
    return renamed;
}

const char *disc_files_add(DiscFiles *set, const char *path, const Entry *entry, FileWords words)
{
    if (text_ends_with(path, ".inf")) {
        return NULL;
    }
    set->total_size += MAX(entry->contents.size, SECTOR_SIZE);
    if (is_too_full(set)) {
        return NULL;
    }
    if (entry->problem && entry->contents.size == 0) {
        arc_fail(&set->failure, "%s %s", safe_text(entry->path).text, entry->problem);
        return NULL;
    }
    char *renamed = unused_path(set, path);
    if (!words.present) {
        words = file_words_of_type(entry->content.kind == CONTENT_TEXT ? FILE_TYPE_TEXT
                                                                       : FILE_TYPE_DATA);
    }
    void *bytes = buffer_copy(entry->contents.bytes, entry->contents.size);
    AdfsFile *file = renamed && bytes ? array_add(&set->files) : NULL;
    if (!file) {
        arc_fail(&set->failure, "out of memory");
        free(renamed);
        free(bytes);
        return NULL;
    }
    *file = (AdfsFile){renamed, bytes, entry->contents.size, words.load, words.exec};
    return renamed;
}

void disc_files_fill(DiscFiles *set, size_t index, Buffer *contents)
{
    if (contents->failed || index >= count_of(set)) {
        arc_fail(&set->failure, "out of memory");
        buffer_free(contents);
        return;
    }
    AdfsFile *file = set->files.items + index;
    free((void *)file->bytes);
    file->size = contents->size;
    file->bytes = contents->bytes;
    *contents = (Buffer){0};
    if (file->size == 0) {
        free((void *)file->bytes);
        free((void *)file->path);
        memmove(file, file + 1, (count_of(set) - index - 1) * sizeof *file);
        set->files.count--;
    }
}

void disc_files_free(DiscFiles *set)
{
    for (size_t i = 0; i < count_of(set); i++) {
        free((void *)file_at(set, i)->path);
        free((void *)file_at(set, i)->bytes);
    }
    array_free(&set->files);
}

static bool make(const DiscFiles *set, const AdfsFile *first, const char *title, AdfsBoot boot,
                 Buffer *disc, ArcError *error)
{
    *disc = (Buffer){0};
    if (is_too_full(set)) {
        return arc_fail(error, "its files do not fit on %s",
                        set->is_for_hard_disc ? "a hard disc" : "an 800 K disc");
    }
    if (set->failure.message[0] != '\0') {
        return arc_fail(error, "%s", set->failure.message);
    }
    AdfsFileArray files = {0};
    if (first) {
        array_push(&files, *first);
    }
    array_append(&files, set->files.items, set->files.count);
    bool ok = files.failed ? arc_fail(error, "out of memory")
                           : (set->is_for_hard_disc ? adfs_make_hard : adfs_make)(
                                 title, boot, files.items, files.count, disc, error);
    array_free(&files);
    return ok;
}

bool disc_files_make(const DiscFiles *set, const char *title, AdfsBoot boot, Buffer *disc,
                     ArcError *error)
{
    return make(set, NULL, title, boot, disc, error);
}

/* ---- The first way of starting, on which flights of version 1 depend ---- */

static const char folder_name[] = "!Program/";

static const char *add_member(DiscFiles *set, const Entry *entry, size_t folder_length,
                              FileWords words)
{
    LOCAL_BUFFER path = {0};
    buffer_printf(&path, "%s%s", folder_name, entry->path + folder_length);
    return disc_files_add(set, buffer_text(&path), entry, words);
}

ArcApplication *application_copy(const Collector *collector, const Entry *program,
                                 const ArcImage *image)
{
    ArcApplication *application = calloc(1, sizeof *application);
    if (!application) {
        return NULL;
    }
    const Entry *script = program->script;
    size_t length = entry_folder_length(script);
    bool is_absolute = file_words_type(program->words) == FILE_TYPE_ABSOLUTE;
    FileWords words = is_absolute ? program->words : (FileWords){true, image->load, image->exec};
    application->start = add_member(&application->set, program, length, words);
    for (size_t i = 0; i < collector_count(collector); i++) {
        const Entry *entry = collector_entry(collector, i);
        if (entry != program && entry->container == script->container &&
            entry_is_beside_or_below(entry, script)) {
            const char *path = add_member(&application->set, entry, length, entry->words);
            /* Where types have been lost, the script could not load its modules. */
            if (entry == script && script->words.present) {
                application->start = path;
            }
        }
    }
    return application;
}

void application_free(ArcApplication *application)
{
    if (application) {
        disc_files_free(&application->set);
        free(application);
    }
}

static void write_boot_script(Buffer *script, const char *start)
{
    LOCAL_BUFFER path = {0};
    buffer_append_text(&path, start);
    if (!path.failed) {
        swap_dots_and_slashes((char *)path.bytes);
    }
    const char *text = buffer_text(&path), *dot = strchr(text, '.');
    if (dot) {
        buffer_printf(script, "Dir <Obey$Dir>.%.*s\n", (int)(dot - text), text);
    }
    /* A !Run expects the desktop's way with memory. Starting the desktop changes Obey$Dir. */
    bool needs_desktop = dot && text_equal(dot, ".!Run");
    buffer_printf(script, needs_desktop ? "Desktop Run ADFS::0.$.%s\n" : "Run <Obey$Dir>.%s\n",
                  text);
}

bool adfs_make_boot_disc(const ArcProgram *program, Buffer *disc, ArcError *error)
{
    const ArcImage *image = &program->image;
    const ArcApplication *application = program->application;
    LOCAL_BUFFER script = {0};
    AdfsFile alone = {"Program", image->bytes, image->size, image->load, image->exec};
    write_boot_script(&script, application && application->start ? application->start : alone.path);
    AdfsFile boot = {"!Boot", script.bytes, script.size, file_words_of_type(FILE_TYPE_OBEY).load,
                     0};
    ArcError cause;
    bool ok = application ? make(&application->set, &boot, "arclander", ADFS_BOOT_RUN, disc, &cause)
                          : adfs_make("arclander", ADFS_BOOT_RUN, (AdfsFile[]){boot, alone}, 2,
                                      disc, &cause);
    return ok || arc_fail(error, "%s: %s", program->name, cause.message);
}
