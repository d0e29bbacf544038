/* From the host's keyboard to the Archimedes's. */
#pragma once

#include <SDL.h>

#define KEYMAP_KEYS 0x70 /* seven rows of sixteen */
#define KEYMAP_NONE (-1)

/* 16 x row + column of the key in the same place, or KEYMAP_NONE. */
int keymap_position(SDL_Scancode scancode);

/* The control code that a key types, which SDL does not report as text; or KEYMAP_NONE. */
int keymap_control_code(const SDL_Keysym *key);
