/* The host's side of the drives: where each disc came from, and saving it there.
 *
 * The guest writes only to the machine's copies. Start from {0}, with every drive empty. */
#pragma once

#include "launch/run.h"

/* A bit for each drive, by ADFS's number for it. */
typedef unsigned DriveSet;
#define DRIVE_SET(drive) (1U << (drive))
#define ALL_DRIVES (DRIVE_SET(0) | DRIVE_SET(1) | DRIVE_SET(ARC_HARD_DRIVE))

typedef struct {
    unsigned drive;
    uint32_t crc;     /* a floppy's, by which the machine knows it; a hard disc's file's, or 0 */
    Buffer path;      /* of its image; empty if it was unpacked or made up */
    uint32_t saved;   /* a checksum of the floppy, or of the hard disc's changes, as last saved */
    bool writes_back; /* unasked */
    bool is_ahead;    /* of a state that was loaded: it has later work, and must not be replaced */
} DiscFile;

typedef struct {
    Run *run;
    ARRAY(DiscFile) files; /* every disc that has been in, since rewinding may bring it back */
    Buffer saved_in;       /* the paths that were last saved to, for a message */
    uint64_t writes;       /* the machine's count, when last looked at */
    bool is_change_known;  /* to the user */
} Drives;

/* Takes note of the discs that the run began with. Close them after a failure too. */
bool drives_open(Drives *drives, Run *run, bool writes_back, ArcError *error);
void drives_close(Drives *drives);

/* Resets the run, with the discs as the guest has left them, or else as they were when opened. */
bool drives_reset(Drives *drives, bool keeps_discs, ArcError *error);

/* Call after a state has been loaded, which may be from before its hard disc was saved. */
void drives_note_state(Drives *drives);

/* Queues the change. `path` is the image's own file, or NULL. */
bool drives_insert(Drives *drives, ArcMachine *machine, unsigned drive, const uint8_t *image,
                   const char *path, ArcError *error);

/* The drives whose discs differ from what was opened or last saved. */
DriveSet drives_unsaved(const Drives *drives, const ArcMachine *machine);
/* Those whose discs --write-disc was given for. */
DriveSet drives_writing_back(const Drives *drives, const ArcMachine *machine);

/* The file that saving would replace, or NULL. It never replaces one that is read-only, or has been
 * changed by something else, or held another disc than the one a state has brought. */
const char *drives_own_file(const Drives *drives, const ArcMachine *machine, unsigned drive);

/* Writes each back atomically; or else to a new file in the user's data folder. */
bool drives_save(Drives *drives, const ArcMachine *machine, DriveSet set, ArcError *error);

/* At the end of a run, saves what --write-disc asks for. Other changes are dropped with a warning
 * if `may_drop`, and otherwise go to the data folder. */
bool drives_finish(Drives *drives, const ArcMachine *machine, bool may_drop, ArcError *error);
