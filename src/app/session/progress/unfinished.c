#include "app/session/progress/unfinished.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "host/file.h"
#include "launch/states.h"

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

/* The state goes last: a flight that does not end where it does is known to be another's. */
bool unfinished_write(uint32_t owner, const Attempt *attempt, const ArcMachine *machine,
                      ArcError *error)
{
    Buffer path = {0};
    bool ok = attempt_folder(KEPT_UNFINISHED, owner, true, &path, error) &&
              attempt_write(attempt, machine, arc_machine_status(machine).time,
                            unfinished_stem(owner, attempt->id, &path), error) &&
              state_save(machine, owner, unfinished_state(owner, attempt->id, &path), error);
    buffer_free(&path);
    return ok;
}

/* Gives the ids, as an array. */
static Buffer list_games(uint32_t owner)
{
    enum { ID_DIGITS = 8 };
    Buffer folder = {0}, names = {0}, games = {0};
    if (attempt_folder(KEPT_UNFINISHED, owner, false, &folder, NULL)) {
        file_list_folder(buffer_text(&folder), &names, NULL);
    }
    for (const char *name = NULL; (name = buffer_next_text(&names, name));) {
        uint64_t game = 0;
        const char *rest = number_scan_digits(name, 16, &game);
        if (rest && rest - name == ID_DIGITS && strcmp(rest, ".state") == 0) {
            buffer_append_le32(&games, (uint32_t)game);
        }
    }
    buffer_free(&folder);
    buffer_free(&names);
    return games;
}

uint32_t unfinished_find(uint32_t owner, uint32_t except)
{
    Buffer games = list_games(owner), path = {0};
    uint32_t latest = 0;
    time_t written = 0;
    for (size_t at = 0; at < games.size; at += sizeof latest) {
        uint32_t game = read_le32(games.bytes + at);
        FileInfo info = file_info(unfinished_state(owner, game, &path));
        if (game != except && info.kind == FILE_PLAIN && (latest == 0 || info.modified > written)) {
            latest = game;
            written = info.modified;
        }
    }
    buffer_free(&games);
    buffer_free(&path);
    return latest;
}

void unfinished_remove(uint32_t owner, uint32_t game)
{
    Buffer path = {0};
    if (*unfinished_stem(owner, game, &path)) {
        attempt_remove(buffer_text(&path));
        file_remove(unfinished_state(owner, game, &path));
    }
    buffer_free(&path);
}

void unfinished_keep_only(uint32_t owner, uint32_t game, uint32_t other)
{
    Buffer games = list_games(owner);
    for (size_t at = 0; at < games.size; at += sizeof game) {
        uint32_t each = read_le32(games.bytes + at);
        if (each != game && each != other) {
            unfinished_remove(owner, each);
        }
    }
    buffer_free(&games);
}
