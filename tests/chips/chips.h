/* The chips as a privileged program reaches them. The addresses are restated, not shared with the
 * code under test. */
#pragma once

#include "support/guest.h"

enum {
    PHYSICAL = 0x2000000,
    IOC = 0x3200000,
    VIDC = 0x3400000,
    VINIT = 0x3600000,
    VSTART = 0x3620000,
    VEND = 0x3640000,
    CINIT = 0x3660000,
    SSTART = 0x3680000,
    SENDN = 0x36A0000,
    SPTR = 0x36C0000,
    CONTROL = 0x36E0000,
    HIGH_ROM = 0x3800000,
};

/* MEMC's control bits. */
enum {
    PAGES_8K = 1 << 2,
    REFRESH_IN_FLYBACK = 1 << 8,
    REFRESH_ALWAYS = 3 << 8,
    VIDEO_DMA = 1 << 10,
    SOUND_DMA = 1 << 11,
    OS_MODE = 1 << 12,
};

/* The top bytes that name VIDC's registers. */
enum {
    BORDER = 0x40,
    HCR = 0x80,
    HBSR = 0x88,
    HDSR = 0x8C,
    HDER = 0x90,
    HBER = 0x94,
    HCSR = 0x98,
    VCR = 0xA0,
    VBSR = 0xA8,
    VDSR = 0xAC,
    VDER = 0xB0,
    VBER = 0xB4,
    VCSR = 0xB8,
    VCER = 0xBC,
    SOUND_RATE = 0xC0,
    VIDC_CONTROL = 0xE0,
};

/* A test whose state is an A310 in MODE 13, which idles in SVC mode with interrupts masked. */
#define CHIP_TEST(test) cmocka_unit_test_setup_teardown(test, chips_set_up, guest_tear_down)
int chips_set_up(void **state);

/* Accesses by the processor, with privilege and in no time. They must not abort. */
uint32_t load(ArcMachine *machine, uint32_t address);
void store(ArcMachine *machine, uint32_t address, uint32_t value);

void set_dma(ArcMachine *machine, uint32_t dma_register, uint32_t physical);
void set_vidc(ArcMachine *machine, uint32_t top_byte, uint32_t value);
void set_timing(ArcMachine *machine, uint32_t top_byte, uint32_t field);

int run_memc_tests(void);
int run_vidc_tests(void);
int run_beam_tests(void);
int run_ioc_tests(void);
