#include "host/process.h"

bool process_start(Process *process, const char *const *arguments, ArcError *error)
{
    *process = (Process){0};
    return arc_fail(error, "a browser cannot run %s", arguments[0]);
}

bool process_finish(Process *process)
{
    (void)process;
    return false;
}
