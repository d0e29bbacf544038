/* One run of one program: the machine, its input, its limits and its outputs.
 *
 * The window, the headless runner and the debugger differ only in how they drive the machine.
 * Each tells the session when a frame or a field ends, and closes it to have the results written.
 */
#pragma once

#include "app/capture/movie.h"
#include "app/capture/recording.h"
#include "app/capture/soundtrack.h"
#include "app/capture/wav.h"
#include "app/cli/options.h"
#include "app/session/debug_tools.h"
#include "app/session/drives.h"
#include "app/session/pictures.h"
#include "lander/pilot/pilot.h"
#include "launch/run.h"
#include "launch/states.h"

typedef struct {
    Run run;
    ArcMachine *machine; /* the run's */
    const Settings *settings;
    Outputs outputs;
    Drives drives;
    DebugTools tools; /* empty until debugging_attach, but for any names that the pilot needs */
    Pilot *pilot;
    Movie *movie; /* or NULL */
    Pictures pictures;
    Soundtrack soundtrack;
    Wav wav;
    Recording recording;
    ArcTime time_limit; /* 0 for none */
    StateMarks marks;   /* since the start or the last load; a Progress narrows them to one game */

    bool has_begun;
    bool has_advised_rom;
    bool has_let_mouse_go; /* since the program that a ROM started has ended */
    bool has_failed;       /* and has said why */
    bool drops_disc;       /* the user has chosen to lose its changes */
    Buffer still;          /* pixels drawn from screen memory, when there is no field to show */
    bool redraws_letters;  /* of a game's picture, for a player who need not see memory as it is */
    Buffer redrawn;
} Session;

/* Sets `*opened` whatever the result, unless memory is short. If it has not opened, abandon it.
 * The settings must outlive it. */
LaunchResult session_open(Session **opened, const Launch *launch, const Settings *settings,
                          const Outputs *outputs, ArcError *error);

/* Call when nothing more can stop the run from starting. No output is touched before this. */
bool session_begin(Session *session, ArcError *error);

/* After a failure of either, the machine runs on as it was. `where` is as for state_read. */
bool session_reset(Session *session, ArcError *error);
bool session_load_state(Session *session, const char *where, ArcError *error);
bool session_save_state(const Session *session, const char *where, ArcError *error);

/* Powers on with another build and no input, and leaves the old one in `program`. After a failure
 * the machine runs on as it was. */
bool session_replace_program(Session *session, ArcProgram *program, ArcError *error);

/* A run that is recorded, replayed or restored goes back to the disc that it began with. */
bool session_reset_keeps_disc(const Session *session);

/* Prints what --digest and --ticks ask for. Returns true if the run is to stop here. */
bool session_end_frame(Session *session);

/* Adds the field to the video, if there is one. A failure ends the video. */
bool session_end_field(Session *session, ArcError *error);
bool session_begin_movie(Session *session, const char *path, ArcError *error);
bool session_end_movie(Session *session, ArcError *error);

/* Takes the sound made since the last call, into the WAV file, the video and, unless it is NULL,
 * `heard`. */
void session_take_sound(Session *session, SampleArray *heard);
void session_drop_sound(Session *session);

/* Copies a character of the guest's to standard output, made safe for a terminal. */
void session_echo(void *unused, uint8_t character);

/* The last whole field; or if there is none, or the program has ended, the screen as it stands. */
bool session_picture(Session *session, ArcField *field);
bool session_save_screenshot(Session *session, const char *path, ArcError *error);

/* Writes the files that the outputs ask for, and frees the session. A disc whose changes would be
 * lost to an unforeseen end goes to the data folder. Returns false if the session never began, or
 * anything failed, having said why. */
bool session_close(Session *session);

/* Frees a session that never ran, or NULL, and writes nothing. */
void session_abandon(Session *session);
