/* Bit fields and little-endian words, for every layer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MEGABYTE (1U << 20)
#define PI 3.14159265358979323846

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline bool bit(uint32_t word, unsigned number)
{
    return (word >> number) & 1;
}

/* Bits `high` down to `low`, as data sheets number them. */
static inline uint32_t bits(uint32_t word, unsigned high, unsigned low)
{
    return (word >> low) & (0xFFFFFFFFU >> (31 - high + low));
}

static inline uint32_t rotate_right(uint32_t word, unsigned amount)
{
    return (word >> (amount & 31)) | (word << (-amount & 31));
}

static inline uint16_t read_le16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t read_le32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void write_le32(uint8_t *bytes, uint32_t word)
{
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
    bytes[2] = (uint8_t)(word >> 16);
    bytes[3] = (uint8_t)(word >> 24);
}
