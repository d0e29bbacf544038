/* Errands that replace what is running. */
#pragma once

#include "app/player/stage.h"

/* Opens the window too. After a failure the stage wants to quit. */
void opening_first(Stage *stage, const Errand *errand);

/* Whatever it is. Under a ROM, a disc goes in the drive, and at the desktop so does a program. */
void opening_dropped(Stage *stage, const Errand *errand);
/* The same, but a program is always run. */
void opening_file(Stage *stage, const Errand *errand);
void opening_rom(Stage *stage, const Errand *errand);
/* With no ROM running, it starts the one that was used last. */
void opening_disc(Stage *stage, const Errand *errand);

/* These need no path. The first two leave any ROM. */
void opening_lander(Stage *stage, const Errand *errand);
void opening_demo(Stage *stage, const Errand *errand);
void opening_left_game(Stage *stage, const Errand *errand);

void opening_state(Stage *stage, const Errand *errand);
void opening_reset(Stage *stage, const Errand *errand);

/* When a program has ended or crashed: says what it lacked, and offers a ROM if it needs one. */
void opening_advise(Stage *stage);
