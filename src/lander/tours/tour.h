/* Taking a tour: the command `tour`, and what a front end shows of it. */
#pragma once

#include "debug/engine/debugger.h"
#include "lander/tours/tour_file.h"

typedef struct Tour Tour;

/* Adds the command, and sets off for the first step. `where` is as for tour_file_read. */
Tour *tour_open(Debugger *debugger, const char *where, const GameDescription *game,
                ArcError *error);
void tour_close(Tour *tour);

typedef struct {
    const char *title, *note; /* the note is NULL if there is no tour, or it has been ended */
    size_t number, count;     /* of the step that it is at or going to, from 1 */
    bool is_under_way, is_done;

    bool is_there; /* not if the user has left the step to look around, or it failed */
    bool has_failed;

    unsigned arrivals;        /* how often it has come to a step */
    const CameraKind *camera; /* from which the step shows the world; or NULL */
} TourPlace;

/* `tour` may be NULL, for both. */
TourPlace tour_place(const Tour *tour);
/* Whether the present step points at this register, variable or kind of particle. */
bool tour_lights(const Tour *tour, const char *word);
