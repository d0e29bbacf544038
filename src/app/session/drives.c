#include "app/session/drives.h"

#include <string.h>
#include <zlib.h>

#include "app/cli/report.h"
#include "app/session/disc_image.h"
#include "arclander/input.h"
#include "formats/disc/adfs.h"
#include "formats/program/collector.h"
#include "host/clock.h"
#include "keeper/keeper.h"
#include "launch/states.h"

/* In seconds: the pause in writing after which a copy is made, and the longest wait for one. */
#define QUIET 1.0
#define LONGEST_UNKEPT 10.0

/* A hard disc that is larger leaves a state, which holds only what was written. */
#define MAX_COPIED_IMAGE (64 * MEGABYTE)

static uint32_t floppy_crc(const uint8_t *image)
{
    return (uint32_t)crc32(0, image, ARC_DISC_SIZE);
}

/* ---- Which file is in a drive ---- */

static DiscFile *file_at(const Drives *drives, size_t index)
{
    return array_at(&drives->files, index);
}

static DiscFile *add_file(Drives *drives, unsigned drive, uint32_t crc, const char *path)
{
    DiscFile *file = array_add(&drives->files);
    if (file) {
        *file = (DiscFile){.drive = drive, .crc = crc, .saved = crc};
        buffer_append_text(&file->path, path ? path : "");
        file->seen = file_info(buffer_text(&file->path));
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
        buffer_free(&file->copy);
        array_free(&file->safe);
    }
    array_free(&drives->files);
    buffer_free(&drives->saved_in);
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

static DriveSet find_changed(const Drives *drives, const ArcMachine *machine, bool counts_safe)
{
    DriveSet set = 0;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        const DiscFile *file = file_in(drives, machine, drive);
        uint32_t checksum = file ? contents_checksum(machine, drive) : 0;
        bool is_changed =
            file ? checksum != file->saved : arc_drive_disc(machine, drive).writes > 0;
        for (size_t i = 0; file && !counts_safe && i < file->safe.count; i++) {
            is_changed &= checksum != file->safe.items[i];
        }
        set |= is_changed ? DRIVE_SET(drive) : 0;
    }
    return set;
}

DriveSet drives_changed(const Drives *drives, const ArcMachine *machine)
{
    return find_changed(drives, machine, true);
}

DriveSet drives_unsaved(const Drives *drives, const ArcMachine *machine)
{
    return find_changed(drives, machine, false);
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

/* A disc that a state or a flight has brought gets one when it is first written anywhere. */
static DiscFile *need_file(Drives *drives, const ArcMachine *machine, unsigned drive)
{
    bool writes_back = drives_writing_back(drives, machine) & DRIVE_SET(drive);
    DiscFile *file = file_in(drives, machine, drive);
    if (!file && (file = add_file(drives, drive, arc_drive_disc(machine, drive).crc, NULL))) {
        file->writes_back = writes_back;
    }
    return file;
}

/* ---- Going back ---- */

static bool is_in_drive(const Drives *drives, const DiscFile *file)
{
    return file_in(drives, drives->run->machine, file->drive) == file;
}

/* Only what is written from here on builds on the saved work, and only if the two are now alike. */
static void compare_with_file(const Drives *drives, DiscFile *file)
{
    const ArcMachine *machine = drives->run->machine;
    file->is_ahead =
        !is_in_drive(drives, file) || contents_checksum(machine, file->drive) != file->saved;
    file->saved_at = file->is_ahead ? 0 : arc_machine_status(machine).time;
}

void drives_note_state(Drives *drives)
{
    Run *run = drives->run;
    DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        if (file->has_been_saved || file->is_ahead ||
            (run->has_earlier_disc && file->drive == ARC_HARD_DRIVE)) {
            compare_with_file(drives, file);
        }
        if (file->is_ahead && is_in_drive(drives, file)) {
            uint32_t checksum = contents_checksum(run->machine, file->drive);
            array_push(&file->safe, checksum); /* the state has it */
        }
    }
    run->has_earlier_disc = false;
}

void drives_mark(const Drives *drives, DrivesMark *mark)
{
    array_copy(mark, &drives->files);
}

