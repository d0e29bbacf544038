/* The keyboard and the mouse, as the built-in OS presents them. */
#include "os/internal.h"

/* The number that INKEY knows each key by, without its minus sign, by row and column. */
static const uint8_t inkey_numbers[8][16] = {
    {113, 114, 115, 116, 21, 117, 118, 23, 119, 120, 31, 29, 30, 33, 32, 45},
    {46, 49, 50, 18, 19, 20, 53, 37, 22, 39, 40, 24, 94, 47, 48, 62},
    {63, 64, 78, 75, 92, 91, 97, 17, 34, 35, 52, 36, 69, 54, 38, 55},
    {56, 57, 89, 121, 90, 106, 79, 28, 43, 44, 60, 5, 66, 82, 51, 68},
    {84, 85, 70, 71, 87, 88, 80, 74, 123, 124, 27, 59, 4, 0, 98, 67},
    {83, 100, 101, 86, 102, 103, 104, 105, 7, 58, 108, 125, 109, 65, 6, 99},
    {9, 8, 26, 42, 122, 107, 77, 61},
    {10, 11, 12},
};

/* Shift, Ctrl and Alt come first, each standing for the keys numbered 3 and 6 above it. */
enum { INKEY_MODIFIERS = 3, INKEY_SELECT = 10, INKEY_ADJUST = 12 };

static bool is_held(const Devices *devices, unsigned inkey_number)
{
    if (inkey_number >= INKEY_SELECT && inkey_number <= INKEY_ADJUST &&
        bit(devices->buttons, INKEY_ADJUST - inkey_number)) {
        return true;
    }
    for (unsigned code = 0; code < COUNT_OF(devices->is_down); code++) {
        if (devices->is_down[code] && inkey_numbers[code / 16][code % 16] == inkey_number) {
            return true;
        }
    }
    return false;
}

bool devices_key_is_down(const Devices *devices, unsigned inkey_number)
{
    if (inkey_number <= INKEY_MODIFIERS) {
        return is_held(devices, inkey_number + 3) || is_held(devices, inkey_number + 6);
    }
    return is_held(devices, inkey_number);
}

static void type_character(Devices *devices, uint8_t character)
{
    if (character == ESCAPE && !devices->escape_is_a_character) {
        devices->escape = true;
    } else if ((uint8_t)(devices->newest + 1) != devices->oldest) {
        devices->buffer[devices->newest++] = character;
    }
}

bool devices_take_character(Devices *devices, uint8_t *character)
{
    if (devices->oldest == devices->newest) {
        return false;
    }
    *character = devices->buffer[devices->oldest++];
    return true;
}

bool os_has_character(const OsState *state)
{
    return state->devices.escape || state->devices.oldest != state->devices.newest;
}

void devices_reset_pointer(Devices *devices)
{
    devices->left = devices->bottom = 0;
    devices->right = 1279;
    devices->top = 1023;
    devices_move_pointer(devices, 640, 512);
}

void devices_move_pointer(Devices *devices, int64_t x, int64_t y)
{
    devices->x = (int16_t)MAX(devices->left, MIN(x, devices->right));
    devices->y = (int16_t)MAX(devices->bottom, MIN(y, devices->top));
}

uint8_t devices_take_buttons(Devices *devices)
{
    uint8_t buttons = devices->buttons | devices->clicks;
    devices->clicks = 0;
    return buttons;
}

void os_take_input(Os *os, const ArcInput *input)
{
    Devices *devices = &os->state->devices;
    uint8_t buttons = input->buttons & (ARC_BUTTON_LEFT | ARC_BUTTON_MIDDLE | ARC_BUTTON_RIGHT);
    switch (input->kind) {
    case ARC_INPUT_POINTER:
        devices_move_pointer(devices, input->x, input->y);
        devices->buttons = buttons;
        break;
    case ARC_INPUT_MOVE:
        devices_move_pointer(devices, devices->x + (int64_t)input->x * ARC_UNITS_PER_MOUSE_STEP,
                             devices->y + (int64_t)input->y * ARC_UNITS_PER_MOUSE_STEP);
        break;
    case ARC_INPUT_BUTTONS:
        devices->clicks |= buttons & (uint8_t)~devices->buttons;
        devices->buttons = buttons;
        break;
    case ARC_INPUT_KEY_DOWN:
    case ARC_INPUT_KEY_UP:
        if (input->code < COUNT_OF(devices->is_down)) {
            devices->is_down[input->code] = input->kind == ARC_INPUT_KEY_DOWN;
        }
        break;
    case ARC_INPUT_CHARACTER: type_character(devices, input->code); break;
    default: break;
    }
}
