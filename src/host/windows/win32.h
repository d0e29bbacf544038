/* The Windows API, and the crossing between its UTF-16 and our UTF-8. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <wchar.h>
#include <windows.h>

#include "host/platform.h"

#ifndef ERROR_DIRECTORY_NOT_SUPPORTED
#define ERROR_DIRECTORY_NOT_SUPPORTED 336
#endif

/* These two return text for the caller to free, or NULL with the cause as the last error. */
wchar_t *widen(const char *text);

/* An absolute path, in a form that may be longer than MAX_PATH. */
wchar_t *widen_path(const char *path);

void append_narrow(Buffer *text, const wchar_t *wide);

/* Appends a path with slashes, and without the mark of a long one. */
void append_narrow_path(Buffer *path, const wchar_t *wide);

/* Appends an environment variable as a path. False if it is empty or not set. */
bool append_path_variable(Buffer *path, const wchar_t *name);

/* Opens a file or a folder, and lets others do as they like with it meanwhile. */
HANDLE open_handle(const char *path, DWORD access, DWORD disposition);

/* A binary stream that owns the handle. NULL, with the handle closed, on failure. */
FILE *stream_from_handle(HANDLE handle, bool for_writing);
HANDLE handle_of_stream(FILE *stream);

/* Both leave the last error as it was. */
void close_handle(HANDLE handle);
void free_wide(wchar_t *wide);
