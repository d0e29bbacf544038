/* The address decoding and the wires between the chips. */
#include "machine/internal.h"

enum { IOC_OWN_BANK = 0 };

/* ---- The memory map ---- */

static ArcPage ram_page(const ArcMachine *machine, uint32_t physical, bool writable)
{
    const MachineState *state = &machine->state;
    uint32_t offset = memc_ram_offset(&state->memc, physical, state->setup.ram_size);
    return (ArcPage){.memory = machine->ram + offset,
                     .frame = (uint16_t)(offset / ARC_PAGE_SIZE),
                     .writable = writable,
                     .speed = ARC_DRAM_SPEED};
}

/* Writes to either ROM area go to VIDC or MEMC. */
static ArcPage empty_socket_page(const ArcMachine *machine, bool privileged)
{
    return (ArcPage){.memory = (uint8_t *)machine->empty_socket,
                     .frame = EMPTY_SOCKET_FRAME,
                     .device = privileged,
                     .speed = {2, 2}};
}

static ArcPage rom_page(const ArcMachine *machine, uint32_t address, bool takes_writes)
{
    ArcPage page = empty_socket_page(machine, takes_writes);
    page.speed = memc_rom_speed(&machine->state.memc);
    if (machine->rom) {
        uint32_t offset = address % machine->state.rom.size;
        page.memory = machine->rom + offset;
        page.frame = (uint16_t)(FIRST_ROM_FRAME + offset / ARC_PAGE_SIZE);
    }
    return page;
}

static ArcPage io_page(uint32_t address)
{
    /* IOC's slow, medium, fast and synchronous cycles. */
    static const uint8_t clocks[] = {5, 4, 3, 4};
    uint8_t length = clocks[bits(address, 20, 19)];
    return (ArcPage){.device = true, .speed = {length, length}};
}

ArcPage bus_page(const ArcMachine *machine, uint32_t address, bool privileged)
{
    const Memc *memc = &machine->state.memc;
    if (address >= MEMC_HIGH_ROM) {
        return rom_page(machine, address, privileged);
    }
    if (address >= MEMC_LOW_ROM) {
        return empty_socket_page(machine, privileged);
    }
    if (address >= MEMC_PHYSICAL_RAM) {
        if (!privileged) {
            return (ArcPage){0};
        }
        return address >= MEMC_IO ? io_page(address)
                                  : ram_page(machine, address - MEMC_PHYSICAL_RAM, true);
    }
    if (memc->rom_overlay) {
        return rom_page(machine, address, false);
    }
    MemcMapping mapping = memc_translate(memc, address, privileged);
    return mapping.readable ? ram_page(machine, mapping.physical, mapping.writable) : (ArcPage){0};
}

static void note_access(ArcMachine *machine, uint32_t address)
{
    if (machine->state.memc.rom_overlay && address >= MEMC_PHYSICAL_RAM) {
        machine->state.memc.rom_overlay = false;
        arc_cpu_map_changed(machine->cpu);
    }
}

static ArcPage map(void *context, uint32_t address, bool privileged)
{
    note_access(context, address);
    return bus_page(context, address, privileged);
}

/* ---- Interrupts ---- */

void bus_update_interrupts(ArcMachine *machine)
{
    Ioc *ioc = &machine->state.ioc;
    ioc_set_level(ioc, IOC_GROUP_B, IOC_B_SOUND, !machine->state.memc.next_sound_is_valid);
    arc_cpu_set_interrupts(machine->cpu, ioc_irq(ioc), ioc_requests(ioc, IOC_GROUP_FIQ));
    machine_schedule(machine, EVENT_TIMER, ioc_next_timer_interrupt(ioc));
}

void bus_timer_due(ArcMachine *machine, ArcTime due)
{
    ioc_advance(&machine->state.ioc, due);
    bus_update_interrupts(machine);
}

/* ---- Devices ---- */

static uint16_t read_io(ArcMachine *machine, uint32_t address)
{
    unsigned bank = bits(address, 18, 16);
    unsigned offset = address & 0x7C;
    if (address < IOC_BASE) {
        return IO_UNDRIVEN;
    }
    return bank == IOC_OWN_BANK ? ioc_read(&machine->state.ioc, offset, machine_now(machine))
                                : board_read(machine, bank, offset);
}

static void write_io(ArcMachine *machine, uint32_t address, uint16_t value)
{
    unsigned bank = bits(address, 18, 16);
    unsigned offset = address & 0x7C;
    if (address < IOC_BASE) {
        return;
    }
    if (bank != IOC_OWN_BANK) {
        board_write(machine, bank, offset, value);
        return;
    }
    ioc_write(&machine->state.ioc, offset, (uint8_t)value, machine_now(machine));
    if (offset == IOC_CONTROL || offset == IOC_SERIAL) {
        board_follow_ioc(machine);
    }
}

static void write_memc(ArcMachine *machine, uint32_t address)
{
    if (memc_write(&machine->state.memc, address)) {
        arc_cpu_map_changed(machine->cpu);
    }
    sound_follow_memc(machine);
}

/* The I/O bus is written from the top half of the data bus, and read into both halves. */
static uint32_t read_device(void *context, uint32_t address)
{
    uint32_t half = read_io(context, address);
    bus_update_interrupts(context);
    return half | half << 16;
}

static void write_device(void *context, uint32_t address, uint32_t value)
{
    note_access(context, address);
    if (address >= MEMC_REGISTERS) {
        write_memc(context, address);
    } else if (address >= MEMC_VIDC) {
        display_write_vidc(context, value);
    } else {
        write_io(context, address, (uint16_t)(value >> 16));
    }
    bus_update_interrupts(context);
}

static void note_idle(void *context, unsigned clocks)
{
    ((ArcMachine *)context)->state.display.idle_clocks += clocks;
}

ArcBus bus_of(ArcMachine *machine)
{
    return (ArcBus){.context = machine,
                    .map = map,
                    .read = read_device,
                    .write = write_device,
                    .idle = note_idle};
}
