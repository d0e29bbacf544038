#include "xcheck/options.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/bits.h"
#include "base/number.h"
#include "base/option_table.h"
#include "base/suggest.h"
#include "host/file.h"
#include "xcheck/compare/memory.h"

enum {
    LOCKSTEP = 1 << COMMAND_LOCKSTEP,
    ROUTINES = 1 << COMMAND_ROUTINES,
    RANDOM = 1 << COMMAND_RANDOM,
    RECORD = 1 << COMMAND_RECORD,
    VERIFY = 1 << COMMAND_VERIFY,
    EXPORT = 1 << COMMAND_EXPORT,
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
    [COMMAND_VERIFY] = {"verify", "IMAGE TRACE",
                        "replay a trace against our core; or, given DIR, its cases"},
    [COMMAND_EXPORT] = {"export", "DIR", "write single instructions as JSON, to test another core"},
};

#define HELP_COLUMN 24
#define AT(member) offsetof(Options, member)
#define LARGE 0x1p60

/* So that each file is small enough to be read back. */
enum { MOST_EXPORTED = 100000 };

/* clang-format off */
static const OptionRow rows[] = {
    {"demo", NULL, OPTION_FLAG, AT(launch.demo),
     .commands = WITH_IMAGE, .help = "use the built-in demo in place of IMAGE"},
    {"program", "WHICH", OPTION_TEXT, AT(launch.program),
     .commands = WITH_IMAGE, .help = "choose among the programs in IMAGE"},
    {"load", "ADDR", OPTION_ADDRESS, AT(launch.load), .most = MEMORY_SIZE - 1,
     .commands = WITH_IMAGE, .help = "load it at this address"},
    {"exec", "ADDR", OPTION_ADDRESS, AT(launch.exec), .most = MEMORY_SIZE - 1,
     .commands = WITH_IMAGE, .help = "start it at this address"},
    {"define", "NAME=VALUE", OPTION_OTHER, AT(launch.defines), .parse = defines_parse,
     .commands = WITH_IMAGE, .help = "give or overrule a constant of its source"},
    {"patch", "FILE", OPTION_TEXT, AT(launch.patch),
     .commands = WITH_IMAGE, .help = "apply this BPS patch to it"},
    {"symbols", "FILE", OPTION_TEXT, AT(launch.symbols),
     .commands = WITH_IMAGE, .help = "read its names from a listing or exports"},
    {"input", "FLIGHT", OPTION_TEXT, AT(launch.input),
     .commands = LOCKSTEP | RECORD, .help = "play a flight"},
    {"pilot", "SEED", OPTION_OTHER, AT(launch.pilot), .parse = pilot_parse_seed,
     .commands = LOCKSTEP | RECORD, .help = "let the pilot fly; each seed gives its own flight"},
    {"frames", "N", OPTION_COUNT, AT(frames), .least = 1, .most = LARGE,
     .commands = LOCKSTEP | RECORD, .help = "stop at the end of frame N"},
    {"instructions", "N", OPTION_COUNT, AT(instructions), .least = 1, .most = LARGE,
     .commands = LOCKSTEP | RECORD, .help = "stop after N instructions"},
    {"memory", "MB", OPTION_OTHER, AT(launch.machine.megabytes), .parse = option_parse_megabytes,
     .commands = LOCKSTEP | RECORD, .help = "megabytes of RAM: 1, 2 or 4"},
    {"rom", "FILE", OPTION_TEXT, AT(launch.rom),
     .commands = LOCKSTEP, .help = "follow this ROM from reset; IMAGE is then optional"},
    {"load-state", "FILE", OPTION_TEXT, AT(launch.load_state),
     .commands = LOCKSTEP, .help = "start from a saved state; IMAGE then gives only names"},
    {"seconds", "S", OPTION_REAL, AT(seconds), .least = 1e-6, .most = 1e6,
     .commands = LOCKSTEP, .help = "stop after S emulated seconds"},
    {"unwatched", NULL, OPTION_FLAG, AT(unwatched),
     .commands = LOCKSTEP, .help = "leave stores on the fast path, and check them in memory"},
    {"stride", "N", OPTION_COUNT, AT(stride), .least = 1, .most = 1024,
     .commands = LOCKSTEP, .help = "unwatched, and let the core run N instructions at a time"},
    {"routine", "NAME", OPTION_TEXT, AT(routine),
     .commands = ROUTINES | RECORD, .help = "destruction, exhaust or both"},
    {"seed", "N", OPTION_COUNT, AT(seed),
     .commands = ROUTINES | RANDOM | RECORD | EXPORT, .help = "choose other cases; the default is 1"},
    {"case", "N", OPTION_COUNT, AT(only_case), .least = 1, .most = LARGE, .commands = ROUTINES | RANDOM | RECORD,
     .help = "run case N alone, and show it side by side"},
    {"count", "N", OPTION_COUNT, AT(count), .least = 1, .most = LARGE, .commands = ROUTINES | RANDOM | EXPORT,
     .help = "N cases: by default 10000 a routine, 1000000, or 1000 a file"},
    {"compact", NULL, OPTION_FLAG, AT(compact),
     .commands = RECORD, .help = "fold repeated instructions into checksums"},
};
/* clang-format on */

