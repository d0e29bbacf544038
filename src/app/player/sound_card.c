#include "app/player/sound_card.h"

#include "host/desktop.h"

#define BLOCK_SAMPLES 512

static void open_device(void *context)
{
    SoundCard *card = context;
    SDL_AudioSpec wanted = {
        .freq = SOUND_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = BLOCK_SAMPLES};
    card->was_opened = true;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        card->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (card->device) {
        SDL_PauseAudioDevice(card->device, false);
    }
}

static void send_output(SoundCard *card)
{
    if (card->output.size > 0) {
        SDL_QueueAudio(card->device, card->output.bytes, (Uint32)card->output.size);
        buffer_truncate(&card->output, 0);
    }
}

void sound_card_play(SoundCard *card, const Sample *samples, size_t count, double volume)
{
    if (volume > 0 && !card->was_opened && count > 0) {
        /* Without a card, ALSA prints a line for each thing that it tries. */
        desktop_call_quietly(open_device, card);
    }
    if (card->device && count > 0) {
        size_t queued = SDL_GetQueuedAudioSize(card->device) / sizeof(Sample);
        card->queue.volume = volume;
        sound_queue_feed(&card->queue, samples, count, queued, &card->output);
        send_output(card);
    }
}

void sound_card_stop(SoundCard *card)
{
    sound_queue_stop(&card->queue, &card->output);
    send_output(card);
}

void sound_card_close(SoundCard *card)
{
    if (card->device) {
        SDL_CloseAudioDevice(card->device);
    }
    buffer_free(&card->output);
    *card = (SoundCard){0};
}
