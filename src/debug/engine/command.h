/* The table of commands, from which come dispatch, help, completion and suggestions. */
#pragma once

#include "debug/engine/debugger.h"

/* A command being obeyed. */
typedef struct {
    Debugger *debugger;
    void *context;    /* of its CommandSet */
    const char *rest; /* what has not yet been read of its arguments */
    ArcError *error;
} Request;

typedef struct {
    const char *name;
    const char *aliases;   /* separated by spaces */
    const char *arguments; /* for help */
    bool (*obey)(Request *request);
    bool repeats;    /* an empty line does it again */
    bool takes_text; /* so a # in its arguments starts no comment */
    const char *summary;
    const char *details; /* lines that each end in '\n'; or NULL */
    const char *words;   /* keywords to complete its arguments with, in place of names; or NULL */
} Command;

typedef struct {
    const char *title;
    const Command *commands;
    size_t count;
    void *context;
} CommandSet;

extern const CommandSet run_commands, reverse_commands, break_commands, look_commands,
    read_commands, why_commands;

/* Gives the program's own set, in place of any before. NULL removes it. */
void debugger_set_commands(Debugger *debugger, const CommandSet *commands);

/* Any number of further sets. Removal is by context, and ends a goal that has the same one. */
void debugger_add_commands(Debugger *debugger, const CommandSet *commands);
void debugger_remove_commands(Debugger *debugger, const void *context);

/* Adds to the debugger's output. Whatever the guest or a file supplied must be made safe first. */
ARC_PRINTF(2) void debugger_print(Debugger *debugger, const char *format, ...);
void debugger_print_backtrace(Debugger *debugger);

/* ---- Reading arguments: each moves `rest` on, and each failure sets the error ---- */

bool request_is_done(const Request *request);

/* Fails if anything is left. */
bool request_end(Request *request);

/* Takes this keyword or punctuation if it is next. Never fails. */
bool request_take(Request *request, const char *word);

bool request_value(Request *request, uint32_t *value);

/* A value, which may have GDB's * in front. */
bool request_address(Request *request, uint32_t *address);

/* An address of data, or [ADDRESS] or byte[ADDRESS] for the same; then perhaps a length. */
bool request_range(Request *request, uint32_t *address, uint32_t *length);

/* All that is left: X Y [shown|drawn]. Gives the address of the pixel's byte too. */
bool request_pixel(Request *request, uint32_t *x, uint32_t *y, uint32_t *address);

/* All that is left: a count from 1, or nothing for 1. */
bool request_count(Request *request, uint32_t *count);

/* Fails if the command came over a socket, whose other end may not write the user's files. */
bool request_can_write(Request *request);

/* Fails if the program has ended, and so cannot run on. */
bool request_can_run(Request *request);
