/* Instructions that the user has changed in place.
 *
 * A patch is a poke in the input queue, so it is recorded, replayed and rewound like any input.
 * This list adds what the queue cannot say, and puts a patch back when a reset or a rewind has lost
 * its poke. Pokes that a flight brings are listed too. */
#pragma once

#include "arclander/input.h"
#include "base/array.h"
#include "debug/engine/debugger.h"

enum { MAX_PATCHES = 1024 };

typedef struct {
    uint32_t address, original, word;
    char text[128]; /* as it was typed */
} Patch;

typedef ARRAY(Patch) PatchArray;

/* The program as it runs, which must last until it is replaced; or NULL. `is_as_loaded` is false if
 * the program moves or unpacks itself first. This empties the list. */
void patches_set_code(Debugger *debugger, const ArcImage *code, bool is_as_loaded);

/* Lists the queue's pokes, and queues those that the list has and it lacks. */
void patches_review(Debugger *debugger);

/* Whether an event may be a patch, or the undoing of one. */
bool patches_claim(const Debugger *debugger, const ArcStampedInput *event);

/* Oldest first. NULL past the last, or if there is none. Valid until the list changes. */
const Patch *debugger_patch(const Debugger *debugger, size_t index);
const Patch *debugger_find_patch(const Debugger *debugger, uint32_t address);

/* Whether memory holds a patch there now: not so in the past before it was made. */
bool debugger_is_patched(const Debugger *debugger, uint32_t address);

/* For after patches_set_code: lists a patch of the build before, at its new address, to be in force
 * from the next restart. */
bool patches_carry_over(Debugger *debugger, const Patch *old, uint32_t address, ArcError *error);

/* asm, patches and unpatch. */
void patches_add_commands(Debugger *debugger);
