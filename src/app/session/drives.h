/* The host's side of the drives: where each disc came from, and saving it there.
 *
 * The guest writes only to the machine's copies. Start from {0}, with every drive empty. */
#pragma once

#include "host/file.h"
#include "launch/run.h"

/* A bit for each drive, by ADFS's number for it. */
typedef unsigned DriveSet;
#define DRIVE_SET(drive) (1U << (drive))
#define ALL_DRIVES (DRIVE_SET(0) | DRIVE_SET(1) | DRIVE_SET(ARC_HARD_DRIVE))

typedef struct {
    unsigned drive;
    uint32_t crc;   /* a floppy's, by which the machine knows it; a hard disc's file's, or 0 */
    Buffer path;    /* of its image; empty if it was unpacked or made up */
    FileInfo seen;  /* of that file, when it was opened or last saved */
    uint32_t saved; /* a checksum of the floppy, or of the hard disc's changes, as last saved */
    ARRAY(uint32_t) safe; /* of its other forms that would be no loss: earlier ones, and copies */
    ArcTime saved_at;     /* to go back before this may leave the disc behind its file */
    bool has_been_saved;
    bool is_ahead;    /* of the disc in the machine: it has later work, and must not be replaced */
    bool writes_back; /* unasked */
    Buffer copy;      /* the path at which its unsaved changes are kept meanwhile, or empty */
    uint32_t copied;  /* their checksum */
} DiscFile;

typedef struct {
    Run *run;
    ARRAY(DiscFile) files;   /* every disc that has been in, since rewinding may bring it back */
    Buffer saved_in;         /* the paths that were last saved to, for a message */
    ArcError trouble;        /* with the last save */
    uint64_t writes;         /* the machine's count, when last looked at */
    double keep_at, keep_by; /* on the wall clock: once the writing pauses, or at the latest */
    bool is_change_known;    /* to the user */
} Drives;

/* Takes note of the discs that the run began with. Close them after a failure too. */
bool drives_open(Drives *drives, Run *run, bool writes_back, ArcError *error);
void drives_close(Drives *drives);

/* Resets the run, with the discs as the guest has left them, or else as they were when opened. */
bool drives_reset(Drives *drives, bool keeps_discs, ArcError *error);

/* Call after a state has been loaded, which may be from before a disc was saved. */
void drives_note_state(Drives *drives);

/* For undoing: how the discs stood to their files. Of each, only the numbers may be used. */
typedef ARRAY(DiscFile) DrivesMark;
void drives_mark(const Drives *drives, DrivesMark *mark);
/* Call the first before the machine goes back, so that what is unsaved keeps its copy for good. */
bool drives_leave_copies(Drives *drives, ArcError *error);
void drives_go_back(Drives *drives, const DrivesMark *mark);

/* Queues the change. `path` is the image's own file, or NULL. */
bool drives_insert(Drives *drives, ArcMachine *machine, unsigned drive, const uint8_t *image,
                   const char *path, ArcError *error);

/* The drives whose discs differ from what was opened or last saved. */
DriveSet drives_changed(const Drives *drives, const ArcMachine *machine);
/* Those of them that hold work which is nowhere else. */
DriveSet drives_unsaved(const Drives *drives, const ArcMachine *machine);
/* Those whose discs --write-disc was given for. */
DriveSet drives_writing_back(const Drives *drives, const ArcMachine *machine);

/* The file that saving would replace, or NULL. It never replaces one that is read-only, or has been
 * changed by something else, or holds later work than a state or a rewind has left in the drive. */
const char *drives_own_file(const Drives *drives, const ArcMachine *machine, unsigned drive);

/* Writes each back atomically; or else to a new file in the user's data folder. After a failure, a
 * disc is still unsaved only if no copy could be made anywhere. */
bool drives_save(Drives *drives, DriveSet set, ArcError *error);

/* ---- Copies of what is unsaved, in case there is no orderly end ---- */

/* Call between runs of the machine, and whenever it may have been rewound. It calls the next when
 * that is due. */
bool drives_follow(Drives *drives, ArcError *error);
bool drives_keep(Drives *drives, ArcError *error);
/* The user has chosen to lose their changes. */
void drives_discard(Drives *drives, DriveSet set);

/* Appends the path of a copy that an earlier run left, if it is newer than one of the images. */
bool drives_find_left_copy(const Drives *drives, Buffer *path);

/* At the end of a run, saves what --write-disc asks for, and leaves a copy of other changes. */
bool drives_finish(Drives *drives, bool discards, ArcError *error);
