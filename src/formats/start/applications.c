#include "formats/start/applications.h"

#include <string.h>

#include "assembler/tokens.h"
#include "base/text.h"

/* ---- Types ---- */

/* A module opens with seven offsets: four of code, its title, its help, and its commands. */
static bool is_module(const Buffer *file)
{
    enum { CODE_OFFSETS = 4, TITLE = 4, HEADER_SIZE = 28 };
    if (file->size < HEADER_SIZE) {
        return false;
    }
    for (size_t i = 1; i < HEADER_SIZE / 4; i++) {
        uint32_t offset = read_le32(file->bytes + 4 * i);
        bool is_there = offset >= HEADER_SIZE && offset < file->size;
        if ((offset != 0 && !is_there) || (i < CODE_OFFSETS && offset % 4 != 0)) {
            return false;
        }
    }
    uint32_t title = read_le32(file->bytes + 4 * (size_t)TITLE);
    char initial = title ? text_lower((char)file->bytes[title]) : '\0';
    return initial >= 'a' && initial <= 'z';
}

bool image_is_module(const ArcImage *image)
{
    return image->load == 0 && image->bytes &&
           is_module(&(Buffer){.bytes = (uint8_t *)image->bytes, .size = image->size});
}

FileWords image_words(const ArcImage *image)
{
    return image_is_module(image) ? file_words_of_type(FILE_TYPE_MODULE)
                                  : (FileWords){true, image->load, image->exec};
}

static int guess_type(const Entry *entry)
{
    const Content *content = &entry->content;
    if (content->kind == CONTENT_TEXT) {
        bool is_script = entry_is_named(entry, "!Run") || entry_is_named(entry, "!Boot");
        return is_script ? FILE_TYPE_OBEY : FILE_TYPE_NONE;
    }
    if (content->kind == CONTENT_ABSOLUTE) {
        return FILE_TYPE_ABSOLUTE;
    }
    if (content->name && strcmp(content->name, "a BASIC program") == 0) {
        return FILE_TYPE_BASIC;
    }
    if (text_starts_with(file_leaf(entry->path), "!Sprites")) {
        return FILE_TYPE_SPRITES;
    }
    return is_module(&entry->contents) ? FILE_TYPE_MODULE : FILE_TYPE_NONE;
}

/* A file that has lost its type often comes back as text. Data is left alone: a program's overlays
 * are typed so on purpose. */
int entry_type(const Entry *entry)
{
    int type = file_words_type(entry->words);
    int guess = !entry->words.present || type == FILE_TYPE_TEXT ? guess_type(entry) : type;
    return guess == FILE_TYPE_NONE ? type : guess;
}

bool entry_yields_name(const Entry *entry)
{
    return !entry->words.present || file_words_type(entry->words) == FILE_TYPE_TEXT;
}

static bool is_listing(const Entry *entry)
{
    TextReader reader;
    if (entry->content.kind != CONTENT_TEXT ||
        !text_open(&reader, "", entry->contents.bytes, entry->contents.size, NULL)) {
        return false;
    }
    bool is_numbered = true, has_keyword = false;
    for (const char *line; is_numbered && (line = text_next_line(&reader));) {
        size_t digits = strspn(line, "0123456789");
        is_numbered = digits > 0;
        has_keyword |= tokens_start_with_keyword(line + digits + strspn(line + digits, " "));
    }
    text_close(&reader);
    return has_keyword && (is_numbered || text_ends_with(entry->path, ".bas"));
}

void applications_find_listings(ArcCatalogue *catalogue)
{
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        Entry *entry = collector_entry(&catalogue->collector, i);
        entry->is_listing = file_words_type(entry->words) == FILE_TYPE_BASIC_TEXT ||
                            (entry == catalogue->bare && is_listing(entry));
    }
}

/* What a person would sooner start comes first. */
typedef enum { RANK_APPLICATION, RANK_SCRIPT, RANK_PART, RANK_LISTING, RANK_NONE } Rank;

static Rank rank_of(const Entry *entry)
{
    if (entry->contents.size == 0 || entry->known) {
        return RANK_NONE;
    }
    if (entry_is_named(entry, "!Run")) {
        return RANK_APPLICATION;
    }
    switch (entry_type(entry)) {
    case FILE_TYPE_BASIC:
    case FILE_TYPE_OBEY: return RANK_SCRIPT;
    case FILE_TYPE_COMMAND:
    case FILE_TYPE_MODULE:
    case FILE_TYPE_UTILITY: return RANK_PART;
    default: return entry->is_listing ? RANK_LISTING : RANK_NONE;
    }
}

bool entry_needs_os(const Entry *entry)
{
    uint32_t load, exec;
    bool is_text = entry->content.kind == CONTENT_TEXT || entry->content.kind == CONTENT_OTHER;
    bool is_failed_download = entry->content.advice && strstr(entry->content.advice, "download");
    return rank_of(entry) != RANK_NONE && !is_failed_download &&
           (is_text || !entry_addresses(entry, &load, &exec) ||
            entry_type(entry) == FILE_TYPE_MODULE);
}

