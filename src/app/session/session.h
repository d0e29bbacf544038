/* One run of one program: the machine, its input, its limits and its outputs.
 *
 * The window, the headless runner and the debugger differ only in how they drive the machine.
 * Each tells the session when a frame or a field ends, and closes it to have the results written.
 */
#pragma once

#include "app/capture/movie.h"
#include "app/capture/recording.h"
#include "app/capture/wav.h"
#include "app/cli/options.h"
#include "app/session/cmos_file.h"
#include "app/session/debug_tools.h"
#include "app/session/drives.h"
#include "app/session/pictures.h"
#include "arclander/flight.h"
#include "arclander/program.h"
#include "formats/moment/moment_file.h"

typedef struct {
    Options options;
    ArcProgram program; /* empty if a saved state or a ROM is all there is */
    bool borrows_program;
    Buffer rom;
    Drives drives;
    CmosFile cmos;
    ArcFlight flight;
    MomentFile moment; /* that the run was opened at, if any */
    ArcMachine *machine;
    DebugTools tools; /* empty until debugging_attach */
    Movie *movie;     /* or NULL */
    Pictures pictures;
    Wav wav;
    Recording recording;
    ArcTime time_limit; /* 0 for none */
    bool is_paced_for_biglander;
    bool has_begun;
    bool has_advised_rom;
    bool has_let_mouse_go; /* since the program that a ROM started has ended */
    bool has_failed;       /* and has said why */
    bool drops_disc;       /* the user has chosen to lose its changes */
    Buffer still;          /* pixels drawn from screen memory, when there is no field to show */
} Session;

/* Takes over `program`, even on failure. The strings in `options` must outlive the session. */
Session *session_open(const Options *options, ArcProgram *program, ArcError *error);
/* The program stays its owner's, and must outlive the session. */
Session *session_open_borrowing(const Options *options, const ArcProgram *program, ArcError *error);

/* Call when nothing more can stop the run from starting. No output is touched before this. */
bool session_begin(Session *session, ArcError *error);

/* After a failure of either, the machine runs on as it was. `where` is as for state_read. */
bool session_reset(Session *session, ArcError *error);
bool session_load_state(Session *session, const char *where, ArcError *error);

/* Powers on with another build and no input, and leaves the old one in `program`. After a failure
 * the machine runs on as it was. */
bool session_replace_program(Session *session, ArcProgram *program, ArcError *error);

/* A run that is recorded, replayed or restored goes back to the disc that it began with. */
bool session_reset_keeps_disc(const Session *session);

/* A CRC-32 of the ROM and the program, by which their slots are known. */
uint32_t session_identity(const Session *session);

/* Prints what --digest and --ticks ask for. Returns true if the run is to stop here. */
bool session_end_frame(Session *session);

/* Adds the field to the video, if there is one. A failure ends the video. */
bool session_end_field(Session *session, ArcError *error);
bool session_begin_movie(Session *session, const char *path, ArcError *error);
bool session_end_movie(Session *session, ArcError *error);

/* Takes the sound made since the last call, into the WAV file and, unless it is NULL, `heard`. */
void session_take_sound(Session *session, SampleArray *heard);
void session_drop_sound(Session *session);

/* Copies a character of the guest's to standard output, made safe for a terminal. */
void session_echo(void *unused, uint8_t character);

/* The last whole field; or if there is none, or the program has ended, the screen as it stands. */
bool session_picture(Session *session, ArcField *field);
bool session_save_screenshot(Session *session, const char *path, ArcError *error);

/* Writes the files that the options ask for, and frees the session. A disc whose changes would be
 * lost to an unforeseen end goes to the data folder. Returns false if the session never began, or
 * anything failed, having said why. */
bool session_close(Session *session);

/* Frees a session that never ran, and writes nothing. */
void session_abandon(Session *session);

/* For session_open: reads the flight, ROM and disc, and leaves the machine at the start of the run.
 */
bool session_start_machine(Session *session, ArcError *error);

/* ---- Names ---- */

/* A saved state may hold any program, or another build of this one. */
bool session_holds_own_program(const Session *session);

/* Returns true if they are of a state's program, whose image is then kept in the last two. */
bool session_find_sources(const Session *session, DebugSources *sources, ArcImage *image,
                          Buffer *bytes);

/* From those sources, for a run that has no debugger. */
bool session_find_names(const Session *session, ProgramInfo *info, ArcError *error);
