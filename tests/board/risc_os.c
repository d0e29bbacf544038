#include "board/risc_os.h"

#include "host/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

static Buffer rom;

const Buffer *risc_os_require(void)
{
    Buffer path = {0};
    bool has_folder = file_data_folder(&path);
    buffer_append_text(&path, "/riscos.rom");
    bool found = has_folder && file_read(buffer_text(&path), ARC_MAX_ROM_SIZE, &rom, NULL) &&
                 crc32_z(0, rom.bytes, rom.size) == 0xECAC4EA6;
    if (!found) {
        printf("skipped: RISC OS 3.10 (CRC-32 ecac4ea6) is not at %s\n", buffer_text(&path));
    }
    buffer_free(&path);
    if (!found) {
        exit(SKIP_STATUS);
    }
    return &rom;
}

ArcMachine *risc_os_boot(ArcConfig config, const ArcProgram *program)
{
    Buffer disc;
    assert_true(program ? adfs_make_boot_disc(program, &disc, NULL)
                        : adfs_make("Blank", ADFS_BOOT_NONE, NULL, 0, &disc, NULL));
    ArcMachine *machine = arc_machine_create(&config, NULL);
    ArcBoot boot = {rom.bytes, rom.size, .disc = disc.bytes,
                    .program = program ? &program->image : NULL};
    assert_true(arc_machine_boot(machine, &boot, NULL));
    buffer_free(&disc);
    return machine;
}
