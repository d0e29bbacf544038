#include "formats/program/file_words.h"

#include <string.h>

#include "base/bits.h"
#include "base/number.h"
#include "base/text.h"
#include "host/file.h"

#define TYPED 0xFFF00000U

FileWords file_words_of_type(unsigned type)
{
    return (FileWords){true, TYPED | type << 8, 0};
}

FileWords file_words_read(const uint8_t *bytes)
{
    return (FileWords){true, read_le32(bytes), read_le32(bytes + 4)};
}

int file_words_type(FileWords words)
{
    bool is_typed = words.present && (words.load & TYPED) == TYPED;
    return is_typed ? (int)bits(words.load, 19, 8) : FILE_TYPE_NONE;
}

const char *file_type_name(int type)
{
    switch (type) {
    case FILE_TYPE_ARCHIVE: return "an archive";
    case FILE_TYPE_OBEY: return "an Obey file";
    case FILE_TYPE_ABSOLUTE: return "an absolute program";
    case FILE_TYPE_SPRITES: return "a sprite file";
    case FILE_TYPE_MODULE: return "a RISC OS module";
    case FILE_TYPE_BASIC: return "a BASIC program";
    case FILE_TYPE_BASIC_TEXT: return "a BASIC program as text";
    case FILE_TYPE_UTILITY: return "a RISC OS utility";
    case FILE_TYPE_DATA: return "a data file";
    case FILE_TYPE_COMMAND: return "a command file";
    case FILE_TYPE_TEXT: return "a text file";
    default: return NULL;
    }
}

static bool parse_suffix(const char *suffix, FileWords *words)
{
    uint64_t load, exec;
    const char *end = number_scan_digits(suffix, 16, &load);
    if (end == suffix + 3 && *end == '\0') {
        *words = file_words_of_type((unsigned)load);
        return true;
    }
    if (!end || !(*end == '-' || (*end == ',' && end == suffix + 8))) {
        return false;
    }
    end = number_scan_digits(end + 1, 16, &exec);
    if (!end || *end != '\0' || load > UINT32_MAX || exec > UINT32_MAX) {
        return false;
    }
    *words = (FileWords){true, (uint32_t)load, (uint32_t)exec};
    return true;
}

size_t file_words_from_suffix(const char *path, FileWords *words)
{
    FileWords unwanted;
    for (const char *comma = strchr(file_leaf(path), ','); comma; comma = strchr(comma + 1, ',')) {
        if (parse_suffix(comma + 1, words ? words : &unwanted)) {
            return (size_t)(comma - path);
        }
    }
    return strlen(path);
}

/* The Acorn name may be in quotes. */
static size_t inf_name_length(const char *line)
{
    const char *quote = line[0] == '"' ? strchr(line + 1, '"') : NULL;
    return quote ? (size_t)(quote + 1 - line) : strcspn(line, " ");
}

static bool parse_inf_line(const TextReader *reader, char *line, FileWords *words, uint32_t *length,
                           ArcError *error)
{
    line += inf_name_length(line);
    const char *load = text_next_word(&line);
    const char *exec = text_next_word(&line);
    const char *third = text_next_word(&line);
    if (!load || !exec) {
        return text_fail(reader, error,
                         "expected a name, a load address and an exec address, as in "
                         "\"Program 8000 8000\"");
    }
    FileWords parsed = {.present = true};
    if (!number_parse_hex(load, &parsed.load)) {
        return text_fail(reader, error, "the load address \"%s\" is not a 32-bit hex number", load);
    }
    if (!number_parse_hex(exec, &parsed.exec)) {
        return text_fail(reader, error, "the exec address \"%s\" is not a 32-bit hex number", exec);
    }
    *words = parsed;
    /* Where the length is left out, the access comes third: letters, or a byte in hex. */
    if (third && strlen(third) > 2) {
        number_parse_hex(third, length);
    }
    return true;
}

bool file_words_from_inf(const char *name, const uint8_t *bytes, size_t size, FileWords *words,
                         uint32_t *length, ArcError *error)
{
    *length = 0;
    TextReader reader;
    if (!text_open(&reader, name, bytes, size, error)) {
        return false;
    }
    char *line = text_next_line(&reader);
    bool ok = line ? parse_inf_line(&reader, line, words, length, error)
                   : arc_fail(error, "%s: is empty", reader.name.text);
    text_close(&reader);
    return ok;
}
