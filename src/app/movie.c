#include "app/movie.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/buffer.h"

/* Every standard mode is a whole fraction of this size, and a field is 312 lines of 64 us. */
#define WIDTH 640
#define HEIGHT 512
#define SIZE_TEXT "640x512"
#define FIELD_TIME ((int64_t)(ARC_MICROSECOND * 312 * 64))
#define RATE_TEXT "15625/312"

extern char **environ;

struct Movie {
    Buffer path;
    pid_t encoder;
    FILE *pipe;
    ArcTime last_time;
    int64_t time_owed; /* emulated time that no picture has been written for yet */
    uint8_t rgb[HEIGHT][WIDTH][3];
};

/* Returns 0 or an errno value. */
static int spawn_encoder(Movie *movie, int input)
{
    Buffer output = {0};
    buffer_printf(&output, "file:%s", buffer_text(&movie->path)); /* never an option or a URL */
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pix_fmt", "rgb24", "-video_size", SIZE_TEXT, "-framerate", RATE_TEXT,
        "-i", "pipe:0",
        "-preset", "veryfast", /* play waits for the encoder; others than H.264 ignore this */
        "-pix_fmt", "yuv420p", buffer_text(&output), NULL};
    /* clang-format on */

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    /* In a group of its own it is spared Ctrl+C, and so finishes the file. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(&movie->encoder, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    buffer_free(&output);
    return failure;
}

static int start(Movie *movie)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    movie->pipe = fdopen(ends[1], "wb");
    int failure = movie->pipe ? spawn_encoder(movie, ends[0]) : ENOMEM;
    close(ends[0]);
    return failure;
}

static void destroy(Movie *movie)
{
    if (movie->pipe) {
        fclose(movie->pipe);
    }
    buffer_free(&movie->path);
    free(movie);
}

Movie *movie_open(const char *path, ArcError *error)
{
    Movie *movie = calloc(1, sizeof *movie);
    if (!movie) {
        arc_fail(error, "not enough memory to record a video");
        return NULL;
    }
    buffer_append_text(&movie->path, path);
    signal(SIGPIPE, SIG_IGN); /* an encoder that dies must not end the game */
    int failure = start(movie);
    if (failure) {
        arc_fail(error, "cannot record a video: %s",
                 failure == ENOENT ? "ffmpeg is not installed" : strerror(failure));
        destroy(movie);
        return NULL;
    }
    return movie;
}

static void resample(Movie *movie, const ArcField *field)
{
    ArcRect area = field->display;
    if (area.width <= 0 || area.height <= 0) {
        memset(movie->rgb, 0, sizeof movie->rgb);
        return;
    }
    for (int y = 0; y < HEIGHT; y++) {
        const uint32_t *row = field->pixels + (area.y + y * area.height / HEIGHT) * field->width;
        for (int x = 0; x < WIDTH; x++) {
            uint32_t pixel = row[area.x + x * area.width / WIDTH];
            movie->rgb[y][x][0] = (uint8_t)(pixel >> 16);
            movie->rgb[y][x][1] = (uint8_t)(pixel >> 8);
            movie->rgb[y][x][2] = (uint8_t)pixel;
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
        fwrite(movie->rgb, sizeof movie->rgb, 1, movie->pipe);
    }
    return !ferror(movie->pipe);
}

bool movie_close(Movie *movie, ArcError *error)
{
    bool ok = !ferror(movie->pipe);
    ok = fclose(movie->pipe) == 0 && ok;
    movie->pipe = NULL;
    int status = 0;
    while (waitpid(movie->encoder, &status, 0) < 0 && errno == EINTR) {
    }
    if (!ok || !WIFEXITED(status) || WEXITSTATUS(status) != 0) {
        ok = arc_fail(error, "%s: ffmpeg could not write the video", buffer_text(&movie->path));
    }
    destroy(movie);
    return ok;
}
