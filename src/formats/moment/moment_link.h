/* A moment as the end of a link: "#moment=", then its text as a zlib stream in URL-safe base 64.
 * A browser does not send that part of a link to any server. */
#pragma once

#include "base/buffer.h"

/* Whether a text starts with such a link, with or without an address in front. */
bool moment_is_link(const char *text);

/* Each appends its result. `name` is for the error. */
bool moment_link_encode(const Buffer *text, Buffer *link, ArcError *error);
bool moment_link_decode(const char *link, const char *name, Buffer *text, ArcError *error);
