/* The chips' registers by name, for a debugger. */
#include "machine/internal.h"

#include <string.h>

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
    const Drive *drive = &board->drives[floppies_selected(board)];
    const ArcChipRegister list[] = {
        {"WD1772", "Command", wd->command},
        {"WD1772", "Status", wd_status(wd, drive, now)},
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
