/* Painting a pose, under its lettering. */
#pragma once

#include "lander/scene/lettering.h"
#include "lander/scene/pose.h"
#include "lander/scene/surface.h"

/* The game's screen is made as large as will fit, and centred. A wider surface shows more. */
void paint(Surface *surface, const Pose *pose, const StrokeArray *strokes,
           const uint32_t colours[256]);
