#include "board/rig.h"

#include <stdlib.h>

uint8_t *rig_rom(Code code)
{
    uint8_t *rom = calloc(1, ROM_SIZE);
    assert_non_null(rom);
    write_le32(rom, B(ROM_BASE / 4 + 1));
    for (size_t index = 0; index < code.count; index++) {
        write_le32(rom + 4 + 4 * index, code.words[index]);
    }
    return rom;
}

void rig_boot(ArcMachine *machine, ArcBoot boot)
{
    uint8_t *idle = rig_rom(CODE(B(0)));
    boot.rom = boot.rom ? boot.rom : idle;
    boot.rom_size = ROM_SIZE;
    assert_true(arc_machine_boot(machine, &boot, NULL));
    free(idle);
}

int rig_set_up(void **state)
{
    *state = arc_machine_create(&(ArcConfig){0}, NULL);
    rig_boot(*state, (ArcBoot){0});
    return 0;
}

uint8_t rig_read(ArcMachine *machine, uint32_t address)
{
    uint32_t value = 0;
    assert_true(arc_cpu_load(arc_machine_cpu(machine), address, 1, true, &value));
    return (uint8_t)value;
}

void rig_write(ArcMachine *machine, uint32_t address, unsigned byte)
{
    assert_true(arc_cpu_store(arc_machine_cpu(machine), address, 1, true, byte));
}

void rig_store(ArcMachine *machine, uint32_t address, uint32_t word)
{
    assert_true(arc_cpu_store(arc_machine_cpu(machine), address, 4, true, word));
}

bool rig_await(ArcMachine *machine, uint32_t address, unsigned mask, ArcTime patience)
{
    ArcTime end = guest_time(machine) + patience;
    while (!(rig_read(machine, address) & mask)) {
        if (guest_time(machine) >= end) {
            return false;
        }
        guest_wait(machine, 8 * ARC_MICROSECOND);
    }
    return true;
}

ArcSnapshot *rig_save(const ArcMachine *machine)
{
    ArcSnapshot *snapshot = arc_snapshot_take(machine, NULL);
    size_t size = 0;
    uint8_t *bytes = arc_snapshot_encode(snapshot, &size, NULL);
    arc_snapshot_destroy(snapshot);
    snapshot = arc_snapshot_decode(bytes, size, NULL);
    free(bytes);
    assert_non_null(snapshot);
    return snapshot;
}
