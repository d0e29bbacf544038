/* The command line. */
#pragma once

#include "base/buffer.h"
#include "launch/launch.h"

typedef enum {
    COMMAND_LOCKSTEP,
    COMMAND_ROUTINES,
    COMMAND_RANDOM,
    COMMAND_RECORD,
    COMMAND_VERIFY,
    COMMAND_EXPORT,
    COMMAND_HELP,
    COMMAND_VERSION,
} Command;

/* A number that is not given is 0, unless it has a default. */
typedef struct {
    Command command;
    Launch launch;
    const char *trace;
    const char *cases; /* a folder of exported cases, or for `verify` one file of them */
    const char *routine;
    double seconds;
    uint64_t frames, instructions, stride;
    uint64_t seed, count, only_case;
    bool unwatched, compact;
} Options;

bool options_parse(Options *options, int argc, char **argv, ArcError *error);
void options_print_help(void);

/* Appends, quoted for a shell, the arguments that open the same program with the same input. */
void options_append_program(Buffer *command, const Options *options);
