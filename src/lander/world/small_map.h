/* A small map around the ship, with the launchpad and the objects that still stand. */
#pragma once

#include "lander/world/vista.h"

/* In the picture's top right corner, below the fuel bar. The vista's middle is the ship. */
void small_map_paint(const Vista *vista, const Easel *easel);
