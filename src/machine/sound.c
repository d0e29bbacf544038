/* Sound DMA. */
#include "machine/internal.h"

void sound_follow_memc(ArcMachine *machine)
{
    if (!(machine->state.memc.control & MEMC_SOUND_DMA)) {
        machine_schedule(machine, EVENT_SOUND, NEVER);
    } else if (machine->state.due[EVENT_SOUND] == NEVER) {
        machine_schedule(machine, EVENT_SOUND, machine_now(machine));
    }
}

void sound_burst_due(ArcMachine *machine, ArcTime due)
{
    MachineState *state = &machine->state;
    memc_take_sound(&state->memc);
    machine_stall(machine, MEMC_BURST_CLOCKS);
    machine_schedule(machine, EVENT_SOUND, due + MEMC_BURST_BYTES * vidc_sample_time(&state->vidc));
    bus_update_interrupts(machine);
}
