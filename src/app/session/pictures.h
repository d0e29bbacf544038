/* A run's sharp or smooth picture, for the window, screenshots and videos. */
#pragma once

#include "app/cli/options.h"
#include "app/session/debug_tools.h"
#include "arclander/program.h"
#include "lander/scene/renderer.h"

/* Start with the first three, which must outlive it. */
typedef struct {
    ArcMachine *machine;
    const Buffer *rom;
    const DebugTools *tools; /* if a debugger is attached, its names and history are used */

    const Settings *settings;
    Picture picture;
    SceneRenderer *renderer; /* NULL for the original */
    uint64_t restarts;       /* of the machine, when the renderer last caught up with it */
    unsigned scale;          /* of a screenshot or video */
    double shortening;       /* of the window's distance, from 0 to 1, for a slow host */
    Shot window;             /* the window's latest; its width is 0 if there is none */
    Print shown, captured;
    Buffer enlarged;
} Pictures;

bool pictures_open(Pictures *pictures, const Settings *settings, bool has_window,
                   const ProgramInfo *names, ArcError *error);
void pictures_close(Pictures *pictures);

/* Needs the debugger. */
void pictures_choose(Pictures *pictures, Picture picture);

/* NULL if the chosen picture can be drawn; otherwise why not. */
const char *pictures_refusal(Pictures *pictures);

/* Call at the end of each frame. */
void pictures_keep_watch(Pictures *pictures);

/* NULL, or false, where the original is to be shown. `ahead` is as in a Shot. */
const Print *pictures_for_window(Pictures *pictures, int width, int height, double ahead);
bool pictures_for_video(Pictures *pictures, ArcField *field);

/* `field` comes with the original. Without a window, the picture is of that same frame. */
void pictures_for_screenshot(Pictures *pictures, ArcField *field);

/* A video's size, as a multiple of the game's screen; or 0 for the usual size. */
unsigned pictures_video_scale(Pictures *pictures);
