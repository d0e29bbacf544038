/* One frame of Lander, as the game computed it before rounding to pixels.
 *
 * A scene has things: tiles, objects, the ship, rocks and particles. Each thing has points in
 * space, and shapes that are drawn between them. The game paints the shapes from back to front.
 */
#pragma once

#include "base/buffer.h"

typedef ARRAY(uint8_t) ScreenBytes;

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 256,
    PLAY_AREA_TOP = 16, /* the rows above it hold text */
    SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT,
    SCENE_TILE = 1 << 24,
    SCENE_SLOTS = 4096, /* particles beyond this many are drawn, but not followed */
    NO_SLOT = 0xFFFF,
};

/* In the game's fixed point, from the eye: x to the right, y down and z away. */
typedef struct {
    int32_t x, y, z;
} ScenePoint;

typedef enum { THING_TILE, THING_OBJECT, THING_SHIP, THING_ROCK, THING_PARTICLE } ThingKind;

typedef struct {
    ThingKind kind;
    uint8_t tile_x, tile_z;      /* where it is on the map */
    uint16_t slot, earlier_slot; /* of a particle or rock: after this frame, and before it */
    uint32_t blueprint;          /* the address of an object's, the ship's or a rock's */
    ScenePoint place;
    ScenePoint velocity; /* of a particle or rock, in a frame */
    bool turns;
    int32_t matrix[3][3]; /* if it turns; 1 is 2^31 */
    /* A tile has four points. All else has pairs: a vertex, and the ground beneath it. */
    uint32_t first_point, point_count;
    uint32_t first_shape, shape_count;
} Thing;

/* The pixels that a particle covers. One that is three wide starts a pixel to the left. */
typedef struct {
    uint8_t width, height;
} DotSize;

/* A triangle, or for a particle a dot. */
typedef struct {
    uint32_t thing;
    uint16_t part;       /* the face of its blueprint, or the half of its tile, from 0 */
    uint16_t corners[3]; /* among its thing's points; a dot has one */
    bool is_shadow;
    uint8_t colour;
    DotSize size;
    /* The numbers of the instructions at which the game put it in a buffer and began to paint it.
     * A tile is not queued. A dot that is off the screen is neither. */
    uint64_t queued, painted;
} SceneShape;

/* A record of the game's table. */
typedef struct {
    ScenePoint place, velocity;
    uint32_t flags;
    uint16_t earlier_slot;
} WorldParticle;

enum { DOT_DEPTH_SHIFT = 25, DOT_DEPTHS = 9 };

/* All that can change in the world, whether or not it is in the game's view. Its points are in the
 * world, and not from the eye. */
typedef struct {
    ScenePoint eye, ship;
    bool has_ship;
    uint32_t pitch, heading;
    int32_t rock_matrix[3][3];
    DotSize dot_sizes[2][DOT_DEPTHS]; /* of a particle and of its shadow, by depth */
    ARRAY(WorldParticle) particles;
    ARRAY(uint8_t) objects; /* the game's map */
} WorldState;

typedef struct {
    uint64_t frame;    /* how many frames have ended once this one has */
    ScenePoint camera; /* in the world */
    bool is_cut;       /* it does not follow on from the frame before */
    /* As counts of fields: at the end of which the original has first shown it, and at which a
     * smooth picture should reach it. That is never later. */
    uint64_t shown;
    double arrival;

    ARRAY(Thing) things; /* ScenePoint and SceneShape */
    ARRAY(ScenePoint) points;
    ARRAY(SceneShape) shapes;
    ARRAY(uint32_t) order;      /* the shapes from back to front */
    uint32_t bank;              /* the address of its screen */
    ScreenBytes bare, finished; /* that screen, before and after the text and the fuel bar */
    WorldState world;           /* as the frame ended */
} Scene;

static inline size_t scene_thing_count(const Scene *scene)
{
    return scene->things.count;
}

static inline size_t scene_shape_count(const Scene *scene)
{
    return scene->shapes.count;
}

static inline size_t scene_order_count(const Scene *scene)
{
    return scene->order.count;
}

static inline Thing *scene_thing(const Scene *scene, size_t index)
{
    return scene->things.items + index;
}

static inline SceneShape *scene_shape(const Scene *scene, size_t index)
{
    return scene->shapes.items + index;
}

/* The index of the shape that is drawn in this place, from 0 for the farthest. */
static inline uint32_t scene_in_order(const Scene *scene, size_t place)
{
    return scene->order.items[place];
}

static inline const ScenePoint *scene_points(const Scene *scene, const Thing *thing)
{
    return scene->points.items + thing->first_point;
}

static inline ScenePoint point_add(ScenePoint a, ScenePoint b)
{
    return (ScenePoint){(int32_t)((uint32_t)a.x + (uint32_t)b.x),
                        (int32_t)((uint32_t)a.y + (uint32_t)b.y),
                        (int32_t)((uint32_t)a.z + (uint32_t)b.z)};
}

static inline ScenePoint point_times(ScenePoint a, int factor)
{
    return (ScenePoint){(int32_t)((int64_t)a.x * factor), (int32_t)((int64_t)a.y * factor),
                        (int32_t)((int64_t)a.z * factor)};
}

/* The world wraps, so this is the shorter way from `b` to `a`. */
static inline ScenePoint point_less(ScenePoint a, ScenePoint b)
{
    return (ScenePoint){(int32_t)((uint32_t)a.x - (uint32_t)b.x),
                        (int32_t)((uint32_t)a.y - (uint32_t)b.y),
                        (int32_t)((uint32_t)a.z - (uint32_t)b.z)};
}

/* In a picture, where the middle of its first pixel is 0.5, 0.5. */
typedef struct {
    double x, y;
} ScreenPoint;

/* Start from {0}. Emptying keeps the memory. */
void scene_empty(Scene *scene);
void scene_copy(Scene *copy, const Scene *scene);
void scene_free(Scene *scene);

/* False if memory ran short while it was made. */
bool scene_is_whole(const Scene *scene);
