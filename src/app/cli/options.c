#include "app/cli/options.h"

#include <stdio.h>

#include "base/bits.h"
#include "formats/moment/moment_file.h"
#include "lander/tours/tour_file.h"
#include "launch/states.h"

#define HELP_COLUMN 25

Options options_default(void)
{
    return (Options){.gdb = NOT_GIVEN,
                     .settings = {.sensitivity = 1,
                                  .stick_range = 192,
                                  .volume = 100,
                                  .speed = 1,
                                  .fast_forward = 4,
                                  .hints = true}};
}

bool settings_given(const Settings *settings, const char *name)
{
    return arguments_have(settings->given, option_table, name);
}

/* ---- The command line ---- */

static bool check_together(const Options *options, ArcError *error)
{
    static const char *const need_image[] = {"list",   "program",  "load",      "exec",
                                             "define", "assemble", "make-disc", "make-patch"};
    for (size_t i = 0; i < COUNT_OF(need_image); i++) {
        if (!options->launch.image && settings_given(&options->settings, need_image[i])) {
            return arc_fail(error, "--%s needs a file or folder to open", need_image[i]);
        }
    }
    if (!arguments_check_together(options->settings.given, option_table, error)) {
        return false;
    }
    static const char *const need_steady_run[] = {"bench", "video", "wav"};
    for (size_t i = 0; i < COUNT_OF(need_steady_run); i++) {
        if (options->headless && launch_wants_debugger(&options->launch) &&
            settings_given(&options->settings, need_steady_run[i])) {
            return arc_fail(error, "--%s cannot be used with the headless debugger",
                            need_steady_run[i]);
        }
    }
    if (options->launch.moment && (options->launch.input || options->launch.load_state ||
                                   launch_has_disc(&options->launch) || options->launch.at > 0)) {
        return arc_fail(error,
                        "a moment cannot be used with --input, --load-state, --disc or --at");
    }
    if (options->outputs.write_disc && !launch_has_disc(&options->launch) &&
        !(options->launch.image && options->launch.rom)) {
        return arc_fail(error, "--write-disc needs --disc, or another disc image under --rom");
    }
    if (options->launch.disc && (options->launch.image || options->launch.demo)) {
        return arc_fail(error, "--disc cannot be used with a program, which needs the drive");
    }
    if (options->launch.image && options->launch.demo) {
        return arc_fail(error, "--demo cannot be used with a file ('%s')", options->launch.image);
    }
    return true;
}

bool options_parse(Options *options, int argc, char *const *argv, ArcError *error)
{
    *options = options_default();
    Arguments rest = options->settings.given = (Arguments){.words = argv + 1, .count = argc - 1};
    for (Argument next; rest.count > 0 && !options->help && !options->version;) {
        if (!arguments_take(&rest, option_table, &next, error)) {
            return false;
        }
        if (next.row && !option_set(next.row, options, next.text, error)) {
            return arc_fail(error, "--%s %s", next.row->name, error->message);
        }
        if (!next.row && next.text && options->launch.image) {
            return arc_fail(
                error, "give one file or folder, not both '%s' and '%s'. A ROM goes after --rom",
                options->launch.image, next.text);
        }
        options->launch.image = next.row || !next.text ? options->launch.image : next.text;
    }
    if (options->launch.image && !options->launch.moment &&
        moment_file_is_at(options->launch.image)) {
        options->launch.moment = options->launch.image;
        options->launch.image = NULL;
    }
    Launch *launch = &options->launch;
    if (launch->image && !launch->tour && tour_file_is_at(launch->image)) {
        launch->tour = launch->image;
        launch->image = NULL;
    }

    if (launch->image && !launch->load_state && !options->list && !options->assemble &&
        !state_is_slot(launch->image) && state_is_in_file(launch->image)) {
        launch->load_state = launch->image;
        launch->image = NULL;
    }
    launch->is_assisted = options->settings.assist && !launch->moment;
    launch->debug |= options->gdb != NOT_GIVEN || options->debug_info;
    options->headless |= options->debug_info != NULL;
    options->headless |= options->outputs.bench || launch->script || options->gdb != NOT_GIVEN;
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

bool settings_apply(Settings *settings, const char *name, const char *value, ArcError *error)
{
    const OptionRow *row = option_find(option_table, name);
    if (!row || !row->setting) {
        const char *nearest = option_nearest(option_table, name, true);
        return nearest
                   ? arc_fail(error, "there is no setting '%s'; did you mean '%s'?", name, nearest)
                   : arc_fail(error, "there is no setting '%s'", name);
    }
    Settings changed = *settings;
    if (!option_set(row, &changed, value, error)) {
        return arc_fail(error, "%s %s", row->name, error->message);
    }
    if (settings_given(settings, row->name) || settings_given(settings, row->rival)) {
        return true;
    }
    if (changed.machine.clock_mhz > 0 && changed.machine.fps > 0) {
        return arc_fail(error, "%s cannot be used with %s", row->name, row->rival);
    }
    *settings = changed;
    return true;
}

void settings_describe(Buffer *text)
{
    for (const OptionRow *row = option_table.rows; row < option_table.rows + option_table.count;
         row++) {
        if (row->setting) {
            buffer_printf(text, "\n# %c%s.\n#%s = %s\n", row->help[0] - 'a' + 'A', row->help + 1,
                          row->name, row->setting);
        }
    }
}

void settings_fit_machine(const Settings *settings, Launch *launch)
{
    launch->machine = settings->machine;
    launch->insists =
        (settings_given(settings, "memory") ? INSISTS_ON_MEMORY : 0U) |
        (settings_given(settings, "memc1") ? INSISTS_ON_MEMC : 0U) |
        (settings_given(settings, "clock") || settings_given(settings, "fps") ? INSISTS_ON_RATE
                                                                              : 0U);
}
