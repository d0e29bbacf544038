/* Cutting a line into statements. */
#include "assembler/internal.h"
#include "base/number.h"

static bool starts_with(const Cutter *cutter, const char *text, const char *keyword)
{
    return fold(*text) == fold(*keyword) &&
           (word_is(word_at(text), keyword) ||
            (cutter->reads_as_basic && strncmp(text, keyword, strlen(keyword)) == 0));
}

/* What follows the mark that starts a comment; or NULL. In BASIC, `rem` may be a name. */
static const char *comment_at(const Cutter *cutter, const char *text)
{
    if (*text == '\\' || *text == ';') {
        return text + 1;
    }
    bool is_remark = starts_with(cutter, text, "REM") &&
                     !(cutter->reads_as_basic && *text == 'r' && *skip_blanks(text + 3) == '=');
    return is_remark ? text + 3 : NULL;
}

/* Passes over a word, a number, text in quotes, or else one character. */
static const char *skip_item(const Cutter *cutter, const char *text)
{
    if (*text == '"') {
        const char *end = text + 1 + strcspn(text + 1, "\"");
        return end + (*end != '\0');
    }
    if (*text == '&') {
        return text + 1 + strspn(text + 1, "0123456789ABCDEFabcdef");
    }
    Word keyword = cutter->reads_as_basic && cutter->has_if ? tokens_keyword_at(text) : (Word){0};
    bool has_name = word_is(keyword, "FN") || word_is(keyword, "PROC");
    return text + (keyword.length > 0 && !has_name ? keyword.length : MAX(word_at(text).length, 1));
}

static const char *skip_brackets(const Cutter *cutter, const char *text)
{
    for (int depth = 0; *text && *text != ':' && (depth > 0 || *text == '(');) {
        depth += (*text == '(') - (*text == ')');
        text = *text == '"' ? skip_item(cutter, text) : text + 1;
    }
    return text;
}

static const char *label_end(const Cutter *cutter, const char *text)
{
    Word label = word_at(text + 1);
    const char *after = label.start + label.length;
    Word next = word_at(skip_blanks(after));
    bool is_set = word_is(label, "set") && *skip_blanks(next.start + next.length) == ',';
    return label.length > 0 && !is_set ? skip_brackets(cutter, after) : NULL;
}

/* Where a statement ends if it needs no colon after it, or takes the whole line; or else NULL. */
static const char *fixed_end(const Cutter *cutter, const Cut *cut)
{
    const char *text = cut->start;
    const char *rest = cut->keyword ? text + strlen(cut->keyword->name) : text;
    switch (cut->keyword ? cut->keyword->role : ROLE_NONE) {
    case ROLE_ELSE:
    case ROLE_OTHERWISE:
    case ROLE_REPEAT: return rest;
    case ROLE_DEF: {
        Word name = word_at(skip_blanks(rest));
        return skip_brackets(cutter, name.start + name.length);
    }
    case ROLE_ON:
        return starts_with(cutter, skip_blanks(rest), "ERROR") ? rest + strlen(rest) : NULL;
    case ROLE_DATA: return rest + strlen(rest);
    default: break;
    }
    return *text == '[' || *text == ']' ? text + 1
           : *text == '*'               ? text + strlen(text)
           : *text == '.'               ? label_end(cutter, text)
                                        : NULL;
}

static const char *find_end(Cutter *cutter, Cut *cut)
{
    bool is_if = cut->keyword && cut->keyword->role == ROLE_IF;
    /* PRINT, VDU and SYS have their own uses for a semicolon. */
    bool has_semicolons = cutter->reads_as_basic && !cutter->is_in_brackets && cut->keyword;
    cutter->has_if |= is_if;
    const char *at = cut->start;
    while (*at && *at != ':' && *at != '\\' && (*at != ';' || has_semicolons)) {
        if (is_if && starts_with(cutter, at, "THEN")) {
            const char *rest = skip_blanks(at + strlen("THEN"));
            cut->opens_block = strchr("\\;", *rest) != NULL;
            return at + strlen("THEN");
        }
        if (at > cut->start && cutter->reads_as_basic && strncmp(at, "REM", 3) == 0) {
            break;
        }
        if (at > cut->start &&
            ((cutter->has_if && starts_with(cutter, at, "ELSE")) ||
             (is_if && *at == '[' && !cutter->is_in_brackets && !strchr(",", at[-1])))) {
            break;
        }
        at = skip_item(cutter, at);
    }
    return at;
}

uint32_t cutter_start_line(Cutter *cutter, const char *text)
{
    uint64_t number = NONE;
    text = skip_blanks(text);
    number_scan_digits(text, 10, &number);
    *cutter = (Cutter){cutter->reads_as_basic, cutter->is_in_brackets,
                       text + strspn(text, "0123456789"), .is_first = true};
    return (uint32_t)MIN(number, NONE);
}

/* RISC OS 3.1 ends even a REM at a colon. Later versions do not, and their prose is no code. */
static const char *comment_end(const Cutter *cutter, const char *at)
{
    bool is_remark = fold(*at) == 'r';
    do {
        at += strcspn(at, cutter->reads_as_basic && cutter->is_in_brackets ? ":" : "");
        at += strspn(at, " \t\f:");
    } while (*at && is_remark && !statement_is_code(at));
    return at;
}

bool cutter_next(Cutter *cutter, Cut *cut)
{
    const char *at = cutter->at + strspn(cutter->at, " \t\f:");
    for (const char *comment; (comment = comment_at(cutter, at));) {
        cutter->comment = cutter->comment ? cutter->comment : comment;
        at = comment_end(cutter, at);
    }
    if (*at == '\0') {
        return false;
    }
    *cut = (Cut){at, .keyword = statement_keyword(at, cutter->reads_as_basic),
                 .starts_line = cutter->is_first};
    cut->end = fixed_end(cutter, cut);
    cutter->at = cut->end = cut->end ? cut->end : find_end(cutter, cut);
    cutter->is_first = false;
    cutter->is_in_brackets = *at == '[' || (cutter->is_in_brackets && *at != ']');
    return true;
}
