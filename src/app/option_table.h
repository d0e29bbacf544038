/* The table of options, for options.c. */
#ifndef ARCLANDER_APP_OPTION_TABLE_H
#define ARCLANDER_APP_OPTION_TABLE_H

#include "app/options.h"

typedef enum {
    OPTION_HEADING, /* no option, but the start of a section of --help */
    OPTION_FLAG,    /* bool */
    OPTION_TEXT,    /* const char * */
    OPTION_WHOLE,   /* int64_t */
    OPTION_REAL,    /* double */
    OPTION_RANGES,  /* RangeList */
} OptionKind;

typedef struct {
    const char *name;
    const char *argument; /* what --help calls the value */
    OptionKind kind;
    size_t offset; /* in Options */
    const char *help;
    double least, most;
    const char *setting; /* if a settings file may hold it, the value that the template shows */
    const char *rival;   /* an option that cannot be given with it */
    const char *needs;   /* one that must be */
} OptionRow;

extern const OptionRow option_table[];
extern const size_t option_count;

#endif
