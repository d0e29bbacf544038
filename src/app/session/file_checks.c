#include "app/session/file_checks.h"

#include "app/capture/movie.h"
#include "app/session/states.h"
#include "arclander/program.h"
#include "host/file.h"

typedef struct {
    const char *option, *path;
    const char *earlier; /* an input of the same kind, which it may replace */
} Output;

static bool is_input(const Options *options, const Output *output, FileInfo file)
{
    const char *const inputs[] = {options->image,       options->rom,       options->disc,
                                  options->second_disc, options->hard_disc, options->input,
                                  options->load_state,  options->script,    options->symbols,
                                  options->settings,    options->moment};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (inputs[i] && inputs[i] != output->earlier && file_is_same(file_info(inputs[i]), file)) {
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
    if (!arc_program_open(&program, path, NULL, &ignored)) {
        return false;
    }
    bool is_known = program.known != NULL;
    arc_program_close(&program);
    return is_known;
}

static bool check_output(const Options *options, const Output *output, ArcError *error)
{
    const char *path = output->path;
    FileInfo file = file_info(path);
    if (!file_check_writable(path, error)) {
        return false;
    }
    const char *loss = file.kind != FILE_PLAIN           ? NULL
                       : is_input(options, output, file) ? "a file that this run reads"
                       : holds_game(path)                ? "a copy of the game"
                                                         : NULL;
    return !loss || arc_fail(error, "%s: --%s would overwrite %s; give it another name", path,
                             output->option, loss);
}

static bool prints(const Options *options)
{
    return options->digest.count > 0 || options->ticks || options->echo || options->bench ||
           (options->headless && options_want_debugger(options));
}

static bool is_in_series(const char *video, const char *path)
{
    Buffer folder = {0};
    FileInfo first = file_info(file_folder_of(video, &folder));
    bool is_beside = file_is_same(first, file_info(file_folder_of(path, &folder)));
    buffer_free(&folder);
    return is_beside && movie_would_write(video, file_leaf(path));
}

/* `others` ends where `output` stands among them. */
static bool check_alone(const Options *options, const Output *output, const Output *others,
                        ArcError *error)
{
    FileInfo file = file_info(output->path);
    if (file.kind == FILE_PLAIN && prints(options) &&
        file_is_same(file, file_info_of_stream(stdout))) {
        return arc_fail(error, "%s: standard output goes there too; give --%s another name",
                        output->path, output->option);
    }
    for (const Output *other = others; other < output; other++) {
        if (other->path &&
            (file_paths_meet(other->path, output->path) ||
             (other->path == options->video && is_in_series(other->path, output->path)))) {
            return arc_fail(error, "%s: --%s and --%s would both write it; give each its own name",
                            output->path, other->option, output->option);
        }
    }
    return true;
}

static bool check_series(const char *video, ArcError *error)
{
    Buffer folder = {0}, names;
    bool ok = true;
    file_list_folder(file_folder_of(video, &folder), &names, NULL);
    for (const char *name = NULL; ok && (name = buffer_next_text(&names, name));) {
        ok = !movie_would_write(video, name) ||
             arc_fail(error, "%s: --video would overwrite %s; give the series another name", video,
                      name);
    }
    buffer_free(&names);
    buffer_free(&folder);
    return ok;
}

bool check_named_files(const Options *options, ArcError *error)
{
    bool is_slot = options->save_state && state_is_slot(options->save_state);
    const Output outputs[] = {
        {"video", options->video, NULL},
        {"screenshot", options->screenshot, NULL},
        {"record", options->record, options->input},
        {"save-state", is_slot ? NULL : options->save_state, options->load_state},

        {"wav", options->wav, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i].path && !(check_output(options, &outputs[i], error) &&
                                 check_alone(options, &outputs[i], outputs, error))) {
            return false;
        }
    }
    return (!options->video || check_series(options->video, error)) &&
           (!options->symbols || file_check_readable(options->symbols, error)) &&
           (!options->source || file_check_readable(options->source, error));
}
