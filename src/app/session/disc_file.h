/* The host's side of the floppy drive: where the disc came from, and saving it there.
 *
 * The guest writes only to the machine's copy. Start from {0}, an empty drive.
 */
#pragma once

#include "arclander/program.h"
#include "base/buffer.h"

typedef struct {
    Buffer path;          /* the image's file; empty if the disc was unpacked or made up */
    Buffer saved;         /* the disc as it was opened or last saved */
    uint32_t crc;         /* by which the machine knows it */
    uint64_t writes;      /* the machine's count, when last looked at */
    bool is_change_known; /* to the user */
} DiscFile;

/* A failure leaves nothing to close. */
bool disc_file_open(DiscFile *disc, const char *path, ArcError *error);
bool disc_file_open_program(DiscFile *disc, const ArcProgram *program, ArcError *error);
void disc_file_close(DiscFile *disc);

bool disc_file_holds_same_disc(const DiscFile *disc, const ArcMachine *machine);
bool disc_file_has_unsaved_writes(const DiscFile *disc, const ArcMachine *machine);

/* Whether disc_file_save would write to `path`. It will not replace a file that is read-only, or
 * has been changed by something else, or held another disc than the one a state has brought. */
bool disc_file_can_write_back(const DiscFile *disc, const ArcMachine *machine);

/* Writes back atomically; or else to a new file in the user's data folder, which becomes `path`. */
bool disc_file_save(DiscFile *disc, const ArcMachine *machine, ArcError *error);

/* The same, but always to a new file. */
bool disc_file_save_copy(DiscFile *disc, const ArcMachine *machine, ArcError *error);
