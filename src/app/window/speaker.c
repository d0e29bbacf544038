#include "app/window/speaker.h"

#include <fcntl.h>
#include <unistd.h>

#define BLOCK_SAMPLES 512

/* Returns a copy of standard error with which to restore it, or -1. */
static int silence_errors(void)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0) {
        return -1;
    }
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (saved >= 0) {
        dup2(nowhere, STDERR_FILENO);
    }
    close(nowhere);
    return saved;
}

static void open_device(Speaker *speaker)
{
    SDL_AudioSpec wanted = {
        .freq = SOUND_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = BLOCK_SAMPLES};
    speaker->was_opened = true;
    int errors = silence_errors(); /* without a card, ALSA prints a line for each thing it tries */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (errors >= 0) {
        dup2(errors, STDERR_FILENO);
        close(errors);
    }
    if (speaker->device) {
        SDL_PauseAudioDevice(speaker->device, false);
    }
}

static void send_output(Speaker *speaker)
{
    if (speaker->output.size > 0) {
        SDL_QueueAudio(speaker->device, speaker->output.bytes, (Uint32)speaker->output.size);
        buffer_truncate(&speaker->output, 0);
    }
}

void speaker_play(Speaker *speaker, const Sample *samples, size_t count, double volume)
{
    if (volume > 0 && !speaker->was_opened && count > 0) {
        open_device(speaker);
    }
    if (speaker->device && count > 0) {
        size_t queued = SDL_GetQueuedAudioSize(speaker->device) / sizeof(Sample);
        speaker->queue.volume = volume;
        sound_queue_feed(&speaker->queue, samples, count, queued, &speaker->output);
        send_output(speaker);
    }
}

void speaker_stop(Speaker *speaker)
{
    sound_queue_stop(&speaker->queue, &speaker->output);
    send_output(speaker);
}

void speaker_close(Speaker *speaker)
{
    if (speaker->device) {
        SDL_CloseAudioDevice(speaker->device);
    }
    buffer_free(&speaker->output);
    *speaker = (Speaker){0};
}
