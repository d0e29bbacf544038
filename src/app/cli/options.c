#include "app/cli/options.h"

#include <stdio.h>

#include "base/bits.h"
#include "formats/moment/moment_file.h"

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

bool options_given(const Options *options, const char *name)
{
    return arguments_have(options->given, option_table, name);
}

bool options_have_disc(const Options *options)
{
    return options->disc || options->second_disc || options->hard_disc;
}

bool options_want_debugger(const Options *options)
{
    return options->debug || options->script || options->gdb != NOT_GIVEN || options->at > 0 ||
           options->moment;
}

/* ---- The command line ---- */

static bool check_together(const Options *options, ArcError *error)
{
    static const char *const need_image[] = {"list", "program", "load",
                                             "exec", "define",  "assemble"};
    for (size_t i = 0; i < COUNT_OF(need_image); i++) {
        if (!options->image && options_given(options, need_image[i])) {
            return arc_fail(error, "--%s needs a file or folder to open", need_image[i]);
        }
    }
    if (!arguments_check_together(options->given, option_table, error)) {
        return false;
    }
    static const char *const need_steady_run[] = {"bench", "video", "wav"};
    for (size_t i = 0; i < COUNT_OF(need_steady_run); i++) {
        if (options->headless && options_want_debugger(options) &&
            options_given(options, need_steady_run[i])) {
            return arc_fail(error, "--%s cannot be used with the headless debugger",
                            need_steady_run[i]);
        }
    }
    if (options->moment &&
        (options->input || options->load_state || options_have_disc(options) || options->at > 0)) {
        return arc_fail(error,
                        "a moment cannot be used with --input, --load-state, --disc or --at");
    }
    if (options->write_disc && !options_have_disc(options) && !(options->image && options->rom)) {
        return arc_fail(error, "--write-disc needs --disc, or another disc image under --rom");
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
    Arguments rest = options->given = (Arguments){.words = argv + 1, .count = argc - 1};
    for (Argument next; rest.count > 0 && !options->help && !options->version;) {
        if (!arguments_take(&rest, option_table, &next, error)) {
            return false;
        }
        if (next.row && !option_set(next.row, options, next.text, error)) {
            return arc_fail(error, "--%s %s", next.row->name, error->message);
        }
        if (!next.row && next.text && options->image) {
            return arc_fail(
                error, "give one file or folder, not both '%s' and '%s'. A ROM goes after --rom",
                options->image, next.text);
        }
        options->image = next.row || !next.text ? options->image : next.text;
    }
    if (options->image && !options->moment && moment_file_is_at(options->image)) {
        options->moment = options->image;
        options->image = NULL;
    }
    options->headless |= options->bench || options->script || options->gdb != NOT_GIVEN;
    return options->help || options->version || check_together(options, error);
}

void options_print_help(void)
{
    fputs("Usage: arclander [OPTION]... [IMAGE]\n"
          "Play Lander, or another program, on an emulated Acorn Archimedes.\n"
          "\n"
          "IMAGE is a program or its source, or a folder, zip, archive or disc that holds one.\n"
          "Without it, arclander runs your copy of Lander if it finds one, or else the demo.\n"
          "In the window, F1 or Ctrl+Alt+H lists the keys.\n",
          stdout);
    for (const OptionRow *row = option_table.rows; row < option_table.rows + option_table.count;
         row++) {
        option_print(row, HELP_COLUMN);
    }
    fputs("\nNumbers are decimal, or hex after 0x or &. --no-NAME turns a setting off.\n"
          "Exit status: 0 for success, 1 for bad input or a guest fault, 2 for bad usage.\n",
          stdout);
}

/* ---- Settings ---- */

bool options_apply_setting(Options *options, const char *name, const char *value, ArcError *error)
{
    const OptionRow *row = option_find(option_table, name);
    if (!row || !row->setting) {
        const char *nearest = option_nearest(option_table, name, true);
        return nearest
                   ? arc_fail(error, "there is no setting '%s'; did you mean '%s'?", name, nearest)
                   : arc_fail(error, "there is no setting '%s'", name);
    }
    Options changed = *options;
    if (!option_set(row, &changed, value, error)) {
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
    for (const OptionRow *row = option_table.rows; row < option_table.rows + option_table.count;
         row++) {
        if (row->setting) {
            buffer_printf(text, "\n# %c%s.\n#%s = %s\n", row->help[0] - 'a' + 'A', row->help + 1,
                          row->name, row->setting);
        }
    }
}
