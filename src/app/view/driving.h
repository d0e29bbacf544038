/* Giving the debugger commands, and keeping the view up with what the machine then does. */
#pragma once

#include "app/view/state.h"

/* Gives a command now, as if it had been typed. */
bool view_execute(View *view, const char *line, ArcError *error);

/* Back with -1, and Forward with 1. */
void view_revisit(View *view, int step);

/* The machine follows a drag between pictures, without filling the console. */
void view_follow_slider(View *view);

/* Takes the debugger's output, and notes any stop or answer that has come since the last call. */
void view_catch_up(View *view);
void view_note_stop(View *view);
void view_take_glance(View *view);
