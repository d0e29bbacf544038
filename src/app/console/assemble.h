/* --assemble: source in, and a binary with its sidecar out. */
#pragma once

#include "app/cli/options.h"

int assemble_main(const Options *options);
