/* The console edits a line and keeps a history by itself. It hands back Tab, for completion. */
#include "host/line_editor.h"

#include <stdlib.h>
#include <string.h>

#include "host/desktop.h"
#include "host/signals.h"
#include "host/windows/win32.h"

enum { MAX_TYPED = 4096, CONTROL_D = 4, CONTROL_Z = 26 };

struct LineEditor {
    Completer *complete;
    void *context;
    bool is_after_return;
    Buffer line;
};

static void complete_word(LineEditor *editor)
{
    Buffer *line = &editor->line, matches = {0};
    size_t start = editor->complete(editor->context, buffer_text(line), &matches);
    size_t common = matches.size > 0 ? text_shared_start(buffer_text(&matches)) : 0;
    bool is_only = common + 1 == matches.size;
    if (is_only || common > line->size - start) {
        buffer_truncate(line, start);
        buffer_append(line, matches.bytes, common);
        buffer_append_text(line, is_only ? " " : "");
    } else if (matches.size > 0) {
        printf("\n%s", buffer_text(&matches));
    }
    buffer_free(&matches);
}

/* Ctrl+C ends the reading before its signal has arrived. */
static void await_signal(void)
{
    for (int waited = 0; waited < 100 && signals_pending() == SIGNAL_NONE; waited++) {
        Sleep(5);
    }
}

/* Lets the user go on from what the line holds. Returns the key that ended it, or 0. */
static wchar_t read_more(Buffer *line)
{
    wchar_t typed[MAX_TYPED + 1] = L"";
    int kept =
        MultiByteToWideChar(CP_UTF8, 0, buffer_text(line), (int)line->size, typed, MAX_TYPED - 2);
    CONSOLE_READCONSOLE_CONTROL control = {.nLength = sizeof control,
                                           .nInitialChars = (ULONG)kept,
                                           .dwCtrlWakeupMask = 1U << '\t' | 1U << CONTROL_D};
    printf("\r" LINE_PROMPT "%s", kept > 0 ? buffer_text(line) : "");
    fflush(stdout);
    DWORD count = 0;
    SetLastError(ERROR_SUCCESS);
    if (!ReadConsoleW(handle_of_stream(stdin), typed, MAX_TYPED, &count, &control) || count == 0 ||
        GetLastError() == ERROR_OPERATION_ABORTED) {
        await_signal();
        return 0;
    }
    typed[count] = L'\0';
    wchar_t *end =
        typed + wcscspn(typed, (wchar_t[]){L'\r', L'\n', L'\t', CONTROL_D, CONTROL_Z, 0});
    wchar_t key = *end ? *end : L'\r';
    *end = L'\0';
    buffer_truncate(line, 0);
    append_narrow(line, typed);
    return key;
}

static bool read_edited(LineEditor *editor)
{
    for (;;) {
        wchar_t key = read_more(&editor->line);
        if (key == L'\t') {
            complete_word(editor);
        } else if (key != CONTROL_D || editor->line.size == 0) {
            return key == L'\r' || key == L'\n';
        }
    }
}

LineEditor *line_editor_open(Completer *complete, void *context)
{
    LineEditor *editor = calloc(1, sizeof *editor);
    if (editor) {
        editor->complete = complete;
        editor->context = context;
    }
    return editor;
}

void line_editor_close(LineEditor *editor)
{
    buffer_free(&editor->line);
    free(editor);
}

const char *line_editor_read(LineEditor *editor)
{
    buffer_truncate(&editor->line, 0);
    bool ok = desktop_is_terminal(stdin) ? read_edited(editor)
                                         : read_plain_line(&editor->line, &editor->is_after_return);
    return ok ? buffer_text(&editor->line) : NULL;
}
