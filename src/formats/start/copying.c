#include "formats/start/copying.h"

#include <string.h>

#include "formats/start/applications.h"
#include "formats/start/long_names.h"

typedef struct Placed {
    const Entry *entry;
    const char *path;
} Placed;

typedef struct {
    const Entry *file, *target; /* the program, and what is run to start it */
    CopyScope scope;
    size_t top;    /* the length of the path that is left off */
    Buffer folder; /* what takes its place */
} Selection;

static bool is_selected(const Selection *selection, const Entry *entry)
{
    const Entry *target = selection->target;
    if (entry->container != (target ? target->container : NULL)) {
        return false;
    }
    if (!target || selection->scope == COPY_ALL) {
        return true;
    }
    return selection->scope == COPY_FILE ? entry == target
                                         : entry_is_beside_or_below(entry, target);
}

/* An application that was opened by itself needs a folder to be in. */
static void name_application(const char *path, size_t length, Buffer *folder)
{
    Buffer copy = {0};
    buffer_append(&copy, path, length - (length > 0 && path[length - 1] == '/'));
    const char *leaf = file_leaf(buffer_text(&copy));
    bool is_plain = leaf[0] == '!' && !strpbrk(leaf, ".,");
    buffer_printf(folder, "%s/", is_plain ? leaf : "!Program");
    buffer_free(&copy);
}

static Selection select_files(const ArcCatalogue *catalogue, const Entry *file, CopyScope scope)
{
    const Entry *target = file && file->script ? file->script : file;
    Selection selection = {.file = file, .target = target, .scope = scope};
    if (!target) {
        target = collector_find(&catalogue->collector, "!Run");
    } else {
        selection.top =
            scope == COPY_ALL ? entry_container_length(target) : entry_folder_length(target);
    }
    if (target && entry_is_named(target, "!Run") && entry_folder_length(target) == selection.top) {
        const char *path = selection.top > 0 ? target->path : catalogue->name.text;
        name_application(path, selection.top > 0 ? selection.top : strlen(path), &selection.folder);
    }
    return selection;
}

static FileWords words_for(const Selection *selection, const Entry *entry)
{
    int type = entry_type(entry);
    uint32_t load, exec;
    if ((entry == selection->file || entry->known) && type != FILE_TYPE_ABSOLUTE &&
        !entry_needs_os(entry) && entry_addresses(entry, &load, &exec)) {
        return (FileWords){true, load, exec};
    }
    return type == file_words_type(entry->words) ? entry->words
                                                 : file_words_of_type((unsigned)type);
}

static const char *path_of(const Selection *selection, const Entry *entry, Buffer *path)
{
    return buffer_set(path, "%s%s", buffer_text(&selection->folder), entry->path + selection->top);
}

static void add_entry(Copying *copying, const Selection *selection, const LongNames *names,
                      const Entry *entry)
{
    Buffer path = {0}, renamed = {0};
    long_names_apply(names, path_of(selection, entry, &path), &renamed);
    Placed placed = {entry, disc_files_add(&copying->set, buffer_text(&renamed), entry,
                                           words_for(selection, entry))};
    array_push(&copying->placed, placed);
    buffer_free(&path);
    buffer_free(&renamed);
}

/* Of two files with one name, the first keeps it. Beside a typed file there is often a copy of it
 * as text, for reading on another system. */
static unsigned turn_of(const Selection *selection, const Entry *entry)
{
    int type = file_words_type(entry->words);
    return entry == selection->file || entry == selection->target ? 0
           : entry->words.present && type != FILE_TYPE_TEXT       ? 1
                                                                  : 2;
}

void copying_add_around(Copying *copying, const ArcCatalogue *catalogue, const Entry *file,
                        CopyScope scope)
{
    const Collector *collector = &catalogue->collector;
    Selection selection = select_files(catalogue, file, scope);
    LongNames names = {0};
    Buffer path = {0};
    for (size_t i = 0; i < collector_count(collector); i++) {
        const Entry *entry = collector_entry(collector, i);
        if (is_selected(&selection, entry) && !text_ends_with(entry->path, ".inf")) {
            long_names_note(&names, path_of(&selection, entry, &path));
        }
    }
    long_names_settle(&names, &copying->module, &copying->set.failure);
    for (unsigned turn = 0; turn <= 2; turn++) {
        for (size_t i = 0; i < collector_count(collector); i++) {
            const Entry *entry = collector_entry(collector, i);
            if (is_selected(&selection, entry) && turn_of(&selection, entry) == turn) {
                add_entry(copying, &selection, &names, entry);
            }
        }
    }
    long_names_free(&names);
    buffer_free(&path);
    buffer_free(&selection.folder);
}

const char *copying_add_alone(Copying *copying, const ArcImage *image)
{
    Entry entry = {.contents = {.bytes = (uint8_t *)image->bytes, .size = image->size}};
    return disc_files_add(&copying->set, "Program", &entry,
                          (FileWords){true, image->load, image->exec});
}

const char *copying_path_of(const Copying *copying, const Entry *entry)
{
    const Placed *placed = copying->placed.items;
    for (size_t i = 0; i < copying->placed.count; i++) {
        if (placed[i].entry == entry) {
            return placed[i].path;
        }
    }
    return NULL;
}

void copying_free(Copying *copying)
{
    disc_files_free(&copying->set);
    array_free(&copying->placed);
    buffer_free(&copying->module);
}
