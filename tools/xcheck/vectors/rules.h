/* The awkward rules that a case exercises. docs/test-vectors.md says what each is. */
#pragma once

#include "xcheck/vectors/test_case.h"

/* Their names in quotes, with commas between. */
void rules_append(Buffer *text, const TestCase *test);
