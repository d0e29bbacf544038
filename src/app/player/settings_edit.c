#include "app/player/settings_edit.h"

#include <string.h>

#include "base/text.h"

enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END_OF_FILE = 0x1A };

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

/* The file with one ASCII character for each of its bytes, so that a place in one is a place in the
 * other. */
static Buffer outline_of(const Buffer *file)
{
    Buffer outline = {0};
    for (size_t at = 0; at < file->size;) {
        uint32_t character = 0;
        for (size_t end = at + utf8_decode(file->bytes + at, file->size - at, &character); at < end;
             at++) {
            buffer_append_byte(&outline, (uint8_t)plain_form(character));
        }
    }
    if (outline.size > 0 && outline.bytes[outline.size - 1] == DOS_END_OF_FILE) {
        buffer_truncate(&outline, outline.size - 1);
    }
    return outline;
}

/* `start` and `end` point into the outline. */
static void splice(Buffer *file, const Buffer *outline, const char *start, const char *end,
                   const char *text)
{

    size_t head = (size_t)(start - buffer_text(outline));
    size_t tail = (size_t)(end - buffer_text(outline));
    Buffer edited = {.failed = outline->failed || file->failed};
    buffer_append(&edited, buffer_text(file), head);
    buffer_append_text(&edited, text);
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
    Buffer narrow = {0};
    if (text_from_utf16(file->bytes, file->size, &narrow)) {
        buffer_free(file);
        *file = narrow;
    }
    Buffer outline = outline_of(file);
    const char *text = buffer_text(&outline), *end = text + outline.size;
    const char *old = NULL, *after_mention = NULL, *ending = line_ending(text);
    for (const char *line = text; line < end; line += strcspn(line, "\r\n") + 1) {
        const char *start = skip_blanks(line), *found = value_in(start, name);
        old = found ? found : old;
        if (*start == '#' && value_in(start + 1, name)) {
            after_mention = line + strcspn(line, "\r\n");
        }
    }
    LOCAL_BUFFER added = {0};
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
    buffer_free(&outline);
}
