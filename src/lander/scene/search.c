/* Finding the game in memory with no names to go by. */
#include "lander/scene/map.h"

#include "base/bits.h"

enum { CODE_START = 0x8000, CODE_WORDS = 0x1000, HASHED_WORDS = 8 };

#define HASH_FACTOR 0x01000193U

/* A place that lies so many bytes after the first run of instructions with this hash. The hash
 * leaves out constants and addresses, which differ with the size of the landscape. */
typedef struct {
    uint32_t hash;
    int32_t offset;
} Landmark;

static const Landmark sites[SITE_COUNT] = {
    [SITE_FLYING_FRAME] = {0x8F48EE9E, 0},   [SITE_NEW_LIFE] = {0x2E38448A, 0},
    [SITE_CRASHED_FRAME] = {0x5ED1DB06, 0},  [SITE_PARTICLE_DELETED] = {0x17A7D554, 0},
    [SITE_OBJECT] = {0xEA157B03, 0},         [SITE_VERTEX] = {0xE0CC1751, 0},
    [SITE_PARTICLE] = {0xE49DE2B7, 0},       [SITE_FACE] = {0x6512FD93, 0},
    [SITE_FACE_SHADOW] = {0xA20445FE, 0},    [SITE_TILE] = {0x61026658, 0},
    [SITE_PAINT_FACE] = {0xFA1EA055, 0},     [SITE_PAINT_1X1] = {0x04FB333B, 0},
    [SITE_PAINT_2X1] = {0x04FB333B, 0x24},   [SITE_PAINT_2X2] = {0x04FB333B, 0x4C},
    [SITE_PAINT_3X1] = {0x04FB333B, 0xB4},   [SITE_PAINT_3X2] = {0x04FB333B, 0x7C},
    [SITE_TEXT] = {0x75956B43, 0},           [SITE_FRAME_DONE] = {0x2073A496, 0},
    [SITE_FACE_QUEUED] = {0x6512FD93, 0x30}, [SITE_FACE_SHADOW_QUEUED] = {0xA20445FE, 0x2C},
    [SITE_DOT_QUEUED] = {0x74689DC5, 0x38},  [SITE_DOT_SHADOW_QUEUED] = {0xFB714D95, 0x30},
};

/* Words of data, and instructions whose constants are wanted. */
static const Landmark screen_pointer = {0x04FB333B, -0x58}, blueprint_pointers = {0xEA157B03, -8},
                      workspace_pointer = {0x61026658, 0x7A4}, painters = {0x6512FD93, 0x34},
                      takes_particle_table = {0x6AF60DC2, 4}, takes_landscape_z = {0x74689DC5, 4};

static const Landmark draws_objects = {0x5FF942AA, 0}, takes_landscape_x = {0x5FF942AA, 0x14},
                      takes_rows = {0x5FF942AA, 0x1C}, takes_object_map = {0x5FF942AA, 0x28};

/* Routines that a mod is likely to change are found by the calls to them. */
static const Landmark calls_altitude = {0x3CDC5C68, 0}, calls_colour = {0x3CDC5C68, 0x50},
                      calls_rotation = {0x5ED1DB06, 0xC};

enum { WORKSPACE = 0x12200 };

typedef struct {
    const ArcMachine *machine;
    uint32_t hashes[CODE_WORDS];
    bool has_all;
} Search;

static bool hash_code(Search *search)
{
    enum { BRANCH = 5 };
    uint8_t code[4 * (CODE_WORDS + HASHED_WORDS)];
    if (!arc_machine_peek(search->machine, CODE_START, code, sizeof code)) {
        return false;
    }
    for (size_t start = 0; start < CODE_WORDS; start++) {
        uint32_t hash = 0;
        for (size_t i = start; i < start + HASHED_WORDS; i++) {
            uint32_t word = read_le32(code + 4 * i);
            hash = hash * HASH_FACTOR + (word >> (bits(word, 27, 25) == BRANCH ? 24 : 12));
        }
        search->hashes[start] = hash;
    }
    return true;
}

static uint32_t place_of(Search *search, Landmark landmark)
{
    for (uint32_t i = 0; search->has_all && i < CODE_WORDS; i++) {
        if (search->hashes[i] == landmark.hash) {
            return CODE_START + 4 * i + (uint32_t)landmark.offset;
        }
    }
    search->has_all = false;
    return 0;
}

static uint32_t word_at(Search *search, uint32_t address)
{
    uint32_t word = 0;
    search->has_all &= arc_machine_peek_word(search->machine, address, &word);
    return word;
}

static uint32_t constant_of(Search *search, Landmark landmark)
{
    uint32_t instruction = word_at(search, place_of(search, landmark));
    return rotate_right(bits(instruction, 7, 0), 2 * bits(instruction, 11, 8));
}

static uint32_t target_of(Search *search, Landmark landmark)
{
    uint32_t place = place_of(search, landmark);
    return (place + 8 + (word_at(search, place) << 2)) & ARC_PC_MASK;
}

bool scene_map_search(SceneMap *map, const ArcMachine *machine)
{
    Search search = {machine, .has_all = true};
    if (!hash_code(&search)) {
        return false;
    }
    *map = (SceneMap){.workspace = WORKSPACE,
                      .camera = WORKSPACE + AT_CAMERA,
                      .corner = WORKSPACE + AT_CORNER,
                      .blueprint = WORKSPACE + AT_BLUEPRINT,
                      .particle_count = WORKSPACE + AT_PARTICLE_COUNT};
    for (SceneSite site = 0; site < SITE_COUNT; site++) {
        map->sites[site] = place_of(&search, sites[site]);
    }
    map->screen = place_of(&search, screen_pointer);
    map->painters = place_of(&search, painters);
    map->workspace_pointer = place_of(&search, workspace_pointer);
    map->ship_pointer = place_of(&search, blueprint_pointers);
    map->ship = word_at(&search, map->ship_pointer);
    map->rock = word_at(&search, map->ship_pointer + 4);
    map->particles = WORKSPACE + constant_of(&search, takes_particle_table);
    map->landscape_z = constant_of(&search, takes_landscape_z);
    map->altitude_routine = target_of(&search, calls_altitude);
    map->colour_routine = target_of(&search, calls_colour);
    map->objects_routine = place_of(&search, draws_objects);
    map->rotation_routine = target_of(&search, calls_rotation);
    map->object_map = WORKSPACE + constant_of(&search, takes_object_map);
    map->landscape_x = constant_of(&search, takes_landscape_x);
    map->rows = constant_of(&search, takes_rows);
    return search.has_all;
}
