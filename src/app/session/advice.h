/* Telling someone what a program lacked, and how to give it that. */
#pragma once

#include "app/session/session.h"

/* The ROM that the user gave last, or else riscos.rom in the data folder. */
bool advice_known_rom(Buffer *path);

/* Adds the options that would give a launch what it needs. */
void advice_for_terminal(LaunchResult result, ArcError *message);

/* How to add the game, for one who has been given the demo in its place. */
ArcError advice_on_demo(void);

typedef enum { LACKS_NOTHING, LACKS_ROM, LACKS_MEMORY } Shortfall;

/* What a program has gone without so far, under the built-in OS. */
Shortfall advice_on_run(const Session *session, ArcError *advice);
