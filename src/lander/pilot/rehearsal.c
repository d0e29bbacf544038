#include "lander/pilot/rehearsal.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

#define SWI_OS_MOUSE 0xEF00001CU
#define WHOLE_TURN 0x1p32
#define TILE 0x1p24

/* Only this near the ground can a corner of the ship touch it, which the game finds as it draws. */
#define WITHIN_REACH_OF_GROUND 1.8

/* Steering works by tilting against gravity, and a mod may have none. */
#define LEAST_GRAVITY 0.001

enum {
    RETURN_ADDRESS = 0x100, /* there is no memory here, so a routine's return is a trap */
    MOST_MEMORY = 2 * MEGABYTE,
    MOST_CLOCKS = 200000, /* a mod's routine may never return */
    MOST_STOPS = 2000,
    STACK_IN_USE = 64,
};

/* clang-format off */
typedef enum {
    MOVE_SHIP, MOVE_PARTICLES, FIND_GROUND,
    SHIP, PITCH, DIRECTION, GRAVITY, FUEL, BURN_RATE, CRASHED, MAP, LIST_END, UNDERCARRIAGE,
    FIRST_STOP, LOSE_LIFE = FIRST_STOP, DRAW_OBJECT,
    FIRST_SKIPPED, /* these a mod may lack */
    NAMES = FIRST_SKIPPED + 7,
} Name;

static const char *const names[NAMES] = {
    "MoveAndDrawPlayer", "MoveAndDrawParticles", "GetLandscapeAltitude",
    "xPlayer", "shipPitch", "shipDirection", "gravity", "fuelLevel", "fuelBurnRate", "crashedFlag",
    "objectMap", "particleEnd", "UNDERCARRIAGE_Y",
    "LoseLife", "DrawObject",
    "AddExhaustParticleToBuffer", "AddExplosionToBuffer", "AddSprayParticleToBuffer",
    "DrawParticleToBuffer", "DrawParticleShadowToBuffer",
    "DrawTriangleToBuffer", "DrawTriangleShadowToBuffer",
};
/* clang-format on */

struct Rehearsal {
    ArcCpu *cpu;
    uint32_t start, size;
    uint32_t *memory, *original; /* as the copy has it, and as it was copied */

    uint32_t at[NAMES], workspace;
    ParticleLayout particles;
    Handling handling;

    Hands hands;
    bool draws_ship;
    Hits hits;
};

/* ---- Memory ---- */

static ArcPage map_page(void *context, uint32_t address, bool privileged)
{
    (void)privileged;
    Rehearsal *rehearsal = context;
    uint32_t offset = address - rehearsal->start, page = offset / ARC_PAGE_SIZE;
    if (offset >= rehearsal->size) {
        return (ArcPage){.device = address >= ARC_PAGE_SIZE, .speed = ARC_DRAM_SPEED};
    }
    return (ArcPage){(uint8_t *)rehearsal->memory + page * ARC_PAGE_SIZE, (uint16_t)page,
                     .writable = true, .speed = ARC_DRAM_SPEED};
}

static uint32_t read_nothing(void *context, uint32_t address)
{
    (void)context, (void)address;
    return 0;
}

static void write_nowhere(void *context, uint32_t address, uint32_t value)
{
    (void)context, (void)address, (void)value;
}

static uint8_t byte_at(const Rehearsal *rehearsal, uint32_t address)
{
    uint32_t offset = address - rehearsal->start;
    return offset < rehearsal->size ? ((const uint8_t *)rehearsal->memory)[offset] : 0;
}

static int32_t word_at(const Rehearsal *rehearsal, uint32_t address)
{
    uint32_t offset = address - rehearsal->start;
    return offset < rehearsal->size ? (int32_t)read_le32((uint8_t *)&rehearsal->memory[offset / 4])
                                    : 0;
}

