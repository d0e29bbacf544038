#include "base/text.h"

#include "host/unicode/utf16.h"
#include <string.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    BYTE_ORDER_MARK = 0xFEFF,
    ZERO_WIDTH_SPACE = 0x200B,
    DOS_END_OF_FILE = 0x1A,
};

bool text_from_utf16(const uint8_t *bytes, size_t size, Buffer *text)
{
    bool is_big_endian = size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0;
    if (!is_big_endian && (size < 2 || memcmp(bytes, "\xFF\xFE", 2) != 0)) {
        return false;
    }
    LOCAL_BUFFER units = {0};
    for (size_t at = 0; at < size - size % 2; at++) {
        buffer_append_byte(&units, bytes[at ^ is_big_endian]);
    }
    text->failed |= units.failed;
    char *room = buffer_extend(text, size / 2 * 3);
    buffer_truncate(text, room ? utf16_to_utf8(units.bytes, size / 2, room) : 0);
    return true;
}

/* To UTF-8 with line feeds. False at a zero, which no text holds. */
static bool normalise(const uint8_t *bytes, size_t size, Buffer *text)
{
    uint32_t code = 0;
    for (size_t at = 0; at < size;) {
        size_t end = at; /* most text is printable ASCII, which goes over as it is */
        while (end < size && bytes[end] >= ' ' && bytes[end] < 0x80) {
            end++;
        }
        if (end > at) {
            buffer_append(text, bytes + at, end - at);
            code = bytes[(at = end) - 1];
            continue;
        }
        uint32_t previous = code;
        at += utf8_decode(bytes + at, size - at, &code);
        if (code == 0) {
            return false;
        }
        bool is_dropped = code == BYTE_ORDER_MARK || code == ZERO_WIDTH_SPACE ||
                          (code == '\n' && previous == '\r') ||
                          (code == DOS_END_OF_FILE && at == size);
        if (!is_dropped) {
            utf8_append(text, code == '\r' ? '\n' : code == NO_BREAK_SPACE ? ' ' : code);
        }
    }
    return true;
}

bool text_open(TextReader *reader, const char *name, const void *bytes, size_t size,
               ArcError *error)
{
    *reader = (TextReader){.name = safe_text(name)};
    LOCAL_BUFFER narrow = {0};
    bool is_text = text_from_utf16(bytes, size, &narrow)
                       ? normalise(narrow.bytes, narrow.size, &reader->text)
                       : normalise(bytes, size, &reader->text);
    reader->text.failed |= narrow.failed;
    if (is_text && !reader->text.failed) {
        return true;
    }
    text_close(reader);
    return arc_fail(error, "%s: %s", reader->name.text,
                    is_text
                        ? "out of memory"
                        : "is not text: it holds zero bytes (if it is UTF-16, save it as UTF-8)");
}

void text_close(TextReader *reader)
{
    buffer_free(&reader->text);
}

char *text_next_raw_line(TextReader *reader)
{
    if (reader->position >= reader->text.size) {
        return NULL;
    }
    char *line = (char *)reader->text.bytes + reader->position;
    size_t length = strcspn(line, "\n");
    line[length] = '\0';
    reader->position += length + 1;
    reader->line++;
    return line;
}

char *text_next_line(TextReader *reader)
{
    for (char *line; (line = text_next_raw_line(reader));) {
        for (char *tab = line; (tab = strchr(tab, '\t'));) {
            *tab = ' ';
        }
        line = text_trim(line);
        if (*line != '\0') {
            return line;
        }
    }
    return NULL;
}

bool text_fail(const TextReader *reader, ArcError *error, const char *format, ...)
{
    LOCAL_BUFFER cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    arc_fail(error, "%s:%u: %s", reader->name.text, reader->line,
             safe_text(buffer_text(&cause)).text);
    return false;
}

static bool is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static char *skip_blanks(char *text)
{
    while (is_blank(*text)) {
        text++;
    }
    return text;
}

static void cut_at(const char *text, char *end)
{
    while (end > text && is_blank(end[-1])) {
        end--;
    }
    *end = '\0';
}

char *text_next_word(char **cursor)
{
    char *word = skip_blanks(*cursor);
    char *end = word;
    while (*end != '\0' && !is_blank(*end)) {
        end++;
    }
    *cursor = skip_blanks(end);
    *end = '\0';
    return end > word ? word : NULL;
}

void text_strip_comment(char *line, char marker)
{
    char *comment = strchr(line, marker);
    if (comment) {
        cut_at(line, comment);
    }
}

char *text_trim(char *text)
{
    cut_at(text, text + strlen(text));
    return skip_blanks(text);
}

char text_lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

static size_t common_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] != '\0' && text_lower(a[length]) == text_lower(b[length])) {
        length++;
    }
    return length;
}

int text_compare(const char *a, const char *b)
{
    size_t length = common_length(a, b);
    return (uint8_t)text_lower(a[length]) - (uint8_t)text_lower(b[length]);
}

bool text_equal(const char *a, const char *b)
{
    return text_compare(a, b) == 0;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return prefix[common_length(text, prefix)] == '\0';
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && text_equal(text + length - strlen(suffix), suffix);
}

size_t text_shared_start(const char *lines)
{
    size_t length = strcspn(lines, "\n");
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
        size_t same = 0;
        while (same < length && text_lower(line[same]) == text_lower(lines[same])) {
            same++;
        }
        length = same;
    }
    return length;
}
