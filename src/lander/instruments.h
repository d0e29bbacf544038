/* What a pilot would like to be told, taken from the game's own registers as it flies the ship. */
#pragma once

#include "lander/standing.h"

typedef struct {
    /* The pointer, as the game last read it, from the place where the ship is level: rightwards and
     * forwards. At a distance of 1 Lander's ship is on its side, and the demo's at its limit. */
    double tilt_x, tilt_y;
    bool can_overturn;
    double height;       /* of the undercarriage above the ground, in tiles */
    double clear_height; /* below which trees and buildings can be hit; 0 if there are none */
    bool has_home;
    double home_x, home_y; /* the way to the launchpad, in tiles, on the same axes as the tilt */
} Reading;

/* Start from {0}. It must not move while it watches. */
typedef struct {
    const ProgramInfo *info;
    ArcMachine *machine;
    ArcWatch *watch;
    uint32_t ground_known; /* the address at which Lander has found the ground beneath the ship */
    bool has_pointer;
    int32_t pointer_x, pointer_y, clearance;
} Instruments;

void instruments_watch(Instruments *instruments, const ProgramInfo *info, ArcMachine *machine);
void instruments_close(Instruments *instruments);

/* False unless a game is being flown, and has read the mouse since the watch began. */
bool instruments_read(const Instruments *instruments, Reading *reading);
