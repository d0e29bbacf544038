/* What tests need of the operating system, beyond src/host. Link with test-support. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Makes an empty folder inside another, and works in it. Returns its path, or NULL. */
char *system_enter_new_folder(const char *parent);

/* Removes that folder with all that it holds, and frees the path. */
bool system_leave_folder(char *folder);

/* The path of a file that holds these bytes until the next call, and goes with the program. */
const char *system_temporary_file(const void *bytes, size_t size);

void system_set_variable(const char *name, const char *value);

/* Windows keeps no pipes in folders, and lets few users make links. There, these may do nothing. */
void system_make_link(const char *target, const char *path);
void system_make_pipe(const char *path);

/* Between these, replacing the file with more than four bytes fails part of the way through. */
void system_spoil_writing(const char *path);
void system_allow_writing(void);
