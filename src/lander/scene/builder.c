#include "lander/scene/builder.h"

#include <stdlib.h>

#include "base/bits.h"
#include "lander/routines.h"
#include "lander/scene/reading.h"

enum { MOST_THINGS = 1 << 17, MOST_POINTS = 1 << 20, MOST_SHAPES = 1 << 19 };

/* A blueprint's header, and its faces: a normal, three vertices' numbers and a colour. */
enum { BLUEPRINT_FACES = 8, BLUEPRINT_FLAGS = 12, FLAG_TURNS = 1, FACE_SIZE = 28 };

/* In a row's buffer, after the word that says which routine is to paint it. */
enum { QUEUED_FACE_SIZE = 28, QUEUED_DOT_SIZE = 4 };

/* The game points this at the entry that it is writing or painting, and before that at a face. */
enum { ENTRY_REGISTER = 9 };

typedef struct Queued {
    uint32_t address, shape;
} Queued;

/* The machine, stopped at a site. */
typedef struct {
    SceneBuilder *builder;
    Scene *scene;
    const ArcMachine *machine;
    const ArcCpu *cpu;
    const SceneMap *map;
} Visit;

static uint32_t reg(const Visit *visit, unsigned number)
{
    return arc_cpu_register(visit->cpu, number);
}

static uint64_t instruction(const Visit *visit)
{
    return arc_cpu_counts(visit->cpu).instructions + 1;
}

static void copy_screen(ScreenBytes *copy, const ArcMachine *machine, uint32_t bank)
{
    copy->count = 0;
    uint8_t *bytes = array_extend(copy, SCREEN_BYTES);
    if (bytes && !arc_machine_peek(machine, bank, bytes, SCREEN_BYTES)) {
        copy->count = 0;
    }
}

/* ---- Adding to the scene. Points and shapes belong to the latest thing ---- */

static Thing *latest_thing(const Scene *scene)
{
    size_t count = scene_thing_count(scene);
    return count ? scene_thing(scene, count - 1) : NULL;
}

static bool has_blueprint(const Thing *thing)
{
    return thing && thing->kind != THING_TILE && thing->kind != THING_PARTICLE;
}

static bool has_room(SceneBuilder *builder, size_t count, size_t most)
{
    builder->is_overfull |= count >= most;
    return !builder->is_overfull;
}

static Thing *add_thing(const Visit *visit, ThingKind kind, ScenePoint place)
{
    Scene *scene = visit->scene;
    Thing *thing = has_room(visit->builder, scene->things.count, MOST_THINGS)
                       ? array_add(&scene->things)
                       : NULL;
    if (thing) {
        /* The camera moves once in a frame, before anything is drawn. */
        if (scene_thing_count(scene) == 1) {
            scene->camera = peek_point(visit->machine, visit->map->camera);
        }
        uint32_t x = (uint32_t)place.x + (uint32_t)scene->camera.x;
        uint32_t z = (uint32_t)place.z + (uint32_t)scene->camera.z - visit->map->landscape_z;
        *thing = (Thing){.kind = kind,
                         .tile_x = (uint8_t)(x >> TILE_SHIFT),
                         .tile_z = (uint8_t)(z >> TILE_SHIFT),
                         .slot = NO_SLOT,
                         .earlier_slot = NO_SLOT,
                         .place = place,
                         .first_point = (uint32_t)(scene->points.count),
                         .first_shape = (uint32_t)scene_shape_count(scene)};
    }
    return thing;
}

static void add_point(const Visit *visit, ScenePoint point)
{
    ScenePoint *added = has_room(visit->builder, visit->scene->points.count, MOST_POINTS)
                            ? array_add(&visit->scene->points)
                            : NULL;
    if (added) {
        *added = point;
        latest_thing(visit->scene)->point_count++;
    }
}

static void add_shape(const Visit *visit, SceneShape shape)
{
    SceneShape *added = has_room(visit->builder, visit->scene->shapes.count, MOST_SHAPES)
                            ? array_add(&visit->scene->shapes)
                            : NULL;
    if (added) {
        *added = shape;
        added->thing = (uint32_t)scene_thing_count(visit->scene) - 1;
        latest_thing(visit->scene)->shape_count++;
    }
}

