#include "app/session/drives.h"

#include <string.h>
#include <zlib.h>

#include "app/cli/report.h"
#include "arclander/input.h"
#include "formats/disc/adfs.h"
#include "formats/program/collector.h"
#include "keeper/keeper.h"
#include "launch/earlier_discs.h"

static uint32_t floppy_crc(const uint8_t *image)
{
    return (uint32_t)crc32(0, image, ARC_DISC_SIZE);
}

/* ---- Which file is in a drive ---- */

static DiscFile *file_at(const Drives *drives, size_t index)
{
    bool is_there = index < drives->files.count;
    return is_there ? drives->files.items + index : NULL;
}

static DiscFile *add_file(Drives *drives, unsigned drive, uint32_t crc, const char *path)
{
    DiscFile *file = array_add(&drives->files);
    if (file) {
        *file = (DiscFile){.drive = drive, .crc = crc, .saved = crc};
        buffer_append_text(&file->path, path ? path : "");
    }
    return file;
}

/* NULL if the drive is empty, or a state or a flight has brought its disc. */
static DiscFile *file_in(const Drives *drives, const ArcMachine *machine, unsigned drive)
{
    ArcFloppy floppy = arc_drive_disc(machine, drive);
    bool is_hard = drive == ARC_HARD_DRIVE && arc_board_status(machine).has_hard_disc;
    DiscFile *newest = NULL, *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        if (file->drive == drive && (is_hard || (floppy.image && floppy.crc == file->crc))) {
            newest = file;
        }
    }
    return newest;
}

/* ---- Opening ---- */

static bool changes_disc(const ArcFlight *flight)
{
    for (size_t i = 0; i < flight->count; i++) {
        ArcInputKind kind = flight->events[i].input.kind;
        if (kind == ARC_INPUT_DISC || kind == ARC_INPUT_EJECT) {
            return true;
        }
    }
    return false;
}

bool drives_open(Drives *drives, Run *run, bool writes_back, ArcError *error)
{
    *drives = (Drives){.run = run};
    const Launch *launch = &run->launch;
    const RomStart *start = &run->start;
    const char *const *own = run->own_discs;
    if (writes_back && changes_disc(&run->flight)) {
        return arc_fail(error, "%s: takes discs out, so --write-disc could not save them",
                        launch->input ? launch->input : launch->moment);
    }
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        bool is_floppy = drive < ARC_FLOPPY_DRIVES && start->floppies[drive].size > 0;
        if (is_floppy || (drive == ARC_HARD_DRIVE && start->hard_disc.bytes)) {
            DiscFile *file =
                add_file(drives, drive, is_floppy ? floppy_crc(start->floppies[drive].bytes) : 0,
                         own[drive]);
            if (!file) {
                return arc_fail(error, "not enough memory");
            }
            file->writes_back = writes_back && own[drive];
        }
    }
    drives_note_state(drives);
    const char *given = launch->disc          ? launch->disc
                        : launch->hard_disc   ? launch->hard_disc
                        : launch->second_disc ? launch->second_disc
                                              : launch->image;
    return !writes_back || own[0] || own[1] || own[ARC_HARD_DRIVE] ||
           arc_fail(error, "%s: --write-disc needs a disc image that is a file by itself", given);
}

void drives_close(Drives *drives)
{
    DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        buffer_free(&file->path);
    }
    array_free(&drives->files);
    buffer_free(&drives->saved_in);
}

/* ---- Running ---- */

bool drives_reset(Drives *drives, bool keeps_discs, ArcError *error)
{
    ArcMachine *machine = drives->run->machine;
    DiscFile *kept[ARC_FLOPPY_DRIVES] = {0};
    for (unsigned drive = 0; keeps_discs && drive < ARC_FLOPPY_DRIVES; drive++) {
        kept[drive] = file_in(drives, machine, drive);
    }
    if (!run_reset(drives->run, keeps_discs, error)) {
        return false;
    }
    for (unsigned drive = 0; drive < ARC_FLOPPY_DRIVES; drive++) {
        if (kept[drive]) {
            kept[drive]->crc = arc_drive_disc(machine, drive).crc;
        }
    }
    drives_note_state(drives);
    return true;
}

