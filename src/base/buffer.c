#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

static bool reserve(Buffer *buffer, size_t extra)
{
    if (buffer->failed || extra >= SIZE_MAX / 2 - buffer->size) {
        buffer->failed = true;
        return false;
    }
    size_t needed = buffer->size + extra + 1;
    if (buffer->bytes && needed <= buffer->capacity) {
        return true;
    }
    size_t capacity = MAX(needed, 2 * buffer->capacity);
    uint8_t *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void *buffer_extend(Buffer *buffer, size_t size)
{
    if (!reserve(buffer, size)) {
        return NULL;
    }
    uint8_t *added = buffer->bytes + buffer->size;
    memset(added, 0, size + 1);
    buffer->size += size;
    return added;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t size)
{
    void *added = buffer_extend(buffer, size);
    if (added && size > 0) {
        memcpy(added, bytes, size);
    }
}

void buffer_append_byte(Buffer *buffer, uint8_t byte)
{
    buffer_append(buffer, &byte, 1);
}

void buffer_append_le32(Buffer *buffer, uint32_t word)
{
    uint8_t bytes[4];
    write_le32(bytes, word);
    buffer_append(buffer, bytes, sizeof bytes);
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (length < 0) {
        buffer->failed = true;
        return;
    }
    char *added = buffer_extend(buffer, (size_t)length);
    if (added) {
        vsnprintf(added, (size_t)length + 1, format, arguments);
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_set(Buffer *buffer, const char *format, ...)
{
    buffer_truncate(buffer, 0);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
    return buffer_text(buffer);
}

bool buffer_equal(const Buffer *a, const Buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? (const char *)buffer->bytes : "";
}

void *buffer_release(Buffer *buffer)
{
    if (!buffer_extend(buffer, 0)) {
        buffer_free(buffer);
        return NULL;
    }
    void *bytes = buffer->bytes;
    *buffer = (Buffer){0};
    return bytes;
}

void *buffer_copy(const void *bytes, size_t size)
{
    Buffer copy = {0};
    buffer_append(&copy, bytes, size);
    return buffer_release(&copy);
}

void buffer_truncate(Buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->bytes[size] = 0;
    }
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

const char *buffer_next_text(const Buffer *buffer, const char *text)
{
    text = text ? text + strlen(text) + 1 : buffer_text(buffer);
    return text < buffer_text(buffer) + buffer->size ? text : NULL;
}
