/* The command line. It is read once, and its three parts then go their own ways. */
#pragma once

#include "app/cli/outputs.h"
#include "app/cli/settings.h"
#include "launch/launch.h"

#define NOT_GIVEN (-1)

typedef struct {
    Settings settings; /* first, so that the row of a setting serves for a Settings alone too */
    Launch launch;
    Outputs outputs;

    bool help, version, list, headless;

    const char *debug_info;
    const char *assemble, *make_disc, *make_patch, *base;
    int64_t gdb; /* or NOT_GIVEN */
} Options;

extern const OptionTable option_table;

Options options_default(void);

/* The options point into `argv`. A failure is a mistake in usage. */
bool options_parse(Options *options, int argc, char *const *argv, ArcError *error);

void options_print_help(void);

/* Whether the command line had this option, named without its dashes. */
bool settings_given(const Settings *settings, const char *name);

/* Applies one, unless the command line has overruled it. A failure changes nothing. */
bool settings_apply(Settings *settings, const char *name, const char *value, ArcError *error);

/* Appends every setting with its description, commented out. */
void settings_describe(Buffer *text);

/* Gives a launch the machine that the user likes. */
void settings_fit_machine(const Settings *settings, Launch *launch);
