/* What must hold of a state from outside, so that running it cannot crash or hang the host. */
#include "machine/state/state.h"

#include "base/bits.h"

static bool setup_is_possible(const Setup *setup)
{
    uint32_t megabytes = setup->ram_size / MEGABYTE;
    return setup->ram_size % MEGABYTE == 0 &&
           (megabytes == 1 || megabytes == 2 || megabytes == 4) &&
           setup->clock_period >= ARC_MICROSECOND / ARC_MAX_CLOCK_MHZ &&
           setup->clock_period <= ARC_MICROSECOND / ARC_MIN_CLOCK_MHZ &&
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
           controller->stage < WD_STAGES && (board->drives[0].side | board->drives[1].side) <= 1 &&
           (board->has_two_drives ||
            !(board->drives[1].has_disc || board->drives[1].is_selected)) &&
           (state->entry.address & ~ARC_PC_MASK) == 0;
}

static bool hard_disc_is_possible(const MachineState *state)
{
    const Hd63463 *controller = &state->board.hard_controller;
    return (controller->due == NEVER || state->hard_disc.size > 0) &&
           is_soon_or_never(controller->due, state->now) &&
           MAX(controller->seek_ends_at, controller->sector_ends_at) <= state->now + 5 * ARC_SECOND;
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
           board_is_possible(machine) && hard_disc_is_possible(machine) &&
           os_state_is_possible(&machine->os);
}