static void add_to_order(SceneBuilder *builder, size_t shape)
{
    uint32_t *added = has_room(builder, builder->scene.order.count, MOST_SHAPES)
                          ? array_add(&builder->scene.order)
                          : NULL;
    if (added) {
        *added = (uint32_t)shape;
    }
}

/* ---- Particles ---- */

static uint32_t slot_at(const SceneMap *map, uint32_t address)
{
    return (address - map->particles) / PARTICLE_SIZE;
}

/* The game has just stored the particle, and points at the next. */
static void identify_particle(const Visit *visit, Thing *thing)
{
    uint32_t address = reg(visit, SLOT_REGISTER) - PARTICLE_SIZE;
    uint32_t slot = slot_at(visit->map, address);
    thing->velocity = peek_point(visit->machine, address + sizeof(ScenePoint));
    if (slot < SCENE_SLOTS) {
        thing->slot = (uint16_t)slot;
        thing->earlier_slot = visit->builder->earlier_slots[slot];
    }
}

/* The last particle is about to fill the gap. */
static void note_deletion(const Visit *visit)
{
    uint16_t *slots = visit->builder->earlier_slots;
    uint32_t gap = slot_at(visit->map, reg(visit, SLOT_REGISTER));
    uint32_t last = peek_word(visit->machine, visit->map->particle_count) - 1;
    if (gap < SCENE_SLOTS) {
        slots[gap] = last < SCENE_SLOTS ? slots[last] : NO_SLOT;
    }
    if (last < SCENE_SLOTS) {
        slots[last] = NO_SLOT;
    }
}

/* Each particle is projected twice: its shadow, and then itself. */
static void note_particle(const Visit *visit)
{
    ScenePoint point = point_in_registers(visit->cpu, 0);
    Thing *thing = latest_thing(visit->scene);
    bool is_shadow = !thing || thing->kind != THING_PARTICLE || thing->shape_count > 1;
    if (is_shadow) {
        thing = add_thing(visit, THING_PARTICLE, point);
        if (!thing) {
            return;
        }
        identify_particle(visit, thing);
        add_point(visit, point);
        add_point(visit, point);
    } else if (!visit->builder->is_overfull) {
        thing->place = visit->scene->points.items[thing->first_point] = point;
    }
    add_shape(visit,
              (SceneShape){.corners = {is_shadow},
                           .is_shadow = is_shadow,
                           .colour = is_shadow ? 0 : (uint8_t)reg(visit, 7),
                           .size = world_dot_size(&visit->scene->world, point.z, is_shadow)});
}

/* ---- Objects ---- */

static void note_object(const Visit *visit)
{
    const SceneMap *map = visit->map;
    uint32_t blueprint = peek_word(visit->machine, map->blueprint);
    ThingKind kind = blueprint == map->ship   ? THING_SHIP
                     : blueprint == map->rock ? THING_ROCK
                                              : THING_OBJECT;
    Thing *thing = add_thing(visit, kind, point_in_registers(visit->cpu, 0));
    if (!thing) {
        return;
    }
    thing->blueprint = blueprint;
    thing->turns = peek_word(visit->machine, blueprint + BLUEPRINT_FLAGS) & FLAG_TURNS;
    for (uint32_t i = 0; thing->turns && i < 9; i++) {
        thing->matrix[i / 3][i % 3] = (int32_t)peek_word(visit->machine, reg(visit, 3) + 4 * i);
    }
    if (kind == THING_ROCK) {
        identify_particle(visit, thing);
    }
}

static void note_face(const Visit *visit, bool is_shadow)
{
    const Thing *thing = latest_thing(visit->scene);
    if (!has_blueprint(thing)) {
        return;
    }
    uint32_t numbers = reg(visit, ENTRY_REGISTER);
    uint32_t faces =
        thing->blueprint + peek_word(visit->machine, thing->blueprint + BLUEPRINT_FACES);
    SceneShape shape = {.part = (uint16_t)((numbers - faces) / FACE_SIZE),
                        .is_shadow = is_shadow,
                        .colour = (uint8_t)reg(visit, 8)};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = peek_word(visit->machine, numbers + 4 * i);
        if (vertex >= MIN(thing->point_count, UINT16_MAX) / 2) {
            return;
        }
        shape.corners[i] = (uint16_t)(2 * vertex + is_shadow);
    }
    add_shape(visit, shape);
}

