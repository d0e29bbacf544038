#include "app/session/disc_file.h"

#include <string.h>
#include <zlib.h>

#include "app/session/user_files.h"
#include "arclander/board.h"
#include "formats/disc/adfs.h"
#include "host/file.h"

bool disc_file_open(DiscFile *disc, const char *path, ArcError *error)
{
    *disc = (DiscFile){0};
    bool is_bare = false;
    if (!adfs_open(path, &disc->saved, &is_bare, error)) {
        return false;
    }
    buffer_append_text(&disc->path, is_bare ? path : "");
    disc->crc = (uint32_t)crc32(0, disc->saved.bytes, ARC_DISC_SIZE);
    return true;
}

bool disc_file_open_program(DiscFile *disc, const ArcProgram *program, ArcError *error)
{
    *disc = (DiscFile){0};
    if (!adfs_make_boot_disc(program, &disc->saved, error)) {
        return false;
    }
    disc->crc = (uint32_t)crc32(0, disc->saved.bytes, ARC_DISC_SIZE);
    return true;
}

void disc_file_close(DiscFile *disc)
{
    buffer_free(&disc->path);
    buffer_free(&disc->saved);
}

static bool is_as_saved(const DiscFile *disc, const uint8_t *image)
{
    return disc->saved.size == ARC_DISC_SIZE &&
           memcmp(image, disc->saved.bytes, ARC_DISC_SIZE) == 0;
}

bool disc_file_holds_same_disc(const DiscFile *disc, const ArcMachine *machine)
{
    ArcBoardStatus board = arc_board_status(machine);
    return board.has_disc && disc->saved.size > 0 && board.disc_crc == disc->crc;
}

bool disc_file_has_unsaved_writes(const DiscFile *disc, const ArcMachine *machine)
{
    const uint8_t *image = arc_disc_image(machine);
    return image && !is_as_saved(disc, image) &&
           (disc_file_holds_same_disc(disc, machine) || arc_board_status(machine).disc_writes > 0);
}

bool disc_file_can_write_back(const DiscFile *disc, const ArcMachine *machine)
{
    const char *path = buffer_text(&disc->path);
    Buffer now;
    if (!disc_file_holds_same_disc(disc, machine) || !file_check_writable(path, NULL) ||
        !adfs_open(path, &now, NULL, NULL)) {
        return false;
    }
    bool is_untouched = is_as_saved(disc, now.bytes);
    buffer_free(&now);
    return is_untouched;
}

static bool save(DiscFile *disc, const ArcMachine *machine, bool has_path, ArcError *error)
{
    const uint8_t *image = arc_disc_image(machine);
    if (!image) {
        return arc_fail(error, "there is no disc in the drive");
    }
    DiscFile after = {.crc = arc_board_status(machine).disc_crc,
                      .writes = arc_board_status(machine).disc_writes};
    buffer_append(&after.saved, image, ARC_DISC_SIZE);

    if (has_path) {
        buffer_append_text(&after.path, buffer_text(&disc->path));
    }
    bool ok = (has_path || user_new_file("discs", "adf", &after.path, error)) &&
              file_write(buffer_text(&after.path), image, ARC_DISC_SIZE, error);
    disc_file_close(ok ? disc : &after);
    if (ok) {
        *disc = after;
    }
    return ok;
}

bool disc_file_save(DiscFile *disc, const ArcMachine *machine, ArcError *error)
{
    return save(disc, machine, disc_file_can_write_back(disc, machine), error);
}

bool disc_file_save_copy(DiscFile *disc, const ArcMachine *machine, ArcError *error)
{
    return save(disc, machine, false, error);
}
