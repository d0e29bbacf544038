/* The options in a page's address, as in ?demo&picture=sharp. Start from {0}. */
#pragma once

#include "app/cli/options.h"

enum { MAX_ADDRESS_OPTIONS = 32 };

typedef struct {
    Buffer text;
    char *words[1 + MAX_ADDRESS_OPTIONS];
} Address;

/* Passes over all but the settings, and the few other options that only watch or stop a run. */
void address_add(Address *address, const char *name, const char *value);

/* The options point into the address. */
bool address_parse(Address *address, Options *options, ArcError *error);
