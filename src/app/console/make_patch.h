/* --make-patch: a build in, and a mod out. */
#pragma once

#include "app/cli/options.h"

int make_patch_main(const Options *options);
