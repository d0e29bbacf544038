/* The demo in every form that can be opened. */
#ifndef ARCLANDER_TESTS_FORMS_H
#define ARCLANDER_TESTS_FORMS_H

/* Writes them all below the current folder. */
void forms_write(void);

/* The paths to open, ended by NULL. */
extern const char *const forms[];

#endif
