/* What a file seems to be, from its bytes alone. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    CONTENT_UNKNOWN,
    CONTENT_ABSOLUTE, /* a program with an AIF header, or a squeezed one */
    CONTENT_ZIP,
    CONTENT_SPARK,
    CONTENT_DISC,
    CONTENT_TEXT,
    CONTENT_OTHER, /* something that we can name, but not run or open */
} ContentKind;

typedef struct {
    ContentKind kind;
    const char *name;   /* such as "an Amiga disc"; NULL if unknown */
    const char *advice; /* what to do about it; or NULL */
} Content;

Content content_identify(const uint8_t *bytes, size_t size);
