#include "app/player/front_download.h"

#include <SDL.h>
#include <string.h>
#include <zlib.h>

#include "host/clock.h"
#include "host/file.h"
#include "lander/releases.h"

#define SECONDS_BETWEEN_LOOKS 0.5
#define LARGEST_DOWNLOAD (64 * MEGABYTE)

void download_begin(Download *download)
{
    *download = (Download){.is_awaited = true, .has_browser = SDL_OpenURL(GAME_PAGE) == 0};
}

/* A desktop that is not in English says in user-dirs.dirs what it calls the folder. */
static const char *downloads_folder(Buffer *folder)
{
    static const char key[] = "XDG_DOWNLOAD_DIR=\"", home[] = "$HOME";
    LOCAL_BUFFER config = {0}, path = {0};
    TextReader reader;
    bool has_list = file_config_folder(&config) && file_folder_of(buffer_text(&config), &path);
    buffer_append_text(&path, "/user-dirs.dirs");
    has_list = has_list && text_open_file(&reader, buffer_text(&path), NULL);
    const char *name = "$HOME/Downloads";
    for (char *line; has_list && (line = text_next_line(&reader));) {
        if (text_starts_with(line, key)) {
            name = line + strlen(key);
        }
    }
    if (text_starts_with(name, home) && file_home_folder(folder)) {
        name += strlen(home);
    }
    buffer_append(folder, name, strcspn(name, "\""));
    if (has_list) {
        text_close(&reader);
    }
    return buffer_text(folder);
}

/* A browser renames the file once it is whole. */
static bool is_likely_name(const char *name)
{
    bool is_likely = false;
    for (const char *rest = name; *rest; rest++) {
        is_likely |= text_starts_with(rest, "lander") || text_starts_with(rest, "gamecode") ||
                     text_starts_with(rest, "runimage");
    }
    return is_likely && !text_ends_with(name, ".part") && !text_ends_with(name, ".crdownload");
}

/* Appends their paths as texts, and returns `checksum` carried on over their sizes and dates. */
static uint32_t list_likely_files(const char *folder, Buffer *paths, uint32_t checksum)
{
    LOCAL_BUFFER names = {0}, path = {0};
    file_list_folder(folder, &names, NULL);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        FileInfo info = is_likely_name(name) ? file_info(buffer_set(&path, "%s/%s", folder, name))
                                             : (FileInfo){0};
        if (info.kind == FILE_PLAIN && info.size <= LARGEST_DOWNLOAD) {
            uint64_t facts[] = {info.size, (uint64_t)info.modified, info.number};
            checksum = (uint32_t)crc32(checksum, (const Bytef *)facts, sizeof facts);
            buffer_append(paths, path.bytes, path.size);
            buffer_append_byte(paths, 0);
        }
    }
    return checksum;
}

static bool holds_game(const char *path)
{
    ArcProgram program;
    if (!arc_program_open(&program, path, NULL, NULL)) {
        return false;
    }
    bool is_game = lander_identify(program.image.bytes, program.image.size) != NULL;
    arc_program_close(&program);
    return is_game;
}

bool download_has_arrived(Download *download, Buffer *path)
{
    if (!download->is_awaited || wall_clock() < download->due) {
        return false;
    }
    download->due = wall_clock() + SECONDS_BETWEEN_LOOKS;
    LOCAL_BUFFER downloads = {0}, data = {0}, paths = {0};
    uint32_t seen = list_likely_files(downloads_folder(&downloads), &paths, 0);
    if (file_data_folder(&data)) {
        seen = list_likely_files(buffer_text(&data), &paths, seen);
    }
    for (const char *each = NULL; seen != download->seen && download->is_awaited &&
                                  (each = buffer_next_text(&paths, each));) {
        download->is_awaited = !holds_game(buffer_set(path, "%s", each));
    }
    download->seen = seen;
    return !download->is_awaited;
}
