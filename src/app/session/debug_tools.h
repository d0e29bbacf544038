/* The debugger with all that belongs to one program. */
#pragma once

#include "lander/particles/particles.h"

typedef struct Sharing Sharing;

/* Start from {.debugger = debugger}. It must not move while it is open. */
typedef struct {
    Debugger *debugger;
    Profile profile;
    Commentary *commentary; /* NULL without --source */
    ParticleModel *particles;
    Sharing *sharing; /* the session's, or NULL; it outlasts a change of names */
} DebugTools;

/* Gives the debugger the names, commentary and particles of `image`, in place of any before. The
 * image and the paths (--symbols, --source) may be NULL. Warnings go to standard error. After a
 * failure the tools are those of an unknown program. */
bool debug_tools_open(DebugTools *tools, const ArcImage *image, const char *symbols,
                      const char *source, ArcError *error);

/* Adds a source that the user did not ask for: in silence, and only if all of it matches. */
void debug_tools_offer_source(DebugTools *tools, const ArcImage *image, const char *source);

/* Leaves the debugger itself to its owner. */
void debug_tools_close(DebugTools *tools);
