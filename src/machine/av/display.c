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
    LineTiming *line = &machine->line_timing;
    line->length = (ArcTime)raster->x.total * raster->pixel_time;
    line->refresh_clocks =
        (uint32_t)(line->length * MEMC_REFRESH_CLOCKS / (MEMC_CLOCKS_PER_REFRESH * ARC_TICK));
    if (machine->scanout) {
        scanout_forget_lines(machine->scanout);
    }
}

/* The pixel that the beam has reached, counting on into the next line. A real CPU is held up a
 * little at each burst, so while the line is being fetched ours is late, by less and less. */
static int beam_position(const ArcMachine *machine)
{
    const Raster *raster = &machine->raster;
    const LineTiming *line = &machine->line_timing;
    ArcTime due = machine->state.due[EVENT_LINE];
    ArcTime elapsed = line->length - MIN(due - MIN(due, machine_now(machine)), line->length);
    ArcTime fetching = span_holds(raster->y.display, machine->state.display.line - 1)
                           ? (ArcTime)span_length(raster->x.display) * raster->pixel_time
                           : line->length;
    if (line->stall < fetching && elapsed < fetching) {
        elapsed = (elapsed - MIN(line->stall, elapsed)) * fetching / (fetching - line->stall);
    }
    return raster->x.display.start + (int)(elapsed / raster->pixel_time);
}

void display_write_vidc(ArcMachine *machine, uint32_t data)
{
    Vidc *vidc = &machine->state.vidc;
    Vidc before = *vidc;
    if (!vidc_write(vidc, data)) {
        return;
    }
    unsigned number = vidc_register_named_by(data);
    bool is_colour = number < VIDC_STEREO;
    bool moves_cursor = number == VIDC_HCSR || number == VIDC_VCSR || number == VIDC_VCER;
    if (machine->scanout && (is_colour || moves_cursor)) {
        scanout_change_colour(machine->scanout, &before, &machine->raster, beam_position(machine));
    } else if (machine->scanout) {
        scanout_finish_line(machine->scanout, &before, &machine->raster);
    }
    if (!is_colour) {
        display_update_raster(machine);
    }
}

/* Returns the line's bytes, which are gathered in `spare` if they may not lie together. */
static const uint8_t *fetch_video(ArcMachine *machine, uint8_t *spare)
{
    Memc *memc = &machine->state.memc;
    uint32_t wanted = machine->raster.bytes_per_line;
    if (memc->vptr + wanted < memc->vend) {
        memc->vptr += wanted;
        return machine->ram + memc->vptr - wanted;
    }
    for (uint32_t gathered = 0; gathered < wanted;) {
        const uint8_t *bytes = machine->ram + memc->vptr;
        uint32_t taken = memc_take_video(memc, wanted - gathered);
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

static void charge_dma(ArcMachine *machine, uint32_t bursts, bool flyback)
{
    MachineState *state = &machine->state;
    Display *display = &state->display;
    LineTiming *line = &machine->line_timing;
    uint32_t clocks = bursts * MEMC_BURST_CLOCKS;
    if (display->idle_clocks > 0) {
        clocks -= hidden_clocks(machine, bursts, machine->clocks_at_now - display->clocks_at_line);
    }
    display->idle_clocks = 0;
    display->clocks_at_line = machine->clocks_at_now;
    if (memc_refreshes(&state->memc, flyback)) {
        clocks += line->refresh_clocks;
    }
    /* A display that asks for more than memory can give must still let time catch up. */
    line->stall = MIN((ArcTime)clocks * state->setup.clock_period, line->length / 16 * 13);
    state->now += line->stall;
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
static inline uint32_t show_line(ArcMachine *machine, int line, bool flyback)
{
    MachineState *state = &machine->state;
    Memc *memc = &state->memc;
    const Raster *raster = &machine->raster;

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
            scan.video = fetch_video(machine, machine->gathered_line);
            bytes += raster->bytes_per_line;
        }
        if (span_holds(raster->y.cursor, line)) {
            const uint8_t *cursor = machine->ram + memc->cptr;
            scan.cursor = read_le32(cursor) | (uint64_t)read_le32(cursor + 4) << 32;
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

void display_line_due(ArcMachine *machine)
{
    MachineState *state = &machine->state;
    const Raster *raster = &machine->raster;
    ArcTime next = state->due[EVENT_LINE] += machine->line_timing.length;
    int line = state->display.line;
    bool flyback = !span_holds(raster->y.display, line);
    if (line == raster->y.display.start && !flyback) {
        ioc_set_flyback(&state->ioc, false);
    }
    charge_dma(machine, show_line(machine, line, flyback), flyback);

    if (line + 1 == raster->y.display.end) {
        ArcTime since_sync = (ArcTime)raster->x.display.start * raster->pixel_time;
        machine_schedule(machine, EVENT_FLYBACK, next - since_sync);
    }
    if (++state->display.line >= raster->y.total) {
        end_field(machine);
    }
}

void display_flyback_due(ArcMachine *machine, ArcTime due)
{
    (void)due;
    ioc_set_flyback(&machine->state.ioc, true);
    bus_update_interrupts(machine);
}
