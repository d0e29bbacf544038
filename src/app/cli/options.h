/* The command line.  */
#pragma once

#include "arclander/board.h"
#include "base/buffer.h"
#include "base/option_table.h"
#include "formats/source/defines.h"
#include "lander/scene/picture.h"

#define NOT_GIVEN (-1)
#define MAX_DIGEST_RANGES 32

typedef struct {
    uint32_t address, length;
} Range;

typedef struct {
    Range ranges[MAX_DIGEST_RANGES];
    size_t count;
} RangeList;

/* Text that was not given is NULL, and a number is 0 unless its comment says otherwise. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, and there are few */
typedef struct {
    const char *image, *program;
    int64_t load, exec; /* or NOT_GIVEN */
    bool demo, list;
    DefineList defines;
    const char *assemble;

    int64_t memory;
    bool memc1;
    double clock, fps;

    const char *rom, *disc, *second_disc, *hard_disc;
    bool write_disc, reset_cmos;

    bool headless, bench;
    int64_t frames;
    double seconds;
    const char *input, *record, *load_state, *save_state;

    RangeList digest;
    bool ticks, echo;
    const char *screenshot, *video, *wav;

    Picture picture;
    ArcSoundFilter sound_filter;
    int64_t scale, stick_range, volume;
    bool fullscreen, border, show_fps, aid;
    double sensitivity, speed, fast_forward;
    const char *settings;

    bool debug;
    const char *script, *symbols, *source, *moment;
    int64_t gdb; /* or NOT_GIVEN */
    int64_t at;

    bool help, version;

    Arguments given;
} Options;

extern const OptionTable option_table;

Options options_default(void);

/* The options point into `argv`. A failure is a mistake in usage. */
bool options_parse(Options *options, int argc, char *const *argv, ArcError *error);

/* Whether the command line had this option, named without its dashes. */
bool options_given(const Options *options, const char *name);

bool options_have_disc(const Options *options);
bool options_want_debugger(const Options *options);

void options_print_help(void);

/* Applies one setting, unless the command line has overruled it. A failure changes nothing. */
bool options_apply_setting(Options *options, const char *name, const char *value, ArcError *error);

/* Appends every setting with its description, commented out. */
void options_describe_settings(Buffer *text);
