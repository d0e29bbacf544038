#include "options.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/number.h"
#include "formats/suggest.h"
#include "memory.h"
#include "support/bits.h"

enum {
    LOCKSTEP = 1 << COMMAND_LOCKSTEP,
    ROUTINES = 1 << COMMAND_ROUTINES,
    RANDOM = 1 << COMMAND_RANDOM,
    RECORD = 1 << COMMAND_RECORD,
    VERIFY = 1 << COMMAND_VERIFY,
    WITH_IMAGE = LOCKSTEP | ROUTINES | RECORD | VERIFY,
    WITH_TRACE = RECORD | VERIFY,
};

static const struct {
    const char *name, *operands, *help;
} commands[] = {
    [COMMAND_LOCKSTEP] = {"lockstep", "IMAGE",
                          "follow a program, comparing after every instruction"},
    [COMMAND_ROUTINES] = {"routines", "IMAGE", "run its particle routines from seeded states"},
    [COMMAND_RANDOM] = {"random", "", "compare random instructions from random states"},
    [COMMAND_RECORD] = {"record", "IMAGE TRACE", "write what Unicorn does to a trace"},
    [COMMAND_VERIFY] = {"verify", "IMAGE TRACE", "replay a trace against our core"},
};

/* An option with no `value` is a flag, and one with no `most` takes text. */
typedef struct {
    const char *name, *value;
    unsigned commands;
    size_t offset;
    uint64_t least, most;
    const char *help;
} Option;

#define AT(member) offsetof(Options, member)
#define LARGE ((uint64_t)1 << 60)

/* clang-format off */
static const Option table[] = {
    {"--demo", NULL, WITH_IMAGE, AT(demo), 0, 0, "use the built-in demo in place of IMAGE"},
    {"--program", "WHICH", WITH_IMAGE, AT(program), 0, 0, "choose among the programs in IMAGE"},
    {"--load", "ADDR", WITH_IMAGE, AT(load), 0, MEMORY_SIZE - 1, "load it at this address"},
    {"--exec", "ADDR", WITH_IMAGE, AT(exec), 0, MEMORY_SIZE - 1, "start it at this address"},
    {"--symbols", "FILE", WITH_IMAGE, AT(symbols), 0, 0, "read its names from a listing or exports"},

    {"--input", "FLIGHT", LOCKSTEP | RECORD, AT(input), 0, 0, "play a flight"},
    {"--frames", "N", LOCKSTEP | RECORD, AT(frames), 1, LARGE, "stop at the end of frame N"},
    {"--instructions", "N", LOCKSTEP | RECORD, AT(instructions), 1, LARGE,
     "stop after N instructions"},
    {"--memory", "MB", LOCKSTEP | RECORD, AT(memory), 1, 4, "megabytes of RAM: 1, 2 or 4"},

    {"--unwatched", NULL, LOCKSTEP, AT(unwatched), 0, 0,
     "leave stores on the fast path, and check them in memory"},
    {"--stride", "N", LOCKSTEP, AT(stride), 1, 1024,
     "unwatched, and let the core run N instructions at a time"},

    {"--routine", "NAME", ROUTINES | RECORD, AT(routine), 0, 0, "destruction, exhaust or both"},

    {"--seed", "N", ROUTINES | RANDOM | RECORD, AT(seed), 0, UINT64_MAX,
     "choose other cases; the default is 1"},
    {"--case", "N", ROUTINES | RANDOM | RECORD, AT(only_case), 1, LARGE,
     "run case N alone, and show it side by side"},

    {"--count", "N", ROUTINES | RANDOM, AT(count), 1, LARGE,
     "run N cases: by default 10000 a routine, or 1000000"},

    {"--compact", NULL, RECORD, AT(compact), 0, 0, "fold repeated instructions into checksums"},
};
/* clang-format on */

