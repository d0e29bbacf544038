/* A message that the window shows for a while. Start from {0}. */
#pragma once

#include "base/buffer.h"

typedef struct {
    Buffer text;
    double until;
    bool is_welcome, has_changed;
} Notice;

/* In place of the last; or as another line of it. */
ARC_PRINTF(2) void notice_show(Notice *notice, const char *format, ...);
ARC_PRINTF(2) void notice_add(Notice *notice, const char *format, ...);

/* These go to standard error too, where they outlast the window. */
ARC_PRINTF(2) void notice_announce(Notice *notice, const char *format, ...);
void notice_complain(Notice *notice, const ArcError *error);

/* Drops a notice whose time is up, and returns whether there is anything new to draw. */
bool notice_take_change(Notice *notice);
