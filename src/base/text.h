/* The one reader for text that people type.
 *
 * Lines may end in LF, CRLF or CR, or the last in nothing. The encoding is UTF-8 or Latin-1, or
 * UTF-16 after a byte order mark. Lines come out as UTF-8, with tabs and no-break spaces as spaces.
 *
 *     for (char *line; (line = text_next_line(&reader));) {
 *         text_strip_comment(line, '#');
 *         for (char *word; (word = text_next_word(&line));) { ... }
 *     }
 */
#pragma once

#include "base/bits.h"
#include "base/safe_text.h"

#define TEXT_MAX_SIZE (64 * MEGABYTE)

typedef struct {
    SafeText name;
    Buffer text;
    size_t position;
    unsigned line; /* the number of the last line returned, from 1 */
} TextReader;

/* Refuses what is plainly not text. A failure leaves nothing to close. */
bool text_open(TextReader *reader, const char *name, const void *bytes, size_t size,
               ArcError *error);
void text_close(TextReader *reader);

/* If the bytes start with the mark of UTF-16, fills the empty `text` with them as UTF-8. */
bool text_from_utf16(const uint8_t *bytes, size_t size, Buffer *text);

/* The next line that is not blank, trimmed; or NULL. The caller may change it in place, and it
 * lasts until the reader is closed. */
char *text_next_line(TextReader *reader);

/* The next line, even if blank, with its indentation and its tabs; or NULL. */
char *text_next_raw_line(TextReader *reader);

/* Fails with "NAME:LINE: message", made safe for a terminal. */
ARC_PRINTF(3) bool text_fail(const TextReader *reader, ArcError *error, const char *format, ...);

/* Cuts the next word out of a line and moves the cursor past it. NULL if there is none. */
char *text_next_word(char **cursor);

/* Ends the line at the first `marker`, and drops the blanks before that. */
void text_strip_comment(char *line, char marker);
char *text_trim(char *text);

/* These ignore the case of ASCII letters, whatever the locale. */
char text_lower(char character);
int text_compare(const char *a, const char *b);
bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* How much some lines, which each end in '\n', have in common. */
size_t text_shared_start(const char *lines);
