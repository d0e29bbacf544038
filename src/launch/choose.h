/* Deciding which program to run. */
#pragma once

#include "formats/moment/moment_file.h"
#include "lander/known.h"
#include "lander/releases.h"
#include "launch/launch.h"

/* With all but the first, the error says what is missing. Each front end adds how to give that. */
typedef enum {
    LAUNCH_OPENED,
    LAUNCH_NEEDS_CHOICE,
    LAUNCH_NEEDS_ROM,
    LAUNCH_NEEDS_PROGRAM,
    LAUNCH_NEEDS_GAME, /* the same, where that program is a release of Lander itself */
    LAUNCH_FAILED
} LaunchResult;

/* How a ROM starts the program; ARC_START_NONE without one. `flight` may be NULL. */
ArcStart choose_start(const Launch *launch, const ArcFlight *flight);
ArcOpenOptions choose_open_options(const Launch *launch, ArcStart start);
ArcCatalogue *choose_catalogue(const Launch *launch, ArcStart start, ArcError *error);

/* The program in the launch's image, with its patch. Either may be missing, and the image may be
 * the patch. If it needs a choice, `choices` gets their paths, as texts; and if it is source with
 * errors, those. */
LaunchResult choose_in_image(const Launch *launch, ArcStart start, ArcProgram *program,
                             Buffer *choices, ArcError *error);

/* After that has failed: a program that does nothing, to stand in for source that has errors. */
bool choose_stand_in(const Launch *launch, ArcStart start, ArcProgram *program);

/* The program that a moment is of: the running one, the demo, or the user's copy of the game. A
 * moment of a ROM alone gets an empty one. */
LaunchResult choose_for_moment(const Launch *launch, const MomentFile *moment, ArcStart start,
                               ArcProgram *program, ArcError *error);

/* The release of the game that a moment or a mod needs, if the user lacks it; or NULL. */
const LanderRelease *choose_missing_release(const char *path);

/* What a saved state holds. `model` has the ROM and the hard disc that are to hand, or is NULL. */
typedef struct {
    bool is_readable;
    bool needs_rom;
    bool suits_model;
    const KnownProgram *known; /* NULL if it is not known, or cannot be seen without its ROM */
    bool holds_image;          /* the one that was asked about, which may be NULL */
} StateContents;
StateContents choose_look_in_state(const char *path, const ArcMachine *model,
                                   const ArcImage *image);

/* The demo, or the user's copy of that game. */
bool choose_known(const Launch *launch, const KnownProgram *known, ArcProgram *program);

bool choose_game(const Launch *launch, ArcProgram *program);
bool choose_demo(ArcProgram *program, ArcError *error);
