#include "formats/start/copying.h"

#include <string.h>

#include "base/text.h"
#include "formats/start/applications.h"
#include "formats/start/home.h"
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
    LOCAL_BUFFER copy = {0};
    buffer_append(&copy, path, length - (length > 0 && path[length - 1] == '/'));
    const char *leaf = file_leaf(buffer_text(&copy));
    bool is_plain = leaf[0] == '!' && !strpbrk(leaf, ".,");
    buffer_printf(folder, "%s/", is_plain ? leaf : "!Program");
}

static Selection select_files(const ArcCatalogue *catalogue, const Entry *file, CopyScope scope,
                              bool finds_home)
{
    const Entry *target = file && file->script ? file->script : file;
    Selection selection = {.file = file, .target = target, .scope = scope};
    if (!target) {
        target = collector_find(&catalogue->collector, "!Run");
    } else {
        selection.top =
            scope == COPY_ALL ? entry_container_length(target) : entry_folder_length(target);
    }
    bool is_whole = file && scope == COPY_ALL && selection.top == 0;
    if (is_whole && finds_home && home_find(catalogue, &selection.folder)) {
        return selection;
    }
    if (target && entry_is_named(target, "!Run") && entry_folder_length(target) == selection.top) {
        const char *path = selection.top > 0 ? target->path : catalogue->name.text;
        name_application(path, selection.top > 0 ? selection.top : strlen(path), &selection.folder);
    }
    return selection;
}

static FileWords words_for(const Selection *selection, const Entry *entry)
{
    int type =
        entry->is_listing && entry == selection->file ? FILE_TYPE_BASIC_TEXT : entry_type(entry);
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

/* Latin-1, with a line feed after every line. */
static bool as_risc_os_text(const Buffer *file, Buffer *text)
{
    TextReader reader;
    if (!text_open(&reader, "", file->bytes, file->size, NULL)) {
        return false;
    }
    for (const char *line; (line = text_next_line(&reader));) {
        for (const char *end = line + strlen(line); line < end;) {
            uint32_t code;
            line += utf8_decode((const uint8_t *)line, (size_t)(end - line), &code);
            buffer_append_byte(text, code > 0xFF ? '?' : (uint8_t)code);
        }
        buffer_append_byte(text, '\n');
    }
    text_close(&reader);
    return !text->failed;
}

static void add_entry(Copying *copying, const Selection *selection, const LongNames *names,
                      const Entry *entry)
{
    LOCAL_BUFFER path = {0}, renamed = {0};
    long_names_apply(names, path_of(selection, entry, &path), &renamed);
    Entry copy = *entry;
    Buffer listing = {0};
    if (entry->is_listing && entry == selection->file &&
        as_risc_os_text(&entry->contents, &listing)) {
        copy.contents = listing;
    }
    Placed placed = {entry, disc_files_add(&copying->set, buffer_text(&renamed), &copy,
                                           words_for(selection, entry))};
    buffer_free(&listing);
    array_push(&copying->placed, placed);
}

/* Of two files with one name, the first keeps it. */
static unsigned turn_of(const Selection *selection, const Entry *entry)
{
    return entry == selection->file || entry == selection->target ? 0
           : entry_yields_name(entry)                             ? 2
                                                                  : 1;
}

void copying_add_around(Copying *copying, const ArcCatalogue *catalogue, const Entry *file,
                        CopyScope scope)
{
    const Collector *collector = &catalogue->collector;
    Selection selection = select_files(catalogue, file, scope, copying->finds_home);
    LongNames names = {0};
    LOCAL_BUFFER path = {0};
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
    buffer_free(&selection.folder);
}

const char *copying_add_alone(Copying *copying, const ArcImage *image)
{
    Entry entry = {.contents = {.bytes = (uint8_t *)image->bytes, .size = image->size}};
    return disc_files_add(&copying->set, "Program", &entry, image_words(image));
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
