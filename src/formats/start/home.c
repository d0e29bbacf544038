#include "formats/start/home.h"

#include "base/text.h"
#include "formats/start/applications.h"

enum { LONGEST_PATH = 120 };

/* The name of the folder, or of an archive without its ending. */
static void name_of(const ArcCatalogue *catalogue, Buffer *name)
{
    LOCAL_BUFFER path = {0};
    const char *given = catalogue->name.text;
    const char *leaf = file_leaf(file_resolve(given, &path) ? buffer_text(&path) : given);
    buffer_printf(name, "/%.*s/", (int)strcspn(leaf, ".,"), leaf);
}

static bool holds(const Collector *collector, const char *start)
{
    size_t index = collector_seek(collector, start);
    return *start && index < collector_count(collector) &&
           text_starts_with(collector_entry(collector, index)->path, start);
}

/* `bytes` follow a $ or a &. */
static bool leads_inside(const Collector *collector, const uint8_t *bytes, size_t size,
                         const char *name, Buffer *folder)
{
    char path[LONGEST_PATH + 1] = "";
    for (size_t i = 0; i < MIN(size, LONGEST_PATH) && bytes[i] > ' ' && bytes[i] < 0x7F &&
                       !strchr("\":<>|*#$&^", bytes[i]);
         i++) {
        path[i] = (char)bytes[i];
    }
    swap_dots_and_slashes(path);
    for (const char *at = path; (at = strchr(at, '/')) && at[1] != '/'; at++) {
        if (text_starts_with(at, name) && holds(collector, at + strlen(name)) &&
            !holds(collector, path + 1)) {
            buffer_append(folder, path + 1, (size_t)(at - path) + strlen(name) - 1);
            return true;
        }
    }
    return false;
}

bool home_find(const ArcCatalogue *catalogue, Buffer *folder)
{
    const Collector *collector = &catalogue->collector;
    LOCAL_BUFFER name = {0};
    name_of(catalogue, &name);
    bool is_found = false;
    for (size_t i = 0; i < collector_count(collector) && !is_found; i++) {
        const Entry *entry = collector_entry(collector, i);
        const Buffer *file = &entry->contents;
        bool is_prose = entry->content.kind == CONTENT_TEXT && entry_yields_name(entry) &&
                        !entry_needs_os(entry);
        for (size_t at = 1; at < file->size && !is_found && !is_prose && !entry->container; at++) {
            is_found = file->bytes[at] == '.' &&
                       (file->bytes[at - 1] == '$' || file->bytes[at - 1] == '&') &&
                       leads_inside(collector, file->bytes + at, file->size - at,
                                    buffer_text(&name), folder);
        }
    }
    return is_found;
}
