#include "formats/program/recent.h"

#include <string.h>

#include "host/file.h"

enum { MAX_PATHS = 8, MAX_LIST_SIZE = 65536 };

static const char *const names[RECENT_LIST_COUNT] = {
    [RECENT_GAMES] = "opened-games.txt",
    [RECENT_FILES] = "opened-files.txt",
    [RECENT_ROMS] = "opened-roms.txt",
    [RECENT_DISCS] = "opened-discs.txt",
};

/* The lines are read as bytes, since a path need not be in any encoding. */
static Buffer read_lines(RecentList list)
{
    Buffer path = {0}, lines = {0};
    if (file_data_folder(&path)) {
        buffer_printf(&path, "/%s", names[list]);
        file_read(buffer_text(&path), MAX_LIST_SIZE, &lines, NULL);
    }
    buffer_free(&path);
    for (size_t i = 0; i < lines.size; i++) {
        if (lines.bytes[i] == '\n' || lines.bytes[i] == '\r') {
            lines.bytes[i] = '\0';
        }
    }
    return lines;
}

static bool can_be_opened_again(const char *path)
{
    FileKind kind = file_info(path).kind;
    return kind == FILE_PLAIN || kind == FILE_FOLDER;
}

Buffer recent_read(RecentList list)
{
    Buffer lines = read_lines(list), paths = {0};
    for (const char *path = NULL; (path = buffer_next_text(&lines, path));) {
        if (can_be_opened_again(path)) {
            buffer_append(&paths, path, strlen(path) + 1);
        }
    }
    buffer_free(&lines);
    return paths;
}

/* A path that leads nowhere keeps its place: its drive may only be unplugged. */
static bool write_list(RecentList list, const char *folder, const char *newest, ArcError *error)
{
    Buffer old = read_lines(list), text = {0}, path = {0};
    buffer_printf(&text, "%s\n", newest);
    unsigned count = 1;
    for (const char *other = NULL; (other = buffer_next_text(&old, other));) {
        if (*other != '\0' && strcmp(other, newest) != 0 && count++ < MAX_PATHS) {
            buffer_printf(&text, "%s\n", other);
        }
    }
    buffer_printf(&path, "%s/%s", folder, names[list]);
    bool ok = text.failed || path.failed
                  ? arc_fail(error, "out of memory")
                  : file_make_folder(folder, error) &&
                        file_write(buffer_text(&path), text.bytes, text.size, error);
    buffer_free(&old);
    buffer_free(&text);
    buffer_free(&path);
    return ok;
}

bool recent_add(RecentList list, const char *path, ArcError *error)
{
    Buffer folder = {0}, absolute = {0};
    bool ok = file_resolve(path, &absolute) && !strpbrk(buffer_text(&absolute), "\r\n") &&
                      file_data_folder(&folder)
                  ? write_list(list, buffer_text(&folder), buffer_text(&absolute), error)
                  : arc_fail(error, "%s: cannot be remembered for next time", safe_text(path).text);
    buffer_free(&absolute);
    buffer_free(&folder);
    return ok;
}
