/* Hard disc images, and whatever a ROM is given to start. */
#include <stdlib.h>
#include <string.h>

#include "formats/disc/adfs_layout.h"
#include "formats/disc/filecore.h"
#include "formats/start/rom_start.h"
#include "fuzz.h"
#include "support/fixtures.h"

enum { MAX_FILES = 16 };

static void start_from(const uint8_t *bytes, size_t size)
{
    ArcError error = {""};
    ArcProgram program = {0};
    RomStart start = {.way = ARC_START_FITTED, .rom_size = ARC_MAX_ROM_SIZE};
    ArcOpenOptions options = {.start = ARC_START_FITTED};
    ArcCatalogue *catalogue = arc_catalogue_parse("input", bytes, size, &options, &error);
    bool is_taken = catalogue && (arc_catalogue_take(catalogue, NULL, &program, &error) ||
                                  arc_catalogue_take(catalogue, "1", &program, &error));
    arc_catalogue_close(catalogue);
    if (is_taken && rom_start_program(&start, &program, &error)) {
        fuzz_check_printable(program.name);
        FUZZ_CHECK(start.megabytes == 1 || start.megabytes == 2 || start.megabytes == 4);
        FUZZ_CHECK(start.boot_drive == ARC_HARD_DRIVE
                       ? start.hard_disc.bytes != NULL
                       : start.floppies[start.boot_drive].size == ARC_DISC_SIZE);
    } else {
        fuzz_check_error(&error);
    }
    rom_start_free(&start);
    arc_program_close(&program);
}

/* The boot block's checksum is put right, or few changes to its record would get past it. */
static void run_hard_disc(const uint8_t *bytes, size_t size)
{
    uint8_t *image = buffer_copy(bytes, size);
    if (size >= BOOT_BLOCK + BOOT_BLOCK_SIZE) {
        image[BOOT_BLOCK + BOOT_BLOCK_CHECK] = filecore_boot_block_check(image + BOOT_BLOCK);
    }
    start_from(image, size);
    free(image);
}

/* Two zones of 608 bits, at 32 bytes a bit. The second has the maps, the root and one file. */
static void seed_hard_disc(Buffer *seeds)
{
    enum { MAP = 128 * 32, ROOT = MAP + 4 * 256, CONTENTS = ROOT + DIRECTORY_SIZE, FILE_ID = 38 };
    static const uint8_t record[] = {8, 32, 4, 0, 15, 5, 0, 2, 0, 2, 0xA0, 5, 5, 2, 0, 0, 0, 0x5C};
    Buffer seed = {0};
    uint8_t *image = buffer_extend(&seed, CONTENTS + 512);
    write_le32(image + BOOT_BLOCK, END_OF_DEFECTS);
    memcpy(image + BOOT_BLOCK + BOOT_BLOCK_RECORD, record, sizeof record);
    memcpy(image + MAP + MAP_RECORD, record, sizeof record);
    uint8_t *bits = image + MAP + 256 + MAP_HEADER_BITS / 8;
    memcpy(bits, (uint8_t[]){MAP_SYSTEM_ID, [11] = 0x80, FILE_ID, 0x80}, 14);
    uint8_t *slot = image + ROOT + DIRECTORY_ENTRIES;
    memcpy(image + ROOT + DIRECTORY_TAG, "Hugo!Boot\r", 11);
    write_le32(slot + SLOT_WORDS, TYPE(0xFEB));
    write_le32(slot + SLOT_LENGTH, 12);
    write_le32(slot + SLOT_ADDRESS, FILE_ID << 8);
    memcpy(image + CONTENTS, "WimpSlot 64K", 13);
    fuzz_add_seed(seeds, seed);
}

/* The input is paths and contents by turns, each ended by a '|'. */
static void run_start(const uint8_t *bytes, size_t size)
{
    char *text = buffer_copy(bytes, size), *rest = text;
    const char *parts[2 * MAX_FILES];
    size_t count = 0;
    for (char *end; count < COUNT_OF(parts) && (end = strchr(rest, '|')); rest = end + 1) {
        *end = '\0';
        parts[count++] = rest;
    }
    Fixture files[MAX_FILES + 1] = {{0}};
    for (size_t i = 0; i < count / 2; i++) {
        files[i] = fixture_text(parts[2 * i], parts[2 * i + 1], 0);
    }
    Buffer zip = fixture_zip(files, 0);
    start_from(zip.bytes, zip.size);
    buffer_free(&zip);
    free(text);
}

static void seed_start(Buffer *seeds)
{
    fuzz_add_text(seeds, "!A/!Run|WimpSlot -max 1M -min 64K\nRMEnsure M 1 RMLoad <Obey$Dir>.M\n"
                         "Run <Obey$Dir>.A_long_name_1\n|!A/A_long_name_1,ffb|\r\1\n\5\xF1\r\xFF|"
                         "!A/A_long_name_2|Text|!A/M,ffa|\1\2|!B/!Boot|Set B 1|");
    fuzz_add_text(seeds, "Go,feb|Run Main\n|Main,ff8|\1\2\3\xE4|!Boot|Echo|!System/!Run|Echo|");
}

const FuzzTarget fuzz_hard_disc = {"hard-disc", run_hard_disc, seed_hard_disc, 12288, 500};
const FuzzTarget fuzz_start = {"start", run_start, seed_start, 2048, 200};
