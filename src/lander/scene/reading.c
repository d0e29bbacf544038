#include "lander/scene/reading.h"

#include "base/bits.h"
#include "lander/routines.h"

static ScenePoint point_in(const uint8_t *bytes)
{
    return (ScenePoint){(int32_t)read_le32(bytes), (int32_t)read_le32(bytes + 4),
                        (int32_t)read_le32(bytes + 8)};
}

uint32_t peek_word(const ArcMachine *machine, uint32_t address)
{
    uint32_t word = 0;
    arc_machine_peek_word(machine, address, &word);
    return word;
}

ScenePoint peek_point(const ArcMachine *machine, uint32_t address)
{
    uint8_t bytes[sizeof(ScenePoint)] = {0};
    arc_machine_peek(machine, address, bytes, sizeof bytes);
    return point_in(bytes);
}

ScenePoint point_in_registers(const ArcCpu *cpu, unsigned first)
{
    return (ScenePoint){(int32_t)arc_cpu_register(cpu, first),
                        (int32_t)arc_cpu_register(cpu, first + 1),
                        (int32_t)arc_cpu_register(cpu, first + 2)};
}

DotSize dot_size_painted_at(SceneSite site)
{
    switch (site) {
    case SITE_PAINT_2X1: return (DotSize){2, 1};
    case SITE_PAINT_2X2: return (DotSize){2, 2};
    case SITE_PAINT_3X1: return (DotSize){3, 1};
    case SITE_PAINT_3X2: return (DotSize){3, 2};
    default: return (DotSize){1, 1};
    }
}

void world_read_dot_sizes(WorldState *world, const ArcMachine *machine, const SceneMap *map)
{
    for (uint32_t entry = 0; entry < 2 * DOT_DEPTHS; entry++) {
        uint32_t painter = peek_word(machine, map->painters + 4 * entry);
        SceneSite site = SITE_PAINT_3X2;
        while (site > SITE_PAINT_1X1 && map->sites[site] != painter) {
            site--;
        }
        world->dot_sizes[entry / DOT_DEPTHS][entry % DOT_DEPTHS] = dot_size_painted_at(site);
    }
}

DotSize world_dot_size(const WorldState *world, int32_t depth, bool is_shadow)
{
    return world->dot_sizes[is_shadow][MIN((uint32_t)depth >> DOT_DEPTH_SHIFT, DOT_DEPTHS - 1)];
}

void world_read_particles(WorldState *world, const ArcMachine *machine, const SceneMap *map)
{
    uint32_t count = MIN(peek_word(machine, map->particle_count), SCENE_SLOTS);
    world->particles.count = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        uint8_t record[PARTICLE_SIZE] = {0};
        arc_machine_peek(machine, map->particles + slot * PARTICLE_SIZE, record, sizeof record);
        WorldParticle particle = {point_in(record), point_in(record + sizeof(ScenePoint)),
                                  read_le32(record + sizeof(uint32_t) * PARTICLE_FLAGS), NO_SLOT};
        /* The game counts a particle just before it stores it. */
        if (particle.flags == 0) {
            break;
        }
        array_push(&world->particles, particle);
    }
}

void world_state_read(WorldState *world, const ArcMachine *machine, const SceneMap *map)
{
    world->eye =
        point_less(peek_point(machine, map->camera), (ScenePoint){.z = (int32_t)map->landscape_z});
    world->ship = peek_point(machine, map->workspace + AT_SHIP);
    world->has_ship = peek_word(machine, map->workspace + AT_IS_FLYING);
    world->pitch = peek_word(machine, map->workspace + AT_PITCH);
    world->heading = peek_word(machine, map->workspace + AT_HEADING);
    for (uint32_t i = 0; i < 9; i++) {
        world->rock_matrix[i / 3][i % 3] =
            (int32_t)peek_word(machine, map->workspace + AT_MATRIX + 4 * i);
    }
    world_read_dot_sizes(world, machine, map);
    world_read_particles(world, machine, map);
    world->objects.count = 0;
    uint8_t *objects = array_extend(&world->objects, (size_t)MAP_WIDTH * MAP_WIDTH);
    if (objects && !arc_machine_peek(machine, map->object_map, objects, world->objects.count)) {
        memset(objects, MAP_EMPTY, world->objects.count);
    }
}
