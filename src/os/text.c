/* Putting text into screen memory. */
#include "base/font.h"
#include "os/internal.h"

enum { INK, PAPER };

/* An STM of eight registers takes 12 clocks, and so does an LDM. */
enum { BLOCK_BYTES = 32, BLOCK_CLOCKS = 12 };

unsigned text_columns(const Vdu *vdu)
{
    return mode_of(vdu)->width / FONT_SIZE;
}

static uint32_t row_bytes(const Vdu *vdu)
{
    return mode_line_bytes(mode_of(vdu)) * FONT_SIZE;
}

static uint32_t pixel_value(const Vdu *vdu, unsigned layer)
{
    unsigned depth = mode_of(vdu)->bits_per_pixel;
    uint32_t colour = vdu->colour[layer];
    if (depth < 8) {
        return colour % (1U << depth);
    }
    /* A colour number is BBGGRR, and a pixel is BGGRBRTT. */
    return bits(colour, 5, 5) << 7 | bits(colour, 3, 1) << 4 | bits(colour, 4, 4) << 3 |
           bits(colour, 0, 0) << 2 | bits(vdu->tint[layer], 1, 0);
}

void text_draw(Os *os, uint8_t character)
{
    const Vdu *vdu = &os->state->vdu;
    const Mode *mode = mode_of(vdu);
    const uint8_t *glyph =
        vdu->is_redefined[character] ? vdu->redefined[character] : font_glyph(character);
    const uint64_t values[] = {pixel_value(vdu, PAPER), pixel_value(vdu, INK)};
    unsigned depth = mode->bits_per_pixel; /* also the bytes across a character */
    unsigned size = depth >= 4 ? 4 : 1;
    uint32_t address =
        os_drawn_bank_address(os->state) + vdu->row * row_bytes(vdu) + vdu->column * depth;
    for (unsigned y = 0; y < FONT_SIZE; y++, address += mode_line_bytes(mode)) {
        uint64_t line = 0;
        for (unsigned x = 0; x < FONT_SIZE; x++) {
            line |= values[bit(glyph[y], 7 - x)] << (x * depth);
        }
        for (unsigned offset = 0; offset < depth; offset += size) {
            os_store(os, address + offset, size, (uint32_t)(line >> (8 * offset)));
        }
    }
}

static void clear_rows(Os *os, unsigned first, unsigned count)
{
    const Vdu *vdu = &os->state->vdu;
    uint32_t one_in_each_pixel = UINT32_MAX / ((1U << mode_of(vdu)->bits_per_pixel) - 1);
    uint32_t word = pixel_value(vdu, PAPER) * one_in_each_pixel;
    uint32_t start = os_drawn_bank_address(os->state) + first * row_bytes(vdu);
    uint32_t length = count * row_bytes(vdu);
    for (uint32_t offset = 0; offset < length; offset += 4) {
        os_store(os, start + offset, 4, word);
    }
    os->state->owed_clocks += length / BLOCK_BYTES * BLOCK_CLOCKS;
}

void text_clear(Os *os)
{
    clear_rows(os, 0, TEXT_ROWS);
    os->state->vdu.column = os->state->vdu.row = 0;
}

static void copy_row(Os *os, unsigned from, unsigned to)
{
    uint32_t bank = os_drawn_bank_address(os->state);
    uint32_t length = row_bytes(&os->state->vdu);
    for (uint32_t offset = 0; offset < length; offset += 4) {
        os_store(os, bank + to * length + offset, 4, os_load(os, bank + from * length + offset, 4));
    }
    os->state->owed_clocks += length / BLOCK_BYTES * 2 * BLOCK_CLOCKS;
}

/* RISC OS would move Vinit instead, but programs that draw for themselves expect banks to stay. */
void text_scroll(Os *os, bool up)
{
    for (unsigned row = 1; row < TEXT_ROWS; row++) {
        if (up) {
            copy_row(os, row, row - 1);
        } else {
            copy_row(os, TEXT_ROWS - 1 - row, TEXT_ROWS - row);
        }
    }
    clear_rows(os, up ? TEXT_ROWS - 1 : 0, 1);
}