void drives_go_back(Drives *drives, const DrivesMark *mark)
{
    DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        const DiscFile *then = array_at(mark, i);
        file->crc = then && file->drive != ARC_HARD_DRIVE ? then->crc : file->crc;
        if (then && then->saved == file->saved) {
            file->is_ahead = then->is_ahead;
            file->saved_at = then->saved_at;
        } else if (file->has_been_saved) {
            compare_with_file(drives, file);
        }
    }
}

bool drives_reset(Drives *drives, bool keeps_discs, ArcError *error)
{
    ArcMachine *machine = drives->run->machine;
    DiscFile *kept[ARC_HARD_DRIVE + 1] = {0};
    for (unsigned drive = 0; keeps_discs && drive <= ARC_HARD_DRIVE; drive++) {
        kept[drive] = file_in(drives, machine, drive);
    }
    if (!run_reset(drives->run, keeps_discs, error)) {
        return false;
    }
    DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        if (file == kept[file->drive]) {
            bool is_hard = file->drive == ARC_HARD_DRIVE;
            file->crc = is_hard ? file->crc : arc_drive_disc(machine, file->drive).crc;
            file->saved_at = 0;
        } else if (keeps_discs && file->has_been_saved) {
            compare_with_file(drives, file);
        }
    }
    if (!keeps_discs) {
        drives_note_state(drives);
    }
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

/* ---- Saving ---- */

static const char *extension_for(unsigned drive)
{
    return drive == ARC_HARD_DRIVE ? "hdf" : "adf";
}

/* A copy is named after the disc's own file. */
static const char *name_of(const DiscFile *file, Buffer *name)
{
    const char *leaf = file_leaf(buffer_text(&file->path)), *extension = extension_for(file->drive);
    size_t length = strlen(leaf);
    bool is_typed = length > 4 && leaf[length - 4] == '.';
    return *leaf && length < 100
               ? buffer_set(name, "%.*s.%s", (int)length - 4 * is_typed, leaf, extension)
               : buffer_set(name, "%s", extension);
}

static bool is_untouched(const Drives *drives, const DiscFile *file)
{
    const char *path = buffer_text(&file->path);
    const RomStart *start = &drives->run->start;
    LOCAL_BUFFER now = {0};
    bool is_same;
    if (file->drive != ARC_HARD_DRIVE) {
        is_same = adfs_open(path, &now, NULL, NULL) && floppy_crc(now.bytes) == file->saved;
    } else if (file->seen.size > MAX_COPIED_IMAGE &&
               file_is_unchanged(file->seen, file_info(path))) {
        is_same = true; /* to read it would double the memory in use */
    } else {
        uLong crc = file->crc ? file->crc : crc32_z(0, start->hard_image, hard_image_size(start));
        is_same =
            file_read(path, MAX_IMAGE_SIZE, &now, NULL) && crc32_z(0, now.bytes, now.size) == crc;
    }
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

static void remove_copy(DiscFile *file)
{
    if (file->copy.size > 0) {
        file_remove(buffer_text(&file->copy));
        buffer_truncate(&file->copy, 0);
    }
}

static void note_saved(Drives *drives, DiscFile *file, const char *path)
{
    const ArcMachine *machine = drives->run->machine;
    array_push(&file->safe, file->saved);
    file->seen = file_info(buffer_set(&file->path, "%s", path));
    file->saved = contents_checksum(machine, file->drive);
    file->saved_at = arc_machine_status(machine).time;
    file->has_been_saved = true;
    file->is_ahead = false;
    remove_copy(file);
    buffer_printf(&drives->saved_in, "%s%s", drives->saved_in.size > 0 ? " and " : "", path);
}

static void rescue(const Drives *drives, DiscFile *file, const DiscImage *image, ArcError *error)
{
    LOCAL_BUFFER name = {0};
    if (keeper_rescue(name_of(file, &name), &image->pieces, error)) {
        uint32_t checksum = contents_checksum(drives->run->machine, file->drive);
        array_push(&file->safe, checksum);
        remove_copy(file);
    }
}

/* `is_in_place` says whether it went to its own file, and not to a new one. */
static bool save(Drives *drives, unsigned drive, bool *is_in_place, ArcError *error)
{
    const ArcMachine *machine = drives->run->machine;
    bool is_hard = drive == ARC_HARD_DRIVE;
    if (is_hard ? !arc_board_status(machine).has_hard_disc
                : !arc_drive_disc(machine, drive).image) {
        return arc_fail(error, "there is no disc in the drive");
    }
    DiscFile *file = need_file(drives, machine, drive);
    if (!file) {
        return arc_fail(error, "not enough memory");
    }
    FileInfo seen = file_info(buffer_text(&file->path));
    const char *own = drives_own_file(drives, machine, drive);
    DiscImage image = disc_image_make(drives->run, drive, own);
    uint32_t crc = is_hard ? disc_image_keep_states_usable(drives->run, &image) : file->crc;
    LOCAL_BUFFER path = {0};
    buffer_append_text(&path, own ? own : "");
    *is_in_place = own;
    bool ok = own ? keeper_put_over(own, &seen, &image.pieces, error)
                  : keeper_put(KEPT_DISCS, extension_for(drive), &image.pieces, &path, error);
    if (ok) {
        file->crc = crc;
        note_saved(drives, file, buffer_text(&path));
    } else {
        rescue(drives, file, &image, error);
    }
    disc_image_free(&image);
    return ok;
}

/* Each disc that fails may have a copy, so no error gives way to the next. */
static void add_error(bool *ok, const ArcError *cause, ArcError *error)
{
    if (error) {
        arc_fail(error, "%s%s%s", *ok ? "" : error->message, *ok ? "" : ". ", cause->message);
    }
    *ok = false;
}

/* Takes note of writes, and of having been taken back over them. */
static void notice_travel(Drives *drives)
{
    const ArcMachine *machine = drives->run->machine;
    ArcBoardStatus board = arc_board_status(machine);
    uint64_t writes =
        board.disc_writes + arc_drive_disc(machine, 1).writes + board.hard_disc_writes;
    bool has_news = writes != drives->writes;
    drives->writes = writes;
    DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        if (arc_machine_status(machine).time < file->saved_at || (file->is_ahead && has_news)) {
            compare_with_file(drives, file);
        }
    }
    if (has_news) {
        drives->keep_by = drives->keep_at > 0 ? drives->keep_by : wall_clock() + LONGEST_UNKEPT;
        drives->keep_at = MIN(wall_clock() + QUIET, drives->keep_by);
    }
}