bool drives_insert(Drives *drives, ArcMachine *machine, unsigned drive, const uint8_t *image,
                   const char *path, ArcError *error)
{
    if (drive > 0 && !arc_board_status(machine).has_two_drives) {
        return arc_fail(error, "this machine has one drive, as its state or flight had");
    }
    ArcInput input = {ARC_INPUT_DISC, .code = (uint8_t)drive, .value = floppy_crc(image)};
    drives->is_change_known = false;
    return (add_file(drives, drive, input.value, path) &&
            arc_disc_offer(machine, input.value, image) && arc_input_now(machine, &input)) ||
           arc_fail(error, "not enough memory");
}

/* ---- What has changed ---- */

static uint32_t contents_checksum(const ArcMachine *machine, unsigned drive)
{
    if (drive != ARC_HARD_DRIVE) {
        return floppy_crc(arc_drive_disc(machine, drive).image);
    }
    uLong crc = 0;
    ArcDiscChange change;
    for (size_t cursor = 0; arc_hard_disc_change(machine, &cursor, &change);) {
        uint8_t offset[4];
        write_le32(offset, (uint32_t)change.offset);
        crc = crc32_z(crc32(crc, offset, sizeof offset), change.bytes, change.size);
    }
    return (uint32_t)crc;
}

DriveSet drives_unsaved(const Drives *drives, const ArcMachine *machine)
{
    DriveSet set = 0;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        const DiscFile *file = file_in(drives, machine, drive);
        bool is_unsaved = file ? contents_checksum(machine, drive) != file->saved
                               : arc_drive_disc(machine, drive).writes > 0;
        set |= is_unsaved ? DRIVE_SET(drive) : 0;
    }
    return set;
}

DriveSet drives_writing_back(const Drives *drives, const ArcMachine *machine)
{
    DriveSet set = 0;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        const DiscFile *file = file_in(drives, machine, drive);
        const DiscFile *first;
        for (size_t i = 0; !file && (first = file_at(drives, i)); i++) {
            file = first->drive == drive ? first : NULL; /* a state's disc stands in for it */
        }
        set |= file && file->writes_back ? DRIVE_SET(drive) : 0;
    }
    return set;
}

void drives_note_state(Drives *drives)
{
    Run *run = drives->run;
    DiscFile *file = file_in(drives, run->machine, ARC_HARD_DRIVE);
    if (run->has_earlier_disc && file) {
        file->is_ahead |= contents_checksum(run->machine, ARC_HARD_DRIVE) != file->saved;
    }
    run->has_earlier_disc = false;
}

/* ---- Saving ---- */

static size_t hard_image_size(const RomStart *start)
{
    return (size_t)(start->hard_disc.bytes - start->hard_image) + start->hard_disc.size;
}

static bool is_untouched(const Drives *drives, const DiscFile *file)
{
    const char *path = buffer_text(&file->path);
    const RomStart *start = &drives->run->start;
    Buffer now = {0};
    bool is_same;
    if (file->drive == ARC_HARD_DRIVE) {
        uLong crc = file->crc ? file->crc : crc32_z(0, start->hard_image, hard_image_size(start));
        is_same =
            file_read(path, MAX_IMAGE_SIZE, &now, NULL) && crc32_z(0, now.bytes, now.size) == crc;
    } else {
        is_same = adfs_open(path, &now, NULL, NULL) && floppy_crc(now.bytes) == file->saved;
    }
    buffer_free(&now);
    return is_same;
}

const char *drives_own_file(const Drives *drives, const ArcMachine *machine, unsigned drive)
{
    const DiscFile *file = file_in(drives, machine, drive);
    bool can_replace = file && file->path.size > 0 && !file->is_ahead &&
                       file_check_writable(buffer_text(&file->path), NULL) &&
                       is_untouched(drives, file);
    return can_replace ? buffer_text(&file->path) : NULL;
}

/* An image that stopped short of the disc's end grows as far as has been written. */
static void assemble_hard_image(const RomStart *start, const ArcMachine *machine, Buffer *image)
{
    size_t lead = (size_t)(start->hard_disc.bytes - start->hard_image);
    buffer_append(image, start->hard_image, hard_image_size(start));
    ArcDiscChange change;
    for (size_t cursor = 0; arc_hard_disc_change(machine, &cursor, &change);) {
        size_t end = lead + change.offset + change.size;
        if (!buffer_extend(image, end - MIN(end, image->size))) {
            return;
        }
        memcpy(image->bytes + lead + change.offset, change.bytes, change.size);
    }
}

