/* The timeline's lanes: watched values, events, and each frame's share by routine. */
#pragma once

#include "app/view/model.h"
#include "debug/time/lanes.h"

/* Lays frames, or instructions, from `first` to `first + span` along a track. */
typedef struct {
    SDL_Rect track;
    uint64_t first, span;
} Scale;

int scale_place(Scale scale, uint64_t number);
uint64_t scale_number(Scale scale, int x);

/* Start from {.model = model}. */
typedef struct {
    ViewModel *model;
    Lanes *lanes;
    bool is_working, is_stopped; /* by the user */
    bool has_pointer;            /* it is on a mark, so a press there starts no drag */
} Charts;

/* Replays a little more of the history, if the lanes are on show. True if it has more to show. */
bool charts_advance(Charts *charts);
void charts_close(Charts *charts);

/* Sets the scale's frames. False if the lanes are hidden, or no frame has ended. */
bool charts_find_frames(const Charts *charts, Scale *scale);

/* Cuts the lanes from the foot of the window, in line with the scale's track, and returns the part
 * that is plotted. `frame` is the one to mark and give the values of. */
SDL_Rect charts_show(Charts *charts, Scale scale, uint64_t frame, SDL_Rect *window);
