/* The host's side of the floppy drive: where the disc came from, and saving it there.
 *
 * The guest writes only to the machine's copy. Start from {0}, an empty drive.
 */
#ifndef ARCLANDER_APP_DRIVE_H
#define ARCLANDER_APP_DRIVE_H

#include "arclander/program.h"
#include "formats/buffer.h"

typedef struct {
    Buffer path;  /* the image's file; empty if the disc was unpacked or made up */
    Buffer saved; /* the disc as it was opened or last saved */
    uint32_t crc; /* by which the machine knows it */
} Drive;

/* A failure leaves nothing to close. */
bool drive_open(Drive *drive, const char *path, ArcError *error);
bool drive_open_program(Drive *drive, const ArcProgram *program, ArcError *error);
void drive_close(Drive *drive);

bool drive_holds_same_disc(const Drive *drive, const ArcMachine *machine);
bool drive_has_unsaved_writes(const Drive *drive, const ArcMachine *machine);

/* Whether drive_save would write to `path`. It will not replace a file that is read-only, or has
 * been changed by something else, or held another disc than the one a state has brought. */
bool drive_can_write_back(const Drive *drive, const ArcMachine *machine);

/* Writes back atomically; or else to a new file in the user's data folder, which becomes `path`. */
bool drive_save(Drive *drive, const ArcMachine *machine, ArcError *error);

#endif