/* The disc matters more than the states, so it is saved whatever comes of this. */
static void keep_states_usable(const RomStart *start, const ArcMachine *machine,
                               const Buffer *image)
{
    size_t lead = (size_t)(start->hard_disc.bytes - start->hard_image);
    ArcError error;
    if (!image->failed &&
        !earlier_discs_keep(machine, &start->hard_disc,
                            (uint32_t)crc32_z(0, image->bytes + lead, image->size - lead),
                            &error)) {
        report("warning: the states made so far will not open with the saved hard disc. %s",
               error.message);
    }
}

static bool note_saved(Drives *drives, const ArcMachine *machine, unsigned drive, const char *path,
                       const Buffer *image)
{
    DiscFile *file = file_in(drives, machine, drive);
    file = file ? file : add_file(drives, drive, arc_drive_disc(machine, drive).crc, NULL);
    if (file) {
        buffer_set(&file->path, "%s", path);
        file->saved = contents_checksum(machine, drive);
        file->is_ahead = false;
        file->crc =
            drive == ARC_HARD_DRIVE ? (uint32_t)crc32_z(0, image->bytes, image->size) : file->crc;
    }
    buffer_printf(&drives->saved_in, "%s%s", drives->saved_in.size > 0 ? " and " : "", path);
    return file != NULL;
}

/* With no `own` file it goes to a new one. */
static bool save(Drives *drives, const ArcMachine *machine, unsigned drive, const char *own,
                 ArcError *error)
{
    bool is_hard = drive == ARC_HARD_DRIVE;
    const uint8_t *floppy = arc_drive_disc(machine, drive).image;
    if (is_hard ? !arc_board_status(machine).has_hard_disc : !floppy) {
        return arc_fail(error, "there is no disc in the drive");
    }
    Buffer image = {0}, path = {0};
    if (is_hard) {
        assemble_hard_image(&drives->run->start, machine, &image);
        keep_states_usable(&drives->run->start, machine, &image);
    } else {
        buffer_append(&image, floppy, ARC_DISC_SIZE);
        adfs_append_tail(own ? own : "", &image);
    }
    buffer_append_text(&path, own ? own : "");
    bool ok = (!image.failed || arc_fail(error, "not enough memory to save the disc")) &&
              (own ? file_write(own, image.bytes, image.size, error)
                   : keeper_add(KEPT_DISCS, is_hard ? "hdf" : "adf", &image, &path, error)) &&
              (note_saved(drives, machine, drive, buffer_text(&path), &image) ||
               arc_fail(error, "not enough memory"));
    buffer_free(&image);
    buffer_free(&path);
    return ok;
}

bool drives_save(Drives *drives, const ArcMachine *machine, DriveSet set, ArcError *error)
{
    buffer_truncate(&drives->saved_in, 0);
    bool ok = true;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        if (set & DRIVE_SET(drive)) {
            ok &= save(drives, machine, drive, drives_own_file(drives, machine, drive), error);
        }
    }
    return ok;
}

static bool finish_drive(Drives *drives, const ArcMachine *machine, unsigned drive, bool may_drop,
                         ArcError *error)
{
    buffer_truncate(&drives->saved_in, 0);
    const DiscFile *file = file_in(drives, machine, drive);
    if (drives_writing_back(drives, machine) & DRIVE_SET(drive)) {
        SafeText name = safe_text(file ? buffer_text(&file->path) : "the image");
        const char *own = drives_own_file(drives, machine, drive);
        return save(drives, machine, drive, own, error) &&
               (own ||
                arc_fail(error,
                         "%s is read-only, or no longer holds this disc, which is saved in %s",
                         name.text, buffer_text(&drives->saved_in)));
    }
    if (may_drop) {
        report("what was written to the %sdisc has not been kept%s",
               drive == ARC_HARD_DRIVE ? "hard " : "",
               file && file->path.size > 0 ? "; --write-disc keeps it" : "");
        return true;
    }
    bool ok = save(drives, machine, drive, NULL, error);
    if (ok) {
        report("the disc had changes that were not saved, so a copy is in %s",
               buffer_text(&drives->saved_in));
    }
    return ok;
}

bool drives_finish(Drives *drives, const ArcMachine *machine, bool may_drop, ArcError *error)
{
    DriveSet unsaved = drives_unsaved(drives, machine);
    bool ok = true;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        if (unsaved & DRIVE_SET(drive)) {
            ok &= finish_drive(drives, machine, drive, may_drop, error);
        }
    }
    return ok;
}
