/* Filling a machine's drives so that its ROM starts a program. Nothing in the ROM is patched: it
 * boots from a disc, whose !Boot enters the desktop and runs the program as a double click would.
 *
 *     RomStart start = {.way = ARC_START_FITTED, .rom = bytes, .rom_size = size};
 *     rom_start_program(&start, &program, &error);
 *     ArcBoot boot = rom_start_boot(&start);
 *     arc_machine_boot(machine, &boot, &error);
 *
 * Open the program with the same `start` in its options. The program and the RomStart must both
 * outlast the machine's use of the hard disc. */
#pragma once

#include "arclander/board.h"
#include "arclander/program.h"
#include "base/buffer.h"

typedef struct {
    ArcStart way;
    const uint8_t *rom;
    size_t rom_size;
    unsigned megabytes; /* if 0, starting a program sets it to what suits that */

    /* Empty, or ARC_DISC_SIZE bytes. The caller may fill drives first; those are left alone. */
    Buffer floppies[ARC_FLOPPY_DRIVES];
    ArcHardDisc hard_disc;
    const uint8_t *hard_image; /* where its file starts, which may be a little before the disc */
    Buffer owned_hard_image;   /* unless that belongs to the program */

    ArcImage awaited; /* whose entry counts as the start; no bytes for none */
    bool boots_disc, has_multisync;
    unsigned boot_drive;
    bool is_own_image; /* the file that was opened is itself the disc in `own_drive` */
    unsigned own_drive;
    ArcError remark; /* something that the user should know; or empty */
} RomStart;

/* If the first way cannot start the program, no flight depends on it, and `way` is changed. */
bool rom_start_program(RomStart *start, const ArcProgram *program, ArcError *error);

/* Whether its disc is made from its bytes alone. That of the game or a changed build is, unless it
 * is in an application or on a disc, so that any copy of it gives the same run. */
bool rom_start_is_alone(ArcStart way, const ArcProgram *program);

/* Fits the hard disc image at `path`, or the one in the archive there; or else a new hard disc with
 * the files there. `is_bare` tells whether `path` is the image itself. */
bool rom_start_open_hard_disc(RomStart *start, const char *path, bool *is_bare, ArcError *error);

/* Valid for as long as `start` is. */
ArcBoot rom_start_boot(const RomStart *start);
void rom_start_free(RomStart *start);
