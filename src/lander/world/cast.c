#include "lander/world/cast.h"

#include "lander/routines.h"
#include "lander/scene/reading.h"

static void add_dot(Scene *cast, Thing thing, ScenePoint ground, const WorldState *world)
{
    thing.first_point = (uint32_t)cast->points.count;
    thing.first_shape = (uint32_t)scene_shape_count(cast);
    thing.point_count = thing.shape_count = 2;
    array_push(&cast->points, thing.place);
    array_push(&cast->points, ground);
    const WorldParticle *particle = &world->particles.items[thing.slot];
    int32_t depth = point_less(particle->place, world->eye).z;
    for (uint16_t point = 0; point < 2; point++) {
        SceneShape shape = {(uint32_t)scene_thing_count(cast), .corners = {point},
                            .is_shadow = point, .colour = point ? 0 : (uint8_t)particle->flags,
                            .size = world_dot_size(world, depth, point)};
        array_push(&cast->order, (uint32_t)scene_shape_count(cast));
        array_push(&cast->shapes, shape);
    }
    array_push(&cast->things, thing);
}

bool cast_world(Scene *cast, Survey *survey, const WorldState *world, ScenePoint origin, Vector eye)
{
    scene_empty(cast);
    cast->camera = origin;
    if (world->has_ship) {
        Thing ship = {THING_SHIP, .place = point_less(world->ship, origin)};
        survey_ship_matrix(survey, world, ship.matrix);
        survey_add_solid(survey, cast, ship, origin, eye);
    }
    for (size_t slot = 0; slot < world->particles.count; slot++) {
        const WorldParticle *particle = &world->particles.items[slot];
        Thing thing = {
            THING_PARTICLE, .slot = (uint16_t)slot, .earlier_slot = particle->earlier_slot,
            .place = point_less(particle->place, origin), .velocity = particle->velocity};
        if (particle->flags & FLAG_ROCK) {
            thing.kind = THING_ROCK;
            memcpy(thing.matrix, world->rock_matrix, sizeof thing.matrix);
            survey_add_solid(survey, cast, thing, origin, eye);
        } else {
            ScenePoint ground = particle->place;
            ground.y = survey_altitude(survey, ground);
            add_dot(cast, thing, point_less(ground, origin), world);
        }
    }
    return scene_is_whole(cast);
}
