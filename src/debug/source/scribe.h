/* Building a commentary, as the lines of a source go by. */
#pragma once

#include "debug/source/commentary.h"

typedef struct {
    Commentary *commentary;
    Buffer comment, heading; /* waiting to be given to statements */
    size_t paragraph_start;  /* the first remark that has no comment yet */
    size_t file;             /* the last name that was kept */
    bool is_in_heading;
} Scribe;

bool scribe_begin(Scribe *scribe, ArcError *error);

/* Returns NULL, and frees all, if memory ran short. */
Commentary *scribe_finish(Scribe *scribe);

/* Takes the remark's address, word, place and code, and gives it the heading that is waiting.
 * `label` is one that the symbols lack, or NULL. */
void scribe_add(Scribe *scribe, Remark remark, const char *label);

/* At the end of every line. `comment` may be NULL. A heading is one that starts its line. */
void scribe_end_line(Scribe *scribe, const char *comment, bool is_heading);

/* Shares the comment so far among the remarks since the last paragraph. With none, it waits. */
void scribe_end_paragraph(Scribe *scribe);

/* Drops the comment and the heading that are waiting. */
void scribe_forget(Scribe *scribe);

size_t scribe_count(const Scribe *scribe);
void scribe_keep_first(Scribe *scribe, size_t count);

/* In order of address. */
void scribe_add_span(Scribe *scribe, AddressRange range, WordKind kind);
