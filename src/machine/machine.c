/* A machine's life: its configuration, power-on and loading. */
#include "machine/internal.h"

#include "arclander/snapshot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool setup_from(const ArcConfig *config, Setup *setup, ArcError *error)
{
    unsigned megabytes = config->megabytes ? config->megabytes : 1;
    double megahertz = config->clock_mhz != 0 ? config->clock_mhz : ARC_REAL_CLOCK_MHZ;
    if (megabytes != 1 && megabytes != 2 && megabytes != 4) {
        return arc_fail(error, "a machine has 1, 2 or 4 MB of memory, not %u", megabytes);
    }
    if (!(megahertz >= ARC_MIN_CLOCK_MHZ && megahertz <= ARC_MAX_CLOCK_MHZ)) {
        return arc_fail(error, "the clock must be from %g to %g MHz, not %g", ARC_MIN_CLOCK_MHZ,
                        ARC_MAX_CLOCK_MHZ, megahertz);
    }
    *setup = (Setup){.ram_size = megabytes * MEGABYTE,
                     .memc1 = config->memc1,
                     .display_microhertz = REAL_DISPLAY_MICROHERTZ,
                     .fields_per_frame = 1};
    if (config->fps != 0) {
        if (!(config->fps >= ARC_MIN_FPS && config->fps <= ARC_MAX_FPS)) {
            return arc_fail(error, "the frame rate must be from %g to %g, not %g", ARC_MIN_FPS,
                            ARC_MAX_FPS, config->fps);
        }
        double microhertz = config->fps * 1e6;
        setup->fields_per_frame =
            (uint32_t)MAX(1, lround((double)REAL_DISPLAY_MICROHERTZ / microhertz));
        setup->display_microhertz = (uint32_t)lround(microhertz * setup->fields_per_frame);
        megahertz = ARC_MAX_CLOCK_MHZ;
    }
    setup->clock_period = (uint32_t)lround(ARC_MICROSECOND / megahertz);
    return true;
}

ArcConfig arc_machine_config(const ArcMachine *machine)
{
    const Setup *setup = &machine->state.setup;
    bool paced =
        setup->display_microhertz != REAL_DISPLAY_MICROHERTZ || setup->fields_per_frame != 1;
    return (ArcConfig){
        .megabytes = setup->ram_size / MEGABYTE,
        .memc1 = setup->memc1,
        .clock_mhz = paced ? 0 : (double)ARC_MICROSECOND / setup->clock_period,
        .fps = paced ? setup->display_microhertz / 1e6 / setup->fields_per_frame : 0,
    };
}

void state_power_on(MachineState *state, const Setup *setup)
{
    *state = (MachineState){.setup = *setup};
    for (Event event = 0; event < EVENTS; event++) {
        state->due[event] = event == EVENT_LINE ? 0 : NEVER;
    }
    memc_reset(&state->memc);
    ioc_reset(&state->ioc);
    board_power_on(&state->board);
}

uint64_t arc_machine_restarts(const ArcMachine *machine)
{
    return machine->restarts;
}

void machine_state_changed(ArcMachine *machine)
{
    machine->restarts++;
    machine->clocks_at_now = arc_cpu_counts(machine->cpu).clocks;
    machine->observer_is_waiting = false;
    cpu_take_observer_request(machine->cpu);
    /* Under a ROM, SWIs are still trapped: they say where frames end. */
    arc_cpu_trap_exceptions(machine->cpu, machine->rom ? 1U << ARC_EXCEPTION_SWI : ~0U);
    boot_watch_for_entry(machine);
    machine->next_due = 0;
    display_update_raster(machine);
    input_schedule(machine);
    bus_update_interrupts(machine);
    if (machine->scanout) {
        scanout_abandon_field(machine->scanout);
    }
    if (machine->speaker) {
        speaker_restart(machine->speaker, machine->state.now);
    }
}

void machine_power_on(ArcMachine *machine)
{
    Setup setup = machine->state.setup;
    state_power_on(&machine->state, &setup);
    memset(machine->ram, 0, setup.ram_size);
    for (unsigned frame = 0; frame < ARC_MAX_FRAMES; frame++) {
        arc_cpu_memory_changed(machine->cpu, frame, 0, ARC_PAGE_SIZE);
    }
    cpu_restore(machine->cpu, &(CpuState){0}, setup.memc1);
    arc_cpu_reset(machine->cpu);
    machine->input[ARC_AT_FRAME].count = machine->input[ARC_AT_TIME].count = 0;
    machine_state_changed(machine);
}