size_t entry_container_length(const Entry *entry)
{
    return entry->container ? strlen(entry->container) + 1 : 0;
}

bool entry_is_boot(const Entry *entry, const char *container)
{
    const char *path = entry->path + entry_container_length(entry);
    return entry->container == container &&
           (text_equal(path, "!Boot") || text_equal(path, "!Boot/!Run"));
}

/* ---- Offering ---- */

/* These hold things for other applications, and start nothing. */
static bool is_resource(const Entry *script)
{
    static const char *const names[] = {"!System/", "!Scrap/", "!Fonts/", "!Boot/"};
    size_t length = entry_folder_length(script);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t at = length - strlen(names[i]);
        if (length >= strlen(names[i]) && (at == 0 || script->path[at - 1] == '/') &&
            text_starts_with(script->path + at, names[i])) {
            return true;
        }
    }
    return false;
}

/* Sets `first` and `end` around the entries in the folder of `script`. */
static void find_folder(const Collector *collector, const Entry *script, size_t *first, size_t *end)
{
    LOCAL_BUFFER folder = {0};
    buffer_append(&folder, script->path, entry_folder_length(script));
    *first = *end = collector_seek(collector, buffer_text(&folder));
    while (*end < collector_count(collector) &&
           text_starts_with(collector_entry(collector, *end)->path, buffer_text(&folder))) {
        ++*end;
    }
}

/* Code beside the !Run may still be what it loads in some way of its own, unless there is a
 * !RunImage or a module there to do the work. */
static void hide_tools(const Collector *collector, const Entry *script)
{
    size_t first, end, length = entry_folder_length(script);
    find_folder(collector, script, &first, &end);
    bool has_other_worker = false;
    for (size_t i = first; i < end; i++) {
        const Entry *entry = collector_entry(collector, i);
        if (entry->script == script && entry->number != 0) {
            return;
        }
        has_other_worker |= entry_folder_length(entry) == length && entry_needs_os(entry) &&
                            (entry_is_named(entry, "!RunImage") || rank_of(entry) == RANK_PART);
    }
    for (size_t i = first; i < end && has_other_worker; i++) {
        Entry *entry = collector_entry(collector, i);
        entry->is_helper |= !entry->script && !entry_is_named(entry, "!RunImage");
    }
}

void applications_hide_tools(ArcCatalogue *catalogue)
{
    for (size_t i = 0; i < collector_count(&catalogue->collector); i++) {
        if (entry_is_named(collector_entry(&catalogue->collector, i), "!Run")) {
            hide_tools(&catalogue->collector, collector_entry(&catalogue->collector, i));
        }
    }
}

/* Marks what is inside as its helpers, and returns whether one of them stands for it. */
static bool claim_folder(const Collector *collector, const Entry *script)
{
    size_t first, end;
    find_folder(collector, script, &first, &end);
    bool has_program = false;
    for (size_t i = first; i < end; i++) {
        Entry *entry = collector_entry(collector, i);
        bool stands_for_it = entry->script == script && entry->number != 0;
        has_program |= stands_for_it;
        entry->is_helper |= !stands_for_it && entry != script;
        entry->is_helper |= is_resource(script);
    }
    return has_program;
}

void applications_offer(ArcCatalogue *catalogue)
{
    const Collector *collector = &catalogue->collector;
    size_t count = collector_count(collector);
    unsigned programs = 0;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = collector_entry(collector, i);
        programs = MAX(programs, entry->number);
        entry->is_helper = false;
        if (entry->script && !entry_is_beside_or_below(entry, entry->script)) {
            entry->script = NULL; /* the !Run stands for itself, and this may be shared */
            entry->is_helper = true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        Entry *entry = collector_entry(collector, i);
        if (entry_is_named(entry, "!Run") && entry->contents.size > 0 &&
            !claim_folder(collector, entry)) {
            entry->script = entry;
        }
    }
    Rank best = RANK_NONE;
    for (size_t i = 0; i < count; i++) {
        Entry *entry = collector_entry(collector, i);
        bool is_offered =
            entry_is_named(entry, "!Run") ? entry->script == entry : !entry->is_helper;
        if (entry->number == 0 && is_offered && entry_needs_os(entry)) {
            catalogue->files[i].number = entry->number = ++programs;
        }
        if (entry->number != 0 && !entry->is_helper) {
            best = MIN(best, entry_needs_os(entry) ? rank_of(entry) : RANK_APPLICATION);
        }
    }
    for (size_t i = 0; i < count; i++) {
        Entry *entry = collector_entry(collector, i);
        entry->is_helper |= entry->number != 0 && entry_needs_os(entry) && rank_of(entry) > best;
    }
}
