/* Looking at memory, the picture and the chips from outside, and changing memory. */
#include "machine/internal.h"

#include <string.h>

/* ---- Memory ---- */

static ArcPage page_holding(const ArcMachine *machine, uint32_t address)
{
    return bus_page(machine, address - address % ARC_PAGE_SIZE, true);
}

static uint32_t length_within_page(uint32_t address, size_t length)
{
    return (uint32_t)MIN(length, ARC_PAGE_SIZE - address % ARC_PAGE_SIZE);
}

static bool is_all_memory(const ArcMachine *machine, uint32_t address, size_t length, bool writable)
{
    if (address >= ARC_ADDRESS_SPACE || length > ARC_ADDRESS_SPACE - address) {
        return false;
    }
    for (uint32_t end = address + (uint32_t)length; address < end;
         address += length_within_page(address, end - address)) {
        ArcPage page = page_holding(machine, address);
        if (!page.memory || page.frame == EMPTY_SOCKET_FRAME || (writable && !page.writable)) {
            return false;
        }
    }
    return true;
}

bool arc_machine_peek(const ArcMachine *machine, uint32_t address, void *bytes, size_t length)
{
    if (!is_all_memory(machine, address, length, false)) {
        return false;
    }
    for (uint32_t done = 0, part = 0; done < length; done += part, address += part) {
        part = length_within_page(address, length - done);
        memcpy((uint8_t *)bytes + done,
               page_holding(machine, address).memory + address % ARC_PAGE_SIZE, part);
    }
    return true;
}

bool arc_machine_poke(ArcMachine *machine, uint32_t address, const void *bytes, size_t length)
{
    if (!is_all_memory(machine, address, length, true)) {
        return false;
    }
    for (uint32_t done = 0, part = 0; done < length; done += part, address += part) {
        part = length_within_page(address, length - done);
        ArcPage page = page_holding(machine, address);
        memcpy(page.memory + address % ARC_PAGE_SIZE, (const uint8_t *)bytes + done, part);
        arc_cpu_memory_changed(machine->cpu, page.frame, address % ARC_PAGE_SIZE, part);
    }
    return true;
}

bool arc_machine_peek_word(const ArcMachine *machine, uint32_t address, uint32_t *value)
{
    uint8_t bytes[4];
    if (!arc_machine_peek(machine, address, bytes, sizeof bytes)) {
        return false;
    }
    *value = read_le32(bytes);
    return true;
}

bool arc_machine_poke_word(ArcMachine *machine, uint32_t address, uint32_t value)
{
    uint8_t bytes[4];
    write_le32(bytes, value);
    return arc_machine_poke(machine, address, bytes, sizeof bytes);
}

/* ---- The picture ---- */

bool arc_video_enable(ArcMachine *machine, bool on)
{
    if (!on) {
        scanout_destroy(machine->scanout);
        machine->scanout = NULL;
    } else if (!machine->scanout) {
        machine->scanout = scanout_create();
    }
    return !on || machine->scanout;
}

bool arc_video_field(const ArcMachine *machine, ArcField *field)
{
    return machine->scanout && scanout_last_field(machine->scanout, field);
}

ArcScreen arc_video_screen(const ArcMachine *machine)
{
    const Memc *memc = &machine->state.memc;
    /* Every OS also maps the screen so that it ends where physical memory begins. */
    uint32_t shown = MEMC_PHYSICAL_RAM - (memc->vend + MEMC_BURST_BYTES) + memc->vinit;
    bool built_in = !machine->rom && machine->state.phase != PHASE_EMPTY;
    return (ArcScreen){
        .shown = shown,
        .drawn = built_in ? os_drawn_bank_address(&machine->state.os) : shown,
        .width = span_length(machine->raster.x.display),
        .height = span_length(machine->raster.y.display),
        .bits_per_pixel = machine->raster.bits_per_pixel,
    };
}

bool arc_video_draw_bank(const ArcMachine *machine, uint32_t address, uint32_t *pixels)
{
    ArcScreen screen = arc_video_screen(machine);
    uint32_t length = machine->raster.bytes_per_line;
    uint32_t colours[256];
    vidc_pixel_colours(&machine->state.vidc, screen.bits_per_pixel, colours);
    for (int y = 0; y < screen.height; y++, address += length, pixels += screen.width) {
        uint8_t bytes[VIDC_MAX_LINE_PIXELS];
        if (!arc_machine_peek(machine, address, bytes, length)) {
            return false;
        }
        vidc_serialise(bytes, screen.bits_per_pixel, colours, pixels, screen.width);
    }
    return true;
}

ArcBeam arc_video_beam(const ArcMachine *machine)
{
    const MachineState *state = &machine->state;
    const Raster *raster = &machine->raster;
    ArcTime due = state->due[EVENT_LINE];
    int pixels_to_go = (int)((due - MIN(due, machine_now(machine))) / raster->pixel_time);
    int area = raster->x.total * raster->y.total;
    int next = state->display.line * raster->x.total + raster->x.display.start;
    int position = ((next - pixels_to_go) % area + area) % area;
    return (ArcBeam){.line = position / raster->x.total,
                     .pixel = position % raster->x.total,
                     .flyback = state->ioc.pins_in & IOC_PIN_FLYBACK};
}