void options_print_help(void)
{
    puts("Usage: arclander-xcheck COMMAND [OPTION]...\n"
         "Check arclander's ARM2 against Unicorn, instruction by instruction.\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-8s %-12s %s\n", commands[i].name, commands[i].operands, commands[i].help);
    }
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (option == table || option->commands != option[-1].commands) {
            const char *separator = "\nFor ";
            for (unsigned i = 0; i < COUNT_OF(commands); i++) {
                if (bit(option->commands, i)) {
                    printf("%s%s", separator, commands[i].name);
                    separator = ", ";
                }
            }
            puts(":");
        }
        printf("  %s %-*s %s\n", option->name, 20 - (int)strlen(option->name),
               option->value ? option->value : "", option->help);
    }
    puts("\n  --help                show this, and exit\n"
         "  --version             show the version, and exit\n\n"
         "Numbers are decimal, or hex after 0x or &. The exit status is 0 for agreement,\n"
         "1 for a difference, a guest fault or bad input, and 2 for bad usage.");
}

static bool fail_unknown(const char *kind, const Suggestion *suggestion, ArcError *error)
{
    if (suggestion->best) {
        return arc_fail(error, "unknown %s '%s'; did you mean %s?", kind, suggestion->typed,
                        suggestion->best);
    }
    return arc_fail(error, "unknown %s '%s'", kind, suggestion->typed);
}

static bool parse_command(Options *options, const char *word, ArcError *error)
{
    Suggestion suggestion = {.typed = word};
    for (Command command = 0; command < COUNT_OF(commands); command++) {
        if (strcmp(word, commands[command].name) == 0) {
            options->command = command;
            return true;
        }
        suggest_consider(&suggestion, commands[command].name);
    }
    return fail_unknown("command", &suggestion, error);
}

static const Option *find_option(const char *name, ArcError *error)
{
    Suggestion suggestion = {.typed = name};
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (strcmp(name, option->name) == 0) {
            return option;
        }
        suggest_consider(&suggestion, option->name);
    }
    fail_unknown("option", &suggestion, error);
    return NULL;
}

