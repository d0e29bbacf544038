/* VIDC plays its channels in turn through one converter, so its output is full of switching noise
 * that the board filters off. Here the level is averaged over slices of a sample, which a low-pass
 * filter then smooths. Slices are counted in whole numbers, so the output cannot drift. */
#include "machine/av/speaker.h"

#include "base/bits.h"

#include <math.h>
#include <stdlib.h>

#define COUPLING_HZ 5.0 /* the output's capacitor blocks any steady level */

enum { SLICES_PER_SAMPLE = 4, SECONDS_KEPT = 2, SIDES = 2, SECTIONS = 2 };

/* Two of these make a Butterworth filter of the fourth order. */
typedef struct {
    double gain, feedback[2];
} Section;

typedef struct {
    double area; /* under the slice so far */
    double memory[SECTIONS][2];
    double steady;
} Side;

struct Speaker {
    Section sections[SECTIONS];
    double coupling;
    uint64_t slice_rate;

    ArcTime time;
    uint64_t filled; /* of a slice, which lasts ARC_SECOND of these units */
    unsigned slices;
    Side sides[SIDES];

    size_t capacity, oldest, count;
    int16_t pairs[][SIDES];
};

static Section low_pass(double cutoff, double rate, double damping)
{
    double k = tan(PI * cutoff / rate);
    double scale = 1 / (1 + damping * k + k * k);
    return (Section){k * k * scale, {2 * (k * k - 1) * scale, (1 - damping * k + k * k) * scale}};
}

void speaker_set_filter(Speaker *speaker, ArcSoundFilter filter)
{
    /* The second is the nearest to an A3010's measured response: see docs/performance.md. */
    double cutoff = filter == ARC_SOUND_A3010 ? 2840 : 9000;
    double rate = (double)speaker->slice_rate;
    for (int index = 0; index < SECTIONS; index++) {
        speaker->sections[index] = low_pass(MIN(cutoff, rate / (double)SLICES_PER_SAMPLE / 4), rate,
                                            2 * cos(PI * (2 * index + 1) / (4 * SECTIONS)));
    }
}

Speaker *speaker_create(unsigned rate, ArcSoundFilter filter)
{
    size_t capacity = (size_t)rate * SECONDS_KEPT;
    Speaker *speaker = calloc(1, sizeof *speaker + capacity * sizeof speaker->pairs[0]);
    if (!speaker) {
        return NULL;
    }
    speaker->capacity = capacity;
    speaker->slice_rate = (uint64_t)rate * SLICES_PER_SAMPLE;
    speaker->coupling = 2 * PI * COUPLING_HZ / rate;
    speaker_set_filter(speaker, filter);
    return speaker;
}

void speaker_destroy(Speaker *speaker)
{
    free(speaker);
}

void speaker_restart(Speaker *speaker, ArcTime now)
{
    speaker->time = now;
    speaker->filled = speaker->count = speaker->slices = 0;
    speaker->sides[0] = speaker->sides[1] = (Side){0};
}

static double filter_slice(const Speaker *speaker, Side *side)
{
    /* The offset keeps silence from fading into denormal numbers, which are slow. */
    double value = side->area / (double)ARC_SECOND + 1e-9;
    side->area = 0;
    for (int index = 0; index < SECTIONS; index++) {
        const Section *section = &speaker->sections[index];
        double *memory = side->memory[index];
        double in = section->gain * value;
        value = in + memory[0];
        memory[0] = 2 * in - section->feedback[0] * value + memory[1];
        memory[1] = in - section->feedback[1] * value;
    }
    return value;
}

static int16_t to_sample(const Speaker *speaker, Side *side, double value)
{
    side->steady += (value - side->steady) * speaker->coupling;
    double scaled = (value - side->steady) * INT16_MAX / (double)VIDC_FULL_LEVEL;
    return (int16_t)lrint(MAX(INT16_MIN, MIN(scaled, INT16_MAX)));
}

static void end_slice(Speaker *speaker)
{
    double left = filter_slice(speaker, &speaker->sides[0]);
    double right = filter_slice(speaker, &speaker->sides[1]);
    speaker->filled = 0;
    if (++speaker->slices % SLICES_PER_SAMPLE != 0) {
        return;
    }
    int16_t *pair = speaker->pairs[(speaker->oldest + speaker->count) % speaker->capacity];
    pair[0] = to_sample(speaker, &speaker->sides[0], left);
    pair[1] = to_sample(speaker, &speaker->sides[1], right);
    if (speaker->count < speaker->capacity) {
        speaker->count++;
    } else {
        speaker->oldest = (speaker->oldest + 1) % speaker->capacity;
    }
}

void speaker_hold(Speaker *speaker, StereoLevel level, ArcTime end)
{
    if (end <= speaker->time) {
        return;
    }
    /* Whole seconds beyond those that are kept would only be overwritten. */
    ArcTime length = end - speaker->time;
    length = MIN(length, SECONDS_KEPT * ARC_SECOND + length % ARC_SECOND);
    speaker->time = end;
    for (uint64_t units = length * speaker->slice_rate; units > 0;) {
        uint64_t part = MIN(units, ARC_SECOND - speaker->filled);
        speaker->sides[0].area += (double)(level.left * (int64_t)part);
        speaker->sides[1].area += (double)(level.right * (int64_t)part);
        units -= part;
        if ((speaker->filled += part) == ARC_SECOND) {
            end_slice(speaker);
        }
    }
}

size_t speaker_read(Speaker *speaker, int16_t *samples, size_t pairs)
{
    pairs = MIN(pairs, speaker->count);
    for (size_t index = 0; index < pairs; index++) {
        *samples++ = speaker->pairs[speaker->oldest][0];
        *samples++ = speaker->pairs[speaker->oldest][1];
        speaker->oldest = (speaker->oldest + 1) % speaker->capacity;
    }
    speaker->count -= pairs;
    return pairs;
}
