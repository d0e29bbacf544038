#include "xcheck/routines/scene.h"

#include "xcheck/compare/dice.h"

const char *scene_edge_name(const Game *game, Routine routine, Edge edge)
{
    static const char *const demo_heights[] = {"exactly 14 tiles down", "one unit above that",
                                               "above the field"};
    /* clang-format off */
    static const char *const names[EDGE_COUNT] = {
        "exactly 1.5 tiles up", "one unit under that", "below the ground",
        "map byte 0", "map byte 11", "map byte 12", "map byte 0xFF",
        "first row, first column", "first row, last column",
        "last row, first column", "last row, last column",
        "a rock", "a bullet",
        "buffer empty", "buffer one short of full", "buffer full",
        "a negative velocity", "a velocity that overflows",
        "burn rate 0", "burn rate 1", "burn rate 2", "burn rate 3",
        "burn rate 4", "burn rate 5", "burn rate 6", "burn rate 7",
    };
    /* clang-format on */
    if (routine == ROUTINE_DESTRUCTION ? edge > EDGE_TABLE_FULL : edge < EDGE_TABLE_EMPTY) {
        return NULL;
    }
    return !game->is_lander && edge < COUNT_OF(demo_heights) ? demo_heights[edge] : names[edge];
}

static void note(Scene *scene, unsigned edge, bool is_met)
{
    scene->edges |= (uint32_t)is_met << edge;
}

static void note_table(Scene *scene, const Game *game)
{
    note(scene, EDGE_TABLE_EMPTY, scene->particle_count == 0);
    note(scene, EDGE_TABLE_ONE_SHORT, scene->particle_count == game->capacity - 1);
    note(scene, EDGE_TABLE_FULL, scene->particle_count == game->capacity);
}

/* Whatever the routine has no use for is random, the flags included. */
static void set_surroundings(Scene *scene, const Game *game, Dice *dice)
{
    uint32_t *r = scene->state.registers.r;
    for (unsigned i = 0; i < REGISTER_COUNT; i++) {
        r[i] = dice_word(dice);
    }
    r[WORKSPACE_REGISTER] = game->workspace;
    r[SP] = game->stack;
    r[LR] = (r[LR] & R15_FLAGS) | game->caller;
    r[PC] = (r[PC] & R15_FLAGS) | game->code[scene->routine].start;
    for (unsigned i = 0; i < (game->is_lander ? 2U : 1U); i++) {
        case_poke(&scene->state, game->seeds[i], 4, dice_word(dice) | 1U << dice_below(dice, 32));
    }
}

/* Of the particles, only the last is ever read. The word after it ends the list. */
static void fill_table(Scene *scene, const Game *game, Dice *dice)
{
    const uint32_t edges[] = {0, game->capacity - 1, game->capacity};
    uint32_t count =
        dice_one_in(dice, 2) ? DICE_PICK(dice, edges) : dice_below(dice, game->capacity);
    uint32_t end = game->table + count * PARTICLE_SIZE;
    scene->particle_count = count;
    case_poke(&scene->state, game->count, 4, count);
    if (game->is_lander) {
        case_poke(&scene->state, game->table_end, 4, end);
    }
    for (unsigned i = 0; i < PARTICLE_WORDS && count > 0; i++) {
        case_poke(&scene->state, end - PARTICLE_SIZE + 4 * i, 4,
                  dice_word(dice) | (i == PARTICLE_FLAGS));
    }
}

/* ---- Destruction ---- */

static uint32_t any_height(const Game *game, Dice *dice)
{
    switch (dice_below(dice, 12)) {
    case 0: return game->reach;
    case 1: return game->reach - 1;
    case 2: return 0;
    case 3: return UINT32_MAX - (dice_one_in(dice, 2) ? 0 : dice_below(dice, game->reach));
    case 4: return dice_word(dice);
    default: return dice_below(dice, game->reach);
    }
}

static uint32_t any_map_byte(Dice *dice)
{
    static const uint32_t edges[] = {0,         MAP_FIRST_RUIN - 1, MAP_FIRST_RUIN, MAP_EMPTY - 1,
                                     MAP_EMPTY, MAP_EMPTY};
    return dice_one_in(dice, 2)
               ? DICE_PICK(dice, edges)
               : dice_below(dice, dice_one_in(dice, 4) ? 2 * MAP_FIRST_RUIN : MAP_EMPTY);
}

/* Often in the first or last tile. */
static uint32_t any_coordinate(Dice *dice)
{
    uint32_t word = dice_word(dice);
    if (dice_one_in(dice, 3)) {
        return dice_one_in(dice, 2) ? word >> 8 : word | 0xFF000000;
    }
    return word;
}

