/* What a file seems to be, from its bytes alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    CONTENT_UNKNOWN,
    CONTENT_ABSOLUTE, /* a program with an AIF header, or a squeezed one */
    /* From here to CONTENT_DISC, each holds files and can be opened. */
    CONTENT_ZIP,
    CONTENT_SPARK,
    CONTENT_ARCFS,
    CONTENT_PACKDIR,
    CONTENT_SQUASH,
    CONTENT_FOREIGN_ARCHIVE,
    CONTENT_FOREIGN_STREAM,
    CONTENT_DISC,
    CONTENT_SEALED, /* a disc or an archive that cannot be opened; it always has advice */
    CONTENT_TEXT,
    CONTENT_OTHER, /* something else that we can name, but not run */
} ContentKind;

typedef struct {
    ContentKind kind;
    const char *name;   /* such as "an Amiga disc"; NULL if unknown */
    const char *advice; /* what to do about it; or NULL */
} Content;

Content content_identify(const uint8_t *bytes, size_t size);

/* For a message about bytes that say nothing: what the ending of their name claims. */
Content content_by_name(const char *path);

bool content_is_failed_download(Content content);