bool drives_save(Drives *drives, DriveSet set, ArcError *error)
{
    notice_travel(drives);
    buffer_truncate(&drives->saved_in, 0);
    bool ok = true, is_in_place;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        ArcError cause;
        if ((set & DRIVE_SET(drive)) && !save(drives, drive, &is_in_place, &cause)) {
            add_error(&ok, &cause, error);
        }
    }
    return ok;
}

/* ---- Copies ---- */

/* The old copy goes only when the new one is there, since it may be of another kind. */
static bool write_copy(Drives *drives, DiscFile *file, bool is_final, ArcError *error)
{
    const Run *run = drives->run;
    DiscImage image = disc_image_make(drives->run, file->drive, NULL);
    LOCAL_BUFFER name = {0}, state = {0}, path = {0};
    bool is_hard = file->drive == ARC_HARD_DRIVE;
    bool is_state = is_hard && (!is_final || image.size > MAX_COPIED_IMAGE);
    name_of(file, &name);
    buffer_append_text(&name, is_state ? ".state" : "");
    buffer_append_text(&path, is_hard && !is_state ? "" : buffer_text(&file->copy));
    bool ok =
        (!is_state || state_encode_machine(run->machine, &state, error)) &&
        keeper_put(KEPT_UNSAVED_DISCS, buffer_text(&name),
                   is_state ? ONE_PIECE(state.bytes, state.size) : &image.pieces, &path, error);
    if (ok && is_hard && !is_state) {
        remove_copy(file);
    }
    if (ok) {
        buffer_set(&file->copy, "%s", buffer_text(&path));
        file->copied = contents_checksum(run->machine, file->drive);
    } else if (is_final) {
        rescue(drives, file, &image, error);
    }
    disc_image_free(&image);
    return ok;
}

/* Another window may remove a copy, and it must then be made again. */
static void notice_lost_copies(Drives *drives)
{
    DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        if (file->copy.size > 0 && file_info(buffer_text(&file->copy)).kind != FILE_PLAIN) {
            buffer_truncate(&file->copy, 0);
            drives->keep_at = drives->keep_by = wall_clock() + QUIET;
        }
    }
}

