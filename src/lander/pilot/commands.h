/* The pilot in the debugger: its command, and its input's place in the history. */
#pragma once

#include "debug/engine/debugger.h"
#include "lander/pilot/pilot.h"

void pilot_attach(Pilot *pilot, Debugger *debugger);
void pilot_detach(Pilot *pilot, Debugger *debugger);
