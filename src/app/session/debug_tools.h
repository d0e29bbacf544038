/* The debugger with all that belongs to one program. */
#pragma once

#include "lander/pixels/pixels.h"
#include "lander/tours/tour.h"

typedef struct SceneTools SceneTools;
typedef struct Sharing Sharing;
typedef struct Workbench Workbench;

/* Start from {.debugger = debugger}. It must not move while it is open. */
typedef struct {
    Debugger *debugger;
    ProgramInfo info;
    Commentary *commentary; /* NULL without source */
    Buffer source_folder;   /* in full, if the source was given beside a binary */
    ParticleModel *particles;
    PixelModel *pixels;

    /* These outlast a change of names. */
    Sharing *sharing;     /* the session's, or NULL */
    Tour *tour;           /* likewise */
    Workbench *workbench; /* likewise */
    SceneTools *scene;    /* likewise */
    bool shows_warnings;  /* in the debugger's output, as well as on standard error */
    bool are_for_a_state; /* that holds some other program than the session's */
} DebugTools;

/* Any pointer may be NULL, and none is kept. */
typedef struct {
    const ArcImage *image;
    const KnownProgram *known; /* if the image is not known by its checksum */
    const Assembly *assembly;  /* that made the image */
    const Symbols *mod_names;
    const char *symbols, *source;
    bool is_source_unasked; /* so it is used only if all of it matches, and in silence */
} DebugSources;

/* Gives the debugger the names, commentary and particles of a program, in place of any before.
 * After a failure the tools are those of an unknown program. */
bool debug_tools_open_with(DebugTools *tools, const DebugSources *sources, ArcError *error);

/* Does nothing if the warning is empty. */
void debug_tools_warn(const DebugTools *tools, const ArcError *warning);

/* Leaves the debugger itself to its owner. */
void debug_tools_close(DebugTools *tools);
