/* --assemble and --make-disc: a build in, and a binary with its sidecar, or a disc, out. */
#pragma once

#include "app/cli/options.h"

int assemble_main(const Options *options);
