/* The cursor in a statement. */
#include <string.h>

#include "assembler/internal.h"

enum { LONGEST_QUOTE = 60 };

static bool starts_name(char character)
{
    return (fold(character) >= 'a' && fold(character) <= 'z') || character == '_' ||
           character == '`';
}

Word word_at(const char *text)
{
    const char *end = text;
    while (end - text <= MAX_NAME_LENGTH &&
           (starts_name(*end) || (end > text && *end >= '0' && *end <= '9'))) {
        end++;
    }
    end += end > text && (*end == '%' || *end == '$');
    return (Word){text, (int)(end - text)};
}

bool word_is(Word word, const char *keyword)
{
    int i = 0;
    while (i < word.length && fold(word.start[i]) == fold(keyword[i])) {
        i++;
    }
    return i == word.length && keyword[i] == '\0';
}

const char *scan_here(Assembler *as)
{
    while (*as->at == ' ' || *as->at == '\t') {
        as->at++;
    }
    return as->at;
}

bool scan_is_done(Assembler *as)
{
    return *scan_here(as) == '\0';
}

bool scan_take(Assembler *as, const char *symbol)
{
    if (*scan_here(as) != *symbol || strncmp(as->at, symbol, strlen(symbol)) != 0) {
        return false;
    }
    as->at += strlen(symbol);
    return true;
}

bool scan_take_keyword(Assembler *as, const char *keyword)
{
    if (fold(*scan_here(as)) != fold(*keyword)) {
        return false;
    }
    if (word_is(word_at(as->at), keyword)) {
        as->at += strlen(keyword);
        return true;
    }
    return as->reads_as_basic && scan_take(as, keyword);
}

void scan_skip_rest(Assembler *as)
{
    as->at += strlen(as->at);
}

void scan_fail(Assembler *as, const char *what)
{
    if (scan_is_done(as)) {
        asm_fail(as, as->at, "the statement ends too soon. Add %s", what);
    } else {
        asm_fail(as, as->at, "expected %s in place of '%.*s'", what, LONGEST_QUOTE, as->at);
    }
}

void scan_expect(Assembler *as, const char *symbol)
{
    if (!scan_take(as, symbol)) {
        scan_fail(as, *symbol == ',' ? "a comma and another operand" : symbol);
    }
}

Word scan_name(Assembler *as)
{
    Word word = word_at(scan_here(as));
    as->at += word.length;
    if (word.length > MAX_NAME_LENGTH) {
        asm_fail(as, word.start, "this name is too long. Keep it to %d characters",
                 MAX_NAME_LENGTH);
        word.length = MAX_NAME_LENGTH;
    }
    return word;
}

Word scan_expect_name(Assembler *as)
{
    Word name = scan_name(as);
    if (name.length == 0) {
        scan_fail(as, "a name");
    }
    return name;
}

Word scan_since(const Assembler *as, const char *start)
{
    const char *end = as->at;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    return (Word){start, (int)MIN(end - start, LONGEST_QUOTE)};
}
