#include "app/session/file_checks.h"

#include "app/capture/movie.h"

#include "host/file.h"
#include "lander/releases.h"
#include "launch/states.h"

typedef struct {
    const char *option, *path;
    const char *earlier; /* an input of the same kind, which it may replace */
} Output;

typedef struct {
    const Launch *launch;
    const Settings *settings;
    const Outputs *outputs;
} Plan;

static bool is_input(const Plan *plan, const Output *output, FileInfo file)
{
    const char *const inputs[] = {
        plan->launch->image,       plan->launch->rom,       plan->launch->disc,
        plan->launch->second_disc, plan->launch->hard_disc, plan->launch->input,
        plan->launch->load_state,  plan->launch->script,    plan->launch->symbols,
        plan->settings->file,      plan->launch->moment,    plan->launch->patch};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (inputs[i] && inputs[i] != output->earlier && file_is_same(file_info(inputs[i]), file)) {
            return true;
        }
    }
    return false;
}

/* In "arclander --record Game.zip", the game is taken for the option's value. */
static bool check_output(const Plan *plan, const Output *output, ArcError *error)
{
    const char *path = output->path;
    FileInfo file = file_info(path);
    if (!file_check_writable(path, error)) {
        return false;
    }
    const char *loss = file.kind != FILE_PLAIN        ? NULL
                       : is_input(plan, output, file) ? "a file that this run reads"
                       : lander_is_at(path)           ? "a copy of the game"
                                                      : NULL;
    return !loss || arc_fail(error, "%s: --%s would overwrite %s; give it another name", path,
                             output->option, loss);
}

static bool prints(const Plan *plan)
{
    return plan->outputs->digest.count > 0 || plan->outputs->ticks || plan->outputs->echo ||
           plan->outputs->bench || (!plan->launch->is_live && launch_wants_debugger(plan->launch));
}

static bool is_in_series(const char *video, const char *path)
{
    LOCAL_BUFFER folder = {0};
    FileInfo first = file_info(file_folder_of(video, &folder));
    bool is_beside = file_is_same(first, file_info(file_folder_of(path, &folder)));
    return is_beside && movie_would_write(video, file_leaf(path));
}

/* `others` ends where `output` stands among them. */
static bool check_alone(const Plan *plan, const Output *output, const Output *others,
                        ArcError *error)
{
    FileInfo file = file_info(output->path);
    if (file.kind == FILE_PLAIN && prints(plan) &&
        file_is_same(file, file_info_of_stream(stdout))) {
        return arc_fail(error, "%s: standard output goes there too; give --%s another name",
                        output->path, output->option);
    }
    for (const Output *other = others; other < output; other++) {
        if (other->path &&
            (file_paths_meet(other->path, output->path) ||
             (other->path == plan->outputs->video && is_in_series(other->path, output->path)))) {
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

bool check_named_files(const Launch *launch, const Settings *settings, const Outputs *wanted,
                       ArcError *error)
{
    const Plan *plan = &(Plan){launch, settings, wanted};
    bool is_slot = plan->outputs->save_state && state_is_slot(plan->outputs->save_state);
    const Output outputs[] = {
        {"video", plan->outputs->video, NULL},
        {"screenshot", plan->outputs->screenshot, NULL},
        {"record", plan->outputs->record, plan->launch->input},
        {"save-state", is_slot ? NULL : plan->outputs->save_state, plan->launch->load_state},

        {"wav", plan->outputs->wav, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i].path && !(check_output(plan, &outputs[i], error) &&
                                 check_alone(plan, &outputs[i], outputs, error))) {
            return false;
        }
    }
    return (!plan->outputs->video || check_series(plan->outputs->video, error)) &&
           (!plan->launch->symbols || file_check_readable(plan->launch->symbols, error)) &&
           (!plan->launch->source || file_check_readable(plan->launch->source, error));
}