static double length_at(const Rehearsal *rehearsal, uint32_t address, unsigned index)
{
    return word_at(rehearsal, address + 4 * index) / TILE;
}

static uint32_t fixed_point(double tiles)
{
    return (uint32_t)(int64_t)(tiles * TILE);
}

static void store(Rehearsal *rehearsal, uint32_t address, uint32_t value)
{
    arc_cpu_store(rehearsal->cpu, address, 4, false, value);
}

/* Only what differs is replaced, so that the processor keeps the code that it has decoded. */
void rehearsal_rewind(Rehearsal *rehearsal)
{
    enum { BLOCK = 64, PAGE = ARC_PAGE_SIZE / 4 };
    uint32_t *memory = rehearsal->memory;
    const uint32_t *original = rehearsal->original;
    for (uint32_t block = 0; block < rehearsal->size / 4; block += BLOCK) {
        uint32_t differences = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            differences |= memory[block + i] ^ original[block + i];
        }
        for (uint32_t i = block; differences && i < block + BLOCK; i++) {
            if (memory[i] != original[i]) {
                memory[i] = original[i];
                arc_cpu_memory_changed(rehearsal->cpu, i / PAGE, i % PAGE * 4, 4);
            }
        }
    }
    rehearsal->hits.count = 0;
}

/* ---- Calling the game's routines ---- */

static void note_hit(Rehearsal *rehearsal)
{
    const ArcCpu *cpu = rehearsal->cpu;
    Hits *hits = &rehearsal->hits;
    if (!(arc_cpu_register(cpu, PARTICLE_FLAGS) & FLAG_ROCK) && hits->count < MOST_HITS) {
        hits->places[hits->count++] = (Flat){(arc_cpu_register(cpu, 0) >> TILE_SHIFT) + 0.5,
                                             (arc_cpu_register(cpu, 2) >> TILE_SHIFT) + 0.5};
    }
}

static void answer_os_call(Rehearsal *rehearsal)
{
    ArcCpu *cpu = rehearsal->cpu;
    if (arc_cpu_trap(cpu).detail == SWI_OS_MOUSE) {
        arc_cpu_set_register(cpu, 0, (uint32_t)rehearsal->hands.x);
        arc_cpu_set_register(cpu, 1, (uint32_t)rehearsal->hands.y);
        arc_cpu_set_register(cpu, 2, rehearsal->hands.buttons);
    }
    arc_cpu_set_register(cpu, 15, arc_cpu_register(cpu, 15) + 4);
}

/* Returns false if it led to the loss of a life. */
static bool call(Rehearsal *rehearsal, Name routine)
{
    ArcCpu *cpu = rehearsal->cpu;
    arc_cpu_set_register(cpu, 15, rehearsal->at[routine]);
    arc_cpu_set_register(cpu, 14, RETURN_ADDRESS);
    arc_cpu_set_register(cpu, 13, rehearsal->workspace - STACK_IN_USE);
    arc_cpu_set_register(cpu, WORKSPACE_REGISTER, rehearsal->workspace);
    uint64_t end = arc_cpu_counts(cpu).clocks + MOST_CLOCKS;
    ArcCpuStop stop = arc_cpu_run(cpu, MOST_CLOCKS);
    for (unsigned stops = 0; stops < MOST_STOPS && arc_cpu_counts(cpu).clocks < end; stops++) {
        uint32_t pc = arc_cpu_register(cpu, 15) & ARC_PC_MASK;
        if (stop == ARC_CPU_TRAP && arc_cpu_trap(cpu).exception == ARC_EXCEPTION_SWI) {
            answer_os_call(rehearsal);
        } else if (stop != ARC_CPU_BREAKPOINT) {
            break;
        } else if (pc == rehearsal->at[LOSE_LIFE]) {
            return false;
        } else if (pc == rehearsal->particles.destruction) {
            note_hit(rehearsal);
            arc_cpu_step(cpu);
        } else if (pc == rehearsal->at[DRAW_OBJECT] && rehearsal->draws_ship) {
            arc_cpu_step(cpu);
        } else {
            arc_cpu_set_register(cpu, 15, arc_cpu_register(cpu, 14));
        }
        stop = arc_cpu_run(cpu, MOST_CLOCKS);
    }
    return true;
}

