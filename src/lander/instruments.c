#include "lander/instruments.h"

#include <math.h>

#include "lander/particles/particles.h"
#include "lander/releases.h"

#define SWI_OS_MOUSE 0xEF00001CU

enum {
    MOUSE_CALL_REACH = 8,   /* words into the routine that reads the controls */
    LANDING_CALL_REACH = 8, /* bytes from finding the ground to the return from touching it */
    FULL_TILT = 256,        /* OS units */
    DEMO_LOWEST_SHIP = 218, /* pixels down the field, on ground of no height */
    DEMO_PIXEL_SHIFT = 20,
};

static uint32_t ship_coordinate(const Instruments *instruments, const char *first, unsigned axis)
{
    uint32_t word = 0;
    arc_machine_peek_word(instruments->machine, info_value(instruments->info, first) + 4 * axis,
                          &word);
    return word;
}

static void read_speeds(const Instruments *instruments, Reading *reading)
{
    double tile = instruments->info->tile, velocity[3];
    for (unsigned axis = 0; axis < 3; axis++) {
        velocity[axis] = (int32_t)ship_coordinate(instruments, "xVelocity", axis) / tile;
    }
    reading->descent = velocity[1];
    reading->drift = fabs(velocity[0]) + fabs(velocity[2]);
    reading->safe_speed = info_value(instruments->info, "LANDING_SPEED") / tile;
    reading->has_speeds = reading->safe_speed > 0;
}

/* ---- Why a life was lost ---- */

/* The game has decided already. How far it had got in the frame says which test that was. */
static LossCause cause_of_loss(const Instruments *instruments, double speed)
{
    const ProgramInfo *info = instruments->info;
    uint32_t link = arc_cpu_register(arc_machine_cpu(instruments->machine), 14) & ARC_PC_MASK;
    if (instruments->was_hit_by_rock || !instruments->has_passed_objects) {
        return instruments->was_hit_by_rock ? LOSS_ROCK : LOSS_OBJECT;
    }
    if (link - instruments->ground_known <= LANDING_CALL_REACH) {
        bool is_sea = ship_coordinate(instruments, "altitude", 0) == info_value(info, "SEA_LEVEL");
        return is_sea ? LOSS_SEA : LOSS_GROUND;
    }
    uint32_t furthest =
        MAX(ship_coordinate(instruments, "xPlayer", 0), ship_coordinate(instruments, "xPlayer", 2));
    if (furthest / info->tile >= LANDER_LAUNCHPAD_TILES) {
        return LOSS_WING_ON_GROUND;
    }
    /* A landing that the game accepts stops the ship dead. */
    return instruments->clearance < 0 && speed >= 1 ? LOSS_TOO_FAST : LOSS_TILTED_ON_PAD;
}

static void note_loss(Instruments *instruments)
{
    Reading reading;
    World world = {0};
    read_speeds(instruments, &reading);
    world_read(instruments->info, instruments->machine, &world);
    double speed =
        reading.has_speeds ? (fabs(reading.descent) + reading.drift) / reading.safe_speed : 0;
    instruments->loss =
        (Loss){cause_of_loss(instruments, speed), arc_machine_status(instruments->machine).time,
               world.map[world.rows / 2][world.columns / 2].name, speed, world.fuel == 0};
    instruments->was_hit_by_rock = false;
}

void loss_describe(const Loss *loss, Buffer *text)
{
    static const char *const causes[] = {
        [LOSS_NONE] = "",
        [LOSS_ROCK] = "Hit by a falling rock.",
        [LOSS_GROUND] = "Hit the ground. You can land only on the pad.",
        [LOSS_SEA] = "Fell into the sea.",
        [LOSS_WING_ON_GROUND] = "Clipped the ground.",
        [LOSS_TILTED_ON_PAD] = "Tilted on the pad. The ship must be level near the ground.",
    };
    if (loss->had_no_fuel && loss->cause != LOSS_ROCK) {
        buffer_append_text(text, "Ran out of fuel. The pad refuels the ship.");
    } else if (loss->cause == LOSS_OBJECT) {
        buffer_printf(text, "Hit a %s.", *loss->object ? loss->object : "standing object");
    } else if (loss->cause == LOSS_TOO_FAST) {
        buffer_printf(text, "Landed too fast: %.1f times the limit.", ceil(loss->speed * 10) / 10);
    } else {
        buffer_append_text(text, causes[loss->cause]);
    }
}

/* ---- Watching ---- */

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
        instruments->has_passed_objects = true;
    } else if (address == instruments->hit_by_rock) {
        instruments->was_hit_by_rock = true;
    } else if (address == instruments->lose_life) {
        note_loss(instruments);
    } else if (arc_machine_peek_word(instruments->machine, address - 4, &before) &&
               before == SWI_OS_MOUSE) {
        instruments->has_pointer = true;
        instruments->has_passed_objects = instruments->was_hit_by_rock = false;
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
    *instruments = (Instruments){info,
                                 machine,
                                 arc_watch_begin(arc_machine_cpu(machine), &watcher),
                                 .ground_known = info_value(info, "ship6"),
                                 .lose_life = info_value(info, "LoseLife"),
                                 .hit_by_rock = info_value(info, "LoseLifeFromParticleLoop")};
    for (uint32_t word = 1; word <= MOUSE_CALL_REACH; word++) {
        arc_watch_address(instruments->watch, controls + 4 * word, true);
    }
    if (instruments->ground_known != 0) {
        arc_watch_address(instruments->watch, instruments->ground_known, true);
        arc_watch_address(instruments->watch, instruments->lose_life, instruments->lose_life != 0);
        arc_watch_address(instruments->watch, instruments->hit_by_rock,
                          instruments->hit_by_rock != 0);
    }
}

void instruments_close(Instruments *instruments)
{
    arc_watch_end(instruments->watch);
    *instruments = (Instruments){0};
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
    read_speeds(instruments, reading);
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
    if (reading->height <= 0) { /* the game lets a standing ship sink for a frame at a time */
        reading->height = reading->descent = 0;
    }
    return phase == GAME_WAITING || phase == GAME_UNDER_WAY;
}
