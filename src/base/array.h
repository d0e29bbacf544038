/* A growable array of any one type. Start from {0}.
 *
 *     ARRAY(Patch) patches = {0};
 *     array_push(&patches, patch);
 *     for (size_t i = 0; i < patches.count; i++) { ... patches.items[i] ... }
 *     array_free(&patches);
 *
 * If memory runs short, `failed` is set and later additions do nothing, so one check at the end is
 * enough. The macros may evaluate their arguments more than once. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
        bool failed;                                                                               \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression,bugprone-macro-parentheses): items may be pointers */
#define array_item_size(array) sizeof *(array)->items

/* Adds `more` items of zeros and gives the first, or NULL. */
#define array_extend(array, more)                                                                  \
    ((array)->items = array_grow((array)->items, array_item_size(array), &(array)->count, more,    \
                                 &(array)->capacity, &(array)->failed),                            \
     (array)->failed ? NULL : (array)->items + (array)->count - (more))

#define array_add(array) array_extend(array, 1)

/* The item must not be one of the array's own. */
#define array_push(array, ...)                                                                     \
    (array_add(array) ? (void)((array)->items[(array)->count - 1] = (__VA_ARGS__)) : (void)0)

#define array_append(array, first, more)                                                           \
    ((more) > 0 && array_extend(array, more)                                                       \
         ? (void)memcpy((array)->items + (array)->count - (more), first,                           \
                        array_item_size(array) * (more))                                           \
         : (void)0)

#define array_copy(array, other)                                                                   \
    ((array)->count = 0, (array)->failed = (other)->failed,                                        \
     array_append(array, (other)->items, (other)->count))

/* NULL past the last. */
#define array_at(array, index) ((index) < (array)->count ? (array)->items + (index) : NULL)

#define array_remove(array, index)                                                                 \
    ((array)->count--, (void)memmove((array)->items + (index), (array)->items + (index) + 1,       \
                                     array_item_size(array) * ((array)->count - (index))))

#define array_sort(array, compare)                                                                 \
    ((array)->count > 0 ? qsort((array)->items, (array)->count, array_item_size(array), compare)   \
                        : (void)0)

#define array_free(array) (free((void *)(array)->items), (void)memset(array, 0, sizeof *(array)))

/* For array_extend. Returns the items, which may have moved. */
void *array_grow(void *items, size_t item_size, size_t *count, size_t more, size_t *capacity,
                 bool *failed);
