/* A folder for a test's files. The test works inside it, so its paths are relative. */
#pragma once

#include <string.h>

#include "support/fixtures.h"
#include "support/system.h"
#include "support/test.h"

int scratch_enter(void **state);
int scratch_leave(void **state);
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

/* These make any folders that are missing. scratch_write_buffer frees the buffer. */
void scratch_write(Fixture file);
void scratch_write_all(const Fixture *files);
void scratch_write_buffer(const char *path, Buffer buffer);

#define assert_contains(text, part)                                                                \
    (strstr(text, part) ? (void)0 : scratch_fail_to_contain(text, part, __FILE__, __LINE__))
void scratch_fail_to_contain(const char *text, const char *part, const char *file, int line);
