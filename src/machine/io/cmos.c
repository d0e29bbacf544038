#include "machine/io/cmos.h"

#include "machine/internal.h"

/* As OS_Byte 161 numbers them. */
enum {
    FILE_SERVER = 1,
    PRINTER_SERVER = 3,
    FILING_SYSTEM = 5,
    DRIVE_AND_CAPS = 11,
    KEY_DELAY = 12,
    KEY_REPEAT = 13,
    PRINTER_IGNORE = 14,
    PRINTER_AND_BAUD = 15,
    BOOT_AND_BELL = 16,
    FILE_SWITCH = 28,
    YEAR = 128,
    CENTURY = 129,
    DUMP_FORMAT = 132,
    MONITOR_AND_SYNC = 133,
    FONT_CACHE = 134,
    DRIVE_COUNTS = 135,
    STEP_RATES = 136,
    DISC_BUFFERS = 137,
    SCREEN_PAGES = 143,
    SOUND = 148,
    LANGUAGE = 185,
    COUNTRY = 186,
    MOUSE_STEP = 194,
    DESKTOP_MODE = 196,
    WINDOW_FLAGS = 197,
    CHECKSUM = 239,
};

enum { ADFS = 8, NO_CAPS = 0x10, NO_DIRECTORY = 0x40, DRIVE_NUMBER = 0x07, AUTO_BOOT = 0x10 };

/* DRIVE_COUNTS has the floppies in its low three bits, and then the ST506 drives. */
enum { ONE_HARD_DISC = 0x08, TRUNCATE_NAMES = 0x01, MULTISYNC = 0x04 };

/* The language is a module's place in the ROM. This is the desktop's in each size of ROM. */
enum { DESKTOP_IN_SMALL_ROM = 4, DESKTOP_IN_LARGE_ROM = 10 };

static const uint8_t defaults[ARC_CMOS_SIZE] = {
    [FILE_SERVER] = 254,
    [PRINTER_SERVER] = 235,
    [FILING_SYSTEM] = ADFS,
    [DRIVE_AND_CAPS] = NO_CAPS | NO_DIRECTORY,
    [KEY_DELAY] = 32,
    [KEY_REPEAT] = 8,
    [PRINTER_IGNORE] = '\n',
    [PRINTER_AND_BAUD] = 0x2C, /* parallel; 1200 baud */
    [BOOT_AND_BELL] = 0x82,    /* loud; eight bits and two stop bits */
    [DUMP_FORMAT] = 4,
    [MONITOR_AND_SYNC] = 1, /* 50 Hz, with composite sync */
    [FONT_CACHE] = 8,       /* in units of 4 KB */
    [DRIVE_COUNTS] = 1,
    [STEP_RATES] = 0xFF, /* 3 ms */
    [DISC_BUFFERS] = 1,
    [SOUND] = 0xF0, /* the speaker on, at full volume, with the first voice */
    [COUNTRY] = 1,  /* UK */
    [MOUSE_STEP] = ARC_UNITS_PER_MOUSE_STEP,
    [WINDOW_FLAGS] = 0x6F,
};

/* The first 16 addresses are the clock's, and the OS wraps round them. */
static unsigned address_of(unsigned setting)
{
    return (setting + 0x30) % ARC_CMOS_SIZE + 0x10;
}

/* Whatever is set, the checksum moves with it: one that was wrong stays wrong. */
static void set(Pcf8583 *chip, unsigned setting, unsigned value)
{
    uint8_t *byte = &chip->registers[address_of(setting)];
    chip->registers[address_of(CHECKSUM)] += (uint8_t)(value - *byte);
    *byte = (uint8_t)value;
}

static unsigned get(const Pcf8583 *chip, unsigned setting)
{
    return chip->registers[address_of(setting)];
}

static void set_defaults(Pcf8583 *chip, size_t rom_size, uint32_t ram_size)
{
    chip->registers[address_of(CHECKSUM)] = 1;
    for (unsigned setting = 0; setting < CHECKSUM; setting++) {
        set(chip, setting, defaults[setting]);
    }
    set(chip, SCREEN_PAGES, OS_SCREEN_SIZE / (ram_size / MEMC_PAGES));
    bool is_risc_os_3 = rom_size == ARC_MAX_ROM_SIZE;
    set(chip, LANGUAGE, is_risc_os_3 ? DESKTOP_IN_LARGE_ROM : DESKTOP_IN_SMALL_ROM);
    set(chip, DESKTOP_MODE, is_risc_os_3 ? 12 : 0); /* RISC OS 2 takes 0 to mean 12 */
}

bool cmos_prepare(Pcf8583 *chip, const ArcBoot *boot, uint32_t ram_size)
{
    ArcDate date = boot->date.year ? boot->date : (ArcDate){1993, 1, 1, 12, 0, 0};
    pcf_reset(chip);
    if (!pcf_set_date(chip, &date)) {
        return false;
    }
    if (boot->cmos) {
        for (unsigned setting = 0; setting < ARC_CMOS_SIZE; setting++) {
            chip->registers[address_of(setting)] = boot->cmos[setting];
        }
    } else {
        set_defaults(chip, boot->rom_size, ram_size);
    }
    set(chip, YEAR, (unsigned)date.year % 100);
    set(chip, CENTURY, (unsigned)date.year / 100);
    if (boot->has_two_drives || boot->hard_disc.bytes) {
        set(chip, DRIVE_COUNTS,
            (boot->has_two_drives ? 2 : 1) | (boot->hard_disc.bytes ? ONE_HARD_DISC : 0));
        set(chip, FILE_SWITCH, get(chip, FILE_SWITCH) | TRUNCATE_NAMES);
    }
    if (boot->has_multisync) {
        set(chip, MONITOR_AND_SYNC, defaults[MONITOR_AND_SYNC] | MULTISYNC);
    }
    if (boot->program || boot->boots_disc) {
        set(chip, FILING_SYSTEM, ADFS);
        set(chip, DRIVE_AND_CAPS,
            (get(chip, DRIVE_AND_CAPS) & ~(unsigned)DRIVE_NUMBER) |
                (boot->boot_drive & DRIVE_NUMBER));
        set(chip, BOOT_AND_BELL, get(chip, BOOT_AND_BELL) | AUTO_BOOT);
    }
    return true;
}

int cmos_mouse_step(const Pcf8583 *chip)
{
    return (int)MAX(get(chip, MOUSE_STEP), 1);
}

void arc_cmos_read(const ArcMachine *machine, uint8_t cmos[ARC_CMOS_SIZE])
{
    for (unsigned setting = 0; setting < ARC_CMOS_SIZE; setting++) {
        cmos[setting] = (uint8_t)get(&machine->state.board.clock, setting);
    }
}