static void note_strike(Scene *scene, const Game *game, uint32_t row, uint32_t column)
{
    note(scene, EDGE_FIRST_OBJECT, scene->map_byte == 0);
    note(scene, EDGE_LAST_OBJECT, scene->map_byte == MAP_FIRST_RUIN - 1);
    note(scene, EDGE_FIRST_RUIN, scene->map_byte == MAP_FIRST_RUIN);
    note(scene, EDGE_NO_OBJECT, scene->map_byte == MAP_EMPTY);
    note(scene, EDGE_CORNER + 2U * (row != 0) + (column != 0),
         (row == 0 || row == game->map_rows - 1) && (column == 0 || column == MAP_WIDTH - 1));
    note(scene, scene->is_rock ? EDGE_ROCK : EDGE_BULLET, true);
    if (scene->map_byte != MAP_EMPTY) {
        note_table(scene, game);
    }
}

static void place_particle(Scene *scene, const Game *game, Dice *dice)
{
    uint32_t *r = scene->state.registers.r;
    scene->height = any_height(game, dice);
    scene->is_rock = dice_one_in(dice, 2);
    scene->slot = dice_below(dice, scene->particle_count);
    scene->map_byte = any_map_byte(dice);
    scene->score = dice_word(dice);
    scene->score >>= dice_below(dice, 32);
    r[0] = any_coordinate(dice);
    r[1] = game->is_lander ? r[GROUND_REGISTER] - scene->height : scene->height;
    r[2] = any_coordinate(dice);
    r[PARTICLE_FLAGS] = (r[PARTICLE_FLAGS] & ~(uint32_t)FLAG_ROCK) | FLAG_DESTROYS |
                        (scene->is_rock ? FLAG_ROCK : 0);
    r[SLOT_REGISTER] = game->table + scene->slot * PARTICLE_SIZE;

    /* Lander's map lies flat, and the demo's stands upright. */
    uint32_t row = r[game->is_lander ? 2 : 1] >> TILE_SHIFT;
    uint32_t column = r[0] >> TILE_SHIFT;
    scene->map_address = game->map + row * MAP_WIDTH + column;
    case_poke(&scene->state, scene->map_address, 1, scene->map_byte);
    case_poke(&scene->state, game->score, 4, scene->score);

    note(scene, EDGE_AT_REACH, scene->height == game->reach);
    note(scene, EDGE_JUST_IN_REACH, scene->height == game->reach - 1);
    note(scene, EDGE_NEGATIVE_HEIGHT, bit(scene->height, 31));
    if (scene->height < game->reach) {
        note_strike(scene, game, row, column);
    }
}

/* ---- The exhaust ---- */

static uint32_t any_component(Dice *dice)
{
    static const uint32_t edges[] = {0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    uint32_t word = dice_word(dice);
    switch (dice_below(dice, 4)) {
    case 0: return DICE_PICK(dice, edges);
    case 1: return word;
    default: return (uint32_t)((int32_t)word >> dice_below(dice, 16));
    }
}

static void note_plume(Scene *scene, const Game *game)
{
    note_table(scene, game);
    Plume plume = game_plume(game, scene->ship);
    for (unsigned axis = 0; axis < AXES && plume.spread[axis]; axis++) {
        int64_t velocity = (int32_t)scene->ship[SHIP_VELOCITY + axis];
        int64_t sum = velocity + ((int32_t)scene->ship[SHIP_EXHAUST + axis] >> plume.push_shift);
        note(scene, EDGE_NEGATIVE_VELOCITY, velocity < 0);
        note(scene, EDGE_OVERFLOWING_VELOCITY, sum < INT32_MIN || sum > INT32_MAX);
    }
}

static void place_ship(Scene *scene, const Game *game, Dice *dice)
{
    enum { BURN_RATES = EDGE_COUNT - EDGE_BURN_RATE };
    for (unsigned i = 0; i < SHIP_WORDS; i++) {
        scene->ship[i] = any_component(dice);
        case_poke(&scene->state, game->ship + 4 * i, 4, scene->ship[i]);
    }
    scene->burn_rate = dice_below(dice, dice_one_in(dice, 8) ? UINT8_MAX + 1 : BURN_RATES);
    case_poke(&scene->state, game->burn_rate, 1, scene->burn_rate);
    note(scene, EDGE_BURN_RATE + scene->burn_rate % BURN_RATES, scene->burn_rate < BURN_RATES);
    if (scene->burn_rate & (BURN_HOVER | BURN_FULL)) {
        note_plume(scene, game);
    }
}

Scene scene_make(const Game *game, Routine routine, uint64_t seed, uint64_t number)
{
    Dice dice = dice_for(seed, number * ROUTINE_COUNT + routine);
    Scene scene = {.routine = routine};
    set_surroundings(&scene, game, &dice);
    fill_table(&scene, game, &dice);
    (routine == ROUTINE_DESTRUCTION ? place_particle : place_ship)(&scene, game, &dice);
    return scene;
}
