/* A name here is part of the file format, so it must outlive the member that it stands for. A
 * field that an older state lacks keeps its value from power-on. */
#include "machine/state_fields.h"

#define FIELD(name, member, width, is_flag)                                                        \
    {                                                                                              \
        name, offsetof(WholeState, member), sizeof(((WholeState *)0)->member), width, is_flag      \
    }
#define FLAG(name, member) FIELD(name, member, sizeof(bool), true)
#define U8(name, member) FIELD(name, member, 1, false)
#define U16(name, member) FIELD(name, member, 2, false)
#define U32(name, member) FIELD(name, member, 4, false)
#define U64(name, member) FIELD(name, member, 8, false)

static const StateField fields[] = {
    U32("setup.ram_size", machine.setup.ram_size),
    FLAG("setup.memc1", machine.setup.memc1),
    U32("setup.clock_period", machine.setup.clock_period),
    U32("setup.display_microhertz", machine.setup.display_microhertz),
    U32("setup.fields_per_frame", machine.setup.fields_per_frame),
    U32("rom.size", machine.rom.size),
    U32("rom.crc", machine.rom.crc),
    FLAG("entry.is_awaited", machine.entry.is_awaited),
    U8("entry.length", machine.entry.length),
    U32("entry.address", machine.entry.address),
    U32("entry.crc", machine.entry.crc),

    U64("now", machine.now),
    U64("due.flyback", machine.due[EVENT_FLYBACK]),
    U64("due.line", machine.due[EVENT_LINE]),
    U64("due.sound", machine.due[EVENT_SOUND]),
    U64("due.board", machine.due[EVENT_BOARD]),
    U8("phase", machine.phase),
    U32("swi", machine.swi),
    U64("frames", machine.frames),
    U64("fields", machine.fields),
    U64("frame_end", machine.frame_end),
    U64("previous_frame_end", machine.previous_frame_end),

    U32("cpu.r", cpu.r),
    U32("cpu.pc", cpu.pc),
    U32("cpu.psr", cpu.psr),
    U32("cpu.other_r8_to_r12", cpu.other_r8_to_r12),
    U32("cpu.saved_r13_and_r14", cpu.saved_r13_and_r14),
    FLAG("cpu.pipeline_is_stale", cpu.pipeline_is_stale),
    U32("cpu.decoding", cpu.pipeline[0].word),
    FLAG("cpu.decoding_aborted", cpu.pipeline[0].aborted),
    U32("cpu.fetched", cpu.pipeline[1].word),
    FLAG("cpu.fetched_aborted", cpu.pipeline[1].aborted),
    U64("cpu.instructions", cpu.counts.instructions),
    U64("cpu.n_cycles", cpu.counts.n),
    U64("cpu.s_cycles", cpu.counts.s),
    U64("cpu.i_cycles", cpu.counts.i),
    U64("cpu.clocks", cpu.counts.clocks),

    U16("memc.control", machine.memc.control),
    FLAG("memc.rom_overlay", machine.memc.rom_overlay),
    U32("memc.page_table", machine.memc.page_table),
    U32("memc.vinit", machine.memc.vinit),
    U32("memc.vstart", machine.memc.vstart),
    U32("memc.vend", machine.memc.vend),
    U32("memc.vptr", machine.memc.vptr),
    U32("memc.cinit", machine.memc.cinit),
    U32("memc.cptr", machine.memc.cptr),
    U32("memc.sstart", machine.memc.sstart),
    U32("memc.send_next", machine.memc.send_next),
    U32("memc.sptr", machine.memc.sptr),
    U32("memc.send", machine.memc.send),
    FLAG("memc.next_sound_is_valid", machine.memc.next_sound_is_valid),

    U32("vidc.registers", machine.vidc.registers),
    U16("display.line", machine.display.line),
    U8("display.video_bytes", machine.display.video_bytes),
    U64("display.clocks_at_line", machine.display.clocks_at_line),
    U32("display.idle_clocks", machine.display.idle_clocks),

    U8("ioc.status", machine.ioc.status),
    U8("ioc.mask", machine.ioc.mask),
    U8("ioc.pins_out", machine.ioc.pins_out),
    U8("ioc.pins_in", machine.ioc.pins_in),
    U16("ioc.reload", machine.ioc.reload),
    U16("ioc.latched", machine.ioc.latched),
    U64("ioc.reloads_at", machine.ioc.reloads_at),
    U8("ioc.serial_in", machine.ioc.serial_in),
    U8("ioc.serial_out", machine.ioc.serial_out),
    U64("ioc.serial_sent_at", machine.ioc.serial_sent_at),

    U8("keyboard.stage", machine.board.keyboard.stage),
    U8("keyboard.lamps", machine.board.keyboard.lamps),
    FLAG("keyboard.reports_keys", machine.board.keyboard.reports_keys),
    FLAG("keyboard.reports_mouse", machine.board.keyboard.reports_mouse),
    FLAG("keyboard.mouse_is_requested", machine.board.keyboard.mouse_is_requested),
    U8("keyboard.second_byte", machine.board.keyboard.second_byte),
    U8("keyboard.reply", machine.board.keyboard.reply),
    U8("keyboard.sending", machine.board.keyboard.sending),
    U64("keyboard.arrives_at", machine.board.keyboard.arrives_at),
    FLAG("keyboard.is_down", machine.board.keyboard.is_down),
    FLAG("keyboard.is_reported_down", machine.board.keyboard.is_reported_down),
    U8("keyboard.changes", machine.board.keyboard.changes),
    U16("keyboard.oldest", machine.board.keyboard.oldest),
    U16("keyboard.waiting", machine.board.keyboard.waiting),
    U8("keyboard.last_change", machine.board.keyboard.last_change),
    U64("keyboard.settles_at", machine.board.keyboard.settles_at),
    U16("keyboard.x", machine.board.keyboard.x),
    U16("keyboard.y", machine.board.keyboard.y),
    U8("controls.text", machine.board.controls.text),
    U8("controls.oldest", machine.board.controls.oldest),
    U8("controls.newest", machine.board.controls.newest),
    U16("controls.x", machine.board.controls.x),
    U16("controls.y", machine.board.controls.y),

    U8("clock.registers", machine.board.clock.registers),
    U64("clock.counted_to", machine.board.clock.counted_to),
    U8("clock.stage", machine.board.clock.stage),
    U8("clock.address", machine.board.clock.address),
    U8("clock.shifter", machine.board.clock.shifter),
    U8("clock.clocks", machine.board.clock.clocks),
    FLAG("clock.scl", machine.board.clock.scl),
    FLAG("clock.sda", machine.board.clock.sda),
    FLAG("clock.pulls_sda_low", machine.board.clock.pulls_sda_low),

    U8("wd1772.command", machine.board.controller.command),
    U8("wd1772.track", machine.board.controller.track),
    U8("wd1772.sector", machine.board.controller.sector),
    U8("wd1772.data", machine.board.controller.data),
    U8("wd1772.errors", machine.board.controller.errors),
    FLAG("wd1772.data_request", machine.board.controller.data_request),
    FLAG("wd1772.interrupt", machine.board.controller.interrupt),
    FLAG("wd1772.single_density", machine.board.controller.single_density),
    U8("wd1772.stage", machine.board.controller.stage),
    U8("wd1772.index_pulses", machine.board.controller.index_pulses),
    FLAG("wd1772.steps_inwards", machine.board.controller.steps_inwards),
    U16("wd1772.delay", machine.board.controller.delay),
    U16("wd1772.remaining", machine.board.controller.remaining),
    U8("wd1772.format.previous", machine.board.controller.format.previous),
    U8("wd1772.format.mark", machine.board.controller.format.mark),
    U16("wd1772.format.index", machine.board.controller.format.index),
    U8("wd1772.format.id", machine.board.controller.format.id),
    U64("wd1772.motor_stops_at", machine.board.controller.motor_stops_at),
    U64("wd1772.byte_at", machine.board.controller.byte_at),
    U64("wd1772.due", machine.board.controller.due),
    FLAG("drive.is_selected", machine.board.drive.is_selected),
    FLAG("drive.motor_is_on", machine.board.drive.motor_is_on),
    U8("drive.side", machine.board.drive.side),
    U8("drive.cylinder", machine.board.drive.cylinder),
    FLAG("drive.has_disc", machine.board.drive.has_disc),
    FLAG("drive.disc_has_changed", machine.board.drive.disc_has_changed),
    U32("drive.disc_crc", machine.board.drive.disc_crc),
    U64("drive.writes", machine.board.drive.writes),

    U64("os.owed_clocks", machine.os.owed_clocks),
    U64("os.centiseconds", machine.os.centiseconds),
    U64("os.flybacks", machine.os.flybacks),
    U64("os.frame_flyback", machine.os.frame_flyback),
    U32("os.memory_limit", machine.os.memory_limit),
    U32("os.swi", machine.os.swi),
    U8("os.task", machine.os.task),
    U32("os.cursor", machine.os.cursor),
    U32("os.remaining", machine.os.remaining),
    U64("os.deadline", machine.os.deadline),
    FLAG("os.has_exited", machine.os.has_exited),
    FLAG("os.has_faulted", machine.os.has_faulted),
    U8("os.fault", machine.os.fault),

    U8("vdu.mode", machine.os.vdu.mode),
    U8("vdu.default_bank", machine.os.vdu.default_bank),
    U8("vdu.drawn_bank", machine.os.vdu.drawn_bank),
    U8("vdu.shown_bank", machine.os.vdu.shown_bank),
    U8("vdu.column", machine.os.vdu.column),
    U8("vdu.row", machine.os.vdu.row),
    U8("vdu.colour", machine.os.vdu.colour),
    U8("vdu.tint", machine.os.vdu.tint),
    U16("vdu.palette", machine.os.vdu.palette),
    U8("vdu.code", machine.os.vdu.code),
    U8("vdu.received", machine.os.vdu.received),
    U8("vdu.awaited", machine.os.vdu.awaited),
    U8("vdu.parameters", machine.os.vdu.parameters),
    FLAG("vdu.is_redefined", machine.os.vdu.is_redefined),
    U8("vdu.redefined", machine.os.vdu.redefined),

    U8("keys.buffer", machine.os.devices.buffer),
    U8("keys.oldest", machine.os.devices.oldest),
    U8("keys.newest", machine.os.devices.newest),
    FLAG("keys.escape", machine.os.devices.escape),
    FLAG("keys.escape_is_a_character", machine.os.devices.escape_is_a_character),
    FLAG("keys.is_down", machine.os.devices.is_down),
    U16("pointer.x", machine.os.devices.x),
    U16("pointer.y", machine.os.devices.y),
    U16("pointer.left", machine.os.devices.left),
    U16("pointer.bottom", machine.os.devices.bottom),
    U16("pointer.right", machine.os.devices.right),
    U16("pointer.top", machine.os.devices.top),
    U8("pointer.buttons", machine.os.devices.buttons),
    U8("pointer.clicks", machine.os.devices.clicks),
};

