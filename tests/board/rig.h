/* A machine with a home-made ROM that only idles, so that a test can play the OS's part. The
 * addresses are restated, not shared with the code under test. */
#pragma once

#include "arclander/board.h"
#include "arclander/snapshot.h"
#include "support/guest.h"

#define MILLISECOND (ARC_SECOND / 1000)

enum { ROM_SIZE = 0x80000, ROM_BASE = 0x3800000, PHYSICAL_RAM = 0x2000000 };

enum {
    IOC_PINS = 0x3200000,
    IOC_KEYBOARD = 0x3200004,
    IOC_IRQ_B_STATUS = 0x3200020,
    IOC_FIQ_STATUS = 0x3200030,
};

/* `code` runs in the ROM's own place, after a jump from the reset vector. It may start with the
 * other vectors. The caller frees the bytes. */
uint8_t *rig_rom(Code code);

/* The ROM is filled in, if there is none. */
void rig_boot(ArcMachine *machine, ArcBoot boot);

#define BOARD_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, guest_tear_down)
int rig_set_up(void **state);

/* Accesses with privilege, in no time. */
uint8_t rig_read(ArcMachine *machine, uint32_t address);
void rig_write(ArcMachine *machine, uint32_t address, unsigned byte);
void rig_store(ArcMachine *machine, uint32_t address, uint32_t word);

/* Runs until one of the bits is set at the address, and returns false if that takes too long. */
bool rig_await(ArcMachine *machine, uint32_t address, unsigned mask, ArcTime patience);

/* A snapshot that has been through a save state. */
ArcSnapshot *rig_save(const ArcMachine *machine);

int run_boot_tests(void);
int run_clock_tests(void);
int run_floppy_tests(void);
int run_keyboard_tests(void);
int run_sound_tests(void);
