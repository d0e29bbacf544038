/* The history as a slider, and the stops that can be returned to. */
#pragma once

#include "app/view/model.h"

enum { TIMELINE_MARKS = 64 };

typedef struct {
    ViewModel *model;
    uint64_t marks[TIMELINE_MARKS]; /* the instructions at which runs have stopped, oldest first */
    int mark_count;
    uint64_t last_stop;
    uint64_t target; /* where the slider has been dragged to, if not yet there */
} Timeline;

/* Cuts itself from the foot of the window. */
void timeline_bar(Timeline *timeline, SDL_Rect *window);
void timeline_note_stop(Timeline *timeline);
bool timeline_has_mark(const Timeline *timeline);
void timeline_go_to_mark(Timeline *timeline);

/* The instruction to which the slider has been dragged since the last call, or 0. */
uint64_t timeline_take_target(Timeline *timeline);
