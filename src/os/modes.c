/* Screen modes, their banks and their palettes. */
#include "os/internal.h"

enum { SHADOW_MODE = 128, FIELDS_PER_FLASH = 25, COMPOSITE_SYNC = 0x80, WHITE = 0xFFF };

/* VIDC's fields, from HCR to HBER and from VCR to VCER, for a 50 Hz monitor. */
static const Mode modes[] = {
    {0, 1, 640, {511, 37, 82, 121, 441, 498}, 256, 0x32},
    {9, 4, 320, {255, 18, 41, 62, 222, 249}, 128, 0x38},
    {12, 4, 640, {511, 37, 82, 127, 447, 498}, 256, 0x2A},
    {13, 8, 320, {255, 18, 41, 63, 223, 249}, 128, 0x2C},
    {15, 8, 640, {511, 37, 82, 128, 448, 498}, 256, 0x1E},
};
static const uint16_t vertical[] = {311, 2, 21, 37, 293, 309, 0, 0};

static const Mode *find_mode(unsigned number)
{
    for (const Mode *mode = modes; mode < modes + COUNT_OF(modes); mode++) {
        if (mode->number == number) {
            return mode;
        }
    }
    return NULL;
}

const Mode *mode_of(const Vdu *vdu)
{
    return find_mode(vdu->mode);
}

uint32_t mode_line_bytes(const Mode *mode)
{
    return (uint32_t)mode->width * mode->bits_per_pixel / 8;
}

/* ---- Banks ---- */

static uint32_t bank_size(const Vdu *vdu)
{
    return mode_line_bytes(mode_of(vdu)) * SCREEN_HEIGHT;
}

bool mode_has_bank(const Vdu *vdu, unsigned bank)
{
    return bank * bank_size(vdu) <= OS_SCREEN_SIZE;
}

uint32_t mode_bank_address(const Vdu *vdu, unsigned bank)
{
    return SCREEN_ADDRESS + (MAX(bank ? bank : vdu->default_bank, 1U) - 1) * bank_size(vdu);
}

uint32_t os_drawn_bank_address(const OsState *state)
{
    return mode_bank_address(&state->vdu, state->vdu.drawn_bank);
}

void mode_show_bank(Os *os, uint8_t bank)
{
    Vdu *vdu = &os->state->vdu;
    vdu->shown_bank = bank;
    os_write_memc(os, MEMC_VINIT, mode_bank_address(vdu, bank) - SCREEN_ADDRESS);
}

/* ---- Colours ---- */

static unsigned flash_phase(const Os *os)
{
    return os->state->flybacks / FIELDS_PER_FLASH % 2;
}

static void set_entry(Os *os, unsigned entry, uint16_t first, uint16_t second)
{
    Vdu *vdu = &os->state->vdu;
    vdu->palette[0][entry] = first;
    vdu->palette[1][entry] = second;
    os_write_vidc(os, VIDC_PALETTE + entry, vdu->palette[flash_phase(os)][entry]);
}

/* The BBC Micro's colours: a bit for each gun, and a fourth to flash to the complement. */
static void set_standard_entry(Os *os, unsigned entry, unsigned colour)
{
    uint16_t bgr = (uint16_t)(0xF * (bit(colour, 0) | bit(colour, 1) << 4 | bit(colour, 2) << 8));
    set_entry(os, entry, bgr, bit(colour, 3) ? bgr ^ WHITE : bgr);
}

void mode_reset_colours(Os *os)
{
    Vdu *vdu = &os->state->vdu;
    unsigned depth = mode_of(vdu)->bits_per_pixel;
    for (unsigned entry = 0; entry < 16; entry++) {
        if (depth == 8) {
            /* Two bits of white, then one of red and one of blue. */
            uint16_t bgr = (uint16_t)(0x111 * bits(entry, 1, 0) + 0x004 * bits(entry, 2, 2) +
                                      0x400 * bits(entry, 3, 3));
            set_entry(os, entry, bgr, bgr);
        } else {
            set_standard_entry(os, entry, depth == 1 ? 7 * (entry % 2) : entry);
        }
    }
    os_write_vidc(os, VIDC_BORDER, 0);
    vdu->colour[0] = depth == 8 ? 63 : 7;
    vdu->tint[0] = 3;
    vdu->colour[1] = vdu->tint[1] = 0;
}