double rehearsal_ground(Rehearsal *rehearsal, Flat place)
{
    arc_cpu_set_register(rehearsal->cpu, 15, 0); /* user mode's registers */
    arc_cpu_set_register(rehearsal->cpu, 8, fixed_point(place.x));
    arc_cpu_set_register(rehearsal->cpu, 9, fixed_point(place.z));
    call(rehearsal, FIND_GROUND);
    return (int32_t)arc_cpu_register(rehearsal->cpu, 0) / -TILE;
}

bool rehearsal_fly(Rehearsal *rehearsal, Hands hands)
{
    Ship ship = rehearsal_ship(rehearsal);
    rehearsal->hands = hands;
    rehearsal->draws_ship = ship.clearance + ship.climb < WITHIN_REACH_OF_GROUND;
    store(rehearsal, rehearsal->at[CRASHED], 0); /* it is left over from the last object drawn */
    bool lives = call(rehearsal, MOVE_SHIP);
    rehearsal->draws_ship = false;
    return lives;
}

bool rehearsal_move_particles(Rehearsal *rehearsal)
{
    return word_at(rehearsal, rehearsal->particles.count) == 0 || call(rehearsal, MOVE_PARTICLES);
}

/* ---- Looking ---- */

Ship rehearsal_ship(Rehearsal *rehearsal)
{
    const uint32_t *at = rehearsal->at;
    double words[SHIP_EXHAUST];
    for (unsigned i = 0; i < COUNT_OF(words); i++) {
        words[i] = length_at(rehearsal, at[SHIP], i);
    }
    Ship ship = {.place = {words[0], words[2]},
                 .velocity = {words[3], words[5]},
                 .altitude = -words[1],
                 .climb = -words[4],
                 .tilt = word_at(rehearsal, at[PITCH]) * (2 * PI / WHOLE_TURN),
                 .heading = word_at(rehearsal, at[DIRECTION]) * (-2 * PI / WHOLE_TURN),
                 .gravity = fmax(length_at(rehearsal, at[GRAVITY], 0), LEAST_GRAVITY),
                 .fuel = word_at(rehearsal, at[FUEL]),
                 .buttons = byte_at(rehearsal, at[BURN_RATE])};
    ship.clearance =
        ship.altitude - at[UNDERCARRIAGE] / TILE - rehearsal_ground(rehearsal, ship.place);
    return ship;
}

const Handling *rehearsal_handling(const Rehearsal *rehearsal)
{
    return &rehearsal->handling;
}

const Hits *rehearsal_hits(const Rehearsal *rehearsal)
{
    return &rehearsal->hits;
}

bool rehearsal_has_object(const Rehearsal *rehearsal, Flat place)
{
    uint32_t column = fixed_point(place.x) >> TILE_SHIFT, row = fixed_point(place.z) >> TILE_SHIFT;
    return byte_at(rehearsal, rehearsal->at[MAP] + row * MAP_WIDTH + column) < MAP_FIRST_RUIN;
}

static uint32_t slot_address(const Rehearsal *rehearsal, unsigned slot)
{
    return rehearsal->particles.table + slot * PARTICLE_SIZE;
}

/* 0 ends the list. */
static uint32_t flags_in(const Rehearsal *rehearsal, unsigned slot)
{
    return slot >= rehearsal->particles.capacity
               ? 0
               : (uint32_t)word_at(rehearsal, slot_address(rehearsal, slot) + 4 * PARTICLE_FLAGS);
}

