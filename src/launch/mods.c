#include "launch/mods.h"

#include "debug/source/commentary.h"
#include "demo/demo.h"
#include "host/file.h"
#include "keeper/keeper.h"
#include "lander/mod.h"
#include "lander/program_info.h"
#include "lander/releases.h"

/* ---- Reading ---- */

static bool has_mark(const void *bytes, size_t size)
{
    return size >= strlen(BPS_MARK) && memcmp(bytes, BPS_MARK, strlen(BPS_MARK)) == 0;
}

static bool is_text_diff(const char *path, const char *start)
{
    return text_starts_with(start, "diff -") || text_starts_with(start, "--- a/") ||
           text_ends_with(path, ".diff") || text_ends_with(path, ".patch");
}

static bool is_other_patch(const char *path)
{
    return text_ends_with(path, ".ips") || text_ends_with(path, ".ups") ||
           text_ends_with(path, ".xdelta");
}

bool mods_is_at(const char *path)
{
    char start[8] = "";
    file_read_start(path, start, sizeof start);
    return file_info(path).kind == FILE_PLAIN &&
           (has_mark(start, sizeof start) || text_ends_with(path, ".bps") ||
            is_text_diff(path, start) || is_other_patch(path));
}

static bool explain_no_patch(const char *path, ArcError *error)
{
    char start[8] = "";
    file_read_start(path, start, sizeof start);
    return arc_fail(
        error, "%s: %s", safe_text(path).text,
        is_text_diff(path, start)
            ? "is a text diff, which changes source. Apply it with 'git apply' or 'patch -p1' at "
              "the top of the source's folder, and open that folder"
        : is_other_patch(path)
            ? "is another kind of patch than BPS. Apply it to a copy of the game "
              "with a tool for ROM patches, and open the result"
            : "is not a BPS patch. If it is a download, fetch the file itself");
}

bool mods_read(const char *path, Buffer *patch, Buffer *name, ArcError *error)
{
    if (file_info(path).size > BPS_MAX_SIZE && mods_is_at(path)) {
        return arc_fail(error, "%s: is larger than 8 MB, the most for a patch",
                        safe_text(path).text);
    }
    ArcCatalogue *catalogue = arc_catalogue_open(path, NULL, error);
    if (!catalogue) {
        return false;
    }
    size_t count = 0, found = 0;
    const ArcFile *files = arc_catalogue_files(catalogue, &count);
    for (const ArcFile *file = files; file < files + count; file++) {
        if (has_mark(file->bytes, file->size) && found++ == 0) {
            const char *leaf = file_leaf(file->path);
            buffer_append(patch, file->bytes, file->size);
            buffer_append(name, leaf, strlen(leaf) - (text_ends_with(leaf, ".bps") ? 4 : 0));
        }
    }
    bool ok = found == 1 ||
              (found > 1 ? arc_fail(error, "%s: holds %zu patches; take one out, and open that",
                                    safe_text(path).text, found)
                         : explain_no_patch(path, error));
    arc_catalogue_close(catalogue);
    return ok;
}

/* ---- Making ---- */

/* Closes the base. Any copy of the game can stand in for the Arthur release, so that is the one to
 * patch; and against the packed release, a patch would hold the whole game. */
static bool make_against(ArcProgram *base, bool is_named, const ArcImage *build,
                         const Symbols *names, Buffer *patch)
{
    LOCAL_BUFFER unpacked = {0};
    ArcImage image = base->image;
    bool ok = is_named && mod_make(&image, build, names, patch);
    if (!ok) {
        info_unpack_release(&image, &unpacked);
        ok = mod_make(&image, build, names, patch);
    }
    arc_program_close(base);
    return ok;
}

/* A checkout has the released binaries beside the source. */
static bool find_game(const Launch *launch, const char *source, ArcProgram *game)
{
    LOCAL_BUFFER found = {0}, beside = {0};
    const char *folders[4] = {"roms"};
    if (source && lander_find_source(source, &found)) {
        file_folder_of(buffer_text(&found), &beside);
        buffer_append_text(&beside, "/../../4-reference-binaries");
        folders[1] = buffer_text(&beside);
    }
    folders[folders[1] ? 2 : 1] = launch->game_folder;
    return lander_find(game, folders, NULL, NULL);
}

/* Free them. */
static Symbols names_of(const ArcProgram *program)
{
    const Symbols *given = program_mod_names(program);
    return program_assembly(program) ? symbols_of_assembly(program_assembly(program))
           : given                   ? symbols_copy(given)
                                     : (Symbols){0};
}

bool mods_make_whole(const ArcProgram *program, Buffer *patch)
{
    Symbols names = names_of(program);
    bool ok = mod_make_whole(&program->image, &names, patch);
    symbols_free(&names);
    return ok;
}

