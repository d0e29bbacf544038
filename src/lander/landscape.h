/* The size of the landscape in any build of the game, published or made from source. */
#pragma once

#include "arclander/machine.h"

/* Whether it is BigLander, at any size, or Lander with more than its own tiles. */
bool landscape_needs_pacing(const ArcImage *image);
