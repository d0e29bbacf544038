#include "app/capture/wav.h"

#include <errno.h>
#include <string.h>

#include "host/file.h"

enum { HEADER_SIZE = 44, SAMPLE_SIZE = 4, FORMAT_PCM = 1, CHANNELS = 2, BITS = 16 };

/* Players take the largest size to mean "until the end", which suits a pipe or a killed run. */
static void write_header(FILE *file, uint64_t samples)
{
    uint32_t size = (uint32_t)MIN(samples * SAMPLE_SIZE, UINT32_MAX - HEADER_SIZE + 1);
    fputs("RIFF", file);
    write_word(file, size + HEADER_SIZE - 8);
    fputs("WAVEfmt ", file);
    write_word(file, 16);
    write_word(file, FORMAT_PCM | CHANNELS << 16);
    write_word(file, SOUND_RATE);
    write_word(file, SOUND_RATE * SAMPLE_SIZE);
    write_word(file, SAMPLE_SIZE | BITS << 16);
    fputs("data", file);
    write_word(file, size);
}

bool wav_open(Wav *wav, const char *path, ArcError *error)
{
    *wav = (Wav){.path = path, .file = file_create(path, error)};
    if (wav->file) {
        write_header(wav->file, UINT32_MAX);
    }
    return wav->file != NULL;
}

void wav_add(Wav *wav, const Sample *samples, size_t count)
{
    for (size_t i = 0; wav->file && i < count; i++) {
        write_word(wav->file, sample_word(samples[i]));
        wav->samples++;
    }
}

bool wav_close(Wav *wav, ArcError *error)
{
    if (!wav->file) {
        return true;
    }
    if (fseek(wav->file, 0, SEEK_SET) == 0) {
        write_header(wav->file, wav->samples);
    }
    bool ok = !ferror(wav->file);
    ok = fclose(wav->file) == 0 && ok;
    wav->file = NULL;
    return ok || arc_fail(error, "%s: cannot be written: %s", wav->path, strerror(errno));
}
