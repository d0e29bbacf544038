/* A look into a saved state. It is made from the state alone, so every state has one. */
#pragma once

#include "app/session/session.h"
#include "lander/standing.h"

typedef struct {
    bool exists;
    char date[sizeof "2025-01-31"], time[sizeof "23:59"];
    ArcError problem; /* empty unless it cannot be loaded */
    Standing standing;
    Buffer pixels; /* of 0xFFRRGGBB; empty if there is no picture */
    int width, height;
} Preview;

/* `where` is as for state_read. The preview must be {0}, or an earlier one. */
void preview_read(Preview *preview, const Session *session, const char *where);
void preview_free(Preview *preview);