/* ---- The landscape ---- */

static void note_vertex(const Visit *visit)
{
    SceneBuilder *builder = visit->builder;
    ScenePoint point = peek_point(visit->machine, reg(visit, 0));
    if (reg(visit, 0) == visit->map->corner) {
        if (builder->columns > 0 && point.z != builder->corners[builder->row][0].z) {
            builder->row = !builder->row;
            builder->columns = 0;
        }
        if (builder->columns < BUILDER_COLUMNS) {
            builder->corners[builder->row][builder->columns++] = point;
        }
    } else if (has_blueprint(latest_thing(visit->scene))) {
        add_point(visit, point);
    }
}

/* The tile lies behind and to the left of the latest corner. */
static void note_tile(const Visit *visit)
{
    SceneBuilder *builder = visit->builder;
    if (builder->columns < 2) {
        return;
    }
    const ScenePoint *front = &builder->corners[builder->row][builder->columns - 2];
    const ScenePoint *back = &builder->corners[!builder->row][builder->columns - 2];
    if (!add_thing(visit, THING_TILE, front[0])) {
        return;
    }
    add_point(visit, front[1]);
    add_point(visit, back[1]);
    add_point(visit, front[0]);
    add_point(visit, back[0]);
    for (uint16_t half = 0; half < 2; half++) {
        add_to_order(builder, scene_shape_count(visit->scene));
        add_shape(visit, (SceneShape){.part = half,
                                      .corners = {half, (uint16_t)(half + 1), (uint16_t)(half + 2)},
                                      .colour = (uint8_t)reg(visit, 8),
                                      .painted = instruction(visit)});
    }
}

/* ---- The rows' buffers ---- */

static void note_queued(const Visit *visit, uint32_t entry_size)
{
    SceneBuilder *builder = visit->builder;
    size_t count = scene_shape_count(visit->scene);
    SceneShape *shape = count ? scene_shape(visit->scene, count - 1) : NULL;
    bool is_new = shape && !shape->queued && !shape->painted;
    Queued *queued = is_new && has_room(builder, builder->queue.count, MOST_SHAPES)
                         ? array_add(&builder->queue)
                         : NULL;
    if (queued) {
        *queued = (Queued){reg(visit, ENTRY_REGISTER) - entry_size, (uint32_t)count - 1};
        shape->queued = instruction(visit);
        builder->is_queue_sorted = false;
    }
}

static int by_address(const void *left, const void *right)
{
    const Queued *a = left, *b = right;
    return a->address != b->address ? (a->address > b->address) - (a->address < b->address)
                                    : (a->shape > b->shape) - (a->shape < b->shape);
}

/* One buffer may overflow into the next, so the last shape to be put at an address counts. */
static const Queued *find_queued(SceneBuilder *builder, uint32_t address)
{
    Queued *queue = builder->queue.items;
    size_t low = 0, high = builder->queue.count;
    if (!builder->is_queue_sorted && high > 0) {
        qsort(queue, high, sizeof *queue, by_address);
        builder->is_queue_sorted = true;
    }
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        low = queue[middle].address <= address ? middle + 1 : low;
        high = queue[middle].address <= address ? high : middle;
    }
    return low > 0 && queue[low - 1].address == address ? &queue[low - 1] : NULL;
}

static void note_painting(const Visit *visit, SceneSite site)
{
    const Queued *queued = find_queued(visit->builder, reg(visit, ENTRY_REGISTER));
    SceneShape *shape = queued ? scene_shape(visit->scene, queued->shape) : NULL;
    if (shape && !shape->painted) {
        shape->painted = instruction(visit);
        shape->size = site == SITE_PAINT_FACE ? shape->size : dot_size_painted_at(site);
        add_to_order(visit->builder, queued->shape);
    }
}

/* ---- A frame ---- */

/* A new game's first frame is drawn over the last one's text, and what is left of that is no part
 * of the scene. Until the frame ends, `finished` holds the screen as it was at the start. */
