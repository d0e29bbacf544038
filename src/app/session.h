/* One run of one program: the machine, its input, its limits and its outputs.
 *
 * The window, the headless runner and the debugger differ only in how they drive the machine.
 * Each tells the session when a frame ends, and closes it to have the results written.
 */
#ifndef ARCLANDER_APP_SESSION_H
#define ARCLANDER_APP_SESSION_H

#include "app/options.h"
#include "arclander/flight.h"
#include "arclander/program.h"
#include "arclander/video.h"

typedef struct {
    Options options;
    ArcProgram program;
    ArcFlight flight;
    ArcMachine *machine;
    ArcTime time_limit; /* 0 for none */
    bool is_paced_for_biglander;
    bool has_failed; /* and has said why */
    Buffer still;    /* pixels drawn from screen memory, when there is no field to show */
} Session;

/* Takes over `program`, even on failure. The strings in `options` must outlive the session. */
Session *session_open(const Options *options, ArcProgram *program, ArcError *error);

/* Prints what --digest and --ticks ask for. Returns true if the run is to stop here. */
bool session_end_frame(Session *session);

/* The last whole field; or if there is none, or the program has ended, the screen as it stands. */
bool session_picture(Session *session, ArcField *field);

/* Writes the files that the options ask for, and frees the session. Returns false if that or
 * anything before it failed, having said why. */
bool session_close(Session *session);

#endif
