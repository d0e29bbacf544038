#include "lander/recognise.h"

#include <zlib.h>

#include "debug/source/fit.h"
#include "demo/demo.h"
#include "lander/names.h"

/* Both builds end with the same table for division, which never changes. */
#define TAIL_CRC 0x1F18EA28U
enum { TAIL_SIZE = 4096 };

static bool holds_lander(const ArcMachine *machine, bool is_big, ArcImage *image, Buffer *bytes)
{
    Symbols symbols = {0};
    lander_add_names(&symbols, is_big);
    const Symbol *start = symbols_find(&symbols, "CODE"), *end = symbols_find(&symbols, "endCode");
    bool is_there = start && end;
    if (is_there) {
        buffer_truncate(bytes, 0);
        *image = code_copy_from_memory(machine, (AddressRange){start->value, end->value}, bytes);
        is_there = image->size == end->value - start->value &&
                   crc32(0, image->bytes + image->size - TAIL_SIZE, TAIL_SIZE) == TAIL_CRC &&
                   names_fit_code(&symbols, image, NULL);
    }
    symbols_free(&symbols);
    return is_there;
}

KnownProgram recognise_in_memory(const ArcMachine *machine, ArcImage *image, Buffer *bytes)
{
    if (code_is_in_memory(demo_image(), machine)) {
        *image = *demo_image();
        return KNOWN_DEMO;
    }
    return holds_lander(machine, false, image, bytes)  ? KNOWN_LANDER
           : holds_lander(machine, true, image, bytes) ? KNOWN_BIG_LANDER
                                                       : KNOWN_NOTHING;
}
