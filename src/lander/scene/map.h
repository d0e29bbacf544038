/* Where a build of Lander has the routines and variables that draw a frame. */
#pragma once

#include "lander/program_info.h"

/* The instructions that a recorder watches. */
typedef enum {
    SITE_NEW_LIFE,
    SITE_FLYING_FRAME,
    SITE_CRASHED_FRAME,
    SITE_PARTICLE_DELETED,
    SITE_OBJECT,
    SITE_VERTEX,
    SITE_PARTICLE,
    SITE_FACE,
    SITE_FACE_SHADOW,
    SITE_TILE,
    SITE_PAINT_FACE,
    SITE_PAINT_1X1,
    SITE_PAINT_2X1,
    SITE_PAINT_2X2,
    SITE_PAINT_3X1,
    SITE_PAINT_3X2,
    SITE_TEXT,
    SITE_FRAME_DONE,
    /* The last instructions of the routines that put a shape in a row's buffer. */
    SITE_FACE_QUEUED,
    SITE_FACE_SHADOW_QUEUED,
    SITE_DOT_QUEUED,
    SITE_DOT_SHADOW_QUEUED,
    SITE_COUNT,
} SceneSite;

typedef struct {
    uint32_t sites[SITE_COUNT];
    uint32_t camera, corner, blueprint, screen, particles, particle_count;
    uint32_t ship, rock, ship_pointer, painters;
    uint32_t workspace, workspace_pointer;
    uint32_t landscape_z; /* how far the eye is behind the camera's tile */

    /* For the world beyond the game's view. */
    uint32_t altitude_routine, colour_routine, objects_routine, rotation_routine;
    uint32_t object_map;
    uint32_t landscape_x; /* how far the first corner is to the left of the camera's tile */
    uint32_t rows;        /* of corners */
} SceneMap;

/* Variables, from the start of the workspace. They are the same in every build. */
enum {
    AT_MATRIX = 0x30,
    AT_SHIP = 0x94,
    AT_ROW = 0xE4,
    AT_PARTICLE_COUNT = 0x10C,
    AT_BLUEPRINT = 0x110,
    AT_IS_FLYING = 0x130,
    AT_CAMERA = 0x13C,
    AT_HEADING = 0x154,
    AT_PITCH = 0x158,
    AT_CORNER = 0x170,
    VARIABLES_SIZE = 0x200,
};

/* False unless the profile has all of the names. */
bool scene_map_find(SceneMap *map, const ProgramInfo *info);

/* Without names: for a build of any size, whose drawing routines are as they were released.
 * The map does not fit until the game has moved itself into place. */
bool scene_map_search(SceneMap *map, const ArcMachine *machine);

/* Whether this build is in the machine's memory now. */
bool scene_map_fits(const SceneMap *map, const ArcMachine *machine);
