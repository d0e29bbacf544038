#include "app/capture/movie.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/capture/avi.h"
#include "app/capture/gif.h"
#include "base/safe_text.h"
#include "host/file.h"
#include "host/process.h"

/* Every standard mode is a whole fraction of twice this size, and a field is 312 lines of 64 us. */
#define WIDTH 320
#define HEIGHT 256
#define USUAL_SCALE 2
#define FIELD_TIME ((int64_t)(ARC_MICROSECOND * 312 * 64))
#define LINE_RATE 15625
#define LINES 312
#define MOST_DRIFT (SOUND_RATE / 20)

struct Movie {
    SafeText name;
    Gif *gif; /* or else: */
    Process encoder;
    ArcTime last_time;
    int64_t time_owed; /* emulated time that no picture has been written for yet */
    int width, height;
    size_t size;
    bool has_sound;
    double speed;
    int64_t pictures, samples; /* that have been written */
    uint8_t bgr[];
};

/* Play waits for the encoder, so H.264 is told to hurry. Other encoders have other presets. */
static const char *const h264_endings[] = {".mp4", ".m4v", ".mkv", ".mov", ".h264", NULL};

/* With those, the formats that can name their colours. Players take a large video that does not for
 * BT.709. The rest are either RGB, or BT.601 by definition. */
static const char *const tagged_endings[] = {".webm", ".ts", ".m3u8", ".mpg", NULL};

static bool ends_with_any(const char *path, const char *const *endings)
{
    while (*endings && !text_ends_with(path, *endings)) {
        endings++;
    }
    return *endings;
}

static bool start_encoder(Movie *movie, const char *path, ArcError *error)
{
    /* clang-format off */
    static const char *const start[] = {
        "ffmpeg", "-loglevel", "error", "-y", "-f", "avi", "-i", "pipe:0", "-pix_fmt", "yuv420p"};
    static const char *const colours[] = {
        "-vf", "scale=out_color_matrix=bt709:out_range=tv", "-colorspace", "bt709",
        "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv"};
    /* clang-format on */
    static const char *const hurry[] = {"-preset", "veryfast"};
    const char *arguments[COUNT_OF(start) + COUNT_OF(colours) + COUNT_OF(hurry) + 2] = {NULL};
    size_t count = COUNT_OF(start);
    memcpy(arguments, start, sizeof start);
    if (ends_with_any(path, h264_endings) || ends_with_any(path, tagged_endings)) {
        memcpy(arguments + count, colours, sizeof colours);
        count += COUNT_OF(colours);
    }
    if (ends_with_any(path, h264_endings)) {
        memcpy(arguments + count, hurry, sizeof hurry);
        count += COUNT_OF(hurry);
    }
    LOCAL_BUFFER output = {0};
    arguments[count] = buffer_set(&output, "file:%s", path); /* never an option or a URL */
    bool ok = process_start(&movie->encoder, arguments, error);
    if (ok) {
        avi_begin(movie->encoder.input,
                  &(AviFormat){(uint32_t)movie->width, (uint32_t)movie->height, LINE_RATE, LINES,
                               movie->has_sound});
    }
    return ok;
}

bool movie_is_gif(const char *path)
{
    return text_ends_with(path, ".gif");
}

Movie *movie_open(const char *path, unsigned scale, bool has_sound, ArcError *error)
{
    scale = scale ? scale : USUAL_SCALE;
    size_t size = (size_t)WIDTH * HEIGHT * scale * scale * 3;
    Movie *movie = calloc(1, sizeof *movie + size);
    if (!movie) {
        arc_fail(error, "not enough memory to record a video");
        return NULL;
    }
    movie->width = WIDTH * (int)scale;
    movie->height = HEIGHT * (int)scale;
    movie->size = size;
    movie->name = safe_text(path);
    movie->has_sound = has_sound && !movie_is_gif(path);
    movie->speed = 1;
    if (movie_is_gif(path) ? !(movie->gif = gif_open(path, movie->width, movie->height, error))
                           : !start_encoder(movie, path, error)) {
        arc_fail(error, "cannot record a video: %s", error->message);
        free(movie);
        return NULL;
    }
    return movie;
}

