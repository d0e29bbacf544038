/* The picture, the screen banks and the beam, as video.h offers them. */
#include "machine/internal.h"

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

void arc_video_colours(const ArcMachine *machine, uint32_t colours[256])
{
    vidc_pixel_colours(&machine->state.vidc, machine->raster.bits_per_pixel, colours);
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

bool arc_video_is_before_display(const ArcMachine *machine)
{
    return machine->state.display.line <= machine->raster.y.display.start;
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

ArcTime arc_video_next_flyback(const ArcMachine *machine)
{
    const MachineState *state = &machine->state;
    const Raster *raster = &machine->raster;
    if (state->due[EVENT_FLYBACK] != NEVER) {
        return state->due[EVENT_FLYBACK];
    }
    int area = raster->x.total * raster->y.total;
    int pixels =
        (raster->y.display.end - state->display.line) * raster->x.total - raster->x.display.start;
    return state->due[EVENT_LINE] + (ArcTime)((pixels % area + area) % area) * raster->pixel_time;
}
