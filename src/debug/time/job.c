#include "debug/time/job.h"

#include "debug/engine/engine.h"
#include "host/file.h"

#define SLICE_SECONDS 0.015

struct Job {
    JobPlan plan;
    Buffer path;
    Sweep *sweep;
    JobSteps steps; /* if it has no sweep */
    double steps_done;
};

const char *request_redirection(Request *request, Buffer *arguments)
{
    const char *mark = strrchr(request->rest, '>');
    Expression expression;
    const char *rest = mark ? mark + 1 : "";
    if (!mark || mark[1] == '=' || (mark > request->rest && mark[-1] == '>') ||
        (expression_parse(&expression, &rest, request->debugger->symbols, NULL) &&
         (!*rest || strchr(",)]:", *rest) || text_starts_with(rest, "if ")))) {
        return NULL;
    }
    buffer_append(arguments, request->rest, (size_t)(mark - request->rest));
    request->rest = arguments->size ? text_trim((char *)arguments->bytes) : "";
    return mark + 1 + strspn(mark + 1, " \t");
}

void csv_add_heading(Buffer *header, const char *text, size_t length)
{
    while (length > 0 && strchr(" \t", text[length - 1])) {
        length--;
    }
    /* Expressions hold no quotation marks. */
    const char *quote = memchr(text, ',', length) ? "\"" : "";
    buffer_printf(header, ",%s%.*s%s", quote, (int)length, text, quote);
}

/* A table may replace an earlier one, but not the game or a script that was named by a slip. */
static bool check_path(Request *request, const char *path)
{
    if (!*path) {
        return arc_fail(request->error, "a file's name should follow the >");
    }
    return request_can_write(request) &&
           (file_may_replace(path, "frame,") ||
            arc_fail(request->error, "%s: a table would overwrite this file; give it another name",
                     safe_text(path).text)) &&
           file_check_writable(path, request->error);
}

static void destroy(Job *job)
{
    if (job->steps.release) {
        job->steps.release(job->steps.context);
    }
    sweep_destroy(job->sweep);
    free((void *)job->plan.plan.context);
    buffer_free(&job->path);
    free(job);
}

void job_forget(Debugger *debugger)
{
    if (debugger->job) {
        destroy(debugger->job);
        debugger->job = NULL;
        debugger->direction = STOPPED;
    }
}

static bool begin(Debugger *debugger, Job *job)
{
    debugger_pause(debugger);
    debugger->job = job;
    debugger->direction = SWEEPING;
    return true;
}

bool job_start_steps(Request *request, const JobSteps *steps)
{
    Job *job = calloc(1, sizeof *job);
    if (!job) {
        steps->release(steps->context);
        return arc_fail(request->error, "not enough memory");
    }
    *job = (Job){.plan.name = steps->name, .steps = *steps};
    return begin(request->debugger, job);
}

bool job_start(Request *request, const JobPlan *plan)
{
    Debugger *debugger = request->debugger;
    Job *job = calloc(1, sizeof *job);
    if (!job) {
        free((void *)plan->plan.context);
        return arc_fail(request->error, "not enough memory");
    }
    job->plan = *plan;
    if (plan->path && !check_path(request, plan->path)) {
        destroy(job);
        return false;
    }
    buffer_append_text(&job->path, plan->path ? plan->path : "");
    job->sweep = job->path.failed ? NULL : sweep_start(debugger->history, &plan->plan);
    if (!job->sweep) {
        destroy(job);
        return arc_fail(request->error, "not enough memory");
    }
    return begin(debugger, job);
}

const char *job_progress(const Debugger *debugger, double *done)
{
    const Job *job = debugger->job;
    *done = job->sweep ? sweep_progress(job->sweep) : job->steps_done;
    return job->plan.name;
}

static bool deliver(Debugger *debugger, const Job *job, const Buffer *text, ArcError *error)
{
    if (text->failed) {
        return arc_fail(error, "not enough memory");
    }
    if (job->path.size == 0) {
        buffer_append(&debugger->output, text->bytes, text->size);
        return true;
    }
    const char *path = buffer_text(&job->path);
    if (!file_write(path, text->bytes, text->size, error)) {
        return false;
    }
    size_t lines = 0;
    for (size_t i = 0; i < text->size; i++) {
        lines += text->bytes[i] == '\n';
    }
    debugger_print(debugger, "Wrote %zu row%s to %s\n", lines - 1, lines == 2 ? "" : "s",
                   safe_text(path).text);
    return true;
}

void job_advance(Debugger *debugger)
{
    Job *job = debugger->job;
    ArcError error;
    bool ok = job->sweep || job->steps.step(job->steps.context, &job->steps_done, &error);
    if (job->sweep ? sweep_advance(job->sweep, SLICE_SECONDS) : ok && job->steps_done < 1) {
        return;
    }
    LOCAL_BUFFER text = {0};
    if (job->sweep) {
        ok = sweep_is_stale(job->sweep)
                 ? arc_fail(&error, "the history changed before %s was made", job->plan.name)
                 : job->plan.answer(job->sweep, job->plan.plan.context, &text, &error) &&
                       deliver(debugger, job, &text, &error);
    }
    job_forget(debugger);

    /* The machine has not moved, so the stop is the old one, less any complaint. */
    DebugStop *stop = &debugger->stop;
    stop->serial++;
    if (!ok) {
        stop->kind = DEBUG_STOP_FAILED;
        snprintf(stop->reason, sizeof stop->reason, "%.*s", (int)sizeof stop->reason - 1,
                 error.message);
        debugger_print(debugger, "%s\n", stop->reason);
    } else if (stop->kind == DEBUG_STOP_FAILED || stop->kind == DEBUG_STOP_NOT_FOUND ||
               stop->kind == DEBUG_STOP_STARVED) {
        stop->kind = DEBUG_STOP_ARRIVED;
        stop->reason[0] = '\0';
    }
}
