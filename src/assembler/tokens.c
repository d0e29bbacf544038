#include "assembler/tokens.h"

#include "assembler/internal.h"

enum {
    FIRST_TOKEN = 0x7F,
    LINE_NUMBER = 0x8D,
    FIRST_ESCAPE = 0xC6, /* this and the next two are followed by a second byte */
    FIRST_ESCAPED = 0x8E,
};

/* A full stop marks a keyword that BASIC does not see at the start of a longer name. */
/* clang-format off */
static const char *const one_byte[] = {
    "OTHERWISE",
    "AND", "DIV", "EOR", "MOD", "OR", "ERROR", "LINE", "OFF",
    "STEP", "SPC", "TAB(", "ELSE", "THEN", NULL, "OPENIN", "PTR.",
    "PAGE.", "TIME.", "LOMEM.", "HIMEM.", "ABS", "ACS", "ADVAL", "ASC",
    "ASN", "ATN", "BGET.", "COS", "COUNT.", "DEG", "ERL.", "ERR.",
    "EVAL", "EXP", "EXT.", "FALSE.", "FN", "GET", "INKEY", "INSTR(",
    "INT", "LEN", "LN", "LOG", "NOT", "OPENUP", "OPENOUT", "PI.",
    "POINT(", "POS.", "RAD", "RND.", "SGN", "SIN", "SQR", "TAN",
    "TO", "TRUE.", "USR", "VAL", "VPOS.", "CHR$", "GET$", "INKEY$",
    "LEFT$(", "MID$(", "RIGHT$(", "STR$", "STRING$(", "EOF.", NULL, NULL,
    NULL, "WHEN", "OF", "ENDCASE.", "ELSE", "ENDIF.", "ENDWHILE.", "PTR.",
    "PAGE.", "TIME.", "LOMEM.", "HIMEM.", "SOUND", "BPUT.", "CALL", "CHAIN",
    "CLEAR.", "CLOSE.", "CLG.", "CLS.", "DATA", "DEF", "DIM", "DRAW",
    "END.", "ENDPROC.", "ENVELOPE", "FOR", "GOSUB", "GOTO", "GCOL", "IF",
    "INPUT", "LET", "LOCAL", "MODE", "MOVE", "NEXT", "ON", "VDU",
    "PLOT", "PRINT", "PROC", "READ", "REM", "REPEAT", "REPORT.", "RESTORE",
    "RETURN.", "RUN.", "STOP.", "COLOUR", "TRACE", "UNTIL", "WIDTH", "OSCLI",
};
static const char *const functions[] = {"SUM", "BEAT"};
static const char *const commands[] = {
    "APPEND", "AUTO", "CRUNCH", "DELETE", "EDIT", "HELP.", "LIST", "LOAD", "LVAR.",
    "NEW.", "OLD.", "RENUMBER", "SAVE", "TEXTLOAD", "TEXTSAVE", "TWIN.", "TWINO",
    "INSTALL",
};
static const char *const statements[] = {
    "CASE", "CIRCLE", "FILL", "ORIGIN", "POINT", "RECTANGLE", "SWAP", "WHILE",
    "WAIT.", "MOUSE", "QUIT.", "SYS", "INSTALL", "LIBRARY", "TINT", "ELLIPSE",
    "BEATS", "TEMPO", "VOICES", "VOICE", "STEREO", "OVERLAY",
};
/* clang-format on */

static const struct {
    const char *const *names;
    size_t count;
} tables[] = {{functions, COUNT_OF(functions)},
              {commands, COUNT_OF(commands)},
              {statements, COUNT_OF(statements)},
              {one_byte, COUNT_OF(one_byte)}};