bool mods_make(const Launch *launch, const ArcProgram *program, const ArcImage *build,
               const char *base, Buffer *patch, ArcError *error)
{
    const ArcOrigin *origin = program->origin;
    const Assembly *assembly = program_assembly(program);
    Symbols own = names_of(program);
    const Symbols *names = symbols_count(&own) > 0 ? &own : NULL;
    LOCAL_BUFFER path = {0};
    const char *source =
        assembly && origin->source.top.size > 0
            ? source_tree_host_path(&origin->source, buffer_text(&origin->source.path), &path)
            : NULL;
    ArcProgram other;
    bool ok;
    if (base) {
        ok = arc_program_open(&other, base, NULL, error) &&
             (make_against(&other, true, build, names, patch) ||
              arc_fail(error, "%s has too little in common with %s to be a mod of it",
                       program->name, safe_text(base).text));
    } else {
        ok = mod_make(demo_image(), build, names, patch) ||
             (find_game(launch, source ? source : launch->image, &other) &&
              make_against(&other, false, build, names, patch)) ||
             (source && arc_program_open(&other, source, NULL, NULL) &&
              make_against(&other, false, build, names, patch)) ||
             (!assembly && build->bytes != program->image.bytes &&
              program_copy(program, &other, NULL) &&
              make_against(&other, false, build, names, patch)) ||
             arc_fail(error, "%s is no mod of the demo, nor of any copy of the game that was found",
                      program->name);
    }
    symbols_free(&own);
    return ok;
}

/* ---- Keeping ---- */

SafeText mods_name(const ArcProgram *program)
{
    if (program_mod_names(program)) {
        return safe_text(program->name);
    }
    LOCAL_BUFFER name = {0};
    const char *stem = program->known ? "Lander" : program->name;
    return safe_text(buffer_set(&name, "%.*s-mod", (int)MIN(strcspn(stem, "."), 60), stem));
}

static bool is_letter_of_name(char letter)
{
    return (letter >= '0' && letter <= '9') || letter == '-' || (uint8_t)letter >= 0x80 ||
           (text_lower(letter) >= 'a' && text_lower(letter) <= 'z');
}

/* Sets `path` if the folder has this patch, by whatever name. */
static bool find_kept(KeptKind kind, const Buffer *patch, Buffer *path)
{
    KeptFiles files = keeper_list_kind(kind);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < files.count; i++) {
        is_found = file_holds(buffer_set(path, "%s", buffer_text(&files.items[i].path)), patch);
    }
    keeper_list_free(&files);
    return is_found;
}

static const char *path_in(KeptKind kind, const char *leaf, Buffer *path)
{
    buffer_truncate(path, 0);
    keeper_folder(kind, false, path, NULL);
    buffer_printf(path, "/%s", leaf);
    return buffer_text(path);
}

static bool is_in(KeptKind kind, const char *leaf)
{
    LOCAL_BUFFER path = {0};
    return file_info(path_in(kind, leaf, &path)).kind != FILE_ABSENT;
}

/* The two folders make one list, so a name is in both only for the same mod. */
static void choose_leaf(const char *name, Buffer *leaf)
{
    buffer_append_text(leaf, *name ? "" : "mod");
    for (; *name; name++) {
        buffer_append_byte(leaf, is_letter_of_name(*name) ? (uint8_t)*name : '-');
    }
    size_t stem = leaf->size;
    buffer_append_text(leaf, ".bps");
    for (unsigned copy = 2; !leaf->failed && (is_in(KEPT_MODS, buffer_text(leaf)) ||
                                              is_in(KEPT_RECEIVED_MODS, buffer_text(leaf)));
         copy++) {
        buffer_truncate(leaf, stem);
        buffer_printf(leaf, "-%u.bps", copy);
    }
}

/* `if_received` is where one goes that is among the received already. Written there again, it is
 * the last to be dropped. */
static bool keep(const char *name, const Buffer *patch, KeptKind if_new, KeptKind if_received,
                 Buffer *path, ArcError *error)
{
    if (find_kept(KEPT_MODS, patch, path)) {
        return true;
    }
    LOCAL_BUFFER leaf = {0}, folder = {0};
    bool is_received = find_kept(KEPT_RECEIVED_MODS, patch, path);
    KeptKind kind = is_received ? if_received : if_new;
    if (is_received) {
        buffer_append_text(&leaf, file_leaf(buffer_text(path)));
    } else {
        choose_leaf(name, &leaf);
    }
    const char *file = path_in(kind, buffer_text(&leaf), path);
    return keeper_folder(kind, true, &folder, error) &&
           (kind == KEPT_MODS
                ? keeper_write(file, &(Buffer){0}, patch, error)
                : keeper_put(kind, "bps", ONE_PIECE(patch->bytes, patch->size), path, error));
}

bool mods_keep(const char *name, const Buffer *patch, Buffer *path, ArcError *error)
{
    return keep(name, patch, KEPT_MODS, KEPT_MODS, path, error);
}

bool mods_keep_program(const ArcProgram *program, Buffer *path, ArcError *error)
{
    const ArcOrigin *origin = program->origin;
    return keep(program->name, &origin->patch,
                origin->is_from_moment ? KEPT_RECEIVED_MODS : KEPT_MODS, KEPT_RECEIVED_MODS, path,
                error);
}

Buffer mods_list(void)
{
    Buffer paths = {0};
    for (KeptKind kind = KEPT_MODS; kind <= KEPT_RECEIVED_MODS; kind++) {
        KeptFiles files = keeper_list_kind(kind);
        for (const KeptFile *file = files.items; file < files.items + files.count; file++) {
            const char *leaf = file_leaf(buffer_text(&file->path));
            if (text_ends_with(leaf, ".bps") && (kind == KEPT_MODS || !is_in(KEPT_MODS, leaf))) {
                buffer_append(&paths, file->path.bytes, file->path.size + 1);
            }
        }
        keeper_list_free(&files);
    }
    return paths;
}
