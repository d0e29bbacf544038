#include "app/session/file_checks.h"

#include "app/session/states.h"
#include "arclander/program.h"
#include "host/file.h"

typedef struct {
    const char *option, *path;
    const char *earlier; /* an input of the same kind, which it may replace */
} Output;

static bool is_input(const Options *options, const Output *output, FileInfo file)
{
    const char *const inputs[] = {options->image,   options->rom,        options->disc,
                                  options->input,   options->load_state, options->script,
                                  options->symbols, options->settings};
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
    return (!options->symbols || file_check_readable(options->symbols, error)) &&
           (!options->source || file_check_readable(options->source, error));
}
