/* Errands that replace what is running. */
#pragma once

#include "app/player/stage.h"

/* Opens the window too. After a failure the stage wants to quit. */
void opening_first(Stage *stage, const Errand *errand);

void opening_dropped(Stage *stage, const Errand *errand);
void opening_state(Stage *stage, const Errand *errand);
void opening_reset(Stage *stage, const Errand *errand);
