/* Errors.
 *
 * The library never prints and never exits. A function that can fail returns false or NULL and
 * fills in the caller's ArcError with a sentence fit to show a user.
 */
#ifndef ARCLANDER_ERROR_H
#define ARCLANDER_ERROR_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* GCC's plain "printf" means Microsoft's old dialect when it builds for Windows. */
#if defined(__clang__)
#define ARC_FORMAT(index, first) __attribute__((format(printf, index, first)))
#elif defined(__GNUC__)
#define ARC_FORMAT(index, first) __attribute__((format(gnu_printf, index, first)))
#else
#define ARC_FORMAT(index, first)
#endif
#define ARC_PRINTF(format_index) ARC_FORMAT(format_index, (format_index) + 1)

typedef struct {
    char message[768];
} ArcError;

/* Sets the message and returns false, so that a failure reads `return arc_fail(error, ...)`.
 * `error` may be NULL, and its old message may be one of the arguments. */
ARC_PRINTF(2) bool arc_fail(ArcError *error, const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