unsigned rehearsal_count_particles(const Rehearsal *rehearsal, uint32_t flags)
{
    unsigned count = 0;
    for (unsigned slot = 0; flags_in(rehearsal, slot); slot++) {
        count += (flags_in(rehearsal, slot) & flags) != 0;
    }
    return count;
}

double rehearsal_rock_gap(const Rehearsal *rehearsal, const Ship *ship)
{
    double least = INFINITY;
    for (unsigned slot = 0; flags_in(rehearsal, slot); slot++) {
        uint32_t rock = slot_address(rehearsal, slot);
        if (flags_in(rehearsal, slot) & FLAG_ROCK) {
            Flat way = flat_way(
                ship->place, (Flat){length_at(rehearsal, rock, 0), length_at(rehearsal, rock, 2)});
            double above = -length_at(rehearsal, rock, 1) - ship->altitude;
            least = fmin(least, fmax(fabs(above), fmax(fabs(way.x), fabs(way.z))));
        }
    }
    return least;
}

/* ---- Taking the copy ---- */

bool rehearsal_knows(const ProgramInfo *info)
{
    bool knows = info->game == &lander_game;
    for (Name name = 0; knows && name < FIRST_SKIPPED; name++) {
        knows = info_value(info, names[name]) != 0;
    }
    return knows;
}

static void set_stops(Rehearsal *rehearsal, bool on)
{
    for (Name name = FIRST_STOP; name < NAMES; name++) {
        arc_cpu_set_breakpoint(rehearsal->cpu, rehearsal->at[name], on);
    }
    arc_cpu_set_breakpoint(rehearsal->cpu, rehearsal->particles.destruction, on);
}

/* A reload can move any of them between one frame and the next. */
static void find_names(Rehearsal *rehearsal, const ProgramInfo *info)
{
    uint32_t at[NAMES];
    for (Name name = 0; name < NAMES; name++) {
        at[name] = info_value(info, names[name]);
    }
    if (memcmp(at, rehearsal->at, sizeof at) != 0 ||
        info->particles.destruction != rehearsal->particles.destruction) {
        set_stops(rehearsal, false);
        memcpy(rehearsal->at, at, sizeof at);
        rehearsal->particles = info->particles;
        set_stops(rehearsal, true);
    }
    rehearsal->particles = info->particles;
    rehearsal->workspace = info->symbols.workspace;
}

static bool fit_memory(Rehearsal *rehearsal, uint32_t first, uint32_t end)
{
    uint32_t start = first / ARC_PAGE_SIZE * ARC_PAGE_SIZE;
    uint32_t size = (end - start + ARC_PAGE_SIZE - 1) / ARC_PAGE_SIZE * ARC_PAGE_SIZE;
    if (start == 0 || size == 0 || size > MOST_MEMORY) {
        return false;
    }
    if (start != rehearsal->start || size != rehearsal->size) {
        uint32_t *memory = calloc(2, size);
        if (!memory) {
            return false;
        }
        for (unsigned page = 0; page < rehearsal->size / ARC_PAGE_SIZE; page++) {
            arc_cpu_memory_changed(rehearsal->cpu, page, 0, ARC_PAGE_SIZE);
        }
        free(rehearsal->memory);
        rehearsal->memory = memory;
        rehearsal->original = memory + size / 4;
        rehearsal->start = start;
        rehearsal->size = size;
        arc_cpu_map_changed(rehearsal->cpu);
    }
    return true;
}

