/* The raster, and the DMA that feeds it, a line at a time.
 *
 * A line's event comes where its display starts. All of the line is fetched then, and the CPU is
 * held up for all of its bursts at once. */
#include "machine/internal.h"

#include <string.h>

void display_update_raster(ArcMachine *machine)
{
    Raster *raster = &machine->raster;
    *raster = vidc_raster(&machine->state.vidc);
    uint32_t rate = machine->state.setup.display_microhertz;
    raster->pixel_time = (raster->pixel_time * REAL_DISPLAY_MICROHERTZ + rate / 2) / rate;
    if (machine->scanout) {
        scanout_forget_lines(machine->scanout);
    }
}

/* Returns the line's bytes, which are gathered in `spare` if they do not lie together. */
static const uint8_t *fetch_video(ArcMachine *machine, uint8_t *spare)
{
    Memc *memc = &machine->state.memc;
    uint32_t wanted = machine->raster.bytes_per_line;
    for (uint32_t gathered = 0; gathered < wanted;) {
        const uint8_t *bytes = machine->ram + memc->vptr;
        uint32_t taken = memc_take_video(memc, wanted - gathered);
        if (taken == wanted) {
            return bytes;
        }
        memcpy(spare + gathered, bytes, taken);
        gathered += taken;
    }
    return spare;
}

/* How many of the clocks that `bursts` take pass under internal cycles. The CPU is taken to idle
 * as it did during the last line. */
static uint32_t hidden_clocks(const ArcMachine *machine, uint32_t bursts, uint64_t cpu_clocks)
{
    const MachineState *state = &machine->state;
    uint64_t clocks = (uint64_t)bursts * MEMC_BURST_CLOCKS;
    uint64_t display = (ArcTime)span_length(machine->raster.x.display) *
                       machine->raster.pixel_time / state->setup.clock_period;
    /* VIDC's FIFO lets a burst wait, so on MEMC1a any idle clock in the gap before it counts. On
     * MEMC1 it must fall due in one. */
    uint64_t exposed = state->setup.memc1 ? clocks : display - MIN(clocks, display);
    return (uint32_t)MIN(clocks, exposed * state->display.idle_clocks / MAX(cpu_clocks, 1));
}

static void charge_dma(ArcMachine *machine, uint32_t bursts, bool flyback, ArcTime line_time)
{
    MachineState *state = &machine->state;
    Display *display = &state->display;
    uint32_t clocks = bursts * MEMC_BURST_CLOCKS;
    if (display->idle_clocks > 0) {
        clocks -= hidden_clocks(machine, bursts, machine->clocks_at_now - display->clocks_at_line);
    }
    display->idle_clocks = 0;
    display->clocks_at_line = machine->clocks_at_now;
    if (memc_refreshes(&state->memc, flyback)) {
        clocks +=
            (uint32_t)(line_time * MEMC_REFRESH_CLOCKS / (MEMC_CLOCKS_PER_REFRESH * ARC_TICK));
    }
    /* A display that asks for more than memory can give must still let time catch up. */
    state->now += MIN((ArcTime)clocks * state->setup.clock_period, line_time / 16 * 13);
}

static void end_field(ArcMachine *machine)
{
    machine->state.fields++;
    machine->state.display.line = 0;
    if (machine->scanout) {
        scanout_end_field(machine->scanout);
    }
}

/* Does the DMA for one line, and returns how many bursts that took. */
static uint32_t show_line(ArcMachine *machine, int line, bool flyback)
{
    MachineState *state = &machine->state;
    Memc *memc = &state->memc;
    const Raster *raster = &machine->raster;
    uint8_t spare[VIDC_MAX_LINE_PIXELS];
    ScanLine scan = {.number = line};
    uint32_t bytes = state->display.video_bytes;
    if (line <= raster->y.display.start) {
        memc->vptr = memc->vinit;
    }
    if (line <= raster->y.cursor.start) {
        memc->cptr = memc->cinit;
    }
    if (memc->control & MEMC_VIDEO_DMA) {
        if (!flyback) {
            scan.video = fetch_video(machine, spare);
            bytes += raster->bytes_per_line;
        }
        if (span_holds(raster->y.cursor, line)) {
            scan.cursor = machine->ram + memc->cptr;
            memc->cptr = (memc->cptr + VIDC_CURSOR_BYTES) % MEMC_DMA_RANGE;
            bytes += VIDC_CURSOR_BYTES;
        }
    }
    if (machine->scanout) {
        scanout_line(machine->scanout, &state->vidc, raster, &scan);
    }
    state->display.video_bytes = bytes % MEMC_BURST_BYTES;
    return bytes / MEMC_BURST_BYTES;
}

void display_line_due(ArcMachine *machine, ArcTime due)
{
    MachineState *state = &machine->state;
    const Raster *raster = &machine->raster;
    ArcTime line_time = (ArcTime)raster->x.total * raster->pixel_time;
    int line = state->display.line;
    bool flyback = !span_holds(raster->y.display, line);
    if (line == raster->y.display.start && !flyback) {
        ioc_set_flyback(&state->ioc, false);
    }
    charge_dma(machine, show_line(machine, line, flyback), flyback, line_time);

    if (line + 1 == raster->y.display.end) {
        ArcTime since_sync = (ArcTime)raster->x.display.start * raster->pixel_time;
        machine_schedule(machine, EVENT_FLYBACK, due + line_time - since_sync);
    }
    if (++state->display.line >= raster->y.total) {
        end_field(machine);
    }
    machine_schedule(machine, EVENT_LINE, due + line_time);
}

void display_flyback_due(ArcMachine *machine, ArcTime due)
{
    (void)due;
    ioc_set_flyback(&machine->state.ioc, true);
    bus_update_interrupts(machine);
}
