/* Fuzz targets. libFuzzer drives them through entry.c, and the property tests with seeded
 * mutations. A target aborts if a promise is broken, and keeps nothing from one input to the next.
 */
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *name;
    void (*run)(const uint8_t *bytes, size_t size);
    /* Appends a Buffer to `seeds` for each good input to start from. */
    void (*seed)(Buffer *seeds);
    size_t max_size;
    unsigned quick_runs; /* how many mutations the property tests can afford */
} FuzzTarget;

/* Ended by NULL. */
extern const FuzzTarget *const fuzz_targets[];

#define FUZZ_CHECK(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* No control code but line feeds and tabs. */
void fuzz_check_printable(const char *text);
/* The same, and not empty. */
void fuzz_check_error(const ArcError *error);

/* For a reader that wants a path: a nameless temporary file with these bytes, until the next call.
 */
const char *fuzz_as_file(const uint8_t *bytes, size_t size);

/* Takes over `seed`. */
void fuzz_add_seed(Buffer *seeds, Buffer seed);
void fuzz_add_text(Buffer *seeds, const char *text);

/* A target's seeds, as an array that ends with an empty buffer. */
Buffer *fuzz_seeds(const FuzzTarget *target);
void fuzz_free_seeds(Buffer *seeds);