ArcMachine *arc_machine_create(const ArcConfig *config, ArcError *error)
{
    Setup setup;
    if (!setup_from(config, &setup, error)) {
        return NULL;
    }
    ArcMachine *machine = calloc(1, sizeof *machine);
    ArcBus bus = bus_of(machine);
    if (!machine || !(machine->ram = calloc(1, MAX_RAM_SIZE)) ||
        !(machine->floppies = calloc(ARC_FLOPPY_DRIVES, ARC_DISC_SIZE)) ||
        !(machine->cpu = arc_cpu_create(&bus))) {
        arc_machine_destroy(machine);
        arc_fail(error, "there is not enough memory for a machine");
        return NULL;
    }
    memset(machine->empty_socket, 0xFF, sizeof machine->empty_socket);
    machine->os = (Os){.state = &machine->state.os,
                       .cpu = machine->cpu,
                       .bus = bus,
                       .fields_per_frame = &machine->state.setup.fields_per_frame};
    machine->state.setup = setup;
    machine_power_on(machine);
    return machine;
}

void arc_machine_destroy(ArcMachine *machine)
{
    if (!machine) {
        return;
    }
    arc_cpu_destroy(machine->cpu);
    scanout_destroy(machine->scanout);
    speaker_destroy(machine->speaker);
    free(machine->input[ARC_AT_FRAME].events);
    free(machine->input[ARC_AT_TIME].events);
    free(machine->ram);
    free(machine->rom);
    free(machine->floppies);
    media_free(&machine->media);
    free(machine);
}

bool arc_machine_load(ArcMachine *machine, const ArcImage *image, ArcError *error)
{
    uint32_t ram_size = machine->state.setup.ram_size;
    if (!os_accepts(image, ram_size, error)) {
        return false;
    }
    free(machine->rom);
    machine->rom = NULL;
    machine_power_on(machine);
    hard_disc_fit(machine, &(ArcHardDisc){0}, false);
    os_start(&machine->os, image, ram_size);
    arc_machine_poke(machine, image->load, image->bytes, image->size);
    cpu_take_observer_request(machine->cpu);
    machine->state.phase = PHASE_STARTING;
    return true;
}

ArcStatus arc_machine_status(const ArcMachine *machine)
{
    const MachineState *state = &machine->state;
    return (ArcStatus){
        .time = machine_now(machine),
        .instructions = arc_cpu_counts(machine->cpu).instructions,
        .frames = state->frames,
        .fields = state->fields,
        .frame_end = state->frame_end,
        .previous_frame_end = state->previous_frame_end,
        .in_call = state->phase > PHASE_RUNNING,
        .starved = state->phase == PHASE_IN_CALL && state->os.task == OS_AWAIT_CHARACTER &&
                   !os_has_character(&state->os) && !input_has_timed_character(machine),
        .has_ended = state->phase == PHASE_EMPTY || state->os.has_exited || state->os.has_faulted,
    };
}

bool arc_machine_fault(const ArcMachine *machine, ArcError *description)
{
    static const char *const modes[] = {"USR", "FIQ", "IRQ", "SVC"};
    const OsState *os = &machine->state.os;
    if (!os->has_faulted) {
        return false;
    }
    /* Part of the cause may be the guest's own words. */
    char cause[sizeof os->fault];
    for (size_t index = 0; index < sizeof cause; index++) {
        char c = os->fault[index];
        cause[index] = c == '\0' || (c >= ' ' && c <= '~') ? c : '?';
    }
    char registers[16 * sizeof "\n  R15 0x00000000"];
    int length = 0;
    for (unsigned number = 0; number < 16; number++) {
        length +=
            snprintf(registers + length, sizeof registers - (size_t)length, "%s  R%-2u 0x%08X",
                     number % 4 ? "" : "\n", number, arc_cpu_register(machine->cpu, number));
    }
    uint32_t r15 = arc_cpu_register(machine->cpu, 15);
    arc_fail(description, "%s, at 0x%08X in %s mode%s", cause, r15 & ARC_PC_MASK,
             modes[r15 & ARC_PSR_MODE], registers);
    return true;
}

ArcCpu *arc_machine_cpu(ArcMachine *machine)
{
    return machine->cpu;
}

void arc_machine_echo_text(ArcMachine *machine, void (*echo)(void *context, uint8_t character),
                           void *context)
{
    machine->os.echo = echo;
    machine->os.echo_context = context;
}
