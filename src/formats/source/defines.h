/* --define, for both programs. */
#pragma once

#include <stddef.h>

#include "arclander/error.h"

enum { MAX_DEFINES = 64 };

typedef struct {
    const char *texts[MAX_DEFINES + 1]; /* ended by NULL */
    size_t count;
} DefineList;

/* An OptionParser that adds to a DefineList. A later value of a name replaces an earlier. */
bool defines_parse(const char *text, void *list, ArcError *error);
