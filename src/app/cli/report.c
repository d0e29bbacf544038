#include "app/cli/report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/safe_text.h"
#include "host/desktop.h"

void report(const char *format, ...)
{
    LOCAL_BUFFER raw = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&raw, format, arguments);
    va_end(arguments);

    LOCAL_BUFFER safe = {0};
    safe_text_append_lines(&safe, raw.bytes, raw.size);
    fflush(stdout);
    fprintf(stderr, "arclander: %s\n", buffer_text(&safe));
}

void report_progress(const char *format, ...)
{
    char line[80]; /* so that it does not wrap */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (desktop_is_terminal(stderr)) {
        fprintf(stderr, "\r%-*s\r", (int)sizeof line - 1, line);
    }
}

bool flush_results(ArcError *error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           arc_fail(error, "cannot write to standard output: %s", strerror(errno));
}

int report_failure(const ArcError *error)
{
    report("%s", error->message);
    return STATUS_FAILURE;
}
