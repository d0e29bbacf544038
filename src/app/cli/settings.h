/* How the user likes it. There is one copy, which the command line, the settings file and the menu
 * change. */
#pragma once

#include "arclander/board.h"
#include "base/option_table.h"
#include "lander/scene/picture.h"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, and there is one */
typedef struct {
    ArcConfig machine;
    Picture picture;
    ArcSoundFilter sound_filter;
    int64_t distance, scale, stick_range, volume;
    bool fullscreen, border, show_fps, aid, assist, map;
    bool effects, hints;
    double sensitivity, speed, fast_forward;

    const char *file; /* in place of the usual one; or NULL */
    Arguments given;  /* the command line, which overrules the file */
} Settings;
