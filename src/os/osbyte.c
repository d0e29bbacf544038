/* OS_Byte and OS_Word, each of which is many calls. */
#include "os/internal.h"

enum {
    BYTE_CURSOR_KEYS = 4,
    BYTE_FLUSH_BUFFERS = 15,
    BYTE_FLUSH_BUFFER = 21,
    BYTE_DRAWN_BANK = 112,
    BYTE_SHOWN_BANK = 113,
    BYTE_CLEAR_ESCAPE = 124,
    BYTE_SET_ESCAPE = 125,
    BYTE_ACKNOWLEDGE_ESCAPE = 126,
    BYTE_READ_KEY = 129,
    BYTE_TEXT_POSITION = 134,
    BYTE_ESCAPE_KEY = 229,
};

enum { KEYBOARD_BUFFER = 0, RISC_OS_3_10 = 0xA4 };

static void flush_keyboard(Devices *devices)
{
    devices->oldest = devices->newest;
}

static void acknowledge_escape(Os *os)
{
    Devices *devices = &os->state->devices;
    os_set_register(os, 1, devices->escape ? 0xFF : 0);
    if (devices->escape) {
        flush_keyboard(devices);
    }
    devices->escape = false;
}

/* Keys have internal numbers too, which are one less than INKEY's. */
static uint32_t first_key_down(const Devices *devices, unsigned from)
{
    for (unsigned key = from; key < 0x80; key++) {
        if (devices_key_is_down(devices, key + 1)) {
            return key;
        }
    }
    return 0xFF;
}

/* BASIC's INKEY: a time limit in centiseconds, or a negative number that names a key. */
static void read_key(Os *os, uint8_t low, uint8_t high)
{
    OsState *state = os->state;
    if (high < 0x80) {
        state->task = OS_AWAIT_CHARACTER_OR_TIME;
        state->deadline = state->centiseconds + (unsigned)(high << 8 | low);
    } else if (low == 0) {
        os_set_register(os, 1, RISC_OS_3_10);
        os_set_register(os, 2, 0);
    } else if (low < 0x80) {
        os_set_register(os, 1, first_key_down(&state->devices, low ^ 0x7FU));
    } else {
        uint32_t answer = devices_key_is_down(&state->devices, 0x100U - low) ? 0xFF : 0;
        os_set_register(os, 1, answer);
        os_set_register(os, 2, answer);
    }
}

static uint8_t choose_bank(const Vdu *vdu, uint8_t wanted, uint8_t old)
{
    return wanted == 0 ? vdu->default_bank : mode_has_bank(vdu, wanted) ? wanted : old;
}

static OsCost serve_byte(Os *os, uint8_t reason, uint8_t x, uint8_t y)
{
    OsState *state = os->state;
    Devices *devices = &state->devices;
    Vdu *vdu = &state->vdu;
    switch (reason) {
    case BYTE_CURSOR_KEYS:
        os_set_register(os, 1, devices->cursor_keys);
        devices->cursor_keys = x;
        break;
    case BYTE_FLUSH_BUFFERS: flush_keyboard(devices); break;
    case BYTE_WAIT_FOR_FLYBACK:
        state->task = OS_AWAIT_FLYBACK;
        state->deadline = MAX(state->flybacks + 1, state->frame_flyback + *os->fields_per_frame);
        break;
    case BYTE_FLUSH_BUFFER:
        if (x == KEYBOARD_BUFFER) {
            flush_keyboard(devices);
        }
        break;
    case BYTE_DRAWN_BANK:
        os_set_register(os, 1, vdu->drawn_bank);
        vdu->drawn_bank = choose_bank(vdu, x, vdu->drawn_bank);
        return COST_DRAWN_BANK;
    case BYTE_SHOWN_BANK:
        os_set_register(os, 1, vdu->shown_bank);
        mode_show_bank(os, choose_bank(vdu, x, vdu->shown_bank));
        return COST_SHOWN_BANK;
    case BYTE_CLEAR_ESCAPE: devices->escape = false; break;
    case BYTE_SET_ESCAPE: devices->escape = true; break;
    case BYTE_ACKNOWLEDGE_ESCAPE: acknowledge_escape(os); break;
    case BYTE_READ_KEY: read_key(os, x, y); return COST_READ_KEY;
    case BYTE_TEXT_POSITION:
        os_set_register(os, 1, vdu->column);
        os_set_register(os, 2, vdu->row);
        break;
    case BYTE_ESCAPE_KEY:
        os_set_register(os, 1, devices->escape_is_a_character);
        devices->escape_is_a_character = (devices->escape_is_a_character & y) ^ x;
        break;
    default: os_refuse_reason(os, "OS_Byte", reason); break;
    }
    return COST_OTHER;
}

void os_byte(Os *os)
{
    os_charge(os, serve_byte(os, (uint8_t)os_register(os, 0), (uint8_t)os_register(os, 1),
                             (uint8_t)os_register(os, 2)));
}

static int16_t load_coordinate(Os *os, uint32_t address)
{
    uint32_t low = os_load(os, address, 1);
    return (int16_t)(low | os_load(os, address + 1, 1) << 8);
}

static void store_coordinate(Os *os, uint32_t address, int16_t value)
{
    os_store(os, address, 1, (uint16_t)value);
    os_store(os, address + 1, 1, (uint16_t)value >> 8);
}

/* RISC OS ignores a box that is inside out, and a place outside the box. */
static void set_pointer_box(Os *os, uint32_t block)
{
    Devices *devices = &os->state->devices;
    int16_t left = load_coordinate(os, block + 1), bottom = load_coordinate(os, block + 3);
    int16_t right = load_coordinate(os, block + 5), top = load_coordinate(os, block + 7);
    if (left <= right && bottom <= top) {
        devices->left = left;
        devices->bottom = bottom;
        devices->right = right;
        devices->top = top;
        devices_move_pointer(devices, devices->x, devices->y);
    }
}

static void set_pointer(Os *os, uint32_t block)
{
    Devices *devices = &os->state->devices;
    int16_t x = load_coordinate(os, block + 1), y = load_coordinate(os, block + 3);
    if (x >= devices->left && x <= devices->right && y >= devices->bottom && y <= devices->top) {
        devices_move_pointer(devices, x, y);
    }
}

static void control_pointer(Os *os, uint32_t block)
{
    Devices *devices = &os->state->devices;
    uint32_t reason = os_load(os, block, 1);
    switch (reason) {
    case OS_POINTER_SET_BOX: set_pointer_box(os, block); break;
    case OS_POINTER_SET: set_pointer(os, block); break;
    case OS_POINTER_READ:
        store_coordinate(os, block + 1, devices->x);
        store_coordinate(os, block + 3, devices->y);
        break;
    default: os_refuse_reason(os, "OS_Word 21 with reason", reason); break;
    }
}

void os_word(Os *os)
{
    uint32_t reason = os_register(os, 0) & 0xFF;
    if (reason == WORD_POINTER) {
        control_pointer(os, os_register(os, 1));
    } else {
        os_refuse_reason(os, "OS_Word", reason);
    }
}
