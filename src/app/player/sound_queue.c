#include "app/player/sound_queue.h"

#include <math.h>

#define FADE_SAMPLES 256
#define MOST_STRETCH 0.005      /* a twelfth of a semitone */
#define AVERAGING_SAMPLES 48000 /* cards take sound in blocks, so one reading says little */

static void append_mix(Buffer *output, Sample from, Sample to, double part, double gain)
{
    Sample mix = {(int16_t)lround((from.left + (to.left - from.left) * part) * gain),
                  (int16_t)lround((from.right + (to.right - from.right) * part) * gain)};
    buffer_append(output, &mix, sizeof mix);
}

void sound_queue_stop(SoundQueue *queue, Buffer *output)
{
    for (int i = 1; queue->is_playing && i <= FADE_SAMPLES; i++) {
        append_mix(output, queue->previous, (Sample){0}, (double)i / FADE_SAMPLES, queue->gain);
    }
    queue->is_playing = false;
}

static void start(SoundQueue *queue, size_t queued, Buffer *output)
{
    *queue = (SoundQueue){
        .volume = queue->volume, .is_playing = true, .average_length = SOUND_QUEUE_TARGET};
    if (queued < SOUND_QUEUE_TARGET) {
        buffer_extend(output, (SOUND_QUEUE_TARGET - queued) * sizeof(Sample));
    }
}

/* How far to move through the input for each sample of output. */
static double choose_stride(SoundQueue *queue, size_t count, size_t queued)
{
    double weight = fmin(1, (double)count / AVERAGING_SAMPLES);
    queue->average_length += ((double)queued - queue->average_length) * weight;
    double excess = queue->average_length / (double)SOUND_QUEUE_TARGET - 1;
    return 1 + MOST_STRETCH * fmax(-1, fmin(1, 2 * excess));
}

void sound_queue_feed(SoundQueue *queue, const Sample *input, size_t count, size_t queued,
                      Buffer *output)
{
    if (queued > (queue->is_playing ? SOUND_QUEUE_LIMIT : SOUND_QUEUE_TARGET)) {
        sound_queue_stop(queue, output);
        return;
    }
    if (!queue->is_playing || queued == 0) {
        start(queue, queued, output);
    }
    double stride = choose_stride(queue, count, queued);
    for (size_t i = 0; i < count; i++) {
        while (queue->position < 1) {
            queue->gain = fmin(queue->volume, queue->gain + 1.0 / FADE_SAMPLES);
            append_mix(output, queue->previous, input[i], queue->position, queue->gain);
            queue->position += stride;
        }
        queue->position -= 1;
        queue->previous = input[i];
    }
}
