/* Sound DMA, and its way out to the host. */
#include "machine/internal.h"

void sound_follow_memc(ArcMachine *machine)
{
    if (!(machine->state.memc.control & MEMC_SOUND_DMA)) {
        machine_schedule(machine, EVENT_SOUND, NEVER);
    } else if (machine->state.due[EVENT_SOUND] == NEVER) {
        machine_schedule(machine, EVENT_SOUND, machine_now(machine));
    }
}

static void play_burst(ArcMachine *machine, uint32_t address, ArcTime start)
{
    const Vidc *vidc = &machine->state.vidc;
    ArcTime sample_time = vidc_sample_time(vidc);
    speaker_hold(machine->speaker, (StereoLevel){0}, start);
    for (uint32_t index = 0; index < MEMC_BURST_BYTES; index++) {
        speaker_hold(machine->speaker, vidc_sound_level(vidc, index, machine->ram[address + index]),
                     start + (index + 1) * sample_time);
    }
}

void sound_burst_due(ArcMachine *machine, ArcTime due)
{
    MachineState *state = &machine->state;
    uint32_t address = memc_take_sound(&state->memc);
    if (machine->speaker) {
        play_burst(machine, address, due);
    }
    state->now += (ArcTime)MEMC_BURST_CLOCKS * state->setup.clock_period; /* the CPU waits */
    machine_schedule(machine, EVENT_SOUND, due + MEMC_BURST_BYTES * vidc_sample_time(&state->vidc));
    bus_update_interrupts(machine);
}

bool arc_sound_enable(ArcMachine *machine, unsigned rate)
{
    Speaker *speaker = NULL;
    if (rate != 0) {
        if (rate < ARC_MIN_SOUND_RATE || rate > ARC_MAX_SOUND_RATE ||
            !(speaker = speaker_create(rate, machine->sound_filter))) {
            return false;
        }
        speaker_restart(speaker, machine->state.now);
    }
    speaker_destroy(machine->speaker);
    machine->speaker = speaker;
    return true;
}

void arc_sound_set_filter(ArcMachine *machine, ArcSoundFilter filter)
{
    machine->sound_filter = filter;
    if (machine->speaker) {
        speaker_set_filter(machine->speaker, filter);
    }
}

size_t arc_sound_read(ArcMachine *machine, int16_t *samples, size_t pairs)
{
    if (!machine->speaker) {
        return 0;
    }
    const MachineState *state = &machine->state;
    speaker_hold(machine->speaker, (StereoLevel){0}, MIN(state->now, state->due[EVENT_SOUND]));
    return speaker_read(machine->speaker, samples, pairs);
}
