#include "base/option_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"

const OptionRow *option_find(OptionTable table, const char *name)
{
    for (const OptionRow *row = table.rows; name && row < table.rows + table.count; row++) {
        if (row->name && text_equal(row->name, name)) {
            return row;
        }
    }
    return NULL;
}

const char *option_nearest(OptionTable table, const char *name, bool among_settings)
{
    Suggestion suggestion = {.typed = name};
    for (const OptionRow *row = table.rows; row < table.rows + table.count; row++) {
        if (row->name && (row->setting || !among_settings)) {
            suggest_consider(&suggestion, row->name);
        }
    }
    return suggestion.best;
}

void option_print(const OptionRow *row, int help_column)
{
    if (row->kind == OPTION_HEADING) {
        printf("\n%s:\n", row->help);
    } else {
        int width = printf("  --%s %s", row->name, row->argument ? row->argument : "");
        printf("%*s%s\n", MAX(help_column - width, 1), "", row->help);
    }
}

/* ---- Values ---- */

static bool parse_flag(const char *text, bool *flag, ArcError *error)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_equal(text, words[i])) {
            *flag = i % 2;
            return true;
        }
    }
    return arc_fail(error, "takes yes or no, not '%s'", text);
}

static bool parse_whole(const OptionRow *row, const char *text, int64_t *value, ArcError *error)
{
    int64_t least = (int64_t)row->least, most = (int64_t)row->most;
    return number_parse_range(text, least, most, value) ||
           arc_fail(error, "takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", least,
                    most, text);
}

static bool parse_address(const OptionRow *row, const char *text, GivenAddress *address,
                          ArcError *error)
{
    int64_t value = 0;
    bool ok = number_parse_range(text, 0, (int64_t)row->most, &value);
    *address = (GivenAddress){ok, (uint32_t)value};
    return ok || arc_fail(error, "takes an address up to 0x%" PRIX64 ", such as 0x8000, not '%s'",
                          (uint64_t)row->most, text);
}

static bool parse_count(const OptionRow *row, const char *text, uint64_t *value, ArcError *error)
{
    uint64_t least = (uint64_t)row->least, most = row->most > 0 ? (uint64_t)row->most : UINT64_MAX;
    return (number_parse(text, value) && *value >= least && *value <= most) ||
           arc_fail(error, "takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'", least, most,
                    text);
}

static bool parse_real(const OptionRow *row, const char *text, double *value, ArcError *error)
{
    double number = 0;
    if (!number_parse_real(text, &number) || number < row->least || number > row->most) {
        return arc_fail(error, "takes a number from %.10g to %.10g, not '%s'", row->least,
                        row->most, text);
    }
    *value = number;
    return true;
}

bool option_parse_megabytes(const char *text, void *value, ArcError *error)
{
    int64_t megabytes = 0;
    bool ok = number_parse_range(text, 1, 4, &megabytes) && megabytes != 3;
    *(unsigned *)value = (unsigned)megabytes;
    return ok || arc_fail(error, "takes 1, 2 or 4, not '%s'", text);
}

bool option_set(const OptionRow *row, void *values, const char *text, ArcError *error)
{
    void *value = (char *)values + row->offset;
    switch (row->kind) {
    case OPTION_FLAG: return parse_flag(text, value, error);
    case OPTION_WHOLE: return parse_whole(row, text, value, error);
    case OPTION_COUNT: return parse_count(row, text, value, error);
    case OPTION_REAL: return parse_real(row, text, value, error);
    case OPTION_ADDRESS: return parse_address(row, text, value, error);
    case OPTION_OTHER: return row->parse(text, value, error);
    default:
        *(const char **)value = text;
        return *text || arc_fail(error, "needs a value: %s", row->argument);
    }
}

/* ---- Words ---- */

static const char *take_word(Arguments *arguments)
{
    return arguments->count-- > 0 ? *arguments->words++ : NULL;
}

bool arguments_take(Arguments *arguments, OptionTable table, Argument *taken, ArcError *error)
{
    const char *word = take_word(arguments);
    if (word && !arguments->are_options_over && strcmp(word, "--") == 0) {
        arguments->are_options_over = true;
        word = take_word(arguments);
    }
    *taken = (Argument){.text = word};
    if (!word || arguments->are_options_over || word[0] != '-' || word[1] == '\0') {
        return true;
    }
    word = strcmp(word, "-h") == 0 ? "--help" : strcmp(word, "-V") == 0 ? "--version" : word;
    const char *start = word + strspn(word, "-"), *equals = strchr(start, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    *taken = (Argument){option_find(table, name), equals ? equals + 1 : NULL};
    const OptionRow *negated = text_starts_with(name, "no-") ? option_find(table, name + 3) : NULL;
    if (negated && negated->kind == OPTION_FLAG && !equals) {
        *taken = (Argument){negated, "no"};
    }
    if (!taken->row || start != word + 2) {
        const char *nearest = option_nearest(table, name, false);
        return nearest ? arc_fail(error, "unknown option '%s'; did you mean --%s?", word, nearest)
                       : arc_fail(error, "unknown option '%s'", word);
    }
    if (!taken->text && taken->row->kind == OPTION_FLAG) {
        taken->text = "yes";
    } else if (!taken->text && arguments->count > 0 && !text_starts_with(*arguments->words, "--")) {
        taken->text = take_word(arguments);
    }
    return taken->text ||
           arc_fail(error, "--%s needs a value: %s", taken->row->name, taken->row->argument);
}

bool arguments_have(Arguments arguments, OptionTable table, const char *name)
{
    const OptionRow *row = option_find(table, name);
    for (Argument next; row && arguments_take(&arguments, table, &next, NULL) && next.text;) {
        if (next.row == row) {
            return true;
        }
    }
    return false;
}

bool arguments_check_together(Arguments arguments, OptionTable table, ArcError *error)
{
    const char *job = NULL;
    for (const OptionRow *row = table.rows; row < table.rows + table.count; row++) {
        bool is_given = arguments_have(arguments, table, row->name);
        const char *rival = row->exits && job ? job : row->rival;
        if (is_given && arguments_have(arguments, table, rival)) {
            return arc_fail(error, "--%s cannot be used with --%s", row->name, rival);
        }
        job = is_given && row->exits ? row->name : job;
        if (is_given && row->needs && !arguments_have(arguments, table, row->needs)) {
            return arc_fail(error, "--%s needs --%s", row->name, row->needs);
        }
    }
    return true;
}
