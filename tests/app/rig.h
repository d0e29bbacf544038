/* The window under SDL's dummy driver, for what xdotool cannot do, such as dropping files. */
#pragma once

#include "app/player/player.h"
#include "host/clock.h"
#include "host/file.h"
#include "support/arm.h"

extern Player player;

/* For a group of tests: a scratch folder, as the current one and for the user's files. */
int rig_enter(void **state);
int rig_leave(void **state);

void rig_start(Options options);
int rig_finish(void **state);

/* Without waiting for the wall clock. */
void take_turns(unsigned count);
ArcStatus machine_status(void);

/* If that raises a question, the events that are waiting answer it. */
void drop(const char *path);

/* The file is padded with zeros to at least `size` bytes. */
void write_code(const char *path, Code code, size_t size);

void assert_has(const char *text, const char *phrase);
void assert_notice(const char *phrase);
