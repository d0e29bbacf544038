#include "lander/scene/map.h"

/* Its place in the table of the routines that paint what is in a buffer. */
enum { FACE_PAINTER = 18 };

static const char *const routines[SITE_COUNT] = {
    [SITE_NEW_LIFE] = "PlacePlayerOnLaunchpad",
    [SITE_FLYING_FRAME] = "MoveAndDrawPlayer",
    [SITE_CRASHED_FRAME] = "lose1",
    [SITE_PARTICLE_DELETED] = "DeleteParticleData",
    [SITE_OBJECT] = "DrawObject",
    [SITE_VERTEX] = "ProjectVertexOntoScreen",
    [SITE_PARTICLE] = "ProjectParticleOntoScreen",
    [SITE_FACE] = "DrawTriangleToBuffer",
    [SITE_FACE_SHADOW] = "DrawTriangleShadowToBuffer",
    [SITE_TILE] = "DrawQuadrilateral",
    [SITE_PAINT_FACE] = "DrawTriangleFromBuffer",
    [SITE_PAINT_1X1] = "Draw1x1ParticleFromBuffer",
    [SITE_PAINT_2X1] = "Draw2x1ParticleFromBuffer",
    [SITE_PAINT_2X2] = "Draw2x2ParticleFromBuffer",
    [SITE_PAINT_3X1] = "Draw3x1ParticleFromBuffer",
    [SITE_PAINT_3X2] = "Draw3x2ParticleFromBuffer",
    [SITE_TEXT] = "PrintCurrentScore",
    [SITE_FRAME_DONE] = "SwitchScreenBank",
    [SITE_FACE_QUEUED] = "DrawTriangleToBuffer",
    [SITE_FACE_SHADOW_QUEUED] = "DrawTriangleShadowToBuffer",
    [SITE_DOT_QUEUED] = "DrawParticleToBuffer",
    [SITE_DOT_SHADOW_QUEUED] = "DrawParticleShadowToBuffer",
};

static uint32_t need(const ProgramInfo *info, const char *name, bool *has_all)
{
    uint32_t value = info_value(info, name);
    *has_all &= value != 0;
    return value;
}

bool scene_map_find(SceneMap *map, const ProgramInfo *info)
{
    bool has_all = info->game == &lander_game;
    *map = (SceneMap){.particles = info->particles.table, .particle_count = info->particles.count};
    map->camera = need(info, "xCamera", &has_all);
    map->corner = need(info, "xLandscapeCol", &has_all);
    map->blueprint = need(info, "objectData", &has_all);
    map->screen = need(info, "screenAddr", &has_all);
    map->ship = need(info, "objectPlayer", &has_all);
    map->rock = need(info, "objectRock", &has_all);
    map->ship_pointer = need(info, "objectPlayerAddr", &has_all);
    map->painters = need(info, "bufferJump", &has_all);
    map->workspace = need(info, "workspace", &has_all);
    map->workspace_pointer = need(info, "workspaceAddr", &has_all);
    map->landscape_z = need(info, "LANDSCAPE_Z", &has_all);
    map->altitude_routine = need(info, "GetLandscapeAltitude", &has_all);
    map->colour_routine = need(info, "GetLandscapeTileColour", &has_all);
    map->objects_routine = need(info, "DrawObjects", &has_all);
    map->rotation_routine = need(info, "CalculateRotationMatrix", &has_all);
    map->object_map = need(info, "objectMap", &has_all);
    map->landscape_x = need(info, "LANDSCAPE_X", &has_all);
    map->rows = need(info, "TILES_Z", &has_all);
    for (SceneSite site = 0; site < SITE_COUNT; site++) {
        uint32_t start = need(info, routines[site], &has_all);
        map->sites[site] =
            site < SITE_FACE_QUEUED ? start : symbols_routine_range(&info->symbols, start).end - 4;
    }
    return has_all;
}

static bool holds(const ArcMachine *machine, uint32_t address, uint32_t expected)
{
    uint32_t word = 0;
    return arc_machine_peek_word(machine, address, &word) && word == expected;
}

bool scene_map_fits(const SceneMap *map, const ArcMachine *machine)
{
    return holds(machine, map->workspace_pointer, map->workspace) &&
           holds(machine, map->ship_pointer, map->ship) &&
           holds(machine, map->painters + 4 * FACE_PAINTER, map->sites[SITE_PAINT_FACE]);
}
