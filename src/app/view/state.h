/* The parts of the view, and what it keeps between passes. */
#pragma once

#include <SDL.h>

#include "app/view/input.h"
#include "app/view/layout.h"
#include "app/view/timeline.h"
#include "app/view/trail.h"

typedef enum {
    VIEW_NO_REQUEST,
    VIEW_PLAY,        /* capture the mouse; if the debugger is running already, keep its goal */
    VIEW_FLY_TO_GOAL, /* the goal needs somebody at the controls, once the history has run out */
    VIEW_CLOSE,       /* go back to the plain game */
    VIEW_PLUME_TOUR,
    VIEW_DESTRUCTION_TOUR,
} ViewRequest;

typedef struct {
    ViewModel model;
    Input input;
    Layout layout;
    Timeline timeline;
    Trail trail;
    List help;

    Buffer *kept_log;   /* set by view_recall */
    Buffer arrangement; /* as it was last loaded or saved */
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
    const char *transcript_path;
    Buffer transcript;

    unsigned stop_serial;
    bool is_stale, was_flown, has_tip;
    bool is_stepping;  /* the latest command was a plain step */
    bool awaits_pilot; /* it must be played, once the history has run out */
    SDL_Rect drawn_area;
    uint32_t drawn_at; /* in SDL's ticks */
    ViewRequest request;
    Action waiting[16]; /* steps that were asked for while an earlier one was being taken */
    size_t waiting_count;
} View;