const StateField *state_fields(size_t *count)
{
    *count = COUNT_OF(fields);
    return fields;
}

static bool setup_is_possible(const Setup *setup)
{
    uint32_t megabytes = setup->ram_size / MEGABYTE;
    return setup->ram_size % MEGABYTE == 0 &&
           (megabytes == 1 || megabytes == 2 || megabytes == 4) &&
           setup->clock_period >= ARC_MICROSECOND / ARC_MAX_CLOCK_MHZ &&
           setup->clock_period <= ARC_MICROSECOND &&
           setup->display_microhertz >= REAL_DISPLAY_MICROHERTZ / 2 &&
           setup->display_microhertz <= ARC_MAX_FPS * 1e6 && setup->fields_per_frame >= 1 &&
           setup->fields_per_frame <= 50;
}

/* A stopped machine has nothing overdue, and nothing on the board waits long. */
static bool is_soon_or_never(ArcTime due, ArcTime now)
{
    return due == NEVER || due - now <= 60 * ARC_SECOND;
}

static bool times_are_possible(const MachineState *state)
{
    for (Event event = 0; event < EVENTS; event++) {
        if (!is_soon_or_never(state->due[event], state->now)) {
            return false;
        }
    }
    return state->due[EVENT_LINE] != NEVER && state->now < NEVER / 2;
}

