#include "app/options.h"

#include <string.h>

#include "app/option_table.h"
#include "arclander/cpu.h"
#include "formats/number.h"
#include "formats/suggest.h"
#include "formats/text.h"
#include "support/bits.h"

#define HELP_COLUMN 25

Options options_default(void)
{
    return (Options){.load = NOT_GIVEN,
                     .exec = NOT_GIVEN,
                     .gdb = NOT_GIVEN,
                     .sensitivity = 1,
                     .stick_range = 192,
                     .volume = 100,
                     .speed = 1,
                     .fast_forward = 4};
}

/* ---- Rows ---- */

static const OptionRow *find_row(const char *name)
{
    for (size_t i = 0; i < option_count; i++) {
        if (option_table[i].name && text_equal(option_table[i].name, name)) {
            return &option_table[i];
        }
    }
    return NULL;
}

static const char *nearest_name(const char *name, bool among_settings)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < option_count; i++) {
        if (option_table[i].name && (option_table[i].setting || !among_settings)) {
            suggest_consider(&suggestion, option_table[i].name);
        }
    }
    return suggestion.best;
}

static uint64_t row_bit(const OptionRow *row)
{
    return (uint64_t)1 << (row - option_table);
}

bool options_given(const Options *options, const char *name)
{
    const OptionRow *row = name ? find_row(name) : NULL;
    return row && (options->given & row_bit(row));
}

bool options_want_debugger(const Options *options)
{
    return options->debug || options->script || options->gdb != NOT_GIVEN || options->at > 0;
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
    int64_t least = (int64_t)row->least;
    int64_t most = (int64_t)row->most;
    int64_t number = 0;
    bool is_valid = number_parse_range(text, least, most, &number);
    if (row->offset == offsetof(Options, memory) && (!is_valid || number == 3)) {
        return arc_fail(error, "takes 1, 2 or 4, not '%s'", text);
    }
    if (!is_valid && strcmp(row->argument, "ADDR") == 0) {
        return arc_fail(error, "takes an address up to 0x%llX, such as 0x8000, not '%s'",
                        (long long)most, text);
    }
    if (!is_valid) {
        return arc_fail(error, "takes a whole number from %lld to %lld, not '%s'", (long long)least,
                        (long long)most, text);
    }
    *value = number;
    return true;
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

static bool parse_ranges(const char *text, RangeList *list, ArcError *error)
{
    for (const char *rest = text;; rest++) {
        uint64_t address = 0;
        uint64_t length = 0;
        rest = number_scan(rest + strspn(rest, " "), &address);
        rest = rest && *rest == ':' ? number_scan(rest + 1, &length) : NULL;
        if (!rest || (*rest != ',' && *rest != '\0')) {
            return arc_fail(error, "takes ranges such as 0x8000:16,0x9000:4, not '%s'", text);
        }
        if (address >= ARC_ADDRESS_SPACE || length > ARC_ADDRESS_SPACE - address) {
            return arc_fail(error, "has a range beyond 0x%X, the end of memory", ARC_ADDRESS_SPACE);
        }
        if (list->count == MAX_DIGEST_RANGES) {
            return arc_fail(error, "takes at most %d ranges", MAX_DIGEST_RANGES);
        }
        list->ranges[list->count++] = (Range){(uint32_t)address, (uint32_t)length};
        if (*rest == '\0') {
            return true;
        }
    }
}

static void *field_of(Options *options, const OptionRow *row)
{
    return (char *)options + row->offset;
}

/* The error reads on from the option's name. */
static bool set_value(Options *options, const OptionRow *row, const char *text, ArcError *error)
{
    void *field = field_of(options, row);
    switch (row->kind) {
    case OPTION_FLAG: return parse_flag(text, field, error);
    case OPTION_WHOLE: return parse_whole(row, text, field, error);
    case OPTION_REAL: return parse_real(row, text, field, error);
    case OPTION_RANGES: return parse_ranges(text, field, error);
    default:
        *(const char **)field = text;
        return *text || arc_fail(error, "needs a value: %s", row->argument);
    }
}

/* ---- The command line ---- */

static bool fail_unknown(const char *word, const char *name, ArcError *error)
{
    const char *nearest = nearest_name(name, false);
    return nearest ? arc_fail(error, "unknown option '%s'; did you mean --%s?", word, nearest)
                   : arc_fail(error, "unknown option '%s'", word);
}

/* Takes the option at argv[*index], and its value. */
static bool take_option(Options *options, int argc, char *const *argv, int *index, ArcError *error)
{
    const char *word = argv[*index];
    word = strcmp(word, "-h") == 0 ? "--help" : strcmp(word, "-V") == 0 ? "--version" : word;
    const char *start = word + strspn(word, "-");
    const char *equals = strchr(start, '=');
    const char *value = equals ? equals + 1 : NULL;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);

    const OptionRow *row = find_row(name);
    const OptionRow *negated = text_starts_with(name, "no-") ? find_row(name + 3) : NULL;
    if (negated && negated->kind == OPTION_FLAG && !value) {
        row = negated;
        value = "no";
    }
    if (!row || start != word + 2) {
        return fail_unknown(word, name, error);
    }
    if (!value && row->kind == OPTION_FLAG) {
        value = "yes";
    }
    if (!value && (*index + 1 == argc || text_starts_with(argv[*index + 1], "--"))) {
        return arc_fail(error, "--%s needs a value: %s", row->name, row->argument);
    }
    options->given |= row_bit(row);
    return set_value(options, row, value ? value : argv[++*index], error) ||
           arc_fail(error, "--%s %s", row->name, error->message);
}

