/* A command that needs a sweep. The debugger counts as running until it is done, so that a front
 * end can show its progress and interrupt it, but the machine stays where it is. */
#pragma once

#include "base/buffer.h"
#include "debug/engine/command.h"
#include "debug/time/sweep.h"

typedef struct {
    const char *name; /* such as "the table" */
    SweepPlan plan;   /* its context is from malloc, and the job frees it, even on failure */
    const char *path; /* where the answer goes; or NULL to print it */
    bool (*answer)(const Sweep *sweep, const void *context, Buffer *text, ArcError *error);
} JobPlan;

bool job_start(Request *request, const JobPlan *plan);

/* The same for work that is no sweep. Each step is short, and the last sets `progress` to 1. */
typedef struct {
    const char *name;
    void *context;
    bool (*step)(void *context, double *progress, ArcError *error);
    void (*release)(void *context); /* however it ends */
} JobSteps;

bool job_start_steps(Request *request, const JobSteps *steps);

/* If the arguments end in "> FILE", copies the rest to `arguments` and reads on from there. Returns
 * the file's name or NULL. A > that is followed by an expression is a comparison. */
const char *request_redirection(Request *request, Buffer *arguments);

/* A field of a CSV header, after a comma. */
void csv_add_heading(Buffer *header, const char *text, size_t length);
