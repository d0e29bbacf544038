#include "app/session/progress/unfinished.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "host/file.h"

const char *unfinished_stem(uint32_t owner, uint32_t game, Buffer *path)
{
    if (attempt_folder(KEPT_UNFINISHED, owner, false, path, NULL)) {
        buffer_printf(path, "/%08" PRIx32, game);
    }
    return buffer_text(path);
}

const char *unfinished_state(uint32_t owner, uint32_t game, Buffer *path)
{
    unfinished_stem(owner, game, path);
    buffer_append_text(path, ".state");
    return buffer_text(path);
}

FileInfo unfinished_info(uint32_t owner, uint32_t game)
{
    LOCAL_BUFFER path = {0};
    return file_info(unfinished_state(owner, game, &path));
}

static const char *mark_of(uint32_t owner, uint32_t game, Buffer *path)
{
    unfinished_stem(owner, game, path);
    buffer_append_text(path, ".old");
    return buffer_text(path);
}

/* ---- Finding ---- */

typedef struct {
    uint32_t id;
    FileInfo state; /* absent if a kill came before that was written */
    bool is_passed_over;
} Game;

typedef ARRAY(Game) GameArray;

/* The latest first. */
static GameArray list_games(uint32_t owner)
{
    enum { ID_DIGITS = 8 };
    LOCAL_BUFFER path = {0};
    GameArray games = {0};
    attempt_folder(KEPT_UNFINISHED, owner, false, &path, NULL);
    KeptFiles files = keeper_list(buffer_text(&path));
    for (size_t i = 0; i < files.count; i++) {
        uint64_t id = 0;
        const char *name = file_leaf(buffer_text(&files.items[i].path));
        const char *rest = number_scan_digits(name, 16, &id);
        if (!rest || rest - name != ID_DIGITS) {
            continue;
        }
        Game game = {(uint32_t)id, unfinished_info(owner, (uint32_t)id),
                     file_info(mark_of(owner, (uint32_t)id, &path)).kind != FILE_ABSENT};
        if (strcmp(rest, game.state.kind == FILE_PLAIN ? ".state" : "-start.state") == 0) {
            array_push(&games, game);
        }
    }
    keeper_list_free(&files);
    return games;
}

static bool is_offered(const Game *game)
{
    return game->state.kind == FILE_PLAIN && !game->is_passed_over;
}

uint32_t unfinished_find(uint32_t owner, uint32_t except)
{
    GameArray games = list_games(owner);
    uint32_t latest = 0;
    for (size_t i = 0; !latest && i < games.count; i++) {
        latest = is_offered(&games.items[i]) && games.items[i].id != except ? games.items[i].id : 0;
    }
    array_free(&games);
    return latest;
}

/* ---- Removing ---- */

void unfinished_remove(uint32_t owner, uint32_t game, FileInfo seen)
{
    LOCAL_BUFFER path = {0};
    if (game && *unfinished_stem(owner, game, &path) &&
        file_is_unchanged(seen, unfinished_info(owner, game))) {
        file_remove(unfinished_state(owner, game, &path));
        file_remove(mark_of(owner, game, &path));
        attempt_remove(unfinished_stem(owner, game, &path));
    }
}

void unfinished_pass_over(uint32_t owner, FileInfo latest)
{
    GameArray games = list_games(owner);
    LOCAL_BUFFER path = {0};
    for (size_t i = 0; i < games.count; i++) {
        if (is_offered(&games.items[i]) && !file_is_older(latest, games.items[i].state)) {
            file_write(mark_of(owner, games.items[i].id, &path), "", 0, NULL);
        }
    }
    array_free(&games);
}

/* Those that are no longer offered go first. */
static void trim_games(uint32_t owner, uint32_t written)
{
    GameArray games = list_games(owner);
    size_t count = games.count;
    for (int offered = 0; offered <= 1; offered++) {
        for (size_t i = games.count; count > MAX_UNFINISHED && i-- > 0;) {
            const Game *game = &games.items[i];
            if (is_offered(game) == offered && game->id != written) {
                unfinished_remove(owner, game->id, game->state);
                count--;
            }
        }
    }
    array_free(&games);
}

static void trim_builds(const char *written)
{
    KeptFiles folders = keeper_list_kind(KEPT_UNFINISHED);
    LOCAL_BUFFER mark = {0};
    for (size_t i = 0, count = 1; i < folders.count; i++) {
        const char *folder = buffer_text(&folders.items[i].path);
        if (strcmp(folder, written) != 0 &&
            file_info(buffer_set(&mark, "%s/build", folder)).kind == FILE_PLAIN &&
            ++count > MAX_UNFINISHED_BUILDS) {
            KeptFiles files = keeper_list(folder);
            for (size_t j = 0; j < files.count; j++) {
                file_remove(buffer_text(&files.items[j].path));
            }
            keeper_list_free(&files);
            file_remove_empty_folder(folder);
        }
    }
    keeper_list_free(&folders);
}

/* ---- Writing ---- */

static void make_room(uint32_t owner, bool is_build, uint32_t written)
{
    LOCAL_BUFFER folder = {0}, mark = {0};
    trim_games(owner, written);
    if (is_build && attempt_folder(KEPT_UNFINISHED, owner, false, &folder, NULL)) {
        file_write(buffer_set(&mark, "%s/build", buffer_text(&folder)), "", 0, NULL);
        trim_builds(buffer_text(&folder));
    }
}

/* The state goes last: a flight that does not end where it does is known to be another's. */
bool unfinished_write(uint32_t owner, bool is_build, Attempt *attempt, const ArcMachine *machine,
                      ArcError *error)
{
    bool is_new = !attempt->file || attempt->seen.kind == FILE_ABSENT ||
                  !file_is_unchanged(attempt->seen, unfinished_info(owner, attempt->file));
    if (is_new) {
        for (attempt->file = attempt->id;
             unfinished_info(owner, attempt->file).kind != FILE_ABSENT;) {
            attempt->file += 2; /* ids are odd, and so never 0 */
        }
        attempt->seen = (FileInfo){0};
        attempt->has_start_in_file = false;
    }
    LOCAL_BUFFER path = {0}, state = {0};
    ArcTime now = arc_machine_status(machine).time;
    bool ok = attempt_folder(KEPT_UNFINISHED, owner, true, &path, error) &&
              state_encode_machine(machine, &state, error) &&
              state_add_marks(&state, attempt->marks, error);
    const char *stem = unfinished_stem(owner, attempt->file, &path);
    ok = ok &&
         (attempt->has_start_in_file ? attempt_write_flight(attempt, machine, now, stem, error)
                                     : attempt_write(attempt, machine, now, stem, error)) &&
         keeper_put_over(unfinished_state(owner, attempt->file, &path), &attempt->seen,
                         ONE_PIECE(state.bytes, state.size), error);
    attempt->has_start_in_file |= ok;
    if (ok) {
        file_remove(mark_of(owner, attempt->file, &path));
    }
    if (is_new && ok) {
        make_room(owner, is_build, attempt->file);
    } else if (is_new) {
        unfinished_remove(owner, attempt->file, attempt->seen);
    }
    return ok;
}
