#include "formats/symbols/nm.h"

#include <string.h>

#include "base/text.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum { MAX_WORDS = 4 };

static bool is_number(const char *word)
{
    word += word && text_starts_with(word, "0x") ? 2 : 0;
    return word && *word && word[strspn(word, HEX_DIGITS)] == '\0';
}

static bool is_type(const char *word)
{
    return word && strlen(word) == 1 && strchr("AaBbCcDdGgIiNnpRrSsTtUuVvWw?-", *word);
}

static bool is_undefined(const char *type)
{
    return is_type(type) && strchr("Uwv", *type);
}

static bool is_heading(const char *text)
{
    return (text_ends_with(text, ":") && !strchr(text, '|')) ||
           (text_starts_with(text, "Name ") && strstr(text, " Class ")) ||
           text_ends_with(text, ": no symbols");
}

/* With -A: "FILE:" or "ARCHIVE:MEMBER:" is stuck to the front, or is a word of its own. */
static char *without_file(char *text)
{
    size_t length = strcspn(text, " \t|");
    while (length > 0 && text[length - 1] != ':') {
        length--;
    }
    return length > 1 && text[length - 2] == ':' ? text : text_trim(text + length);
}

static bool parse_system_v(char *text, NmLine *line)
{
    char *fields[3];
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        char *bar = strchr(text, '|');
        if (!bar) {
            return false;
        }
        *bar = '\0';
        fields[i] = text_trim(text);
        text = bar + 1;
    }
    *line = (NmLine){*fields[1] ? fields[0] : NULL, fields[1], *fields[2]};
    return is_type(fields[2]) && (is_number(fields[1]) || !*fields[1]);
}

/* Puts back the blanks between the last words, for a demangled name. */
static const char *rest_from(char *word, const char *end)
{
    for (char *at = word; at < end; at++) {
        *at = *at ? *at : ' ';
    }
    return text_trim(word);
}

static bool parse_words(char *text, NmLine *line)
{
    const char *end = text + strlen(text);
    char *words[MAX_WORDS] = {NULL};
    for (size_t i = 0; i < MAX_WORDS; i++) {
        words[i] = text_next_word(&text);
    }
    bool has_size = is_number(words[1]) && strlen(words[1]) > 1 && is_type(words[2]) && words[3];
    char *type = words[1 + has_size], *name = words[2 + has_size];
    /* In "add T 8a28" the name could pass for an address, but then the address could not be a
     * name. */
    bool is_posix = is_type(words[1]) && is_number(words[2]) &&
                    (!is_number(words[0]) || (*words[2] >= '0' && *words[2] <= '9'));
    if (is_posix) {
        *line = (NmLine){words[0], words[2], *words[1]};
    } else if (is_number(words[0]) && is_type(type) && name) {
        *line = (NmLine){.value = words[0], .type = *type};
        line->name = rest_from(name, end);
    } else {
        return (is_undefined(words[0]) && words[1]) || (is_undefined(words[1]) && !words[2]);
    }
    return true;
}

/* With -l, a tab and "FILE:LINE" follow. */
static void cut_place(char *text)
{
    char *tab = strrchr(text, '\t');
    if (tab && strchr(tab, ':') && !strstr(tab, "::")) {
        *tab = '\0';
    }
    for (tab = strchr(text, '\t'); tab; tab = strchr(tab, '\t')) {
        *tab = ' ';
    }
}

bool nm_parse_line(char *text, NmLine *line)
{
    *line = (NmLine){0};
    text = text_trim(text);
    cut_place(text);
    if (is_heading(text)) {
        return true;
    }
    text = without_file(text);
    bool ok = strchr(text, '|') && !strstr(text, "operator|") ? parse_system_v(text, line)
                                                              : parse_words(text, line);
    /* Debugging entries, sections, files, and GNU as's marks for the starts of code and data. */
    const char *name = line->name;
    if (name &&
        (!*name || strchr("NU?-", line->type) || *name == '$' ||
         (text_lower(line->type) == 'a' && strchr(name + 1, '.')) || text_equal(name, ".text") ||
         text_equal(name, ".data") || text_equal(name, ".rodata") || text_equal(name, ".bss") ||
         text_starts_with(name, ".ARM."))) {
        line->name = NULL;
    }
    return ok;
}
