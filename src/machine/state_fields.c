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

    U64("now", machine.now),
    U64("due.flyback", machine.due[EVENT_FLYBACK]),
    U64("due.line", machine.due[EVENT_LINE]),
    U64("due.sound", machine.due[EVENT_SOUND]),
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
    return setup->ram_size % MEGABYTE == 0 && (megabytes == 1 || megabytes == 2 || megabytes == 4) &&
           setup->clock_period >= ARC_MICROSECOND / ARC_MAX_CLOCK_MHZ &&
           setup->clock_period <= ARC_MICROSECOND &&
           setup->display_microhertz >= REAL_DISPLAY_MICROHERTZ / 2 &&
           setup->display_microhertz <= ARC_MAX_FPS * 1e6 && setup->fields_per_frame >= 1 &&
           setup->fields_per_frame <= 50;
}

/* A stopped machine has nothing overdue, and nothing on the board waits long. */
static bool times_are_possible(const MachineState *state)
{
    const ArcTime longest_wait = 60 * ARC_SECOND;
    for (Event event = 0; event < EVENTS; event++) {
        ArcTime due = state->due[event];
        if (due == NEVER ? event == EVENT_LINE : due - state->now > longest_wait) {
            return false;
        }
    }
    return state->now < NEVER / 2;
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
           os_state_is_possible(&machine->os);
}
