/* The demo in every form that can be opened. */
#pragma once

/* Writes them all below the current folder. */
void forms_write(void);

/* The paths to open, ended by NULL. */
extern const char *const forms[];
