#include "app/player/settings_edit.h"

#include <string.h>

#include "base/text.h"

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A };

/* The file with one ASCII character for each of its bytes, or in UTF-16 for each pair, so that a
 * place in one is a place in the other. */
typedef struct {
    Buffer text;
    bool is_wide, is_big_endian;
} Outline;

static char plain_form(uint32_t character)
{
    switch (character) {
    case '\t':
    case 0xA0:
    case 0x200B:
    case BYTE_ORDER_MARK: return ' ';
    case '_': return '-';
    default: return character > 0 && character < 0x80 ? text_lower((char)character) : '?';
    }
}

static Outline outline_of(const Buffer *file)
{
    const uint8_t *bytes = file->bytes;
    uint32_t first = file->size >= 2 ? (uint32_t)(bytes[0] << 8 | bytes[1]) : 0;
    Outline outline = {.is_wide = first == BYTE_ORDER_MARK || first == 0xFFFE,
                       .is_big_endian = first == BYTE_ORDER_MARK};
    for (size_t at = 0; outline.is_wide && at + 1 < file->size; at += 2) {
        uint32_t unit =
            (uint32_t)(bytes[at + !outline.is_big_endian] << 8 | bytes[at + outline.is_big_endian]);
        buffer_append_byte(&outline.text, (uint8_t)plain_form(unit));
    }
    for (size_t at = 0; !outline.is_wide && at < file->size;) {
        uint32_t character = 0;
        for (size_t end = at + utf8_decode(bytes + at, file->size - at, &character); at < end;
             at++) {
            buffer_append_byte(&outline.text, (uint8_t)plain_form(character));
        }
    }
    if (outline.text.size > 0 && outline.text.bytes[outline.text.size - 1] == DOS_END_OF_FILE) {
        buffer_truncate(&outline.text, outline.text.size - 1);
    }
    return outline;
}

static void append_encoded(Buffer *file, const Outline *outline, const char *text)
{
    if (!outline->is_wide) {
        buffer_append_text(file, text);
        return;
    }
    while (*text) {
        uint32_t character = 0;
        text += utf8_decode((const uint8_t *)text, strlen(text), &character);
        uint8_t low = (uint8_t)character, high = (uint8_t)(character >> 8);
        buffer_append_byte(file, outline->is_big_endian ? high : low);
        buffer_append_byte(file, outline->is_big_endian ? low : high);
    }
}

/* `start` and `end` point into the outline. */
static void splice(Buffer *file, const Outline *outline, const char *start, const char *end,
                   const char *text)
{
    size_t unit = outline->is_wide ? 2 : 1;
    size_t head = (size_t)(start - buffer_text(&outline->text)) * unit;
    size_t tail = (size_t)(end - buffer_text(&outline->text)) * unit;
    Buffer edited = {.failed = outline->text.failed || file->failed};
    buffer_append(&edited, buffer_text(file), head);
    append_encoded(&edited, outline, text);
    buffer_append(&edited, buffer_text(file) + tail, file->size - tail);
    buffer_free(file);
    *file = edited;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " ");
}

/* Where the value starts, if the line gives one to this name. */
static const char *value_in(const char *line, const char *name)
{
    for (line = skip_blanks(line); *name; name++) {
        if (*line != *name) {
            return NULL;
        }
        line = *name == ' ' ? skip_blanks(line) : line + 1;
    }
    line = skip_blanks(line);
    return *line == '=' || *line == ':' ? skip_blanks(line + 1) : NULL;
}

static const char *line_ending(const char *text)
{
    const char *first = text + strcspn(text, "\r\n");
    return first[0] != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

void settings_edit(Buffer *file, const char *name, const char *value)
{
    Outline outline = outline_of(file);
    const char *text = buffer_text(&outline.text), *end = text + outline.text.size;
    const char *old = NULL, *after_mention = NULL, *ending = line_ending(text);
    for (const char *line = text; line < end; line += strcspn(line, "\r\n") + 1) {
        const char *start = skip_blanks(line), *found = value_in(start, name);
        old = found ? found : old;
        if (*start == '#' && value_in(start + 1, name)) {
            after_mention = line + strcspn(line, "\r\n");
        }
    }
    Buffer added = {0};
    if (old) {
        const char *old_end = old + strcspn(old, "#\r\n");
        while (old_end > old && old_end[-1] == ' ') {
            old_end--;
        }
        splice(file, &outline, old, old_end, value);
    } else if (after_mention) {
        splice(file, &outline, after_mention, after_mention,
               buffer_set(&added, "%s%s = %s", ending, name, value));
    } else {
        bool is_open = end > text && end[-1] != '\n' && end[-1] != '\r';
        splice(file, &outline, end, end,
               buffer_set(&added, "%s%s = %s%s", is_open ? ending : "", name, value, ending));
    }
    buffer_free(&added);
    buffer_free(&outline.text);
}
