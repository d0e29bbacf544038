#include "app/file_checks.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/states.h"
#include "formats/file.h"
#include "lander/releases.h"
#include "support/bits.h"

typedef struct {
    const char *option, *path;
    const char *earlier; /* an input of the same kind, which it may replace */
} Output;

static bool fail_to_write(const char *path, int cause, ArcError *error)
{
    return arc_fail(error, "%s: cannot be written: %s", path, strerror(cause));
}

static bool check_folder_of(const char *path, ArcError *error)
{
    Buffer folder = {0};
    buffer_printf(&folder, "%.*s.", (int)(file_leaf(path) - path), path);
    bool ok = access(buffer_text(&folder), W_OK) == 0 || fail_to_write(path, errno, error);
    buffer_free(&folder);
    return ok;
}

static bool is_input(const Options *options, const Output *output, const struct stat *file)
{
    const char *const inputs[] = {options->image,   options->rom,        options->disc,
                                  options->input,   options->load_state, options->script,
                                  options->symbols, options->settings};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct stat other;
        if (inputs[i] && inputs[i] != output->earlier && stat(inputs[i], &other) == 0 &&
            other.st_dev == file->st_dev && other.st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

/* In "arclander --record Game.zip", the game is taken for the option's value. */
static bool holds_game(const char *path)
{
    ArcProgram program;
    ArcError ignored;
    if (!lander_open(&program, path, NULL, &ignored)) {
        return false;
    }
    bool is_known = program.known != NULL;
    arc_program_close(&program);
    return is_known;
}

static bool check_output(const Options *options, const Output *output, ArcError *error)
{
    const char *path = output->path;
    struct stat file;
    if (stat(path, &file) != 0) {
        return check_folder_of(path, error);
    }
    if (S_ISDIR(file.st_mode)) {
        return fail_to_write(path, EISDIR, error);
    }
    if (access(path, W_OK) != 0) {
        return fail_to_write(path, errno, error);
    }
    const char *loss = !S_ISREG(file.st_mode)             ? NULL
                       : is_input(options, output, &file) ? "a file that this run reads"
                       : holds_game(path)                 ? "a copy of the game"
                                                          : NULL;
    return !loss || arc_fail(error, "%s: --%s would overwrite %s; give it another name", path,
                             output->option, loss);
}

static bool check_readable(const char *path, ArcError *error)
{
    return !path || access(path, R_OK) == 0 ||
           arc_fail(error, "%s: cannot be read: %s", path, strerror(errno));
}

bool check_named_files(const Options *options, ArcError *error)
{
    bool is_slot = options->save_state && state_is_slot(options->save_state);
    const Output outputs[] = {
        {"screenshot", options->screenshot, NULL},
        {"record", options->record, options->input},
        {"save-state", is_slot ? NULL : options->save_state, options->load_state},
        {"video", options->video, NULL},
        {"wav", options->wav, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i].path && !check_output(options, &outputs[i], error)) {
            return false;
        }
    }
    return check_readable(options->symbols, error) && check_readable(options->source, error);
}
