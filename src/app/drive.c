#include "app/drive.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "app/user_files.h"
#include "arclander/board.h"
#include "formats/adfs.h"
#include "formats/file.h"

bool drive_open(Drive *drive, const char *path, ArcError *error)
{
    *drive = (Drive){0};
    bool is_bare = false;
    if (!adfs_open(path, &drive->saved, &is_bare, error)) {
        return false;
    }
    buffer_append_text(&drive->path, is_bare ? path : "");
    drive->crc = (uint32_t)crc32(0, drive->saved.bytes, ARC_DISC_SIZE);
    return true;
}

bool drive_open_program(Drive *drive, const ArcProgram *program, ArcError *error)
{
    *drive = (Drive){0};
    if (!adfs_make_boot_disc(program, &drive->saved, error)) {
        return false;
    }
    drive->crc = (uint32_t)crc32(0, drive->saved.bytes, ARC_DISC_SIZE);
    return true;
}

void drive_close(Drive *drive)
{
    buffer_free(&drive->path);
    buffer_free(&drive->saved);
}

static bool is_as_saved(const Drive *drive, const uint8_t *image)
{
    return drive->saved.size == ARC_DISC_SIZE &&
           memcmp(image, drive->saved.bytes, ARC_DISC_SIZE) == 0;
}

bool drive_holds_same_disc(const Drive *drive, const ArcMachine *machine)
{
    ArcBoardStatus board = arc_board_status(machine);
    return board.has_disc && drive->saved.size > 0 && board.disc_crc == drive->crc;
}

bool drive_has_unsaved_writes(const Drive *drive, const ArcMachine *machine)
{
    const uint8_t *image = arc_disc_image(machine);
    return image && !is_as_saved(drive, image) &&
           (drive_holds_same_disc(drive, machine) || arc_board_status(machine).disc_writes > 0);
}

bool drive_can_write_back(const Drive *drive, const ArcMachine *machine)
{
    const char *path = buffer_text(&drive->path);
    Buffer now;
    if (!drive_holds_same_disc(drive, machine) || access(path, W_OK) != 0 ||
        !adfs_open(path, &now, NULL, NULL)) {
        return false;
    }
    bool is_untouched = is_as_saved(drive, now.bytes);
    buffer_free(&now);
    return is_untouched;
}

bool drive_save(Drive *drive, const ArcMachine *machine, ArcError *error)
{
    const uint8_t *image = arc_disc_image(machine);
    if (!image) {
        return arc_fail(error, "there is no disc in the drive");
    }
    Drive after = {.crc = arc_board_status(machine).disc_crc};
    buffer_append(&after.saved, image, ARC_DISC_SIZE);
    bool has_path = drive_can_write_back(drive, machine);
    if (has_path) {
        buffer_append_text(&after.path, buffer_text(&drive->path));
    }
    bool ok = (has_path || user_new_file("discs", "adf", &after.path, error)) &&
              file_write(buffer_text(&after.path), image, ARC_DISC_SIZE, error);
    drive_close(ok ? drive : &after);
    if (ok) {
        *drive = after;
    }
    return ok;
}