/* VDU 19, entry, kind, red, green, blue. */
void mode_define_colour(Os *os, const uint8_t parameters[5])
{
    enum { BOTH_PHASES = 16, FIRST_PHASE = 17, SECOND_PHASE = 18, BORDER = 24 };
    const Vdu *vdu = &os->state->vdu;
    unsigned entry = parameters[0] % (mode_of(vdu)->bits_per_pixel == 1 ? 2U : 16U);
    uint16_t bgr =
        (uint16_t)(parameters[2] >> 4 | (parameters[3] & 0xF0) | parameters[4] >> 4 << 8);
    switch (parameters[1]) {
    case BOTH_PHASES: set_entry(os, entry, bgr, bgr); break;
    case FIRST_PHASE: set_entry(os, entry, bgr, vdu->palette[1][entry]); break;
    case SECOND_PHASE: set_entry(os, entry, vdu->palette[0][entry], bgr); break;
    case BORDER: os_write_vidc(os, VIDC_BORDER, bgr); break;
    default:
        if (parameters[1] < BOTH_PHASES) {
            set_standard_entry(os, entry, parameters[1]);
        }
        break;
    }
}

void mode_flash(Os *os)
{
    const Vdu *vdu = &os->state->vdu;
    if (os->state->flybacks % FIELDS_PER_FLASH != 0) {
        return;
    }
    for (unsigned entry = 0; entry < 16; entry++) {
        if (vdu->palette[0][entry] != vdu->palette[1][entry]) {
            set_entry(os, entry, vdu->palette[0][entry], vdu->palette[1][entry]);
        }
    }
}

/* ---- Changing mode ---- */

static void program_vidc(Os *os, const Mode *mode)
{
    for (unsigned index = 0; index < COUNT_OF(mode->horizontal); index++) {
        os_write_vidc(os, VIDC_HCR + index, (uint32_t)mode->horizontal[index] << VIDC_TIMING_SHIFT);
    }
    os_write_vidc(os, VIDC_HIR, (uint32_t)mode->interlace << VIDC_TIMING_SHIFT);
    for (unsigned index = 0; index < COUNT_OF(vertical); index++) {
        os_write_vidc(os, VIDC_VCR + index, (uint32_t)vertical[index] << VIDC_TIMING_SHIFT);
    }
    os_write_vidc(os, VIDC_CONTROL, mode->control | COMPOSITE_SYNC);
}

void mode_select(Os *os, uint8_t number)
{
    Vdu *vdu = &os->state->vdu;
    const Mode *mode = find_mode(number % SHADOW_MODE);
    if (!mode) {
        os_fault(os->state, "MODE %u is not one of the built-in OS's 0, 9, 12, 13 and 15", number);
        return;
    }
    vdu->mode = mode->number;
    vdu->default_bank = number >= SHADOW_MODE && mode_has_bank(vdu, 2) ? 2 : 1;
    vdu->drawn_bank = 0;
    mode_show_bank(os, 0);
    program_vidc(os, mode);
    mode_reset_colours(os);
    text_clear(os);
    devices_reset_pointer(&os->state->devices);
}

/* By the numbers of OS_ReadVduVariables. Any other reads as 0. */
uint32_t mode_variable(const Vdu *vdu, uint32_t number)
{
    enum {
        LAST_COLUMN = 1,
        LAST_ROW = 2,
        LAST_COLOUR = 3,
        X_UNITS_LOG = 4,
        Y_UNITS_LOG = 5,
        LINE_LENGTH = 6,
        SCREEN_SIZE = 7,
        DEPTH_LOG = 9,
        LAST_X = 11,
        LAST_Y = 12,
        SCREEN_START = 148,
        DISPLAY_START = 149,
        TOTAL_SCREEN_SIZE = 150,
    };
    const Mode *mode = mode_of(vdu);
    switch (number) {
    case LAST_COLUMN: return text_columns(vdu) - 1;
    case LAST_ROW: return TEXT_ROWS - 1;
    case LAST_COLOUR: return mode->bits_per_pixel == 8 ? 63 : (1U << mode->bits_per_pixel) - 1;
    case X_UNITS_LOG: return mode->width == 320 ? 2 : 1;
    case Y_UNITS_LOG: return 2;
    case LINE_LENGTH: return mode_line_bytes(mode);
    case SCREEN_SIZE: return bank_size(vdu);
    case DEPTH_LOG: return bits(mode->control, 3, 2);
    case LAST_X: return mode->width - 1U;
    case LAST_Y: return SCREEN_HEIGHT - 1;
    case SCREEN_START: return mode_bank_address(vdu, vdu->drawn_bank);
    case DISPLAY_START: return mode_bank_address(vdu, vdu->shown_bank);
    case TOTAL_SCREEN_SIZE: return OS_SCREEN_SIZE;
    default: return 0;
    }
}
