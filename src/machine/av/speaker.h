/* The analogue side of sound: it turns VIDC's steps into samples at the host's rate. */
#pragma once

#include "arclander/board.h"
#include "chips/vidc.h"

typedef struct Speaker Speaker;

Speaker *speaker_create(unsigned rate, ArcSoundFilter filter);
void speaker_set_filter(Speaker *speaker, ArcSoundFilter filter);
void speaker_destroy(Speaker *speaker);

/* Drops all that it holds, and goes on from `now`. */
void speaker_restart(Speaker *speaker, ArcTime now);

/* Holds a level from where it left off until `end`, if that is later. */
void speaker_hold(Speaker *speaker, StereoLevel level, ArcTime end);

size_t speaker_read(Speaker *speaker, int16_t *samples, size_t pairs);
