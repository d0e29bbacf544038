/* Seeing a frame before the machine has drawn it, by running a copy of the machine ahead.
 *
 * Once the game has read the mouse, its frame is settled and the copy's is the same. Before that,
 * the copy takes the controls to stay as they are, and is sent again if they did not. */
#pragma once

#include "lander/scene/recorder.h"

typedef struct Forecaster Forecaster;

/* NULL if memory is short. */
Forecaster *forecaster_create(const ArcMachine *machine, const SceneMap *map);
void forecaster_destroy(Forecaster *forecaster);

/* `recorder` is the machine's own. NULL if the frame does not come soon, or was begun before that
 * recorder could see it. Each call may replace the scenes that earlier ones gave. */
const Scene *forecaster_scene(Forecaster *forecaster, const Recorder *recorder, uint64_t frame);
