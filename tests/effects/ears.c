#include "effects/ears.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

void hear_run(Heard *heard, Launch launch, const char *flight, bool effects, size_t frames)
{
    static uint8_t memory[0x20000];
    Settings settings = options_default().settings;
    Session *session;
    ArcError error;
    assert_true(file_write("test.flight", flight, strlen(flight), NULL));
    settings.effects = effects;
    launch.input = "test.flight";
    assert_int_equal(
        session_open(&session, &launch, &settings, &(Outputs){.wav = "test.wav"}, &error),
        LAUNCH_OPENED);
    *heard = (Heard){0};
    for (size_t frame = 1; frame <= frames; frame++) {
        assert_int_equal(arc_machine_run(session->machine, &(ArcLimits){.frame = true}),
                         ARC_STOP_FRAME);
        session_take_sound(session, &heard->samples);
        heard->frame_ends[frame] = heard->samples.count;
        ArcTime time = arc_machine_status(session->machine).time;
        assert_true(arc_machine_peek(session->machine, 0x8000, memory, sizeof memory));
        uLong crc = crc32(heard->checksum, (const Bytef *)&time, sizeof time);
        heard->checksum = (uint32_t)crc32(crc, memory, sizeof memory);
    }
    session_abandon(session);
}

Loudness loudness(const Heard *heard, size_t first, size_t last)
{
    double left = 0, right = 0;
    size_t start = heard->frame_ends[first - 1], end = heard->frame_ends[last];
    for (size_t i = start; i < end; i++) {
        left += pow(heard->samples.items[i].left / 32768.0, 2) / (double)(end - start);
        right += pow(heard->samples.items[i].right / 32768.0, 2) / (double)(end - start);
    }
    return (Loudness){sqrt(left), sqrt(right), sqrt((left + right) / 2)};
}

double typical_frequency(const Heard *heard, size_t first, size_t last)
{
    const Sample *samples = heard->samples.items;
    double change = 0, level = 0;
    for (size_t i = heard->frame_ends[first - 1] + 1; i < heard->frame_ends[last]; i++) {
        change += pow(samples[i].left - samples[i - 1].left, 2);
        level += pow(samples[i].left, 2);
    }
    return asin(sqrt(change / level) / 2) * SOUND_RATE / acos(-1);
}
