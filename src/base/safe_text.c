#include "base/safe_text.h"

#include <stdio.h>
#include <string.h>

bool utf8_is_continuation(uint8_t byte)
{
    return (byte & 0xC0) == 0x80;
}

size_t utf8_decode(const uint8_t *bytes, size_t size, uint32_t *character)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    *character = bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 1;
    }
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i >= size || !utf8_is_continuation(bytes[i])) {
            return 1;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 1;
    }
    *character = value;
    return length;
}

void utf8_append(Buffer *buffer, uint32_t character)
{
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    buffer_append_byte(buffer, (uint8_t)(lead[more] | character >> 6 * more));
    while (more-- > 0) {
        buffer_append_byte(buffer, (uint8_t)(0x80 | (character >> 6 * more & 0x3F)));
    }
}

static void append(Buffer *buffer, const uint8_t *bytes, size_t size, bool keep_layout)
{
    for (size_t at = 0; at < size;) {
        uint32_t code;
        at += utf8_decode(bytes + at, size - at, &code);
        bool is_kept = keep_layout && (code == '\n' || code == '\t');
        if ((code < 0x20 && !is_kept) || (code >= 0x7F && code < 0xA0)) {
            buffer_printf(buffer, "\\x%02X", code);
        } else if ((code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069)) {
            buffer_printf(buffer, "\\u%04X", code);
        } else {
            utf8_append(buffer, code);
        }
    }
}

void safe_text_append(Buffer *buffer, const void *bytes, size_t size)
{
    append(buffer, bytes, size, false);
}

void safe_text_append_lines(Buffer *buffer, const void *bytes, size_t size)
{
    append(buffer, bytes, size, true);
}

SafeText safe_text(const char *text)
{
    SafeText safe;
    LOCAL_BUFFER whole = {0};
    safe_text_append(&whole, text, strlen(text));
    if (whole.size < sizeof safe.text) {
        memcpy(safe.text, buffer_text(&whole), whole.size + 1);
    } else {
        size_t head = (sizeof safe.text - sizeof "...") / 2;
        size_t tail = whole.size - head;
        while (utf8_is_continuation(whole.bytes[head])) {
            head--;
        }
        while (utf8_is_continuation(whole.bytes[tail])) {
            tail++;
        }
        snprintf(safe.text, sizeof safe.text, "%.*s...%s", (int)head, buffer_text(&whole),
                 buffer_text(&whole) + tail);
    }
    return safe;
}