static bool check_together(const Options *options, ArcError *error)
{
    static const char *const need_image[] = {"list", "program", "load", "exec"};
    for (size_t i = 0; i < COUNT_OF(need_image); i++) {
        if (!options->image && options_given(options, need_image[i])) {
            return arc_fail(error, "--%s needs a file or folder to open", need_image[i]);
        }
    }
    for (const OptionRow *row = option_table; row < option_table + option_count; row++) {
        if (options_given(options, row->name) && options_given(options, row->rival)) {
            return arc_fail(error, "--%s cannot be used with --%s", row->name, row->rival);
        }
        if (options_given(options, row->name) && row->needs &&
            !options_given(options, row->needs)) {
            return arc_fail(error, "--%s needs --%s", row->name, row->needs);
        }
    }
    static const char *const need_steady_run[] = {"bench", "video", "wav"};
    for (size_t i = 0; i < COUNT_OF(need_steady_run); i++) {
        if (options->headless && options_want_debugger(options) &&
            options_given(options, need_steady_run[i])) {
            return arc_fail(error, "--%s cannot be used with the headless debugger",
                            need_steady_run[i]);
        }
    }
    if (options->disc && (options->image || options->demo)) {
        return arc_fail(error, "--disc cannot be used with a program, which needs the drive");
    }
    if (options->image && options->demo) {
        return arc_fail(error, "--demo cannot be used with a file ('%s')", options->image);
    }
    return true;
}

bool options_parse(Options *options, int argc, char *const *argv, ArcError *error)
{
    *options = options_default();
    bool are_options_over = false;
    for (int i = 1; i < argc && !options->help && !options->version; i++) {
        const char *word = argv[i];
        if (!are_options_over && strcmp(word, "--") == 0) {
            are_options_over = true;
        } else if (!are_options_over && word[0] == '-' && word[1] != '\0') {
            if (!take_option(options, argc, argv, &i, error)) {
                return false;
            }
        } else if (options->image) {
            return arc_fail(error, "give one file or folder, not both '%s' and '%s'",
                            options->image, word);
        } else {
            options->image = word;
        }
    }
    options->headless |= options->bench || options->script || options->gdb != NOT_GIVEN;
    return options->help || options->version || check_together(options, error);
}

void options_print_help(FILE *stream)
{
    fputs("Usage: arclander [OPTION]... [IMAGE]\n"
          "Play Lander, or another program, on an emulated Acorn Archimedes.\n"
          "\n"
          "IMAGE is a program, or a folder, zip, Spark archive or disc image that holds one.\n"
          "Without it, arclander runs your copy of Lander if it finds one, or else the demo.\n"
          "In the window, F1 or Ctrl+Alt+H lists the keys.\n",
          stream);
    for (const OptionRow *row = option_table; row < option_table + option_count; row++) {
        if (row->kind == OPTION_HEADING) {
            fprintf(stream, "\n%s:\n", row->help);
        } else {
            int width = fprintf(stream, "  --%s %s", row->name, row->argument ? row->argument : "");
            fprintf(stream, "%*s%s\n", MAX(HELP_COLUMN - width, 1), "", row->help);
        }
    }
    fputs("\nNumbers are decimal, or hex after 0x or &. --no-NAME turns a setting off.\n"
          "Exit status: 0 for success, 1 for bad input or a guest fault, 2 for bad usage.\n",
          stream);
}

/* ---- Settings ---- */

bool options_apply_setting(Options *options, const char *name, const char *value, ArcError *error)
{
    const OptionRow *row = find_row(name);
    if (!row || !row->setting) {
        const char *nearest = nearest_name(name, true);
        return nearest
                   ? arc_fail(error, "there is no setting '%s'; did you mean '%s'?", name, nearest)
                   : arc_fail(error, "there is no setting '%s'", name);
    }
    Options changed = *options;
    if (!set_value(&changed, row, value, error)) {
        return arc_fail(error, "%s %s", row->name, error->message);
    }
    if (options_given(options, row->name) || options_given(options, row->rival)) {
        return true;
    }
    if (changed.clock > 0 && changed.fps > 0) {
        return arc_fail(error, "%s cannot be used with %s", row->name, row->rival);
    }
    *options = changed;
    return true;
}

void options_describe_settings(Buffer *text)
{
    for (const OptionRow *row = option_table; row < option_table + option_count; row++) {
        if (row->setting) {
            buffer_printf(text, "\n# %c%s.\n#%s = %s\n", row->help[0] - 'a' + 'A', row->help + 1,
                          row->name, row->setting);
        }
    }
}
