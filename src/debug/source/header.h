/* Taking apart the comment above a routine, if it is a form such as this:
 *
 *        Name: Explode
 *     Summary: Scatter sparks
 *     ------------------------
 *     Arguments:
 *
 *       R0      How many
 */
#pragma once

#include "base/buffer.h"

typedef struct {
    Buffer summary;   /* all of a comment that is not a form */
    Buffer arguments; /* the parts headed Arguments and Returns, with a line to each paragraph */
    Buffer description;
} Header;

Header header_parse(const char *comment);
void header_free(Header *header);
