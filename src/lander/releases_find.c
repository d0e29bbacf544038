/* Finds the user's copy of the game. */
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/text.h"
#include "lander/releases.h"

static const char remembered_name[] = "opened-games.txt";
enum { MAX_REMEMBERED = 8, MAX_REMEMBERED_SIZE = 65536 };

typedef struct {
    const LanderRelease *wanted;
    ArcProgram *best;
} Search;

static bool is_finished(const Search *search)
{
    const ArcKnownProgram *known = search->best->known;
    return known && (search->wanted || known->rank == LANDER_ARTHUR);
}

static bool is_better(const Search *search, const ArcKnownProgram *known)
{
    if (!known || is_finished(search)) {
        return false;
    }
    if (search->wanted) {
        return known == &search->wanted->known;
    }
    return !search->best->known || known->rank < search->best->known->rank;
}

static void search_path(const Search *search, const char *path)
{
    struct stat status;
    if (is_finished(search) || stat(path, &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
        return;
    }
    ArcCatalogue *catalogue =
        arc_catalogue_open(path, &(ArcOpenOptions){.recognise = lander_recognise}, NULL);
    size_t count = 0;
    const ArcFile *files = catalogue ? arc_catalogue_files(catalogue, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        char number[12];
        ArcProgram program;
        snprintf(number, sizeof number, "%u", files[i].number);
        if (is_better(search, files[i].known) &&
            arc_catalogue_take(catalogue, number, &program, NULL)) {
            arc_program_close(search->best);
            *search->best = program;
        }
    }
    arc_catalogue_close(catalogue);
}

/* One child at a time, so that one bad or huge file hides nothing else. */
static void search_folder(const Search *search, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *child; (child = readdir(folder));) {
        if (child->d_name[0] != '.') {
            Buffer child_path = {0};
            buffer_printf(&child_path, "%s/%s", path, child->d_name);
            search_path(search, buffer_text(&child_path));
            buffer_free(&child_path);
        }
    }
    closedir(folder);
}

/* Gives the paths, newest first, each ended by a zero. They are read as bytes, since a path need
 * not be in any encoding. */
static Buffer read_remembered(const char *data_folder)
{
    Buffer path = {0}, paths;
    buffer_printf(&path, "%s/%s", data_folder, remembered_name);
    file_read(buffer_text(&path), MAX_REMEMBERED_SIZE, &paths, NULL);
    buffer_free(&path);
    for (size_t i = 0; i < paths.size; i++) {
        if (paths.bytes[i] == '\n' || paths.bytes[i] == '\r') {
            paths.bytes[i] = '\0';
        }
    }
    return paths;
}

static void search_user_places(const Search *search, const char *data_folder)
{
    search_folder(search, data_folder);
    Buffer paths = read_remembered(data_folder);
    for (size_t at = 0; at < paths.size; at += strlen(buffer_text(&paths) + at) + 1) {
        search_path(search, buffer_text(&paths) + at);
    }
    buffer_free(&paths);
}

bool lander_find(ArcProgram *program, const char *const *folders, const LanderRelease *wanted,
                 ArcError *error)
{
    *program = (ArcProgram){0};
    Search search = {wanted, program};
    for (; folders && *folders; folders++) {
        search_folder(&search, *folders);
    }
    Buffer data_folder = {0};
    bool has_home = file_data_folder(&data_folder);
    if (has_home) {
        search_user_places(&search, buffer_text(&data_folder));
    }
    if (!program->known) {
        arc_fail(error,
                 "%s was not found. Put it in roms/%s%s, under any name. It is %s in "
                 "https://github.com/markmoxon/lander-source-code-acorn-archimedes",
                 wanted ? wanted->known.title : "Lander", has_home ? " or " : "",
                 safe_text(buffer_text(&data_folder)).text,
                 (wanted ? wanted : lander_release(LANDER_ARTHUR))->source);
    }
    buffer_free(&data_folder);
    return program->known != NULL;
}

static bool find_source_above(const char *path, Buffer *source)
{
    enum { LEVELS = 5 }; /* as deep as a checkout keeps any build of the game */
    char *folder = realpath(path, NULL);
    bool is_found = false;
    for (int level = 0; folder && *folder && level < LEVELS && !is_found; level++) {
        buffer_truncate(source, 0);
        buffer_printf(source, "%s/1-source-files/main-sources/Lander.arm", folder);
        is_found = access(buffer_text(source), R_OK) == 0;
        *strrchr(folder, '/') = '\0';
    }
    free(folder);
    return is_found;
}

bool lander_find_source(const char *path, Buffer *source)
{
    if (path) {
        return find_source_above(path, source);
    }
    Buffer data_folder = {0};
    Buffer paths =
        file_data_folder(&data_folder) ? read_remembered(buffer_text(&data_folder)) : (Buffer){0};
    bool is_found = false;
    for (size_t at = 0; at < paths.size && !is_found; at += strlen(buffer_text(&paths) + at) + 1) {
        is_found = find_source_above(buffer_text(&paths) + at, source);
    }
    buffer_free(&paths);
    buffer_free(&data_folder);
    return is_found;
}

static bool write_remembered(const char *data_folder, const char *newest, ArcError *error)
{
    Buffer old = read_remembered(data_folder), list = {0}, path = {0};
    buffer_printf(&list, "%s\n", newest);
    unsigned count = 1;
    for (size_t at = 0; at < old.size; at += strlen(buffer_text(&old) + at) + 1) {
        const char *other = buffer_text(&old) + at;
        if (*other != '\0' && strcmp(other, newest) != 0 && count++ < MAX_REMEMBERED) {
            buffer_printf(&list, "%s\n", other);
        }
    }
    buffer_printf(&path, "%s/%s", data_folder, remembered_name);
    bool ok = list.failed || path.failed
                  ? arc_fail(error, "out of memory")
                  : file_make_folder(data_folder, error) &&
                        file_write(buffer_text(&path), list.bytes, list.size, error);
    buffer_free(&old);
    buffer_free(&list);
    buffer_free(&path);
    return ok;
}

bool lander_remember(const char *path, ArcError *error)
{
    Buffer data_folder = {0};
    char *absolute = realpath(path, NULL);
    bool ok = absolute && !strpbrk(absolute, "\r\n") && file_data_folder(&data_folder)
                  ? write_remembered(buffer_text(&data_folder), absolute, error)
                  : arc_fail(error, "%s: cannot be remembered for next time", safe_text(path).text);
    free(absolute);
    buffer_free(&data_folder);
    return ok;
}