static bool set_option(Options *options, const Option *option, const char *value, ArcError *error)
{
    void *place = (char *)options + option->offset;
    uint64_t number = 0;
    if (!bit(option->commands, options->command)) {
        return arc_fail(error, "%s does not take %s", commands[options->command].name,
                        option->name);
    }
    if (!option->value != !value) {
        return arc_fail(error, "%s %s", option->name, value ? "takes no value" : "needs a value");
    }
    if (!value) {
        *(bool *)place = true;
    } else if (option->most == 0) {
        *(const char **)place = value;
    } else if (number_parse(value, &number) && number >= option->least && number <= option->most) {
        *(uint64_t *)place = number;
    } else {
        return arc_fail(error, "%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        option->name, option->least, option->most, value);
    }
    return true;
}

/* Moves `argument` on to the option's value, if that is a word of its own. */
static bool parse_option(Options *options, char ***argument, ArcError *error)
{
    char *value = strchr(**argument, '=');
    if (value) {
        *value++ = '\0';
    }
    const Option *option = find_option(**argument, error);
    if (option && option->value && !value && (*argument)[1]) {
        value = *++*argument;
    }
    return option && set_option(options, option, value, error);
}

static bool take_operands(Options *options, const char **operands, unsigned count, ArcError *error)
{
    bool needs_image = bit(WITH_IMAGE, options->command) && !options->demo;
    bool needs_trace = bit(WITH_TRACE, options->command);
    unsigned needed = (unsigned)needs_image + needs_trace;
    if (count > needed) {
        return arc_fail(error, "unexpected argument '%s'", operands[needed]);
    }
    if (count < needed) {
        return arc_fail(error, "%s needs %s%s", commands[options->command].name,
                        needs_image ? "an IMAGE (or --demo)" : "",
                        !needs_trace  ? ""
                        : needs_image ? " and a TRACE"
                                      : "a TRACE");
    }
    options->image = needs_image ? operands[0] : NULL;
    options->trace = needs_trace ? operands[needed - 1] : NULL;
    return true;
}

static bool check_combination(const Options *options, ArcError *error)
{
    const char *routine = options->routine;
    bool has_limit = options->frames || options->instructions;
    if (routine && strcmp(routine, "destruction") != 0 && strcmp(routine, "exhaust") != 0 &&
        strcmp(routine, "both") != 0) {
        return arc_fail(error, "--routine takes destruction, exhaust or both, not '%s'", routine);
    }
    if (options->demo &&
        (options->program || options->load != NO_ADDRESS || options->exec != NO_ADDRESS)) {
        return arc_fail(error, "--demo does not go with --program, --load or --exec");
    }
    if (options->count && options->only_case) {
        return arc_fail(error, "--count does not go with --case");
    }
    if (options->memory == 3) {
        return arc_fail(error, "--memory takes 1, 2 or 4");
    }
    bool of_a_run = has_limit || options->input || options->memory;
    if (options->command == COMMAND_RECORD && of_a_run && (routine || options->only_case)) {
        return arc_fail(error, "a trace is of routines or of a run, not of both");
    }
    if (options->command == COMMAND_RECORD && of_a_run && !has_limit) {
        return arc_fail(error, "the trace of a run needs --frames or --instructions");
    }
    return true;
}

static bool asks_for_information(Options *options, char **argv)
{
    for (char **argument = argv + 1; *argument && strcmp(*argument, "--") != 0; argument++) {
        bool help = strcmp(*argument, "--help") == 0 || strcmp(*argument, "-h") == 0;
        if (help || strcmp(*argument, "--version") == 0) {
            options->command = help ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
    }
    return false;
}

bool options_parse(Options *options, int argc, char **argv, ArcError *error)
{
    *options = (Options){.load = NO_ADDRESS, .exec = NO_ADDRESS, .seed = 1};
    if (argc < 2) {
        return arc_fail(error, "a command is needed: lockstep, routines, random, record or verify");
    }
    if (asks_for_information(options, argv)) {
        return true;
    }
    if (!parse_command(options, argv[1], error)) {
        return false;
    }
    const char *operands[3] = {0};
    unsigned count = 0;
    bool only_operands = false;
    for (char **argument = argv + 2; *argument && count < COUNT_OF(operands); argument++) {
        if (only_operands || (*argument)[0] != '-') {
            operands[count++] = *argument;
        } else if (strcmp(*argument, "--") == 0) {
            only_operands = true;
        } else if (!parse_option(options, &argument, error)) {
            return false;
        }
    }
    return take_operands(options, operands, count, error) && check_combination(options, error);
}

/* ---- Commands to print ---- */

static void append_argument(Buffer *command, const char *before, const char *text)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/.,_+-";
    if (!text) {
        return;
    }
    const char *quote = text[strspn(text, plain)] == '\0' ? "" : "'";
    buffer_printf(command, " %s%s", before, quote);
    for (; *text != '\0'; text++) {
        buffer_printf(command, *text == '\'' ? "'\\%c'" : "%c", *text);
    }
    buffer_append_text(command, quote);
}

void options_append_program(Buffer *command, const Options *options)
{
    const char *image = options->image;
    append_argument(command, image && image[0] == '-' ? "./" : "", image ? image : "--demo");
    append_argument(command, "--program ", options->program);
    if (options->load != NO_ADDRESS) {
        buffer_printf(command, " --load 0x%" PRIX64, options->load);
    }
    if (options->exec != NO_ADDRESS) {
        buffer_printf(command, " --exec 0x%" PRIX64, options->exec);
    }
    if (options->memory != 0) {
        buffer_printf(command, " --memory %" PRIu64, options->memory);
    }
    append_argument(command, "--symbols ", options->symbols);
    append_argument(command, "--input ", options->input);
}
