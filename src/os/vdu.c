/* The stream of characters and VDU codes. Codes for graphics and windows are read, with their
 * parameters, and have no effect. */
#include "os/internal.h"

#include <string.h>

enum {
    VDU_ENABLE = 6,
    VDU_LEFT = 8,
    VDU_RIGHT = 9,
    VDU_DOWN = 10,
    VDU_UP = 11,
    VDU_CLEAR = 12,
    VDU_RETURN = 13,
    VDU_COLOUR = 17,
    VDU_PALETTE = 19,
    VDU_DEFAULT_COLOURS = 20,
    VDU_DISABLE = 21,
    VDU_MODE = 22,
    VDU_DEFINE = 23,
    VDU_DEFAULT_WINDOWS = 26,
    VDU_HOME = 30,
    VDU_TAB = 31,
    VDU_DELETE = 127,
};

static const uint8_t parameter_counts[' '] = {
    [1] = 1,  [17] = 1, [18] = 2, [19] = 5, [22] = 1, [23] = 9,
    [24] = 8, [25] = 5, [28] = 4, [29] = 4, [31] = 2,
};

static void move_down(Os *os)
{
    if (os->state->vdu.row + 1 < TEXT_ROWS) {
        os->state->vdu.row++;
    } else {
        text_scroll(os, true);
    }
}

static void move_up(Os *os)
{
    if (os->state->vdu.row > 0) {
        os->state->vdu.row--;
    } else {
        text_scroll(os, false);
    }
}

static void move_right(Os *os)
{
    Vdu *vdu = &os->state->vdu;
    if (++vdu->column == text_columns(vdu)) {
        vdu->column = 0;
        move_down(os);
    }
}

static void move_left(Os *os)
{
    Vdu *vdu = &os->state->vdu;
    if (vdu->column == 0) {
        vdu->column = (uint8_t)text_columns(vdu);
        move_up(os);
    }
    vdu->column--;
}

static void move_to(Vdu *vdu, uint8_t column, uint8_t row)
{
    if (column < text_columns(vdu) && row < TEXT_ROWS) {
        vdu->column = column;
        vdu->row = row;
    }
}

static void swap(uint8_t pair[2])
{
    uint8_t first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
}

/* VDU 23 gives a character a new shape, or sets one of many options, of which those for colour act.
 */
static void define(Vdu *vdu, const uint8_t *parameters)
{
    enum { TINTS = 17, SWAP_COLOURS = 5 };
    uint8_t what = parameters[0];
    if (what >= ' ') {
        vdu->is_redefined[what] = true;
        memcpy(vdu->redefined[what], &parameters[1], sizeof vdu->redefined[what]);
    } else if (what == TINTS && parameters[1] < COUNT_OF(vdu->tint)) {
        vdu->tint[parameters[1]] = parameters[2] >> 6;
    } else if (what == TINTS && parameters[1] == SWAP_COLOURS) {
        swap(vdu->colour);
        swap(vdu->tint);
    }
}

static void obey(Os *os, uint8_t code)
{
    Vdu *vdu = &os->state->vdu;
    const uint8_t *parameters = vdu->parameters;
    if (vdu->is_disabled) {
        vdu->is_disabled = code != VDU_ENABLE;
        return;
    }
    switch (code) {
    case VDU_DISABLE: vdu->is_disabled = true; break;
    case VDU_LEFT: move_left(os); break;
    case VDU_RIGHT: move_right(os); break;
    case VDU_DOWN: move_down(os); break;
    case VDU_UP: move_up(os); break;
    case VDU_CLEAR: text_clear(os); break;
    case VDU_RETURN: vdu->column = 0; break;
    case VDU_COLOUR: vdu->colour[parameters[0] >> 7] = parameters[0] & 0x3F; break;
    case VDU_PALETTE: mode_define_colour(os, parameters); break;
    case VDU_DEFAULT_COLOURS: mode_reset_colours(os); break;
    case VDU_MODE: mode_select(os, parameters[0]); break;
    case VDU_DEFINE: define(vdu, parameters); break;
    case VDU_DEFAULT_WINDOWS:
    case VDU_HOME: move_to(vdu, 0, 0); break;
    case VDU_TAB: move_to(vdu, parameters[0], parameters[1]); break;
    case VDU_DELETE:
        move_left(os);
        text_draw(os, ' ');
        break;
    default: break;
    }
}

void vdu_write(Os *os, uint8_t byte)
{
    Vdu *vdu = &os->state->vdu;
    if (vdu->awaited > 0) {
        os_charge(os, COST_OTHER);
        vdu->parameters[vdu->received++] = byte;
        if (--vdu->awaited == 0) {
            obey(os, vdu->code);
        }
        return;
    }
    os_charge(os, byte == VDU_HOME   ? COST_HOME
                  : byte == VDU_DOWN ? COST_LINE_FEED
                                     : COST_CHARACTER);
    bool printable = byte >= ' ' && byte != VDU_DELETE && !vdu->is_disabled;
    if (os->echo && (printable || (byte == VDU_DOWN && !vdu->is_disabled))) {
        os->echo(os->echo_context, byte);
    }
    if (printable) {
        text_draw(os, byte);
        move_right(os);
        return;
    }
    vdu->code = byte;
    vdu->received = 0;
    vdu->awaited = byte < ' ' ? parameter_counts[byte] : 0;
    if (vdu->awaited == 0) {
        obey(os, byte);
    }
}
