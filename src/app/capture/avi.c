#include "app/capture/avi.h"

#include "base/bits.h"
#include "base/buffer.h"

enum { STREAM_HEADER_WORDS = 14 };

static void append_chunk(Buffer *bytes, const char *name, const uint32_t *words, size_t count)
{
    buffer_append_text(bytes, name);
    buffer_append_le32(bytes, (uint32_t)(4 * count));
    for (size_t i = 0; i < count; i++) {
        buffer_append_le32(bytes, words[i]);
    }
}

/* Frees `contents`, which start with the list's name. */
static void append_list(Buffer *bytes, Buffer *contents)
{
    buffer_append_text(bytes, "LIST");
    buffer_append_le32(bytes, (uint32_t)contents->size);
    buffer_append(bytes, contents->bytes, contents->size);
    buffer_free(contents);
}

static void append_stream(Buffer *bytes, const char *kind, uint32_t rate, uint32_t seconds,
                          uint32_t sample_size, const uint32_t *format, size_t count)
{
    const uint32_t header[STREAM_HEADER_WORDS] = {
        read_le32((const uint8_t *)kind), [5] = seconds, [6] = rate, [11] = sample_size};
    Buffer list = {0};
    buffer_append_text(&list, "strl");
    append_chunk(&list, "strh", header, COUNT_OF(header));
    append_chunk(&list, "strf", format, count);
    append_list(bytes, &list);
}

/* Sizes of 0 mean that the end is not known, and a negative height that rows run downwards. */
void avi_begin(FILE *stream, const AviFormat *format)
{
    const uint32_t header[14] = {[6] = 1U + format->has_sound, [8] = format->width, format->height};
    const uint32_t bitmap[10] = {40, format->width, 0U - format->height, 1U | 24U << 16};
    const uint32_t wave[] = {1U | 2U << 16, SOUND_RATE, SOUND_RATE * 4, 4U | 16U << 16};
    Buffer bytes = {0}, list = {0};
    buffer_append_text(&list, "hdrl");
    append_chunk(&list, "avih", header, COUNT_OF(header));
    append_stream(&list, "vids", format->pictures, format->seconds, 0, bitmap, COUNT_OF(bitmap));
    if (format->has_sound) {
        append_stream(&list, "auds", SOUND_RATE, 1, 4, wave, COUNT_OF(wave));
    }
    append_chunk(&bytes, "RIFF", NULL, 0);
    buffer_append_text(&bytes, "AVI ");
    append_list(&bytes, &list);
    append_chunk(&bytes, "LIST", NULL, 0);
    buffer_append_text(&bytes, "movi");
    fwrite(buffer_text(&bytes), 1, bytes.size, stream);
    buffer_free(&bytes);
}

void avi_add_picture(FILE *stream, const uint8_t *bytes, size_t size)
{
    fputs("00db", stream);
    write_word(stream, (uint32_t)size);
    fwrite(bytes, size, 1, stream);
}

void avi_add_sound(FILE *stream, const Sample *samples, size_t count)
{
    fputs("01wb", stream);
    write_word(stream, (uint32_t)(4 * count));
    for (size_t i = 0; i < count; i++) {
        write_word(stream, samples ? sample_word(samples[i]) : 0);
    }
}