bool drives_keep(Drives *drives, ArcError *error)
{
    notice_lost_copies(drives);
    const ArcMachine *machine = drives->run->machine;
    DriveSet unsaved = drives_unsaved(drives, machine);
    drives->keep_at = 0;
    bool ok = true;
    for (unsigned drive = 0; ok && drive <= ARC_HARD_DRIVE; drive++) {
        DiscFile *file = unsaved & DRIVE_SET(drive) ? need_file(drives, machine, drive) : NULL;
        ok = !file || (file->copy.size > 0 && file->copied == contents_checksum(machine, drive)) ||
             write_copy(drives, file, false, error);
    }
    drives->keep_at = drives->keep_by = ok ? 0 : wall_clock() + 3 * LONGEST_UNKEPT;
    return ok || arc_fail(error, "No copy of the disc's changes could be kept. %s", error->message);
}

bool drives_follow(Drives *drives, ArcError *error)
{
    notice_travel(drives);
    notice_lost_copies(drives);
    return drives->keep_at == 0 || wall_clock() < drives->keep_at || drives_keep(drives, error);
}

bool drives_leave_copies(Drives *drives, ArcError *error)
{
    bool ok = drives_keep(drives, error);
    DiscFile *file;
    for (size_t i = 0; ok && (file = file_at(drives, i)); i++) {
        buffer_truncate(&file->copy, 0);
    }
    return ok;
}

void drives_discard(Drives *drives, DriveSet set)
{
    DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        if ((set & DRIVE_SET(file->drive)) && is_in_drive(drives, file)) {
            remove_copy(file);
        }
    }
}

bool drives_find_left_copy(const Drives *drives, Buffer *path)
{
    KeptFiles copies = keeper_list_kind(KEPT_UNSAVED_DISCS);
    LOCAL_BUFFER name = {0};
    const DiscFile *file;
    for (size_t i = 0; (file = file_at(drives, i)); i++) {
        for (size_t j = 0; file->path.size > 0 && path->size == 0 && j < copies.count; j++) {
            const char *copy = buffer_text(&copies.items[j].path);
            const char *own = strchr(file_leaf(copy), '.'); /* after the date */
            if (own && text_starts_with(own + 1, name_of(file, &name)) &&
                file_is_older(file->seen, copies.items[j].info)) {
                buffer_append_text(path, copy);
            }
        }
    }
    keeper_list_free(&copies);
    return path->size > 0;
}

/* ---- The end ---- */

static bool finish_drive(Drives *drives, unsigned drive, bool discards, ArcError *error)
{
    DiscFile *file = need_file(drives, drives->run->machine, drive);
    if (!file) {
        return arc_fail(error, "not enough memory");
    }
    if (discards) {
        remove_copy(file);
        return true;
    }
    if (file->writes_back) {
        SafeText name = safe_text(file->path.size > 0 ? buffer_text(&file->path) : "the image");
        bool is_in_place;
        buffer_truncate(&drives->saved_in, 0);
        return save(drives, drive, &is_in_place, error) &&
               (is_in_place ||
                arc_fail(error,
                         "%s is read-only, or no longer holds this disc, which is saved in %s",
                         name.text, buffer_text(&drives->saved_in)));
    }
    if (!write_copy(drives, file, true, error)) {
        return false;
    }
    const char *copy = buffer_text(&file->copy);
    report("the %sdisc had changes that were not saved, so a copy is in %s%s",
           drive == ARC_HARD_DRIVE ? "hard " : "", copy,
           text_ends_with(copy, ".state") ? ", which --load-state opens with the same image" : "");
    return true;
}

bool drives_finish(Drives *drives, bool discards, ArcError *error)
{
    notice_travel(drives);
    DriveSet unsaved = drives_unsaved(drives, drives->run->machine);
    bool ok = true;
    for (unsigned drive = 0; drive <= ARC_HARD_DRIVE; drive++) {
        ArcError cause;
        if ((unsaved & DRIVE_SET(drive)) && !finish_drive(drives, drive, discards, &cause)) {
            add_error(&ok, &cause, error);
        }
    }
    return ok;
}
