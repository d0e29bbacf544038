/* Command lines. A table says what each option is, and where in a struct its value goes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "arclander/error.h"

typedef enum {
    OPTION_HEADING, /* no option, but the start of a section of --help */
    OPTION_FLAG,    /* bool */
    OPTION_TEXT,    /* const char * */
    OPTION_WHOLE,   /* int64_t */
    OPTION_COUNT,   /* uint64_t; a `most` of 0 is no limit */
    OPTION_REAL,    /* double */
    OPTION_ADDRESS, /* GivenAddress */
    OPTION_OTHER,   /* whatever `parse` makes */
} OptionKind;

typedef struct {
    bool is_given;
    uint32_t value;
} GivenAddress;

/* Here and below, an error in a value reads on from the option's name. */
typedef bool OptionParser(const char *text, void *value, ArcError *error);

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that a row reads */
typedef struct {
    const char *name;
    const char *argument; /* what --help calls the value */
    OptionKind kind;
    size_t offset;
    const char *help;
    double least, most;
    OptionParser *parse;
    const char *setting; /* if a settings file may hold it, the value that the template shows */
    const char *rival;   /* an option that cannot be given with it */
    const char *needs;   /* one that must be */
    bool exits;          /* it does a job of its own, so no other such can be given */
    unsigned commands;   /* in a program that has several, a bit for each that takes it */
} OptionRow;

typedef struct {
    const OptionRow *rows;
    size_t count;
} OptionTable;

const OptionRow *option_find(OptionTable table, const char *name);
const char *option_nearest(OptionTable table, const char *name, bool among_settings);
bool option_set(const OptionRow *row, void *values, const char *text, ArcError *error);
void option_print(const OptionRow *row, int help_column);

/* For the size of RAM, as an unsigned. */
OptionParser option_parse_megabytes;

/* The words that are left of a command line. */
typedef struct {
    char *const *words;
    int count;
    bool are_options_over;
} Arguments;

/* An option and its value; or with no row, an operand; or with no text, the end. */
typedef struct {
    const OptionRow *row;
    const char *text;
} Argument;

bool arguments_take(Arguments *arguments, OptionTable table, Argument *taken, ArcError *error);

/* Whether they have this option, named without its dashes. */
bool arguments_have(Arguments arguments, OptionTable table, const char *name);

/* Fails if an option has its rival, or lacks what it needs. */
bool arguments_check_together(Arguments arguments, OptionTable table, ArcError *error);
