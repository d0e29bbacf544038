/* What the parts of the built-in OS share. */
#pragma once

#include "chips/memc.h"
#include "chips/vidc.h"
#include "os/os.h"

/* The logical memory map. The screen ends where physical memory begins. */
enum {
    EXIT_ADDRESS = 0x100, /* the program's return address, which holds SWI OS_Exit */
    COMMAND_LINE_ADDRESS = 0x110,
    START_TIME_ADDRESS = 0x118,
    ERROR_BLOCK_ADDRESS = 0x200,
    IRQ_STACK_TOP = 0x2000,
    SVC_STACK_TOP = 0x4000,
    SOUND_BUFFER_ADDRESS = 0x4000,
    APPLICATION_ADDRESS = 0x8000,
    SCREEN_ADDRESS = MEMC_PHYSICAL_RAM - OS_SCREEN_SIZE,
};

/* What RISC OS 3.10 takes, in microseconds of an 8 MHz machine showing MODE 13. */
typedef enum {
    COST_CHARACTER = 88,
    COST_HOME = 100,
    COST_LINE_FEED = 86,
    COST_MOUSE = 64,
    COST_BINARY_TO_DECIMAL = 80,
    COST_READ_KEY = 110,
    COST_DRAWN_BANK = 83,
    COST_SHOWN_BANK = 66,
    COST_TIMER_INTERRUPT = 68,
    COST_SOUND_INTERRUPT = 83,
    COST_FLYBACK_INTERRUPT = 56,
    COST_OTHER = 64, /* no figure is known for the rest, which cost what the cheapest does */
} OsCost;

/* os.c */
void os_charge(Os *os, OsCost cost);
void os_write_memc(Os *os, MemcRegister number, uint32_t physical);
void os_write_vidc(Os *os, unsigned number, uint32_t value);

/* calls.c. Accesses for the program fault it if there is no memory; a failed load gives 0. */
uint32_t os_load(Os *os, uint32_t address, unsigned size);
void os_store(Os *os, uint32_t address, unsigned size, uint32_t value);
void os_set_flag(Os *os, uint32_t flag, bool set);
void os_refuse_reason(Os *os, const char *call, uint32_t reason);

static inline uint32_t os_register(const Os *os, unsigned number)
{
    return arc_cpu_register(os->cpu, number);
}

static inline void os_set_register(Os *os, unsigned number, uint32_t value)
{
    arc_cpu_set_register(os->cpu, number, value);
}

/* osbyte.c */
enum { BYTE_WAIT_FOR_FLYBACK = 19, WORD_POINTER = 21 };
void os_byte(Os *os);
void os_word(Os *os);

/* devices.c */
enum { ESCAPE = 27 };
void devices_reset_pointer(Devices *devices);
void devices_move_pointer(Devices *devices, int64_t x, int64_t y);
uint8_t devices_take_buttons(Devices *devices);
bool devices_take_character(Devices *devices, uint8_t *character);
bool devices_key_is_down(const Devices *devices, unsigned inkey_number);

/* modes.c */
typedef struct {
    uint8_t number, bits_per_pixel;
    uint16_t width;
    uint16_t horizontal[VIDC_HBER - VIDC_HCR + 1], interlace;
    uint8_t control;
} Mode;

enum { SCREEN_HEIGHT = 256, TEXT_ROWS = 32 };

const Mode *mode_of(const Vdu *vdu);
uint32_t mode_line_bytes(const Mode *mode);
uint32_t mode_bank_address(const Vdu *vdu, unsigned bank);
bool mode_has_bank(const Vdu *vdu, unsigned bank);
void mode_select(Os *os, uint8_t number);
void mode_show_bank(Os *os, uint8_t bank);
void mode_reset_colours(Os *os);
void mode_define_colour(Os *os, const uint8_t parameters[5]);
void mode_flash(Os *os);
uint32_t mode_variable(const Vdu *vdu, uint32_t number);

/* text.c */
unsigned text_columns(const Vdu *vdu);
void text_draw(Os *os, uint8_t character);
void text_clear(Os *os);
void text_scroll(Os *os, bool up);

/* vdu.c */
void vdu_write(Os *os, uint8_t byte);
