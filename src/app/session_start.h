/* For session.c: making the machine that the options describe. */
#ifndef ARCLANDER_APP_SESSION_START_H
#define ARCLANDER_APP_SESSION_START_H

#include "app/session.h"

/* Reads the flight, ROM and disc, and leaves the machine at the start of the run. */
bool session_start_machine(Session *session, ArcError *error);

#endif
