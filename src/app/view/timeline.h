/* The history as a slider, which counts in frames while it has lanes above it; and the stops that
 * can be returned to. */
#pragma once

#include "app/view/charts.h"

enum { TIMELINE_MARKS = 64 };

typedef struct {
    char text[40];
} TravelCommand;

typedef struct {
    ViewModel *model;
    uint64_t marks[TIMELINE_MARKS]; /* the instructions at which runs have stopped, oldest first */
    int mark_count;
    uint64_t last_stop;
    Charts charts;
    /* The commands that go to where the slider has been dragged, and that went there last. */
    TravelCommand target, reached;
} Timeline;

/* Cuts itself from the foot of the window. */
void timeline_bar(Timeline *timeline, SDL_Rect *window);
void timeline_note_stop(Timeline *timeline);
bool timeline_has_mark(const Timeline *timeline);
void timeline_go_to_mark(Timeline *timeline);

/* The command that follows a drag of the slider, if that has moved since the last call; or NULL. */
const char *timeline_take_target(Timeline *timeline);
