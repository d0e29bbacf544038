#include "host/process.h"

#include <stdlib.h>
#include <string.h>

#include "host/windows/win32.h"

/* A program parts its command line by the C library's rules: backslashes stand for themselves,
 * except in front of a quotation mark, where they go in pairs. */
static void append_quoted(Buffer *line, const char *argument)
{
    buffer_append_text(line, line->size > 0 ? " \"" : "\"");
    for (const char *at = argument; *at; at++) {
        char after = at[strspn(at, "\\")];
        if (after == '"' || after == '\0') {
            buffer_append_byte(line, '\\');
        }
        buffer_append_byte(line, (uint8_t)*at);
    }
    buffer_append_byte(line, '"');
}

static wchar_t *command_line(const char *const *arguments)
{
    LOCAL_BUFFER line = {0};
    for (; *arguments; arguments++) {
        append_quoted(&line, *arguments);
    }
    return line.failed ? NULL : widen(buffer_text(&line));
}

/* Left to itself, Windows would look first in the current folder, which may be a download. */
static bool find_on_path(const char *name, wchar_t *found, DWORD size)
{
    const wchar_t *path = _wgetenv(L"PATH");
    wchar_t *wide = widen(name);
    DWORD length = path && *path && wide ? SearchPathW(path, wide, L".exe", size, found, NULL) : 0;
    free(wide);
    return length > 0 && length < size;
}

/* NULL if there is nothing to pass on. */
static HANDLE inheritable(HANDLE handle)
{
    HANDLE self = GetCurrentProcess(), copy = NULL;
    if (handle != INVALID_HANDLE_VALUE) {
        DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    }
    return copy;
}

static bool spawn(Process *process, const wchar_t *program, wchar_t *line, HANDLE input)
{
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = inheritable(input),
                          .hStdOutput = inheritable(handle_of_stream(stdout)),
                          .hStdError = inheritable(handle_of_stream(stderr))};
    bool has_console = GetConsoleCP() != 0;
    DWORD how = CREATE_NEW_PROCESS_GROUP | (has_console ? 0 : CREATE_NO_WINDOW);
    PROCESS_INFORMATION child = {0};
    bool ok = CreateProcessW(program, line, NULL, NULL, TRUE, how, NULL, NULL, &start, &child);
    process->id = (intptr_t)child.hProcess;
    close_handle(child.hThread);
    close_handle(start.hStdInput);
    close_handle(start.hStdOutput);
    close_handle(start.hStdError);
    return ok;
}

bool process_start(Process *process, const char *const *arguments, ArcError *error)
{
    wchar_t program[4 * MAX_PATH];
    if (!find_on_path(arguments[0], program, COUNT_OF(program))) {
        return arc_fail(error, "%s is not installed, or not on the path", arguments[0]);
    }
    wchar_t *line = command_line(arguments);
    HANDLE theirs = NULL, ours = NULL;
    process->input =
        line && CreatePipe(&theirs, &ours, NULL, MEGABYTE) ? stream_from_handle(ours, true) : NULL;
    bool ok = (process->input && spawn(process, program, line, theirs)) ||
              arc_fail(error, "%s", platform_cause().text);
    close_handle(theirs);
    free(line);
    if (!ok && process->input) {
        fclose(process->input);
    }
    return ok;
}

bool process_finish(Process *process)
{
    HANDLE child = (HANDLE)(intptr_t)process->id; /* NOLINT(performance-no-int-to-ptr) */
    bool ok = !ferror(process->input);
    ok = fclose(process->input) == 0 && ok;
    DWORD status = 1;
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    close_handle(child);
    return ok && status == 0;
}
