/* A growable run of bytes or text. Start from {0}.
 *
 * If memory runs short, `failed` is set and later additions do nothing, so one check at the end
 * is enough. A zero byte always follows the contents. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "arclander/error.h"
#include "base/array.h"

#define BUFFER_VPRINTF ARC_FORMAT(2, 0)

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} Buffer;

/* Adds `size` zero bytes and returns the first, or NULL. */
void *buffer_extend(Buffer *buffer, size_t size);

void buffer_append(Buffer *buffer, const void *bytes, size_t size);
void buffer_append_byte(Buffer *buffer, uint8_t byte);
void buffer_append_le32(Buffer *buffer, uint32_t word);
void buffer_append_text(Buffer *buffer, const char *text);
ARC_PRINTF(2) void buffer_printf(Buffer *buffer, const char *format, ...);
/* Replaces the contents, of which no argument may be part, and returns them. */
ARC_PRINTF(2) const char *buffer_set(Buffer *buffer, const char *format, ...);
BUFFER_VPRINTF void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);

bool buffer_equal(const Buffer *a, const Buffer *b);

/* Never NULL. Valid until the buffer next changes. */
const char *buffer_text(const Buffer *buffer);

/* In a run of texts that each end with a zero: the one after `text`, or with NULL the first. */
const char *buffer_next_text(const Buffer *buffer, const char *text);

/* Hands the contents to the caller to free, and empties the buffer. NULL if it had failed. */
void *buffer_release(Buffer *buffer);

/* A copy for the caller to free, with a zero byte after it. NULL if memory is short. */
void *buffer_copy(const void *bytes, size_t size);

void buffer_truncate(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);

/* In place of Buffer, declares variables that are freed as their block is left. */
#define LOCAL_BUFFER __attribute__((cleanup(buffer_free))) Buffer
