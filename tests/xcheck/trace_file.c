#include "trace_file.h"

#include <stdio.h>
#include <string.h>

#include "host/file.h"
#include "support/test.h"

Buffer trace_file_read(const char *name)
{
    Buffer path = {0}, trace;
    ArcError error;
    buffer_printf(&path, SOURCE_DIR "/tests/xcheck/traces/%s", name);
    if (!file_read(buffer_text(&path), MEGABYTE, &trace, &error)) {
        fail_msg("%s", error.message);
    }
    buffer_free(&path);
    return trace;
}

Verdict trace_file_verify(const char *name, const ArcImage *image, const char *const *titles)
{
    Buffer trace = trace_file_read(name);
    Verdict verdict;
    ArcError error;
    if (!verify_trace(name, &trace, image, &(Symbols){0}, &verdict, &error)) {
        fail_msg("%s", error.message);
    }
    for (; *titles; titles++) {
        char ending[64];
        snprintf(ending, sizeof ending, " %s\nmemory ", *titles);
        assert_non_null(strstr(buffer_text(&trace), ending));
    }
    buffer_free(&trace);
    return verdict;
}
