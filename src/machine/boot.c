/* Booting a ROM, and noticing when it enters the program that it was given. */
#include "machine/internal.h"
#include "machine/io/cmos.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MIN_ROM_SIZE 0x40000U

/* B to somewhere in the ROM, LDR PC or MOV PC. The word runs at address 0. */
static bool is_reset_jump(uint32_t word)
{
    if (bits(word, 31, 24) == 0xEA) {
        uint32_t target = (8 + 4 * word) & ARC_PC_MASK;
        return target - MEMC_HIGH_ROM < ARC_MAX_ROM_SIZE || target < ARC_MAX_ROM_SIZE;
    }
    return (word & 0xFF7FF000) == 0xE51FF000 || (word & 0xFFEFF000) == 0xE3A0F000;
}

bool arc_rom_check(const uint8_t *rom, size_t size, ArcError *error)
{
    if (size < MIN_ROM_SIZE || size > ARC_MAX_ROM_SIZE || (size & (size - 1)) != 0) {
        return arc_fail(error,
                        "it is not an Archimedes ROM: it has %zu bytes, where Arthur has %u or %u, "
                        "RISC OS 2 the latter, and RISC OS 3 has %u",
                        size, MIN_ROM_SIZE, 2 * MIN_ROM_SIZE, ARC_MAX_ROM_SIZE);
    }
    if (!is_reset_jump(read_le32(rom))) {
        return arc_fail(
            error,
            "it is not an Archimedes ROM: its first word, 0x%08X, is not a jump. It may "
            "be a later part of one, or the dump of one chip",
            read_le32(rom));
    }
    return true;
}

static bool describe_entry(const ArcImage *program, Entry *entry, ArcError *error)
{
    uint32_t offset = program->exec - program->load;
    if (offset >= program->size || (program->exec & ~ARC_PC_MASK) != 0) {
        return arc_fail(error, "the entry address 0x%X is not that of a word in the program",
                        program->exec);
    }
    uint8_t length = (uint8_t)MIN(program->size - offset, UINT8_MAX);
    *entry = (Entry){.is_awaited = true,
                     .address = program->exec,
                     .length = length,
                     .crc = (uint32_t)crc32(0, program->bytes + offset, length)};
    return true;
}

void boot_watch_for_entry(ArcMachine *machine)
{
    const Entry *entry = &machine->state.entry;
    cpu_set_waypoint(machine->cpu, entry->is_awaited ? entry->address : CPU_NO_WAYPOINT);
}

/* Other programs may run at the same address first. */
bool boot_is_at_entry(const ArcMachine *machine)
{
    const Entry *entry = &machine->state.entry;
    uint8_t bytes[UINT8_MAX];
    return entry->is_awaited && cpu_state(machine->cpu)->pc == entry->address &&
           arc_machine_peek(machine, entry->address, bytes, entry->length) &&
           crc32(0, bytes, entry->length) == entry->crc;
}

void boot_enter_program(ArcMachine *machine)
{
    machine->state.entry.is_awaited = false;
    machine->state.phase = PHASE_STARTING;
    boot_watch_for_entry(machine);
}

/* A program whose first instruction is its last only marks the start of another. */
void boot_note_call(ArcMachine *machine, uint32_t instruction)
{
    enum { OS_READ_LINE = 0x0E, OS_EXIT = 0x11, WIMP_INITIALISE = 0x400C0, X_BIT = 0x20000 };
    const Entry *entry = &machine->state.entry;
    CallsSeen *seen = &machine->state.seen;
    switch (bits(instruction, 23, 0) & ~(uint32_t)X_BIT) {
    case OS_READ_LINE: seen->has_prompted = true; break;
    case WIMP_INITIALISE: seen->has_desktop = true; break;
    case OS_EXIT:
        seen->exits += entry->length > 0 && !entry->is_awaited &&
                       cpu_state(machine->cpu)->pc != entry->address;
        break;
    default: break;
    }
}

bool arc_machine_boot(ArcMachine *machine, const ArcBoot *boot, ArcError *error)
{
    MachineState *state = &machine->state;
    Entry entry = {0};
    Pcf8583 clock;
    if (!arc_rom_check(boot->rom, boot->rom_size, error) ||
        !hard_disc_check(&boot->hard_disc, error) ||
        (boot->program && !describe_entry(boot->program, &entry, error))) {
        return false;
    }
    if (arc_machine_config(machine).fps != 0) {
        return arc_fail(error, "only the built-in OS can hold a fixed frame rate. With a ROM, set "
                               "the clock instead");
    }
    if (!cmos_prepare(&clock, boot, state->setup.ram_size)) {
        return arc_fail(error, "the clock cannot be set: there is no such date");
    }
    uint8_t *rom = malloc(boot->rom_size);
    if (!rom) {
        return arc_fail(error, "there is not enough memory for the ROM");
    }
    free(machine->rom);
    machine->rom = memcpy(rom, boot->rom, boot->rom_size);
    machine_power_on(machine);
    state->rom = (ImageName){(uint32_t)boot->rom_size, (uint32_t)crc32_z(0, rom, boot->rom_size)};
    state->entry = entry;
    state->phase = entry.is_awaited ? PHASE_RUNNING : PHASE_STARTING;
    state->board.clock = clock;
    state->board.has_two_drives = boot->has_two_drives;
    state->board.is_fitted = boot->is_fitted;
    arc_drive_insert(machine, 0, boot->disc);
    arc_drive_insert(machine, 1, boot->second_disc);
    hard_disc_fit(machine, &boot->hard_disc, boot->keeps_hard_disc_writes);
    keyboard_restart(&state->board.keyboard, 0);
    board_update(machine, 0);
    boot_watch_for_entry(machine);
    return true;
}
