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
    bool has_speeds;     /* in tiles a frame: */
    double descent;      /* negative in a climb */
    double drift;        /* which counts against a landing too */
    double safe_speed;   /* for the two together */
    bool has_home;
    double home_x, home_y; /* the way to the launchpad, in tiles, on the same axes as the tilt */
} Reading;

/* Which of the game's tests took a life. */
typedef enum {
    LOSS_NONE,
    LOSS_ROCK,
    LOSS_OBJECT,
    LOSS_GROUND,
    LOSS_SEA,
    LOSS_WING_ON_GROUND,
    LOSS_TILTED_ON_PAD,
    LOSS_TOO_FAST,
} LossCause;

typedef struct {
    LossCause cause;
    ArcTime time;
    const char *object; /* such as "fir tree" */
    double speed;       /* as a multiple of the safe one */
    bool had_no_fuel;
} Loss;

/* Appends a sentence, such as "Hit a fir tree." */
void loss_describe(const Loss *loss, Buffer *text);

/* Start from {0}. It must not move while it watches. */
typedef struct {
    const ProgramInfo *info;
    ArcMachine *machine;
    ArcWatch *watch;
    uint32_t ground_known; /* the address at which Lander has found the ground beneath the ship */
    uint32_t lose_life, hit_by_rock;
    bool has_passed_objects, was_hit_by_rock; /* in this frame */
    Loss loss;                                /* the latest; the owner may clear it */
    bool has_pointer;
    int32_t pointer_x, pointer_y, clearance;
} Instruments;

void instruments_watch(Instruments *instruments, const ProgramInfo *info, ArcMachine *machine);
void instruments_close(Instruments *instruments);

/* False unless a game is being flown, and has read the mouse since the watch began. */
bool instruments_read(const Instruments *instruments, Reading *reading);