static bool keep_only_bullets_and_rocks(Rehearsal *rehearsal)
{
    const ParticleLayout *layout = &rehearsal->particles;
    uint8_t *bytes = (uint8_t *)rehearsal->original;
    uint32_t table = layout->table - rehearsal->start, count = layout->count - rehearsal->start;
    uint32_t list_end = rehearsal->at[LIST_END] - rehearsal->start, kept = 0;
    if (table + (layout->capacity + 1ULL) * PARTICLE_SIZE > rehearsal->size ||
        MAX(count, list_end) > rehearsal->size - 4) {
        return false;
    }
    for (unsigned slot = 0; slot < layout->capacity; slot++) {
        const uint8_t *particle = bytes + table + slot * PARTICLE_SIZE;
        uint32_t flags = read_le32(particle + 4 * PARTICLE_FLAGS);
        if (flags == 0) {
            break;
        }
        if (flags & FLAG_DESTROYS) {
            memmove(bytes + table + kept++ * PARTICLE_SIZE, particle, PARTICLE_SIZE);
        }
    }
    memset(bytes + table + kept * PARTICLE_SIZE, 0, (layout->capacity + 1 - kept) * PARTICLE_SIZE);
    write_le32(bytes + count, kept);
    write_le32(bytes + list_end, slot_address(rehearsal, kept));
    return true;
}

/* Flies one weightless frame, level, in clear sky. */
static Ship try_buttons(Rehearsal *rehearsal, uint8_t buttons, double speed)
{
    enum { HIGH_UP = 20, SOME_FUEL = 100 };
    const double ship[SHIP_EXHAUST] = {0, -HIGH_UP, 0, speed, 0, 0};
    for (unsigned i = 0; i < COUNT_OF(ship); i++) {
        store(rehearsal, rehearsal->at[SHIP] + 4 * i, fixed_point(ship[i]));
    }
    store(rehearsal, rehearsal->at[PITCH], 0);
    store(rehearsal, rehearsal->at[GRAVITY], 0);
    store(rehearsal, rehearsal->at[FUEL], SOME_FUEL);
    rehearsal_fly(rehearsal, (Hands){LANDER_LEVEL_POINTER, LANDER_LEVEL_POINTER, buttons});
    return rehearsal_ship(rehearsal);
}

static bool measure_handling(Rehearsal *rehearsal)
{
    Handling *handling = &rehearsal->handling;
    Ship hovering = try_buttons(rehearsal, BUTTON_HOVER, 1);
    uint32_t bullet = (uint32_t)word_at(rehearsal, rehearsal->at[LIST_END]);
    handling->hover = hovering.climb;
    handling->drag = 1 - hovering.velocity.x;
    handling->thrust = try_buttons(rehearsal, BUTTON_THRUST | BUTTON_FIRE, 0).climb;
    handling->muzzle_speed =
        flat_length((Flat){length_at(rehearsal, bullet, 3), length_at(rehearsal, bullet, 5)});
    rehearsal_rewind(rehearsal);
    return handling->thrust > 0;
}

bool rehearsal_begin(Rehearsal *rehearsal, const ProgramInfo *info, const ArcMachine *machine)
{
    find_names(rehearsal, info);
    uint32_t end = MAX(info->symbols.image.end, rehearsal->at[MAP] + MAP_WIDTH * MAP_WIDTH);
    if (!fit_memory(rehearsal, info->symbols.image.start, end) ||
        !arc_machine_peek(machine, rehearsal->start, rehearsal->original, rehearsal->size) ||
        !keep_only_bullets_and_rocks(rehearsal)) {
        return false;
    }
    rehearsal_rewind(rehearsal);
    return measure_handling(rehearsal);
}

Rehearsal *rehearsal_create(void)
{
    Rehearsal *rehearsal = calloc(1, sizeof *rehearsal);
    ArcCpu *cpu =
        rehearsal
            ? arc_cpu_create(&(ArcBus){rehearsal, map_page, read_nothing, .write = write_nowhere})
            : NULL;
    if (!cpu) {
        free(rehearsal);
        return NULL;
    }
    arc_cpu_trap_exceptions(cpu, ~0U);
    rehearsal->cpu = cpu;
    return rehearsal;
}

void rehearsal_destroy(Rehearsal *rehearsal)
{
    if (rehearsal) {
        arc_cpu_destroy(rehearsal->cpu);
        free(rehearsal->memory);
        free(rehearsal);
    }
}
