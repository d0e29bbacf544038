#include "formats/program/recent.h"

#include <string.h>

#include "host/file.h"
#include "keeper/keeper.h"

enum { MAX_PATHS = 8, MAX_LIST_SIZE = 65536 };

static const char *const names[RECENT_LIST_COUNT] = {
    [RECENT_GAMES] = "opened-games.txt",
    [RECENT_FILES] = "opened-files.txt",
    [RECENT_ROMS] = "opened-roms.txt",
    [RECENT_DISCS] = "opened-discs.txt",
};

/* The lines are read as bytes, since a path need not be in any encoding. */
static void part_lines(Buffer *lines)
{
    for (size_t i = 0; i < lines->size; i++) {
        if (lines->bytes[i] == '\n' || lines->bytes[i] == '\r') {
            lines->bytes[i] = '\0';
        }
    }
}

static bool path_of(RecentList list, Buffer *path)
{
    bool has_folder = file_data_folder(path);
    buffer_printf(path, "/%s", names[list]);
    return has_folder;
}

static bool can_be_opened_again(const char *path)
{
    FileKind kind = file_info(path).kind;
    return kind == FILE_PLAIN || kind == FILE_FOLDER;
}

Buffer recent_read(RecentList list)
{
    Buffer file = {0}, lines = {0}, paths = {0};
    if (path_of(list, &file)) {
        file_read(buffer_text(&file), MAX_LIST_SIZE, &lines, NULL);
    }
    buffer_free(&file);
    part_lines(&lines);
    for (const char *path = NULL; (path = buffer_next_text(&lines, path));) {
        if (can_be_opened_again(path)) {
            buffer_append(&paths, path, strlen(path) + 1);
        }
    }
    buffer_free(&lines);
    return paths;
}

/* A path that leads nowhere keeps its place: its drive may only be unplugged. */
static bool put_first(Buffer *lines, const void *newest, ArcError *error)
{
    (void)error;
    Buffer old = *lines;
    part_lines(&old);
    *lines = (Buffer){0};
    buffer_printf(lines, "%s\n", (const char *)newest);
    unsigned count = 1;
    for (const char *other = NULL; (other = buffer_next_text(&old, other));) {
        if (*other != '\0' && strcmp(other, newest) != 0 && count++ < MAX_PATHS) {
            buffer_printf(lines, "%s\n", other);
        }
    }
    buffer_free(&old);
    return true;
}

bool recent_add(RecentList list, const char *path, ArcError *error)
{
    LOCAL_BUFFER file = {0}, absolute = {0};
    return file_resolve(path, &absolute) && !strpbrk(buffer_text(&absolute), "\r\n") &&
                   path_of(list, &file)
               ? keeper_update(buffer_text(&file), put_first, buffer_text(&absolute), error)
               : arc_fail(error, "%s: cannot be remembered for next time", safe_text(path).text);
}