static const OptionTable table = {rows, COUNT_OF(rows)};

void options_print_help(void)
{
    puts("Usage: arclander-xcheck COMMAND [OPTION]...\n"
         "Check arclander's ARM2 against Unicorn, instruction by instruction.\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-8s %-12s %s\n", commands[i].name, commands[i].operands, commands[i].help);
    }
    for (const OptionRow *option = rows; option < rows + COUNT_OF(rows); option++) {
        if (option == rows || option->commands != option[-1].commands) {
            const char *separator = "\nFor ";
            for (unsigned i = 0; i < COUNT_OF(commands); i++) {
                if (bit(option->commands, i)) {
                    printf("%s%s", separator, commands[i].name);
                    separator = ", ";
                }
            }
            puts(":");
        }
        option_print(option, HELP_COLUMN);
    }
    puts("\n  --help                show this, and exit\n"
         "  --version             show the version, and exit\n\n"
         "Numbers are decimal, or hex after 0x or &. The exit status is 0 for agreement,\n"
         "1 for a difference, a guest fault or bad input, and 2 for bad usage.");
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
    return suggestion.best
               ? arc_fail(error, "unknown command '%s'; did you mean %s?", word, suggestion.best)
               : arc_fail(error, "unknown command '%s'", word);
}

static bool take_operands(Options *options, const char **operands, unsigned count, ArcError *error)
{
    bool verifies_cases =
        options->command == COMMAND_VERIFY && !options->launch.demo && count == 1 &&
        (text_ends_with(operands[0], ".json") || file_info(operands[0]).kind == FILE_FOLDER);
    if (verifies_cases || options->command == COMMAND_EXPORT) {
        options->cases = operands[0];
        return count == 1 ||
               (count == 0 ? arc_fail(error, "export needs a DIR")
                           : arc_fail(error, "unexpected argument '%s'", operands[1]));
    }
    bool has_other_start = count == 0 && (options->launch.rom || options->launch.load_state);
    bool needs_image =
        bit(WITH_IMAGE, options->command) && !options->launch.demo && !has_other_start;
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
    options->launch.image = needs_image ? operands[0] : NULL;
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
    if (options->launch.demo && (options->launch.program || options->launch.load.is_given ||
                                 options->launch.exec.is_given)) {
        return arc_fail(error, "--demo does not go with --program, --load or --exec");
    }
    if (options->launch.load_state && options->launch.machine.megabytes) {
        return arc_fail(error, "--memory does not go with --load-state, which has its own");
    }
    if (options->command == COMMAND_EXPORT && options->count > MOST_EXPORTED) {
        return arc_fail(error, "export writes at most %d cases a file; for more, use other seeds",
                        MOST_EXPORTED);
    }
    if (options->count && options->only_case) {
        return arc_fail(error, "--count does not go with --case");
    }
    if (options->launch.pilot.is_given && !has_limit && options->seconds == 0) {
        return arc_fail(error, "the pilot never stops, so --pilot needs a limit such as --frames");
    }
    bool of_a_run = has_limit || options->launch.input || options->launch.machine.megabytes;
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
    *options = (Options){.seed = 1};
    if (argc < 2) {
        return arc_fail(
            error, "a command is needed: lockstep, routines, random, record, verify or export");
    }
    if (asks_for_information(options, argv)) {
        return true;
    }
    if (!parse_command(options, argv[1], error)) {
        return false;
    }
    const char *operands[3] = {0};
    unsigned count = 0;
    Arguments rest = {.words = argv + 2, .count = argc - 2};
    for (Argument next; rest.count > 0 && count < COUNT_OF(operands);) {
        if (!arguments_take(&rest, table, &next, error)) {
            return false;
        }
        if (next.row && !bit(next.row->commands, options->command)) {
            return arc_fail(error, "%s does not take --%s", argv[1], next.row->name);
        }
        if (next.row && !option_set(next.row, options, next.text, error)) {
            return arc_fail(error, "--%s %s", next.row->name, error->message);
        }
        if (!next.row && next.text) {
            operands[count++] = next.text;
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
    const char *image = options->launch.image;
    append_argument(command, image && image[0] == '-' ? "./" : "",
                    options->launch.demo ? "--demo" : image);
    append_argument(command, "--program ", options->launch.program);
    for (size_t i = 0; i < options->launch.defines.count; i++) {
        append_argument(command, "--define ", options->launch.defines.texts[i]);
    }
    if (options->launch.load.is_given) {
        buffer_printf(command, " --load 0x%" PRIX32, options->launch.load.value);
    }
    if (options->launch.exec.is_given) {
        buffer_printf(command, " --exec 0x%" PRIX32, options->launch.exec.value);
    }
    if (options->launch.machine.megabytes != 0) {
        buffer_printf(command, " --memory %u", options->launch.machine.megabytes);
    }
    append_argument(command, "--rom ", options->launch.rom);
    append_argument(command, "--load-state ", options->launch.load_state);
    append_argument(command, "--symbols ", options->launch.symbols);
    append_argument(command, "--input ", options->launch.input);
    if (options->launch.pilot.is_given) {
        buffer_printf(command, " --pilot %" PRIu32, options->launch.pilot.value);
    }
}
