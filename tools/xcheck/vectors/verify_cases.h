/* Running exported cases on our core. This needs no Unicorn. */
#pragma once

#include "xcheck/trace/verify.h"

#define CASES_MAX_SIZE (256 * MEGABYTE)

/* Both add to `verdict`. False for a difference, and for a damaged file. */
bool verify_cases(const char *name, const Buffer *file, Verdict *verdict, ArcError *error);

/* One file, or each .json file in a folder. */
bool verify_cases_at(const char *path, Verdict *verdict, ArcError *error);
