#include "lander/effects/synth.h"

#include <math.h>

#include "base/bits.h"

#define TURN 6.2831853F
#define ATTACK_SAMPLES 96.0F /* long enough not to click */
#define FADED 0.004F         /* of its level, when a sound ends */
#define ENGINE_SECONDS 0.4F  /* longer than the slowest frame */
#define ENGINE_RISE 0.0006F  /* of its level's change, for each sample */
#define ENGINE_FALL 0.00015F /* slower, so that a pilot's taps make one roar */
#define ENGINE_LEVEL 0.5F    /* which leaves shots and blasts above it */
#define FULL_SCALE 30000.0F

/* A sine wave and filtered noise. Each pair of frequencies is its start and its end, in hertz. */
typedef struct {
    float seconds, tone, pitch[2], noise, brightness[2];
    float lowest; /* noise below this is taken out */
} Recipe;

static Recipe recipe_for(Sound sound)
{
    float size = sound.size, note = 440 * exp2f(size);
    switch (sound.kind) {
    case SOUND_SHOT: return (Recipe){0.2F, 0.4F, {1900, 220}, 0.05F, {6000, 2000}, 800};
    case SOUND_BLAST:
        return (Recipe){0.25F + 2 * size,         0.5F * size,
                        {95 - 30 * size, 28},     0.5F + 1.1F * size,
                        {2800, 260 - 180 * size}, 30};
    case SOUND_SPLASH:
        return (Recipe){0.3F + 0.9F * size,  0.04F,        {350, 1400},
                        0.2F + 0.35F * size, {9000, 3000}, 1800};
    case SOUND_REFUEL: return (Recipe){0.14F, 0.13F, {note, note}, 0, {1, 1}, 0};
    default: return (Recipe){ENGINE_SECONDS, 0.05F, {58, 58}, 1, {1, 1}, 45};
    }
}

static Glide glide(float from, float to, unsigned samples)
{
    return (Glide){from, powf(to / from, 1 / (float)samples)};
}

static float step(Glide *glide)
{
    glide->value *= glide->factor;
    return glide->value;
}

/* The coefficient of a one-pole filter. */
static float smoothing(float hertz)
{
    return 1 - expf(-TURN * hertz / SYNTH_RATE);
}

static Voice voice_for(Sound sound)
{
    Recipe recipe = recipe_for(sound);
    unsigned length = (unsigned)(recipe.seconds * SYNTH_RATE);
    float angle = (0.85F * sound.pan + 1) * TURN / 8; /* equal power, and never in one ear alone */
    return (Voice){
        .length = length,
        .level = glide(1, FADED, length),
        .pitch = glide(recipe.pitch[0] / SYNTH_RATE, recipe.pitch[1] / SYNTH_RATE, length),
        .brightness =
            glide(smoothing(recipe.brightness[0]), smoothing(recipe.brightness[1]), length),
        .tone = recipe.tone,
        .noise = recipe.noise,
        .thinness = smoothing(recipe.lowest),
        .left = sound.loudness * cosf(angle),
        .right = sound.loudness * sinf(angle)};
}

void synth_start(Synth *synth, Sound sound)
{
    Voice voice = voice_for(sound);
    if (sound.kind == SOUND_ENGINE) {
        Voice *engine = &synth->engine;
        if (engine->level.value == 0) {
            *engine = voice;
            engine->level = (Glide){0, 1};
        }
        engine->age = 0;
        engine->left = voice.left;
        engine->right = voice.right;
        synth->thrust = sound.size;
        return;
    }
    Voice *spare = synth->voices;
    for (Voice *each = spare; each < synth->voices + COUNT_OF(synth->voices); each++) {
        spare = each->length - each->age < spare->length - spare->age ? each : spare;
    }
    *spare = voice;
}

static float white_noise(Synth *synth)
{
    synth->seed = synth->seed * 1664525U + 1013904223U;
    return (float)(synth->seed >> 8) / (1 << 23) - 1;
}

static void add_voice(Synth *synth, Voice *voice, float envelope, float pair[2])
{
    float brightness = step(&voice->brightness);
    voice->low[0] += brightness * (white_noise(synth) - voice->low[0]);
    voice->low[1] += brightness * (voice->low[0] - voice->low[1]);
    voice->lowest += voice->thinness * (voice->low[1] - voice->lowest);
    voice->phase += step(&voice->pitch);
    voice->phase -= floorf(voice->phase);
    float value = voice->tone * sinf(TURN * voice->phase) +
                  voice->noise * (voice->low[1] - voice->lowest) * 2;
    value *= envelope * step(&voice->level);
    pair[0] += value * voice->left;
    pair[1] += value * voice->right;
}

/* More thrust is brighter as well as louder. */
static void add_engine(Synth *synth, float pair[2])
{
    Voice *engine = &synth->engine;
    engine->age += engine->age < engine->length;
    float wanted = engine->age < engine->length ? synth->thrust : 0;
    float lacking = wanted - engine->level.value;
    float level = engine->level.value + lacking * (lacking > 0 ? ENGINE_RISE : ENGINE_FALL);
    engine->level.value = wanted == 0 && level < FADED ? 0 : level;
    if (engine->level.value > 0) {
        engine->brightness.value = 0.025F + 0.07F * level;
        add_voice(synth, engine, ENGINE_LEVEL, pair);
    }
}

void synth_mix(Synth *synth, int16_t *samples, size_t pairs)
{
    for (size_t i = 0; i < pairs; i++) {
        float pair[2] = {0, 0};
        add_engine(synth, pair);
        for (Voice *voice = synth->voices; voice < synth->voices + COUNT_OF(synth->voices);
             voice++) {
            if (voice->age < voice->length) {
                add_voice(synth, voice, fminf(1, (float)voice->age++ / ATTACK_SAMPLES), pair);
            }
        }
        for (size_t side = 0; side < 2; side++) {
            long sum = samples[2 * i + side] + lroundf(FULL_SCALE * tanhf(pair[side]));
            samples[2 * i + side] = (int16_t)MAX(INT16_MIN, MIN(sum, INT16_MAX));
        }
    }
}
