/* Recording what Lander draws, by watching its drawing routines. Nothing in the guest changes.
 *
 *     SceneMap map;
 *     Recorder *recorder = scene_map_find(&map, profile) ? recorder_begin(machine, &map) : NULL;
 *     arc_machine_run(machine, &(ArcLimits){.frame = true});
 *     const Scene *scene = recorder_scene(recorder, arc_machine_status(machine).frames);
 *
 * A frame is recorded if the machine ran through all of it. Restoring a snapshot forgets them all.
 */
#pragma once

#include "lander/scene/map.h"
#include "lander/scene/scene.h"

/* This many of the latest scenes are kept. */
#define RECORDER_SCENES 4

typedef struct Recorder Recorder;

/* NULL if memory is short. End it, which NULL allows, before the machine is destroyed. */
Recorder *recorder_begin(ArcMachine *machine, const SceneMap *map);
void recorder_end(Recorder *recorder);

/* NULL if that frame is not kept. Valid until the machine next runs. */
const Scene *recorder_scene(const Recorder *recorder, uint64_t frame);

/* The latest frame that the game was seen to begin, by reading the mouse; or 0. */
uint64_t recorder_frame_begun(const Recorder *recorder);
bool recorder_is_in_frame(const Recorder *recorder);

/* For a machine that has just been made a copy of the other's: goes on from where that has got. */
void recorder_take_over(Recorder *recorder, const Recorder *other);
