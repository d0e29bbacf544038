#include "host/platform.h"

enum { MAX_LINE = 65536 };

bool read_plain_line(Buffer *line, bool *is_after_return)
{
    clearerr(stdin);
    for (int character; (character = getchar()) != EOF;) {
        bool is_pair = *is_after_return && character == '\n';
        *is_after_return = character == '\r';
        if (character == '\r' || (character == '\n' && !is_pair)) {
            return true;
        }
        if (!is_pair && line->size < MAX_LINE) {
            buffer_append_byte(line, (uint8_t)character);
        }
    }
    return line->size > 0 && !ferror(stdin);
}
