/* What the reader and the writer of moments share. */
#pragma once

#include <stddef.h>

#include "formats/moment/moment_file.h"

#define MOMENT_SIGNATURE "arclander moment"
enum { MOMENT_VERSION = 2 }; /* one with no mod, date or CMOS is written as 1 */

static const char *const moment_edit_words[] = {
    [MOMENT_SET_REGISTER] = "register", [MOMENT_SET_WORD] = "word", [MOMENT_SET_BYTE] = "byte"};

static const char *const moment_break_words[] = {[MOMENT_BREAK] = "break",
                                                 [MOMENT_WATCH] = "watch",
                                                 [MOMENT_WATCH_WRITES] = "wwatch",
                                                 [MOMENT_WATCH_READS] = "rwatch",
                                                 [MOMENT_WATCH_ACCESSES] = "awatch"};

static const struct {
    const char *word;
    size_t offset; /* of a bool in MomentPanes */
} moment_switches[] = {
    {"maximised", offsetof(MomentPanes, is_maximised)},
    {"drawn-bank", offsetof(MomentPanes, shows_drawn_bank)},
    {"no-markers", offsetof(MomentPanes, hides_markers)},
    {"no-comments", offsetof(MomentPanes, hides_commentary)},
    {"bytes", offsetof(MomentPanes, shows_bytes)},
};
