/* Finds the user's copy of the game. */
#include <stdio.h>
#include <string.h>

#include "formats/program/recent.h"
#include "host/file.h"
#include "lander/releases.h"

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
    FileKind kind = file_info(path).kind;
    if (is_finished(search) || (kind != FILE_PLAIN && kind != FILE_FOLDER)) {
        return;
    }
    ArcCatalogue *catalogue = arc_catalogue_open(path, NULL, NULL);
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
    Buffer names, child = {0};
    file_list_folder(path, &names, NULL);
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        buffer_set(&child, "%s/%s", path, name);
        search_path(search, buffer_text(&child));
    }
    buffer_free(&child);
    buffer_free(&names);
}

static void search_user_places(const Search *search, const char *data_folder)
{
    search_folder(search, data_folder);
    Buffer paths = recent_read(RECENT_GAMES);
    for (const char *path = NULL; (path = buffer_next_text(&paths, path));) {
        search_path(search, path);
    }
    for (const char *path = NULL;
         !search->best->known && (path = buffer_next_text(&paths, path));) {
        ArcProgram built = {0}; /* source is known only once it is assembled */
        if (file_info(path).kind == FILE_PLAIN && arc_program_open(&built, path, NULL, NULL) &&
            is_better(search, built.known)) {
            *search->best = built;
        } else {
            arc_program_close(&built);
        }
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
    LOCAL_BUFFER data_folder = {0};
    bool has_home = file_data_folder(&data_folder);
    if (has_home) {
        search_user_places(&search, buffer_text(&data_folder));
    }
    if (!program->known) {
        arc_fail(
            error,
            "%s was not found. Put it in roms/%s%s, under any name. It is %s in " LANDER_REPOSITORY,
            wanted ? wanted->known.title : "Lander", has_home ? " or " : "",
            safe_text(buffer_text(&data_folder)).text,
            (wanted ? wanted : lander_release(LANDER_ARTHUR))->source);
    }
    return program->known != NULL;
}

bool lander_is_at(const char *path)
{
    ArcProgram program;
    bool is_known = arc_program_open(&program, path, NULL, NULL) && program.known;
    arc_program_close(&program);
    return is_known;
}

bool lander_source_in(const char *folder, Buffer *source)
{
    const char *inside = "/1-source-files/main-sources/Lander.arm";
    for (; inside; inside = strchr(inside + 1, '/')) {
        buffer_set(source, "%s%s", folder, inside);
        if (file_info(buffer_text(source)).kind == FILE_PLAIN) {
            return true;
        }
    }
    return false;
}

static bool find_source_above(const char *path, Buffer *source)
{
    enum { LEVELS = 5 }; /* as deep as a checkout keeps any build of the game */
    LOCAL_BUFFER folder = {0};
    bool is_found = false;
    file_resolve(path, &folder);
    for (int level = 0; folder.size > 0 && level < LEVELS && !is_found; level++) {
        is_found = lander_source_in(buffer_text(&folder), source);
        size_t above = (size_t)(file_leaf(buffer_text(&folder)) - buffer_text(&folder));
        buffer_truncate(&folder, above - (above > 0));
    }
    return is_found;
}

bool lander_find_source(const char *path, Buffer *source)
{
    if (path) {
        return find_source_above(path, source);
    }
    Buffer paths = recent_read(RECENT_GAMES);
    bool is_found = false;
    while (!is_found && (path = buffer_next_text(&paths, path))) {
        is_found = find_source_above(path, source);
    }
    buffer_free(&paths);
    return is_found;
}

bool lander_remember(const char *path, ArcError *error)
{
    return recent_add(RECENT_GAMES, path, error);
}
