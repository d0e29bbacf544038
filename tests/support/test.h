/* cmocka, after the headers that it takes for granted; and seeded random numbers. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The exit status that ctest reports as a skip. */
#define SKIP_STATUS 77

/* The top half of a 64-bit linear congruential generator, with Knuth's constants. */
static inline uint32_t random_word(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return random_word(seed) % limit;
}