static void note_bare_screen(Scene *scene, const ArcMachine *machine)
{
    copy_screen(&scene->bare, machine, scene->bank);
    uint8_t *bare = scene->bare.items;
    const uint8_t *old = scene->finished.items;
    for (size_t i = 0, size = MIN(scene->bare.count, scene->finished.count); i < size; i++) {
        bare[i] = bare[i] == old[i] ? 0 : bare[i];
    }
}

void builder_begin(SceneBuilder *builder, const ArcMachine *machine, const SceneMap *map)
{
    scene_empty(&builder->scene);
    builder->queue.count = 0;
    builder->is_overfull = false;
    builder->columns = 0;
    builder->scene.bank = peek_word(machine, map->screen) - PLAY_AREA_TOP * SCREEN_WIDTH;
    copy_screen(&builder->scene.finished, machine, builder->scene.bank);
    world_read_dot_sizes(&builder->scene.world, machine, map);
    uint32_t count = peek_word(machine, map->particle_count);
    for (uint32_t slot = 0; slot < SCENE_SLOTS; slot++) {
        builder->earlier_slots[slot] = slot < count ? (uint16_t)slot : NO_SLOT;
    }
}

void builder_note(SceneBuilder *builder, ArcMachine *machine, const SceneMap *map, SceneSite site)
{
    Scene *scene = &builder->scene;
    Visit visit = {builder, scene, machine, arc_machine_cpu(machine), map};
    if (builder->is_overfull) {
        return;
    }
    switch (site) {
    case SITE_PARTICLE_DELETED: note_deletion(&visit); break;
    case SITE_OBJECT: note_object(&visit); break;
    case SITE_VERTEX: note_vertex(&visit); break;
    case SITE_PARTICLE: note_particle(&visit); break;
    case SITE_FACE:
    case SITE_FACE_SHADOW: note_face(&visit, site == SITE_FACE_SHADOW); break;
    case SITE_TILE: note_tile(&visit); break;
    case SITE_FACE_QUEUED:
    case SITE_FACE_SHADOW_QUEUED: note_queued(&visit, QUEUED_FACE_SIZE); break;
    case SITE_DOT_QUEUED:
    case SITE_DOT_SHADOW_QUEUED: note_queued(&visit, QUEUED_DOT_SIZE); break;
    case SITE_TEXT: note_bare_screen(scene, machine); break;
    default: note_painting(&visit, site); break;
    }
}

static void note_world(SceneBuilder *builder, const ArcMachine *machine, const SceneMap *map)
{
    Scene *scene = &builder->scene;
    world_state_read(&scene->world, machine, map);
    for (size_t slot = 0; slot < scene->world.particles.count; slot++) {
        scene->world.particles.items[slot].earlier_slot = builder->earlier_slots[slot];
    }
    /* It is drawn in the frame in which it crashes. */
    scene->world.has_ship = scene_thing_count(scene) && scene_thing(scene, 0)->kind == THING_SHIP;
}

bool builder_finish(SceneBuilder *builder, const ArcMachine *machine, const SceneMap *map)
{
    Scene *scene = &builder->scene;
    /* A wide picture has room for the dots that the game found to be off its screen. */
    for (size_t i = 0; i < scene_shape_count(scene); i++) {
        const SceneShape *shape = scene_shape(scene, i);
        if (!shape->queued && scene_thing(scene, shape->thing)->kind == THING_PARTICLE) {
            add_to_order(builder, i);
        }
    }
    copy_screen(&scene->finished, machine, scene->bank);
    note_world(builder, machine, map);
    return !builder->is_overfull && !builder->queue.failed && scene_is_whole(scene) &&
           scene->bare.count > 0 && scene->finished.count > 0;
}

void builder_copy(SceneBuilder *copy, const SceneBuilder *builder)
{
    Scene scene = copy->scene;
    QueuedArray queue = copy->queue;
    scene_copy(&scene, &builder->scene);
    array_copy(&queue, &builder->queue);
    *copy = *builder;
    copy->scene = scene;
    copy->queue = queue;
}

void builder_free(SceneBuilder *builder)
{
    scene_free(&builder->scene);
    array_free(&builder->queue);
}