static bool board_is_possible(const MachineState *state)
{
    const Board *board = &state->board;
    const Keyboard *keyboard = &board->keyboard;
    const Wd1772 *controller = &board->controller;
    return is_soon_or_never(state->ioc.serial_sent_at, state->now) &&
           is_soon_or_never(keyboard->arrives_at, state->now) &&
           is_soon_or_never(controller->due, state->now) &&
           keyboard->settles_at <= state->now + KEYBOARD_SETTLING_TIME &&
           controller->byte_at <= state->now + DRIVE_BYTE_TIME &&
           keyboard->oldest < KEYBOARD_QUEUE && keyboard->waiting <= KEYBOARD_QUEUE &&
           keyboard->stage < KEYBOARD_STAGES && board->clock.stage < PCF_STAGES &&
           controller->stage < WD_STAGES && board->drive.side <= 1 &&
           (state->entry.address & ~ARC_PC_MASK) == 0;
}

static bool memc_is_possible(const Memc *memc)
{
    uint32_t bursts = memc->vinit | memc->vstart | memc->vend | memc->cinit | memc->sstart |
                      memc->send_next | memc->sptr | memc->send;
    return (bursts | memc->vptr | memc->cptr) < MEMC_DMA_RANGE && bursts % MEMC_BURST_BYTES == 0 &&
           memc->cptr % VIDC_CURSOR_BYTES == 0;
}

static bool cpu_is_possible(const CpuState *cpu)
{
    return cpu->r[15] == 0 && (cpu->pc & ~ARC_PC_MASK) == 0 && (cpu->psr & ~ARC_PSR_MASK) == 0 &&
           (cpu->counts.clocks | cpu->counts.instructions) < UINT64_MAX / 2;
}

bool state_is_possible(const WholeState *state)
{
    const MachineState *machine = &state->machine;
    return setup_is_possible(&machine->setup) && times_are_possible(machine) &&
           memc_is_possible(&machine->memc) && cpu_is_possible(&state->cpu) &&
           machine->phase < PHASES && machine->display.line < VIDC_MAX_LINES &&
           board_is_possible(machine) && os_state_is_possible(&machine->os);
}
