/* Recording the picture and the sound to a video file, through a pipe to ffmpeg. */
#pragma once

#include "app/capture/sound.h"
#include "arclander/video.h"

typedef struct Movie Movie;

/* That one format needs no ffmpeg, and has no sound. */
bool movie_is_gif(const char *path);

/* ffmpeg chooses the format from the end of the path. The size is `scale` times 320 x 256, or with
 * a scale of 0 one that suits every mode. */
Movie *movie_open(const char *path, unsigned scale, bool has_sound, ArcError *error);
/* Below 1 is slow motion. It is for a video without sound. */
void movie_set_speed(Movie *movie, double speed);

/* Adds a field that ended at `time`. The video runs in emulated time, whatever the speed of play;
 * a jump in time is a cut. Returns false once ffmpeg has stopped listening. */
bool movie_add(Movie *movie, const ArcField *field, ArcTime time);

/* Sound that strays from the pictures, as it does across a rewind, is padded or left out. */
void movie_add_sound(Movie *movie, const SampleArray *samples);

/* Waits for ffmpeg to finish the file. */
bool movie_close(Movie *movie, ArcError *error);

/* Has ffmpeg write one picture, in the same format, to a scratch file. */
bool movie_try(const char *path, ArcError *error);

/* A path such as a%03d.png gives a numbered series. Is a file beside it one of those? */
bool movie_would_write(const char *path, const char *leaf);
