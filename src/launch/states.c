#include "launch/states.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "host/file.h"
#include "keeper/keeper.h"

/* Marks follow the machine's records, where no release looks for those: this, and then a byte. */
#define MARKS_TAG "ARCMARKS"
enum { MARKS_SIZE = sizeof MARKS_TAG, CRC_AT = 12, CHECKED_FROM = 16 };

bool state_is_slot(const char *where)
{
    return where[0] >= '1' && where[0] <= '0' + STATE_SLOTS && where[1] == '\0';
}

bool state_is_in_file(const char *path)
{
    static const char signature[] = "ARCSTATE";
    char start[sizeof signature];
    file_read_start(path, start, sizeof start);
    return strcmp(start, signature) == 0;
}

bool state_path(uint32_t owner, const char *where, bool for_writing, Buffer *path, ArcError *error)
{
    if (!state_is_slot(where)) {
        buffer_append_text(path, where);
        return true;
    }
    if (!keeper_folder(KEPT_STATES, for_writing, path, error)) {
        return false;
    }
    buffer_printf(path, "/%08" PRIx32 "-%s.state", owner, where);
    if (!for_writing && file_info(buffer_text(path)).kind == FILE_ABSENT) {
        return arc_fail(error, "slot %s is empty", where);
    }
    return true;
}

bool state_encode(const ArcSnapshot *snapshot, Buffer *bytes, ArcError *error)
{
    *bytes = (Buffer){0};
    size_t size = 0;
    uint8_t *encoded = snapshot ? arc_snapshot_encode(snapshot, &size, error) : NULL;
    if (encoded) {
        buffer_append(bytes, encoded, size);
        free(encoded);
    }
    return bytes->size > 0 || arc_fail(error, "not enough memory to save the state");
}

bool state_encode_machine(const ArcMachine *machine, Buffer *bytes, ArcError *error)
{
    ArcSnapshot *snapshot = arc_snapshot_take(machine, NULL);
    bool ok = state_encode(snapshot, bytes, error);
    arc_snapshot_destroy(snapshot);
    return ok;
}

bool state_add_marks(Buffer *bytes, StateMarks marks, ArcError *error)
{
    if (marks) {
        buffer_printf(bytes, MARKS_TAG "%c", marks);
        uLong crc = crc32_z(0, bytes->bytes + CHECKED_FROM, bytes->size - CHECKED_FROM);
        write_le32(bytes->bytes + CRC_AT, (uint32_t)crc);
    }
    return !bytes->failed || arc_fail(error, "not enough memory to save the state");
}

bool state_save_marked(const ArcMachine *machine, StateMarks marks, uint32_t owner,
                       const char *where, ArcError *error)
{
    Buffer bytes, path = {0};
    bool ok = state_encode_machine(machine, &bytes, error) && state_add_marks(&bytes, marks, error);
    if (ok && !state_path(owner, where, true, &path, error)) {
        keeper_rescue("slot.state", ONE_PIECE(bytes.bytes, bytes.size), error);
        ok = false;
    }
    ok = ok && (state_is_slot(where) ? keeper_replace : keeper_save_as)(buffer_text(&path), &bytes,
                                                                        error);
    buffer_free(&path);
    buffer_free(&bytes);
    return ok;
}

ArcSnapshot *state_read(uint32_t owner, const char *where, ArcError *error)
{
    LOCAL_BUFFER path = {0};
    LOCAL_BUFFER contents = {0};
    ArcSnapshot *snapshot = NULL;
    if (state_path(owner, where, false, &path, error) &&
        file_read(buffer_text(&path), STATE_MAX_SIZE, &contents, error)) {
        snapshot = arc_snapshot_decode(contents.bytes, contents.size, error);
        if (!snapshot) {
            arc_fail(error, "%s: %s", buffer_text(&path), error->message);
        }
    }
    return snapshot;
}

StateMarks state_read_marks(uint32_t owner, const char *where)
{
    LOCAL_BUFFER path = {0}, file = {0};
    bool has_marks = state_path(owner, where, false, &path, NULL) &&
                     file_read(buffer_text(&path), STATE_MAX_SIZE, &file, NULL) &&
                     file.size > MARKS_SIZE &&
                     memcmp(file.bytes + file.size - MARKS_SIZE, MARKS_TAG, MARKS_SIZE - 1) == 0;
    return has_marks ? file.bytes[file.size - 1] : 0;
}
