/* Reading commands from standard input. If that is a Windows console, or a terminal where libedit
 * was found at build time, there is line editing, history and completion. */
#pragma once

#include "base/buffer.h"

/* Appends each way to finish the last word of `line`, with a '\n' after each, and returns where
 * that word starts. */
typedef size_t Completer(void *context, const char *line, Buffer *matches);

typedef struct LineEditor LineEditor;

/* NULL if memory is short. */
LineEditor *line_editor_open(Completer *complete, void *context);
void line_editor_close(LineEditor *editor);

/* The next line, valid until the one after. NULL at the end of input, or after a signal. */
const char *line_editor_read(LineEditor *editor);