static void resample(Movie *movie, const ArcField *field)
{
    ArcRect area = field->display;
    if (area.width <= 0 || area.height <= 0) {
        memset(movie->bgr, 0, movie->size);
        return;
    }
    uint8_t *bgr = movie->bgr;
    for (int y = 0, width = movie->width; y < movie->height; y++) {
        const uint32_t *row =
            field->pixels + (area.y + y * area.height / movie->height) * field->width + area.x;
        for (int x = 0; x < width; x++) {
            uint32_t pixel = row[area.width == width ? x : x * area.width / width];
            *bgr++ = (uint8_t)pixel;
            *bgr++ = (uint8_t)(pixel >> 8);
            *bgr++ = (uint8_t)(pixel >> 16);
        }
    }
}

void movie_set_speed(Movie *movie, double speed)
{
    movie->speed = speed;
}

/* How far the sound is behind the pictures, in samples. */
static int64_t sound_owed(const Movie *movie)
{
    return movie->pictures * LINES * SOUND_RATE / LINE_RATE - movie->samples;
}

static void write_sound(Movie *movie, const Sample *samples, int64_t count)
{
    if (movie->has_sound && count > 0) {
        avi_add_sound(movie->encoder.input, samples, (size_t)count);
        movie->samples += count;
    }
}

void movie_add_sound(Movie *movie, const SampleArray *samples)
{
    if (sound_owed(movie) > -MOST_DRIFT) {
        write_sound(movie, samples->items, (int64_t)samples->count);
    }
}

bool movie_add(Movie *movie, const ArcField *field, ArcTime time)
{
    bool is_cut =
        movie->last_time == 0 || time < movie->last_time || time - movie->last_time > ARC_SECOND;
    movie->time_owed +=
        llround((double)(is_cut ? FIELD_TIME : (int64_t)(time - movie->last_time)) / movie->speed);
    movie->last_time = time;
    resample(movie, field);
    for (; movie->time_owed > FIELD_TIME / 2; movie->time_owed -= FIELD_TIME) {
        if (!movie->gif) {
            avi_add_picture(movie->encoder.input, movie->bgr, movie->size);
        } else if (!gif_add(movie->gif, movie->bgr)) {
            return false;
        }
        movie->pictures++;
    }
    if (sound_owed(movie) > MOST_DRIFT) {
        write_sound(movie, NULL, sound_owed(movie));
    }
    return movie->gif || !ferror(movie->encoder.input);
}

bool movie_close(Movie *movie, ArcError *error)
{
    write_sound(movie, NULL, sound_owed(movie));
    bool ok = movie->gif
                  ? gif_close(movie->gif) || arc_fail(error, "%s: cannot be written: %s",
                                                      movie->name.text, strerror(errno))
                  : process_finish(&movie->encoder) ||
                        arc_fail(error, "%s: ffmpeg could not write the video", movie->name.text);
    free(movie);
    return ok;
}

bool movie_try(const char *path, ArcError *error)
{
    const char *ending = strrchr(file_leaf(path), '.');
    LOCAL_BUFFER scratch = {0};
    file_name_scratch(path, &scratch);
    buffer_printf(&scratch, "trial.tmp%s", ending ? ending : "");
    bool ok = true;
    if (file_check_writable(buffer_text(&scratch), NULL)) {
        Movie *movie = movie_open(buffer_text(&scratch), 0, false, error);
        if (movie) {
            movie->name = safe_text(path);
            movie_add(movie, &(ArcField){0}, 0);
        }
        ok = movie && movie_close(movie, error);
        file_sweep_scratch(path, true);
    }
    return ok;
}

/* ---- Names that stand for a series of files ---- */

bool movie_would_write(const char *path, const char *leaf)
{
    static const char digits[] = "0123456789";
    const char *name = file_leaf(path), *number = strchr(name, '%'), *rest = NULL;
    if (number && number[1 + strspn(number + 1, digits)] == 'd') {
        rest = number + 2 + strspn(number + 1, digits);
    } else if (text_ends_with(name, ".m3u8")) { /* a playlist, with numbered parts beside it */
        number = strrchr(name, '.');
        rest = ".ts";
    }
    if (!rest || strncmp(leaf, name, (size_t)(number - name)) != 0) {
        return false;
    }
    leaf += number - name;
    size_t length = strlen(leaf) - MIN(strlen(leaf), strlen(rest));
    return length > 0 && strspn(leaf, digits) >= length && strcmp(leaf + length, rest) == 0;
}