/* ---- The chips ---- */

static size_t list_memc(const Memc *memc, ArcChipRegister *registers)
{
    const ArcChipRegister list[] = {
        {"MEMC", "Control", memc->control}, {"MEMC", "Vinit", memc->vinit},
        {"MEMC", "Vstart", memc->vstart},   {"MEMC", "Vend", memc->vend},
        {"MEMC", "Vptr", memc->vptr},       {"MEMC", "Cinit", memc->cinit},
        {"MEMC", "Sstart", memc->sstart},   {"MEMC", "SendN", memc->send_next},
        {"MEMC", "Sptr", memc->sptr},
    };
    memcpy(registers, list, sizeof list);
    return COUNT_OF(list);
}

static size_t list_vidc(const Vidc *vidc, ArcChipRegister *registers)
{
    static const char *const names[VIDC_REGISTERS] = {
        "Palette 0",
        "Palette 1",
        "Palette 2",
        "Palette 3",
        "Palette 4",
        "Palette 5",
        "Palette 6",
        "Palette 7",
        "Palette 8",
        "Palette 9",
        "Palette 10",
        "Palette 11",
        "Palette 12",
        "Palette 13",
        "Palette 14",
        "Palette 15",
        "Border",
        "Cursor 1",
        "Cursor 2",
        "Cursor 3",
        [VIDC_STEREO] = "Stereo 7",
        "Stereo 0",
        "Stereo 1",
        "Stereo 2",
        "Stereo 3",
        "Stereo 4",
        "Stereo 5",
        "Stereo 6",
        "HCR",
        "HSWR",
        "HBSR",
        "HDSR",
        "HDER",
        "HBER",
        "HCSR",
        "HIR",
        "VCR",
        "VSWR",
        "VBSR",
        "VDSR",
        "VDER",
        "VBER",
        "VCSR",
        "VCER",
        "Sound rate",
        [VIDC_CONTROL] = "Control",
    };
    size_t count = 0;
    /* Control and the raster matter most, so the list starts from there and wraps. */
    registers[count++] = (ArcChipRegister){"VIDC", "Control", vidc->registers[VIDC_CONTROL]};
    for (unsigned index = 0; index < VIDC_REGISTERS; index++) {
        unsigned number = (VIDC_HCR + index) % VIDC_REGISTERS;
        bool is_timing = number >= VIDC_HCR && number <= VIDC_VCER;
        unsigned shift = is_timing ? VIDC_TIMING_SHIFT - (number == VIDC_HCSR) : 0;
        if (names[number] && number != VIDC_CONTROL) {
            registers[count++] =
                (ArcChipRegister){"VIDC", names[number], vidc->registers[number] >> shift};
        }
    }
    return count;
}

static size_t list_ioc(const Ioc *ioc, ArcTime now, ArcChipRegister *registers)
{
    static const char *const groups[IOC_GROUPS][2] = {
        {"IRQ A status", "IRQ A mask"}, {"IRQ B status", "IRQ B mask"}, {"FIQ status", "FIQ mask"}};
    static const char *const timers[IOC_TIMERS][2] = {{"Timer 0 count", "Timer 0 reload"},
                                                      {"Timer 1 count", "Timer 1 reload"},
                                                      {"Timer 2 count", "Timer 2 reload"},
                                                      {"Timer 3 count", "Timer 3 reload"}};
    size_t count = 0;
    registers[count++] = (ArcChipRegister){"IOC", "Control", ioc->pins_out & ioc->pins_in};
    for (unsigned group = 0; group < IOC_GROUPS; group++) {
        registers[count++] = (ArcChipRegister){"IOC", groups[group][0], ioc->status[group]};
        registers[count++] = (ArcChipRegister){"IOC", groups[group][1], ioc->mask[group]};
    }
    for (unsigned timer = 0; timer < IOC_TIMERS; timer++) {
        registers[count++] =
            (ArcChipRegister){"IOC", timers[timer][0], ioc_timer_count(ioc, timer, now)};
        registers[count++] = (ArcChipRegister){"IOC", timers[timer][1], ioc->reload[timer]};
    }
    return count;
}

static size_t list_board(const Board *board, ArcTime now, ArcChipRegister *registers)
{
    const Wd1772 *wd = &board->controller;
    const ArcChipRegister list[] = {
        {"WD1772", "Command", wd->command},
        {"WD1772", "Status", wd_status(wd, &board->drive, now)},
        {"WD1772", "Track", wd->track},
        {"WD1772", "Sector", wd->sector},
        {"WD1772", "Data", wd->data},
        {"Keyboard", "Last byte", board->keyboard.sending},
        {"Keyboard", "Lamps", board->keyboard.lamps},
    };
    memcpy(registers, list, sizeof list);
    return COUNT_OF(list);
}

size_t arc_chip_registers(const ArcMachine *machine,
                          ArcChipRegister registers[ARC_MAX_CHIP_REGISTERS])
{
    size_t count = list_memc(&machine->state.memc, registers);
    count += list_vidc(&machine->state.vidc, registers + count);
    count += list_ioc(&machine->state.ioc, machine_now(machine), registers + count);
    if (machine->rom) {
        count += list_board(&machine->state.board, machine_now(machine), registers + count);
    }
    return count;
}
