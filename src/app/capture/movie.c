#include "app/capture/movie.h"

#include <stdlib.h>
#include <string.h>

#include "base/safe_text.h"
#include "host/file.h"
#include "host/process.h"

/* Every standard mode is a whole fraction of twice this size, and a field is 312 lines of 64 us. */
#define WIDTH 320
#define HEIGHT 256
#define USUAL_SCALE 2
#define FIELD_TIME ((int64_t)(ARC_MICROSECOND * 312 * 64))
#define RATE_TEXT "15625/312"

struct Movie {
    SafeText name;
    Process encoder;
    ArcTime last_time;
    int64_t time_owed; /* emulated time that no picture has been written for yet */
    int width, height;
    size_t size;
    uint8_t rgb[];
};

/* Play waits for the encoder, so H.264 is told to hurry. Other encoders have other presets. */
static bool is_h264(const char *path)
{
    static const char *const endings[] = {".mp4", ".m4v", ".mkv", ".mov", ".h264"};
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        is_found |= text_ends_with(path, endings[i]);
    }
    return is_found;
}

static bool start_encoder(Movie *movie, const char *path, ArcError *error)
{
    Buffer output = {0};
    buffer_printf(&output, "file:%s", path); /* never an option or a URL */
    char size[32];
    snprintf(size, sizeof size, "%dx%d", movie->width, movie->height);
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pix_fmt", "rgb24", "-video_size", size, "-framerate", RATE_TEXT,
        "-i", "pipe:0", "-pix_fmt", "yuv420p", "-preset", "veryfast", buffer_text(&output), NULL};
    /* clang-format on */
    if (!is_h264(path)) {
        const char **preset = arguments + COUNT_OF(arguments) - 4;
        preset[0] = buffer_text(&output);
        preset[1] = NULL;
    }
    movie->name = safe_text(path);
    bool ok = process_start(&movie->encoder, arguments, error);
    buffer_free(&output);
    return ok;
}

Movie *movie_open(const char *path, unsigned scale, ArcError *error)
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
    if (!start_encoder(movie, path, error)) {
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
        memset(movie->rgb, 0, movie->size);
        return;
    }
    uint8_t *rgb = movie->rgb;
    for (int y = 0, width = movie->width; y < movie->height; y++) {
        const uint32_t *row =
            field->pixels + (area.y + y * area.height / movie->height) * field->width + area.x;
        for (int x = 0; x < width; x++) {
            uint32_t pixel = row[area.width == width ? x : x * area.width / width];
            *rgb++ = (uint8_t)(pixel >> 16);
            *rgb++ = (uint8_t)(pixel >> 8);
            *rgb++ = (uint8_t)pixel;
        }
    }
}

bool movie_add(Movie *movie, const ArcField *field, ArcTime time)
{
    bool is_cut =
        movie->last_time == 0 || time < movie->last_time || time - movie->last_time > ARC_SECOND;
    movie->time_owed += is_cut ? FIELD_TIME : (int64_t)(time - movie->last_time);
    movie->last_time = time;
    resample(movie, field);
    for (; movie->time_owed > FIELD_TIME / 2; movie->time_owed -= FIELD_TIME) {
        fwrite(movie->rgb, movie->size, 1, movie->encoder.input);
    }
    return !ferror(movie->encoder.input);
}

bool movie_close(Movie *movie, ArcError *error)
{
    bool ok = process_finish(&movie->encoder) ||
              arc_fail(error, "%s: ffmpeg could not write the video", movie->name.text);
    free(movie);
    return ok;
}

bool movie_try(const char *path, ArcError *error)
{
    const char *ending = strrchr(file_leaf(path), '.');
    Buffer scratch = {0};
    file_name_scratch(path, &scratch);
    buffer_printf(&scratch, "trial.tmp%s", ending ? ending : "");
    bool ok = true;
    if (file_check_writable(buffer_text(&scratch), NULL)) {
        Movie *movie = movie_open(buffer_text(&scratch), 0, error);
        if (movie) {
            movie->name = safe_text(path);
            movie_add(movie, &(ArcField){0}, 0);
        }
        ok = movie && movie_close(movie, error);
        file_sweep_scratch(path, true);
    }
    buffer_free(&scratch);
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
