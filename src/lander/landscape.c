#include "lander/landscape.h"

#include "base/bits.h"

/* The game's fifth word starts a table with two bytes for each row of tile corners: a mark, and
 * the number of corners across. A RISC OS build has a branch in front of the game. */
enum { TABLE = 16, FIRST_MARK = 0x3A, ODD_MARK = 0xE3, EVEN_MARK = 0xE4 };
enum { FEWEST_ROWS = 4, ORIGINAL_ROWS = 12, ORIGINAL_ACROSS = 13 };

static size_t count_rows(const ArcImage *image, size_t table)
{
    size_t rows = 0;
    for (size_t at = table; at + 2 <= image->size; at += 2, rows++) {
        uint8_t mark = rows == 0 ? FIRST_MARK : rows % 2 ? ODD_MARK : EVEN_MARK;
        if (image->bytes[at] != mark || image->bytes[at + 1] != image->bytes[table + 1]) {
            break;
        }
    }
    return rows;
}

/* BigLander asks the OS where the screen is, and Lander does not. */
static bool asks_for_screen(const ArcImage *image)
{
    static const uint32_t read_vdu_variables = 0xEF020031;
    for (size_t at = 0; at + 4 <= image->size; at += 4) {
        if (read_le32(image->bytes + at) == read_vdu_variables) {
            return true;
        }
    }
    return false;
}

bool landscape_needs_pacing(const ArcImage *image)
{
    for (size_t table = TABLE; table <= TABLE + 4; table += 4) {
        size_t rows = count_rows(image, table);
        if (rows >= FEWEST_ROWS) {
            return rows > ORIGINAL_ROWS || image->bytes[table + 1] > ORIGINAL_ACROSS ||
                   asks_for_screen(image);
        }
    }
    return false;
}
