#include "lander/instruments.h"

#include "lander/releases.h"

#define SWI_OS_MOUSE 0xEF00001CU

enum {
    MOUSE_CALL_REACH = 8,   /* words into the routine that reads the controls */
    FULL_TILT = 256,        /* OS units */
    DEMO_LOWEST_SHIP = 218, /* pixels down the field, on ground of no height */
    DEMO_PIXEL_SHIFT = 20,
};

static void note(void *context, uint32_t address)
{
    Instruments *instruments = context;
    const ArcCpu *cpu = arc_machine_cpu(instruments->machine);
    uint32_t r0 = arc_cpu_register(cpu, 0), r1 = arc_cpu_register(cpu, 1), before = 0;
    if (!standing_is_game_running(instruments->info, instruments->machine)) {
        return;
    }
    if (address == instruments->ground_known) {
        /* The ship's y if it stood on the ground, and as it is; y grows downwards. */
        instruments->clearance = (int32_t)(r0 - r1);
    } else if (arc_machine_peek_word(instruments->machine, address - 4, &before) &&
               before == SWI_OS_MOUSE) {
        instruments->has_pointer = true;
        instruments->pointer_x = (int32_t)r0;
        instruments->pointer_y = (int32_t)r1;
    }
}

/* A packed release has no code yet to search for the call, so every likely place is watched. */
void instruments_watch(Instruments *instruments, const ProgramInfo *info, ArcMachine *machine)
{
    instruments_close(instruments);
    uint32_t controls = info->game ? info_value(info, info->game->reads_controls) : 0;
    if (controls == 0) {
        return;
    }
    ArcWatcher watcher = {"the flying aid", instruments, .reached = note};
    *instruments = (Instruments){info, machine, arc_watch_begin(arc_machine_cpu(machine), &watcher),
                                 .ground_known = info_value(info, "ship6")};
    for (uint32_t word = 1; word <= MOUSE_CALL_REACH; word++) {
        arc_watch_address(instruments->watch, controls + 4 * word, true);
    }
    if (instruments->ground_known != 0) {
        arc_watch_address(instruments->watch, instruments->ground_known, true);
    }
}

void instruments_close(Instruments *instruments)
{
    arc_watch_end(instruments->watch);
    *instruments = (Instruments){0};
}

static uint32_t ship_coordinate(const Instruments *instruments, const char *first, unsigned axis)
{
    uint32_t word = 0;
    arc_machine_peek_word(instruments->machine, info_value(instruments->info, first) + 4 * axis,
                          &word);
    return word;
}

static void read_demo(const Instruments *instruments, Reading *reading)
{
    const ProgramInfo *info = instruments->info;
    uint32_t column = ship_coordinate(instruments, "shipX", 0) >> DEMO_PIXEL_SHIFT;
    uint8_t ground = 0;
    arc_machine_peek(instruments->machine, info_value(info, "groundHeights") + column, &ground, 1);
    double standing_y = (double)(DEMO_LOWEST_SHIP - ground) * (1 << DEMO_PIXEL_SHIFT);
    reading->height = (standing_y - (int32_t)ship_coordinate(instruments, "shipX", 1)) / info->tile;
}

/* The world wraps as a word overflows, so a signed difference is the shorter way round. */
static void read_lander(const Instruments *instruments, Reading *reading)
{
    const ProgramInfo *info = instruments->info;
    double tile = info->tile;
    uint32_t home = LANDER_LAUNCHPAD_TILES / 2 * info->tile;
    reading->can_overturn = reading->has_home = true;
    reading->height = instruments->clearance / tile;
    reading->clear_height = info_value(info, "SAFE_HEIGHT") / tile;
    reading->home_x = (int32_t)(home - ship_coordinate(instruments, "xPlayer", 0)) / tile;
    reading->home_y = (int32_t)(home - ship_coordinate(instruments, "xPlayer", 2)) / tile;
}

bool instruments_read(const Instruments *instruments, Reading *reading)
{
    if (!instruments->has_pointer) {
        return false;
    }
    GamePhase phase = standing_read(instruments->info, instruments->machine).phase;
    *reading = (Reading){
        .tilt_x = ((double)instruments->pointer_x - LANDER_LEVEL_POINTER) / (double)FULL_TILT,
        .tilt_y = ((double)instruments->pointer_y - LANDER_LEVEL_POINTER) / (double)FULL_TILT};
    if (instruments->info->game == &demo_game) {
        read_demo(instruments, reading);
    } else {
        read_lander(instruments, reading);
    }
    reading->height = MAX(reading->height, 0);
    return phase == GAME_WAITING || phase == GAME_UNDER_WAY;
}
