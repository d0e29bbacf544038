/* Files that are given as ROMs. */
#include <string.h>

#include "base/bits.h"
#include "formats/rom/rom_file.h"
#include "formats/rom/rom_image.h"
#include "fuzz.h"
#include "support/fixtures.h"

enum { ROM_SIZE = 0x40000, CHIPS = 4, SEED_SIZE = 0x440 };

static void open_file(const Buffer *file)
{
    Buffer rom;
    ArcError error = {""};
    if (rom_file_parse("input", file->bytes, file->size, &rom, &error)) {
        FUZZ_CHECK(rom_image_check(rom.bytes, rom.size, NULL));
    } else {
        fuzz_check_error(&error);
    }
    buffer_free(&rom);
}

/* The input is the start of a ROM, which is tried whole and as a zip of its chips. */
static void run(const uint8_t *bytes, size_t size)
{
    Buffer rom = {0}, chips[CHIPS];
    buffer_append(&rom, bytes, MIN(size, ROM_SIZE));
    buffer_extend(&rom, ROM_SIZE - rom.size);
    Fixture files[CHIPS + 1] = {{0}};
    for (unsigned lane = 0; lane < CHIPS; lane++) {
        chips[lane] = fixture_rom_chip(&rom, lane);
        files[lane] = fixture_buffer((const char *[]){"0", "1", "2", "3"}[lane], &chips[lane]);
    }
    Buffer zip = fixture_zip(files, 0);
    open_file(&rom);
    open_file(&zip);
    for (unsigned lane = 0; lane < CHIPS; lane++) {
        buffer_free(&chips[lane]);
    }
    buffer_free(&zip);
    buffer_free(&rom);
}

static void seed(Buffer *seeds)
{
    for (size_t size = ROM_SIZE; size <= 4 * (size_t)ROM_SIZE; size *= 4) {
        Buffer rom = fixture_rom(size, "1.20");
        buffer_truncate(&rom, SEED_SIZE);
        fuzz_add_seed(seeds, rom);
    }
}

const FuzzTarget fuzz_rom_file = {"rom-file", run, seed, 2048, 40};
