/* Telling someone what a program lacked, and how to give it that. */
#pragma once

#include "app/session/session.h"

/* The ROM that the user gave last, or else riscos.rom in the data folder. */
bool advice_known_rom(Buffer *path);

/* Whether an error in opening a program says that it needs a ROM. */
bool advice_error_needs_rom(const ArcError *error);

/* Adds a line to a message that calls for a ROM, naming one that the user has given before. */
void advice_offer_rom(ArcError *message);

typedef enum { LACKS_NOTHING, LACKS_ROM, LACKS_MEMORY } Shortfall;

/* What a program has gone without so far, under the built-in OS. */
Shortfall advice_on_run(const Session *session, ArcError *advice);
