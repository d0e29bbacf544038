/* The demo's flat world, as plain shapes in the plane where z is 0. */
#pragma once

#include "lander/program_info.h"
#include "lander/scene/paint.h"

/* With the middle of the demo's screen as its eye. */
void flat_read(WorldState *world, const ProgramInfo *info, const ArcMachine *machine);

/* Fills the pose with the figures that it paints, whose points are from `origin`. */
void flat_paint(const WorldState *world, const ProgramInfo *info, const ArcMachine *machine,
                ScenePoint origin, const Easel *easel, Pose *pose);

/* Gives the easel a lens that shows what the demo's screen does, from FLAT_DEPTH away. */
#define FLAT_DEPTH (16 * TILE)
void flat_fit_screen(Easel *easel);
