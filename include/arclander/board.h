/* Booting one of Acorn's ROMs, and the devices that it expects: clock, discs and sound.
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
#define ARC_FLOPPY_DRIVES 2U
#define ARC_HARD_DRIVE 4U /* as ADFS numbers it */
#define ARC_MAX_HARD_DISC_SIZE 0x20000000U

/* ---- Booting ---- */

/* How a ROM's machine is fitted and made to start a program. Flights count time from power-on, so
 * a way that has been released never changes. */
typedef enum {
    ARC_START_NONE,  /* there is no ROM, or nothing is said */
    ARC_START_FIRST, /* one drive; machine code only, and before the desktop unless it has a !Run */
    ARC_START_DESKTOP, /* two drives and a hard disc if needed; anything, as a double click would */
    ARC_START_FITTED,  /* the same, with the program's own !Boot, memory and monitor */
} ArcStart;

/* Months and days count from 1. All zeros gives noon on 1 January 1993. */
typedef struct {
    int year, month, day, hour, minute, second;
} ArcDate;

/* The machine only reads `bytes`, and does not copy them: they must last until it is next booted,
 * loaded or destroyed. What the guest writes is kept apart. */
typedef struct {
    const uint8_t *bytes; /* NULL for no hard disc, and no controller */
    size_t size;
    size_t capacity;         /* the disc goes on to this size, as zeros */
    unsigned heads, sectors; /* a track has that many sectors of 256 bytes */
} ArcHardDisc;

/* Everything but the hard disc is copied. Only the ROM is required. */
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

    /* Fits drive 1. CMOS is then set to match the drives, and to cut long file names short. */
    bool has_two_drives;
    const uint8_t *second_disc;
    ArcHardDisc hard_disc;
    bool keeps_hard_disc_writes; /* those of the last run, which had the same image */
    bool boots_disc;             /* sets CMOS to boot from it, even without a program */
    unsigned boot_drive;         /* 0, 1 or ARC_HARD_DRIVE */
    bool has_multisync;          /* sets CMOS for such a monitor */
    bool is_fitted;              /* flights from this machine are to say ARC_START_FITTED */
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
    uint64_t disc_writes; /* sectors written since then. These three are of drive 0 */

    bool has_two_drives, has_hard_disc;
    uint64_t hard_disc_writes; /* sectors written since power-on */

    uint32_t exits;    /* calls of OS_Exit since the boot's program was entered */
    bool is_at_prompt; /* the OS has asked for a line, and has never started its desktop */
    ArcStart start;    /* for a flight to state; ARC_START_NONE with one drive */
} ArcBoardStatus;

ArcBoardStatus arc_board_status(const ArcMachine *machine);

/* What a program went without under the built-in OS, and a ROM or more memory might give it. */
typedef struct {
    bool has_call;
    uint32_t swi;        /* the number of the last that was refused, whole or in part */
    bool floating_point; /* it crashed on such an instruction */
    uint32_t address;    /* it crashed on an access to this; or 0 */
} ArcLack;

ArcLack arc_machine_lack(const ArcMachine *machine);

/* The settings, in the order in which OS_Byte 161 numbers them. */
void arc_cmos_read(const ArcMachine *machine, uint8_t cmos[ARC_CMOS_SIZE]);

/* ---- The floppy drives ----
 *
 * The disc is part of the machine's state: restoring a snapshot brings back the disc that was in
 * the drive, as it was then. A change of disc that is to be replayed must go through the input
 * queue: offer the disc, and queue ARC_INPUT_DISC. */

typedef struct {
    const uint8_t *image; /* as it is now, or NULL; valid until the machine runs or is changed */
    uint32_t crc;         /* as it was inserted */
    uint64_t writes;      /* sectors written since then */
} ArcFloppy;

/* At once replaces any disc in the drive with a copy of ARC_DISC_SIZE bytes. NULL empties it. */
void arc_drive_insert(ArcMachine *machine, unsigned number, const uint8_t *image);
ArcFloppy arc_drive_disc(const ArcMachine *machine, unsigned number);

/* The same, for drive 0. */
void arc_disc_insert(ArcMachine *machine, const uint8_t *image);
const uint8_t *arc_disc_image(const ArcMachine *machine);

/* Keeps a copy of a disc for as long as the machine lasts, under a key of the caller's choice. A
 * key keeps its first disc. Returns false if memory is short. */
bool arc_disc_offer(ArcMachine *machine, uint32_t key, const uint8_t *image);
const uint8_t *arc_disc_offered(const ArcMachine *machine, uint32_t key);

/* ---- The hard disc ----
 *
 * A snapshot holds what the guest has written, and of the image only its checksum. */

typedef struct {
    size_t offset;
    const uint8_t *bytes; /* valid until the machine runs or is changed */
    size_t size;
} ArcDiscChange;

/* Of the image that was fitted at the last boot, or 0. */
uint32_t arc_hard_disc_crc(const ArcMachine *machine);

/* Gives the next piece that differs from the image, in order, or false. Start `cursor` at 0. */
bool arc_hard_disc_change(const ArcMachine *machine, size_t *cursor, ArcDiscChange *change);

/* ---- Sound ----
 *
 * Output is off until it is asked for, and makes no difference to the guest. Each emulated second
 * gives exactly `rate` pairs of samples, silence included. */

#define ARC_MIN_SOUND_RATE 8000U
#define ARC_MAX_SOUND_RATE 192000U

/* A rate of 0 turns it off. Returns false if the rate is out of range or memory is short. */
bool arc_sound_enable(ArcMachine *machine, unsigned rate);

/* What follows VIDC's converter: a filter that keeps up to 9 kHz, which is the default, or the much
 * duller one that was measured on a real A3010. The guest cannot tell. */
typedef enum { ARC_SOUND_BRIGHT, ARC_SOUND_A3010 } ArcSoundFilter;
void arc_sound_set_filter(ArcMachine *machine, ArcSoundFilter filter);

/* Takes up to `pairs` pairs of samples, left first, and returns how many. The last two seconds are
 * kept; booting, loading or restoring a snapshot drops them. */
size_t arc_sound_read(ArcMachine *machine, int16_t *samples, size_t pairs);

#ifdef __cplusplus
}
#endif

#endif