static bool is_in_name(uint8_t byte)
{
    return (fold((char)byte) >= 'a' && fold((char)byte) <= 'z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || byte == '`';
}

Word tokens_keyword_at(const char *text)
{
    Word longest = {text, strncmp(text, "TOP", 3) == 0 && word_at(text).length == 3 ? 3 : 0};
    for (size_t table = 0; table < COUNT_OF(tables) && *text >= 'A' && *text <= 'Z'; table++) {
        for (size_t i = 0; i < tables[table].count; i++) {
            const char *name = tables[table].names[i];
            size_t length = name && *name == *text ? strcspn(name, ".") : 0;
            if ((int)length > longest.length && strncmp(text, name, length) == 0 &&
                !(name[length] == '.' && is_in_name((uint8_t)text[length]))) {
                longest.length = (int)length;
            }
        }
    }
    return longest;
}

bool tokens_start_with_keyword(const char *text)
{
    return tokens_keyword_at(text).length > 0;
}

bool tokens_recognise(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    while (at + 3 < size && bytes[at] == '\r' && bytes[at + 1] != 0xFF && bytes[at + 3] >= 4) {
        at += bytes[at + 3];
    }
    return at > 0 && at + 2 <= size && bytes[at] == '\r' && bytes[at + 1] == 0xFF;
}

/* Moves past the token, if there is one. */
static const char *take_token(const uint8_t **at, const uint8_t *end)
{
    size_t table = (size_t)(**at - FIRST_ESCAPE);
    if (table < 3 && *at + 1 < end && (size_t)((*at)[1] - FIRST_ESCAPED) < tables[table].count) {
        *at += 2;
        return tables[table].names[(*at)[-1] - FIRST_ESCAPED];
    }
    const char *name = **at >= FIRST_TOKEN ? one_byte[**at - FIRST_TOKEN] : NULL;
    *at += name != NULL;
    return name;
}

/* These go on into a name, or into a mnemonic such as ORR or MOVEQ. TOP is TO and P. */
static bool joins_next(Word keyword, uint8_t next)
{
    static const char *const joiners[] = {"FN", "PROC", "AND", "EOR", "OR", "MOVE"};
    for (size_t i = 0; i < COUNT_OF(joiners); i++) {
        if (word_is(keyword, joiners[i])) {
            return true;
        }
    }
    return (word_is(keyword, "TO") && next == 'P') ||
           !is_in_name((uint8_t)keyword.start[keyword.length - 1]) || !is_in_name(next);
}

static void append_character(Buffer *text, uint8_t byte)
{
    if (byte >= 0x80) {
        buffer_append_byte(text, 0xC0 | byte >> 6);
        byte &= 0xBF;
    }
    buffer_append_byte(text, byte == '\0' || byte == '\n' || byte == '\r' ? ' ' : byte);
}

/* Spaces are put back where a crunched line would be misread without them. */
static void list_line(const uint8_t *at, const uint8_t *end, Buffer *text)
{
    bool is_quoted = false, is_literal = false;
    while (at < end && !text->failed) {
        bool may_be_token = !is_quoted && !is_literal;
        if (may_be_token && *at == LINE_NUMBER && end - at > 3) {
            unsigned top = at[1] ^ 0x54U;
            buffer_printf(text, " %u",
                          ((top << 2 & 0xC0) | (at[2] & 0x3F)) |
                              ((top << 4 & 0xC0) | (at[3] & 0x3F)) << 8);
            at += 4;
            continue;
        }
        const char *name = may_be_token ? take_token(&at, end) : NULL;
        if (!name) {
            is_quoted ^= *at == '"';
            append_character(text, *at++);
            continue;
        }
        Word keyword = {name, (int)strcspn(name, ".")};
        is_literal = word_is(keyword, "REM") || word_is(keyword, "DATA");
        buffer_printf(text, "%s%.*s%s", is_in_name(text->bytes[text->size - 1]) ? " " : "",
                      keyword.length, name, at == end || joins_next(keyword, *at) ? "" : " ");
    }
}

bool tokens_list(const uint8_t *bytes, size_t size, Buffer *text)
{
    if (!tokens_recognise(bytes, size)) {
        return false;
    }
    for (const uint8_t *line = bytes; line[1] != 0xFF; line += line[3]) {
        buffer_printf(text, "%5u ", (unsigned)line[1] << 8 | line[2]);
        list_line(line + 4, line + line[3], text);
        buffer_append_byte(text, '\n');
    }
    return true;
}
