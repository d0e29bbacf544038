#include "launch/cmos_file.h"

#include <inttypes.h>
#include <string.h>

#include "host/file.h"
#include "keeper/keeper.h"

/* The digit is the format's version. The settings follow. */
#define SIGNATURE "ARCCMOS1"
#define SIGNATURE_SIZE (sizeof SIGNATURE - 1)
#define FILE_SIZE (SIGNATURE_SIZE + ARC_CMOS_SIZE)

static bool read_settings(CmosFile *file, ArcError *error)
{
    const char *path = buffer_text(&file->path);
    Buffer contents;
    if (!file_read(path, MEGABYTE, &contents, error)) {
        return false;
    }
    file->has_bytes =
        contents.size == FILE_SIZE && memcmp(contents.bytes, SIGNATURE, SIGNATURE_SIZE) == 0;
    if (file->has_bytes) {
        memcpy(file->bytes, contents.bytes + SIGNATURE_SIZE, ARC_CMOS_SIZE);
    }
    file->was_kept = file->has_bytes;
    buffer_free(&contents);
    return file->has_bytes ||
           arc_fail(error, "%s is damaged, or from a newer version; delete it to start afresh",
                    path);
}

bool cmos_file_open(CmosFile *file, uint32_t rom_crc, unsigned megabytes, ArcError *error)
{
    *file = (CmosFile){0};
    bool ok = keeper_folder(KEPT_CMOS, true, &file->path, error);
    buffer_printf(&file->path, "/%08" PRIx32 "-%umb.cmos", rom_crc, megabytes);
    file->seen = file_info(buffer_text(&file->path));
    if (!ok || (file->seen.kind != FILE_ABSENT && !read_settings(file, error))) {
        cmos_file_close(file);
        return arc_fail(error, "CMOS settings will not be kept: %s", error->message);
    }
    return true;
}

static bool write_settings(const CmosFile *file, const char *path, FileInfo *seen, ArcError *error)
{
    uint8_t contents[FILE_SIZE] = SIGNATURE;
    memcpy(contents + SIGNATURE_SIZE, file->bytes, ARC_CMOS_SIZE);
    if (keeper_put_over(path, seen, ONE_PIECE(contents, sizeof contents), NULL)) {
        return true;
    }
    bool ok = keeper_replace(path, &(Buffer){contents, .size = sizeof contents}, error);
    *seen = ok ? file_info(path) : *seen;
    return ok;
}

bool cmos_file_forget(CmosFile *file, ArcError *error)
{
    LOCAL_BUFFER old = {0};
    bool ok = !file->has_bytes ||
              write_settings(file, buffer_set(&old, "%s.old", buffer_text(&file->path)),
                             &(FileInfo){0}, error);
    file->was_kept = file->has_bytes &= !ok;
    return ok;
}

bool cmos_file_update(CmosFile *file, const ArcMachine *machine, ArcError *error)
{
    if (file->path.size == 0) {
        return true;
    }
    uint8_t settings[ARC_CMOS_SIZE];
    arc_cmos_read(machine, settings);
    if (file->has_bytes && memcmp(settings, file->bytes, ARC_CMOS_SIZE) == 0) {
        return true;
    }
    memcpy(file->bytes, settings, ARC_CMOS_SIZE);
    file->has_bytes = true;
    return write_settings(file, buffer_text(&file->path), &file->seen, error);
}

void cmos_file_close(CmosFile *file)
{
    buffer_free(&file->path);
    *file = (CmosFile){0};
}
