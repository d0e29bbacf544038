/* All that moves, wherever in the world it is: the ship, the rocks and the particles. */
#pragma once

#include "lander/world/survey.h"

/* Makes `cast` a scene of them. Its points are from `origin`, as is `eye`, which decides the faces
 * that show. Returns false if memory is short. */
bool cast_world(Scene *cast, Survey *survey, const WorldState *world, ScenePoint origin,
                Vector eye);
