/* Booting one of Acorn's ROMs, and the devices that it expects: clock, floppy drive and sound.
 *
 *     arc_machine_boot(machine, &(ArcBoot){.rom = bytes, .rom_size = size}, &error);
 *     while (arc_machine_run(machine, &(ArcLimits){.field = true}) == ARC_STOP_FIELD) { ... }
 *
 * Input (input.h) then goes to the keyboard and mouse, and the ROM hears of it over their serial
 * link. A program that ends goes back to the OS, so the run never stops with ARC_STOP_EXIT.
 * arc_machine_load takes the ROM out again.
 */
#ifndef ARCLANDER_BOARD_H
#define ARCLANDER_BOARD_H

#include "arclander/machine.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ARC_MAX_ROM_SIZE 0x200000U
#define ARC_CMOS_SIZE 240U
#define ARC_DISC_SIZE 819200U

/* ---- Booting ---- */

/* Months and days count from 1. All zeros gives noon on 1 January 1993. */
typedef struct {
    int year, month, day, hour, minute, second;
} ArcDate;

/* Everything is copied. Only the ROM is required. */
typedef struct {
    const uint8_t *rom;
    size_t rom_size;
    /* ARC_CMOS_SIZE bytes from arc_cmos_read, or NULL for the defaults. The OS counts memory in
     * pages, whose size goes with the size of RAM, so keep one copy for each. */
    const uint8_t *cmos;
    ArcDate date;
    const uint8_t *disc; /* ARC_DISC_SIZE bytes */
    /* The program that the disc's !Boot starts. With one, CMOS is set to boot from the disc, and
     * frames count from the moment that the program is entered. */
    const ArcImage *program;
} ArcBoot;

/* Whether the bytes could be a ROM: by their size, and the jump that they must start with. */
bool arc_rom_check(const uint8_t *rom, size_t size, ArcError *error);

/* Powers on afresh, with an empty input queue, and stops at the reset vector. Breakpoints and
 * observers stay. A machine with a fixed frame rate is refused. A failure changes nothing. */
bool arc_machine_boot(ArcMachine *machine, const ArcBoot *boot, ArcError *error);

typedef struct {
    bool has_rom;
    uint32_t rom_crc;
    bool awaits_program; /* the boot's program has not been entered yet */
    bool caps_lock, num_lock, scroll_lock, disc_lamp;

    bool has_disc;
    uint32_t disc_crc;    /* of the image as it was inserted, which tells one disc from another */
    uint64_t disc_writes; /* sectors written since then */
} ArcBoardStatus;

ArcBoardStatus arc_board_status(const ArcMachine *machine);

/* The settings, in the order in which OS_Byte 161 numbers them. */
void arc_cmos_read(const ArcMachine *machine, uint8_t cmos[ARC_CMOS_SIZE]);

/* ---- The floppy drive ----
 *
 * The disc is part of the machine's state: restoring a snapshot brings back the disc that was in
 * the drive, as it was then. Changing discs does not go through the input queue, so a replay from
 * an earlier snapshot does not repeat it. */

/* Replaces any disc in the drive with a copy of ARC_DISC_SIZE bytes. NULL empties the drive. */
void arc_disc_insert(ArcMachine *machine, const uint8_t *image);

/* The disc as it is now, or NULL. Valid until the machine next runs or is changed. */
const uint8_t *arc_disc_image(const ArcMachine *machine);

/* ---- Sound ----
 *
 * Output is off until it is asked for, and makes no difference to the guest. Each emulated second
 * gives exactly `rate` pairs of samples, silence included. */

#define ARC_MIN_SOUND_RATE 8000U
#define ARC_MAX_SOUND_RATE 192000U

/* A rate of 0 turns it off. Returns false if the rate is out of range or memory is short. */
bool arc_sound_enable(ArcMachine *machine, unsigned rate);

/* Takes up to `pairs` pairs of samples, left first, and returns how many. The last two seconds are
 * kept; booting, loading or restoring a snapshot drops them. */
size_t arc_sound_read(ArcMachine *machine, int16_t *samples, size_t pairs);

#ifdef __cplusplus
}
#endif

#endif
