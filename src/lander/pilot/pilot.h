/* A pilot for Lander and the demo. It only moves the mouse and presses buttons, by the input queue.
 *
 *     Pilot *pilot = pilot_create(machine, &info);
 *     pilot_start(pilot, seed);
 *     while (arc_machine_run(machine, &(ArcLimits){.frame = true}) == ARC_STOP_FRAME) {
 *         pilot_end_frame(pilot);
 *     }
 *
 * When it plays, its input is stamped with frames, like a flight that was typed. When it helps a
 * player, it is stamped with times, as all live input is. Either replays without the pilot.
 */
#pragma once

#include "arclander/flight.h"
#include "debug/engine/history.h"
#include "lander/pilot/hands.h"
#include "lander/pilot/seed.h"
#include "lander/program_info.h"

typedef enum { PILOT_OFF, PILOT_PLAYS, PILOT_GOES_HOME } PilotTask;

typedef struct Pilot Pilot;

bool pilot_can_fly(const ProgramInfo *info);

/* Fails with the reason, in words for the user. */
bool pilot_check_program(const ProgramInfo *info, ArcError *error);

/* It starts off. The names must outlast it, but may change. NULL if memory is short. */
Pilot *pilot_create(ArcMachine *machine, const ProgramInfo *info);
void pilot_destroy(Pilot *pilot);

/* Call as each frame ends for the first time. It waits while a flight has mouse events to come. */
void pilot_end_frame(Pilot *pilot);

/* When this history drops its future, the pilot's input goes with it. NULL ends that. */
void pilot_follow_history(Pilot *pilot, History *history);

/* Does the same at once: for when a state has been loaded. */
void pilot_drop_future(Pilot *pilot);

/* ---- Flying by itself ---- */

/* It takes over from any state, and starts a new game when one is over. */
void pilot_start(Pilot *pilot, uint32_t seed);
/* It stops once it has landed. */
void pilot_go_home(Pilot *pilot);
/* It lets go of the buttons, and leaves the pointer where it is. */
void pilot_stop(Pilot *pilot);
/* The same, but it holds the ship's height for a moment, until the player uses the engine. */
void pilot_hand_back(Pilot *pilot);

const ProgramInfo *pilot_program(const Pilot *pilot);
PilotTask pilot_task(const Pilot *pilot);
uint32_t pilot_seed(const Pilot *pilot);
Hands pilot_hands(const Pilot *pilot);

static inline bool pilot_is_flying(const Pilot *pilot)
{
    return pilot_task(pilot) != PILOT_OFF;
}

/* ---- With a player ---- */

void pilot_set_assistance(Pilot *pilot, bool on);
bool pilot_is_assisting(const Pilot *pilot);

/* Offers it an event of the player's. Returns true if that is not to go to the guest. */
bool pilot_take_input(Pilot *pilot, const ArcInput *input);

/* Turns assistance on, with this flight's mouse for the player's. Those events leave the flight and
 * the machine's queue. False if memory is short. */
bool pilot_assist_flight(Pilot *pilot, ArcFlight *flight);

/* What the player may need to be told, as of the last frame that it assisted. */
typedef enum {
    ADVICE_NONE,
    ADVICE_TAKE_OFF, /* steering does nothing on the pad */
    ADVICE_LOW_FUEL, /* so it is flying home */
    ADVICE_REFUELLING,
} PilotAdvice;

PilotAdvice pilot_advice(const Pilot *pilot);

/* When it last played, and last helped a player, with the ship off the pad; or 0. */
typedef struct {
    ArcTime played_at, assisted_at;
} PilotRecord;

PilotRecord pilot_record(const Pilot *pilot);
