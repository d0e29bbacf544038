#include "host/line_editor.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef WITH_LIBEDIT
#include <histedit.h>
#endif

#include "host/platform.h"

struct LineEditor {
    Completer *complete;
    void *context;
    bool is_interactive, is_after_return;
    Buffer line;
#ifdef WITH_LIBEDIT
    EditLine *edit;
    History *typed;
#endif
};

static bool read_plain(LineEditor *editor)
{
    if (editor->is_interactive) {
        fputs(LINE_PROMPT, stdout);
        fflush(stdout);
    }
    return read_plain_line(&editor->line, &editor->is_after_return);
}

#ifdef WITH_LIBEDIT

static const char *prompt(EditLine *edit)
{
    (void)edit;
    return LINE_PROMPT;
}

static unsigned char offer(EditLine *edit, Buffer *matches, size_t typed)
{
    if (matches->size == 0) {
        return CC_ERROR;
    }
    size_t common = text_shared_start(buffer_text(matches));
    bool is_only = common + 1 == matches->size;
    if (!is_only && common <= typed) {
        printf("\n%s", buffer_text(matches));
        return CC_REDISPLAY;
    }
    buffer_truncate(matches, common);
    buffer_append_text(matches, is_only ? " " : "");
    el_deletestr(edit, (int)typed);
    el_insertstr(edit, buffer_text(matches));
    return CC_REFRESH;
}

static unsigned char complete_word(EditLine *edit, int key)
{
    (void)key;
    LineEditor *editor = NULL;
    el_get(edit, EL_CLIENTDATA, &editor);
    const LineInfo *info = el_line(edit);
    LOCAL_BUFFER line = {0}, matches = {0};
    buffer_append(&line, info->buffer, (size_t)(info->cursor - info->buffer));
    size_t start = editor->complete(editor->context, buffer_text(&line), &matches);
    unsigned char result = offer(edit, &matches, line.size - start);
    return result;
}

static void start_editing(LineEditor *editor)
{
    enum { REMEMBERED_LINES = 500 };
    setlocale(LC_CTYPE, "");
    editor->typed = history_init();
    editor->edit = editor->typed ? el_init("arclander", stdin, stdout, stderr) : NULL;
    if (!editor->edit) {
        return;
    }
    HistEvent event;
    history(editor->typed, &event, H_SETSIZE, REMEMBERED_LINES);
    history(editor->typed, &event, H_SETUNIQUE, 1);
    el_set(editor->edit, EL_HIST, history, editor->typed);
    el_set(editor->edit, EL_CLIENTDATA, editor);
    el_set(editor->edit, EL_PROMPT, prompt);
    el_set(editor->edit, EL_EDITOR, "emacs");
    /* The narrow form of this call leaks its copies of the texts. */
    el_wset(editor->edit, EL_ADDFN, L"complete-word", L"Complete a word", complete_word);
    el_set(editor->edit, EL_BIND, "^I", "complete-word", NULL);
}

static void stop_editing(LineEditor *editor)
{
    if (editor->edit) {
        el_end(editor->edit);
    }
    if (editor->typed) {
        history_end(editor->typed);
    }
}

static bool read_edited(LineEditor *editor)
{
    int count = 0;
    const char *line = el_gets(editor->edit, &count);
    if (!line) {
        return false;
    }
    buffer_append(&editor->line, line, strcspn(line, "\r\n"));
    if (editor->line.size > 0) {
        HistEvent event;
        history(editor->typed, &event, H_ENTER, buffer_text(&editor->line));
    }
    return true;
}

#endif

LineEditor *line_editor_open(Completer *complete, void *context)
{
    LineEditor *editor = calloc(1, sizeof *editor);
    if (editor) {
        editor->complete = complete;
        editor->context = context;
        editor->is_interactive = isatty(STDIN_FILENO);
#ifdef WITH_LIBEDIT
        if (editor->is_interactive && isatty(STDOUT_FILENO)) {
            start_editing(editor);
        }
#endif
    }
    return editor;
}

void line_editor_close(LineEditor *editor)
{
#ifdef WITH_LIBEDIT
    stop_editing(editor);
#endif
    buffer_free(&editor->line);
    free(editor);
}

const char *line_editor_read(LineEditor *editor)
{
    buffer_truncate(&editor->line, 0);
#ifdef WITH_LIBEDIT
    if (editor->edit) {
        return read_edited(editor) ? buffer_text(&editor->line) : NULL;
    }
#endif
    return read_plain(editor) ? buffer_text(&editor->line) : NULL;
}
