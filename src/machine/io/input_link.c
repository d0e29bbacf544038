/* Input under a ROM, all of which must go through the keyboard and the mouse.
 *
 * Characters are typed. The mouse has no position to set, so the pointer is steered by dead
 * reckoning, from where a program last put it. */
#include "machine/internal.h"
#include "machine/io/cmos.h"

#include <string.h>

enum { KEY_CTRL = 0x3B, KEY_SHIFT = 0x4C, KEY_CAPS_LOCK = 0x5D, NO_KEY = 0xFF };
enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 1024, BUTTONS = 3 };

/* ---- Typing ---- */

/* The main block of the UK keyboard, a run of neighbouring codes at a time, in Latin-1. */
static const struct {
    uint8_t first;
    const char *plain, *shifted;
} layout[] = {
    {0x00, "\x1B", ""},
    {0x10, "`1234567890-=\xA3\b", "~!@#$%^&*()_+\xA4"},
    {0x26, "\tqwertyuiop[]\\\x7F", "\tQWERTYUIOP{}|"},
    {0x3C, "asdfghjkl;'\r", "ASDFGHJKL:\""},
    {0x4E, "zxcvbnm,./", "ZXCVBNM<>?"},
    {0x5F, " ", ""},
};

static unsigned key_for(uint8_t character, bool shifted)
{
    for (size_t run = 0; run < COUNT_OF(layout) && character != 0; run++) {
        const char *keys = shifted ? layout[run].shifted : layout[run].plain;
        const char *found = strchr(keys, character);
        if (found) {
            return layout[run].first + (unsigned)(found - keys);
        }
    }
    return NO_KEY;
}

static void tap(Keyboard *keyboard, unsigned key, unsigned modifier)
{
    keyboard_set_key(keyboard, modifier, true);
    keyboard_set_key(keyboard, key, true);
    keyboard_set_key(keyboard, key, false);
    keyboard_set_key(keyboard, modifier, false);
}

static void type(Keyboard *keyboard, uint8_t character)
{
    unsigned plain = key_for(character, false);
    unsigned shifted = key_for(character, true);
    if (character >= 'a' && character <= 'z' && keyboard->lamps & KEYBOARD_CAPS_LOCK) {
        tap(keyboard, KEY_CAPS_LOCK, NO_KEY);
        tap(keyboard, plain, NO_KEY);
        tap(keyboard, KEY_CAPS_LOCK, NO_KEY);
    } else if (plain != NO_KEY) {
        tap(keyboard, plain, NO_KEY);
    } else if (shifted != NO_KEY) {
        tap(keyboard, shifted, KEY_SHIFT);
    } else if (character >= 1 && character <= 26) {
        tap(keyboard, key_for((uint8_t)(character - 1 + 'a'), false), KEY_CTRL);
    }
}

void input_link_type(Board *board)
{
    InputLink *link = &board->link;
    Keyboard *keyboard = &board->keyboard;
    while (link->oldest != link->newest && keyboard->reports_keys &&
           !keyboard_has_changes(keyboard)) {
        type(keyboard, link->text[link->oldest++]);
    }
}

/* ---- The mouse ---- */

static void place_pointer(InputLink *link, int64_t x, int64_t y)
{
    link->x = (int16_t)MAX(0, MIN(x, SCREEN_WIDTH - 1));
    link->y = (int16_t)MAX(0, MIN(y, SCREEN_HEIGHT - 1));
}

void input_link_power_on(InputLink *link)
{
    *link = (InputLink){.x = SCREEN_WIDTH / 2, .y = SCREEN_HEIGHT / 2};
}

static void move_mouse(Board *board, int64_t right, int64_t up)
{
    InputLink *link = &board->link;
    int step = cmos_mouse_step(&board->clock);
    keyboard_move_mouse(&board->keyboard, right, up);
    place_pointer(link, link->x + right * step, link->y + up * step);
}

static int64_t nearest_steps(int64_t distance, int step)
{
    return (2 * distance + (distance < 0 ? -step : step)) / (2 * step);
}

static void steer_pointer(Board *board, int32_t x, int32_t y)
{
    int step = cmos_mouse_step(&board->clock);
    move_mouse(board, nearest_steps((int64_t)x - board->link.x, step),
               nearest_steps((int64_t)y - board->link.y, step));
}

static void hold_buttons(Keyboard *keyboard, uint8_t buttons)
{
    for (unsigned button = 0; button < BUTTONS; button++) {
        keyboard_set_key(keyboard, KEYBOARD_FIRST_BUTTON + button,
                         buttons & ARC_BUTTON_LEFT >> button);
    }
}

void input_link_note_call(ArcMachine *machine, uint32_t instruction)
{
    uint8_t block[5];
    boot_note_call(machine, instruction);
    if (os_call_controls_pointer(machine->cpu, instruction) &&
        arc_machine_peek(machine, arc_cpu_register(machine->cpu, 1), block, sizeof block) &&
        block[0] == OS_POINTER_SET) {
        place_pointer(&machine->state.board.link, (int16_t)read_le16(block + 1),
                      (int16_t)read_le16(block + 3));
    }
}

void input_link_take_input(ArcMachine *machine, const ArcInput *input)
{
    Board *board = &machine->state.board;
    InputLink *link = &board->link;
    switch (input->kind) {
    case ARC_INPUT_POINTER:
        steer_pointer(board, input->x, input->y);
        hold_buttons(&board->keyboard, input->buttons);
        break;
    case ARC_INPUT_MOVE: move_mouse(board, input->x, input->y); break;
    case ARC_INPUT_BUTTONS: hold_buttons(&board->keyboard, input->buttons); break;
    case ARC_INPUT_KEY_DOWN:
    case ARC_INPUT_KEY_UP:
        keyboard_set_key(&board->keyboard, input->code, input->kind == ARC_INPUT_KEY_DOWN);
        break;
    case ARC_INPUT_CHARACTER:
        if ((uint8_t)(link->newest + 1) != link->oldest) {
            link->text[link->newest++] = input->code;
        }
        break;
    case ARC_INPUT_DISC:
    case ARC_INPUT_EJECT: floppies_take_input(machine, input); break;
    default: break;
    }
    board_update(machine, machine_now(machine));
}
