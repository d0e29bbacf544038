/* A view with no display, worked by SDL's events and read through its transcript. */
#pragma once

#include "app/ui/input.h"
#include "app/view/view.h"
#include "support/test.h"

typedef struct {
    DebugTools tools;
    SDL_Window *window;
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    View *view;
    Bindings bindings;
    UiInput input;
    Uint32 mouse; /* SDL_TOUCH_MOUSEID makes the pointer a finger */
} Rig;

/* For a group of tests. */
int start_sdl(void **state);
int stop_sdl(void **state);

/* On the demo. The surface has `density` pixels to each of the window's points. */
void open_rig(Rig *rig, int width, int height, int density);
/* `flight` is the name of one in tests/flights, or NULL. */
void open_rig_on(Rig *rig, const DebugSources *program, const char *flight, SDL_Point size,
                 int density);
void open_demo_flight(Rig *rig, int width, int height);
void close_rig(Rig *rig);

ViewRequest send_event(Rig *rig, const SDL_Event *event);
void run_to_a_stop(Debugger *debugger, int most_fields);

/* Each of these then lets the machine come to a stop. */
void command(Rig *rig, const char *line);
void press(Rig *rig, Action action);
void click_at(Rig *rig, SDL_Point point, uint8_t button);
void drag(Rig *rig, SDL_Point from, SDL_Point to);
void hold_finger(Rig *rig, SDL_Point point);

void point_at(Rig *rig, SDL_Point point);

/* These draw the view first. `place_of` gives the middle of the text's first character, and fails
 * the test if it is not shown. */
bool shows(Rig *rig, const char *section, const char *text);
SDL_Point place_of(Rig *rig, const char *section, const char *text);
SDL_Rect area_of(Rig *rig, const char *section); /* empty if there is none */

static inline void click(Rig *rig, const char *section, const char *text)
{
    click_at(rig, place_of(rig, section, text), SDL_BUTTON_LEFT);
}

static inline void expect(Rig *rig, const char *section, const char *text)
{
    place_of(rig, section, text);
}

uint32_t evaluate(Rig *rig, const char *expression);
