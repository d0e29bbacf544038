/* Reading commands from standard input. If that is a terminal and libedit was found at build time,
 * there is line editing, history and completion. */
#ifndef ARCLANDER_APP_FRONT_LINE_EDITOR_H
#define ARCLANDER_APP_FRONT_LINE_EDITOR_H

#include "formats/buffer.h"

/* Appends each way to finish the last word of `line`, with a '\n' after each, and returns where
 * that word starts. */
typedef size_t Completer(void *context, const char *line, Buffer *matches);

typedef struct LineEditor LineEditor;

/* NULL if memory is short. */
LineEditor *line_editor_open(Completer *complete, void *context);
void line_editor_close(LineEditor *editor);

bool line_editor_is_interactive(const LineEditor *editor);

/* The next line, valid until the one after. NULL at the end of input, or after a signal. */
const char *line_editor_read(LineEditor *editor);

#endif
