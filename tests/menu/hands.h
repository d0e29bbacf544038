/* A player's hands and eyes, on the window of app/rig.h. */
#pragma once

#include "app/rig.h"

/* These also forget the scores and games of the test before. */
int start_demo(void **state);
void forget_progress(void);

/* Closes the window, and opens it again. */
void restart(Options options);
Options demo_options(void);

void send_event(SDL_Event event);
void press(SDL_Keycode key);
void press_with(SDL_Keycode key, uint16_t modifiers);
void type(const char *text);
void press_pad(SDL_GameControllerButton button);

/* The menu or question as it is drawn, in the form of Ui.transcript. Empty if it is shut. */
const char *menu_text(void);
void assert_shows(const char *text);

/* Likewise, for the help and the panels over the picture. */
const char *panels_text(void);

void resize(int width, int height);

/* The middle of the first letter of some text in the menu's body. */
SDL_Point place_of(const char *text);
void click(const char *text);

void assert_near(double value, double wanted, double slack);

bool is_paused(void);
void play_for(double seconds);

/* By the input queue, as the debugger would. */
void poke(const char *name, uint32_t value);
/* Unseen, as if the game had done it. No flight repeats this. */
void arrange(const char *name, uint32_t value);
uint32_t peek(const char *name);

/* The caller frees it. */
Buffer read_whole(const char *path);

#define IN_DEMO(test) cmocka_unit_test_setup_teardown(test, start_demo, rig_finish)

Scores high_scores(void);

/* Of the game's variables and its screens. */
uint32_t memory_checksum(const ArcMachine *machine);

/* Plays a high score's flight in a machine of its own, to its last line. The caller destroys it. */
ArcMachine *replay_score(size_t row);
