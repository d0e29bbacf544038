#include "app/session/saving_command.h"

#include <string.h>

#include "base/safe_text.h"

bool saving_choose_path(Request *request, KeptKind kind, const char *extension, const char *start,
                        Buffer *path)
{
    if (!request_can_write(request)) {
        return false;
    }
    if (request_is_done(request)) {
        return keeper_new_path(kind, extension, path, request->error);
    }
    const char *name = buffer_set(path, "%s", request->rest);
    return file_may_replace(name, start) ||
           arc_fail(request->error, "%s is there already, and is another kind of file",
                    safe_text(name).text);
}

void saving_say_done(Debugger *debugger, const Buffer *path, bool is_offered)
{
    const char *name = buffer_text(path);
    debugger_print(debugger, "Saved ");
    name = is_offered ? file_leaf(name) : name;
    safe_text_append(debugger_output(debugger), name, strlen(name));
    debugger_print(debugger, "\n");
}
