#include "xcheck/routines/behaviour.h"

#include "base/bits.h"

const char *behaviour_outcome_name(Routine routine, unsigned outcome)
{
    static const char *const names[ROUTINE_COUNT][MAX_OUTCOMES] = {
        [ROUTINE_DESTRUCTION] = {"out of reach", "nothing there", "strikes a ruin",
                                 "a bullet destroys", "a rock destroys"},
        [ROUTINE_EXHAUST] = {"no plume", "hover", "full thrust"},
    };
    return names[routine][outcome];
}

unsigned behaviour_outcome(const Game *game, const Scene *scene)
{
    if (scene->routine == ROUTINE_EXHAUST) {
        return scene->burn_rate & BURN_FULL    ? FULL_PLUME
               : scene->burn_rate & BURN_HOVER ? HOVER_PLUME
                                               : NO_PLUME;
    }
    if (scene->height >= game->reach) {
        return OUT_OF_REACH;
    }
    if (scene->map_byte >= MAP_FIRST_RUIN) {
        return scene->map_byte == MAP_EMPTY ? NOTHING_THERE : STRIKES_RUIN;
    }
    return scene->is_rock ? ROCK_DESTROYS : BULLET_DESTROYS;
}

typedef struct {
    const Game *game;
    const Scene *scene;
    const Result *result;
    unsigned outcome;
    const uint32_t *before, *after; /* the registers */
    ArcError *error;
    bool failed;
} Check;

/* The first failure is the one that is reported. */
static void expect_within(Check *check, const char *what, uint32_t actual, uint32_t least,
                          uint32_t span)
{
    if (check->failed || actual - least <= span) {
        return;
    }
    check->failed = true;
    if (span == 0) {
        arc_fail(check->error, "%s is 0x%X, not 0x%X", what, actual, least);
    } else {
        arc_fail(check->error, "%s is 0x%X, not from 0x%X to 0x%X", what, actual, least,
                 least + span);
    }
}

static void expect(Check *check, const char *what, uint32_t actual, uint32_t expected)
{
    expect_within(check, what, actual, expected, 0);
}

static uint32_t word_at(const Check *check, uint32_t address)
{
    return memory_word(check->result->memory, address);
}

static uint32_t particle_word(const Check *check, uint32_t slot, unsigned word)
{
    return word_at(check, check->game->table + slot * PARTICLE_SIZE + 4 * word);
}

static void expect_exit(Check *check, uint32_t address)
{
    expect(check, "the address at which it ends", check->after[PC] & R15_ADDRESS, address);
    expect(check, "the stack pointer", check->after[SP], check->before[SP]);
}

/* Returns the number of particles. */
static uint32_t expect_table(Check *check, uint32_t added, uint32_t deleted)
{
    const Game *game = check->game;
    uint32_t count = MIN(check->scene->particle_count + added, game->capacity) - deleted;
    expect(check, "the number of particles", word_at(check, game->count), count);
    expect(check, "the flags that end the list", particle_word(check, count, PARTICLE_FLAGS), 0);
    if (game->is_lander) {
        expect(check, "particleEnd", word_at(check, game->table_end),
               game->table + count * PARTICLE_SIZE);
    }
    return count;
}

/* ---- Destruction ---- */

static void expect_map_and_score(Check *check, uint32_t ruin, uint32_t points)
{
    const Scene *scene = check->scene;
    expect(check, "the map byte", check->result->memory->bytes[scene->map_address],
           check->outcome >= BULLET_DESTROYS ? ruin : scene->map_byte);
    expect(check, "the score", word_at(check, check->game->score),
           scene->score + (check->outcome == BULLET_DESTROYS ? points : 0));
}

static void expect_return(Check *check, uint32_t flags)
{
    expect_exit(check, check->game->caller);
    for (unsigned i = 0; i < PARTICLE_FLAGS; i++) {
        expect(check, "a register that holds the particle", check->after[i], check->before[i]);
    }
    expect(check, "R7", check->after[PARTICLE_FLAGS], flags);
}

/* R8 on entry to AddExplosionToBuffer, or 0 if it did not run. */
static uint32_t explosion_size(const Check *check)
{
    for (size_t i = 0; i < check->result->step_count; i++) {
        const Registers *registers = &check->result->steps[i].after;
        if (next_address(registers) == check->game->add_explosion) {
            return registers->r[8];
        }
    }
    return 0;
}

static void check_lander_destruction(Check *check)
{
    Strike strike = game_strike(check->game, check->scene->map_byte);
    const Game *game = check->game;
    expect_map_and_score(check, strike.ruin, strike.points);
    if (check->outcome != OUT_OF_REACH) {
        expect(check, "objectType, which holds R14 with its flags,",
               word_at(check, game->saved_link), check->before[LR]);
    }
    if (check->outcome < STRIKES_RUIN) {
        expect_return(check, check->before[PARTICLE_FLAGS]);
        expect_table(check, 0, 0);
        return;
    }
    expect(check, "R8 for AddExplosionToBuffer", explosion_size(check), strike.size);
    expect_exit(check, game->next_particle);
    uint32_t last = expect_table(check, strike.particles, 1);
    for (unsigned i = 0; i < PARTICLE_FLAGS; i++) {
        expect(check, "a word of the particle that fills the gap",
               particle_word(check, check->scene->slot, i), particle_word(check, last, i));
    }
}

static void check_demo_destruction(Check *check)
{
    Strike strike = game_strike(check->game, check->scene->map_byte);
    expect_map_and_score(check, strike.ruin, strike.points);
    expect_return(check, check->outcome < STRIKES_RUIN ? check->before[PARTICLE_FLAGS] : 0);
    expect_table(check, check->outcome < STRIKES_RUIN ? 0 : strike.particles, 0);
}

/* ---- The exhaust ---- */

static void check_exhaust(Check *check)
{
    const Game *game = check->game;
    Plume plume = game_plume(game, check->scene->ship);
    const uint32_t added[] = {
        [NO_PLUME] = 0, [HOVER_PLUME] = plume.hover_count, [FULL_PLUME] = plume.full_count};
    expect_exit(check, game->is_lander ? game->code[ROUTINE_EXHAUST].end : game->caller);
    uint32_t count = expect_table(check, added[check->outcome], 0);
    for (uint32_t slot = check->scene->particle_count; slot < count; slot++) {
        for (unsigned axis = 0; axis < AXES; axis++) {
            expect(check, "a new particle's position", particle_word(check, slot, axis),
                   plume.position[axis]);
            expect_within(check, "a new particle's velocity",
                          particle_word(check, slot, AXES + axis),
                          plume.velocity[axis] - plume.spread[axis], 2 * plume.spread[axis]);
        }
        expect_within(check, "a new particle's life", particle_word(check, slot, PARTICLE_LIFE),
                      plume.shortest_life, plume.extra_life);
        expect(check, "a new particle's flags word", particle_word(check, slot, PARTICLE_FLAGS),
               plume.flags);
    }
}

bool behaviour_check(const Game *game, const Scene *scene, const Result *result, ArcError *error)
{
    Check check = {.game = game,
                   .scene = scene,
                   .result = result,
                   .outcome = behaviour_outcome(game, scene),
                   .before = scene->state.registers.r,
                   .after = result->steps[result->step_count - 1].after.r,
                   .error = error};
    if (scene->routine == ROUTINE_EXHAUST) {
        check_exhaust(&check);
    } else if (game->is_lander) {
        check_lander_destruction(&check);
    } else {
        check_demo_destruction(&check);
    }
    return !check.failed;
}
