#include "base/array.h"

#include <stdint.h>

#include "base/bits.h"

void *array_grow(void *items, size_t item_size, size_t *count, size_t more, size_t *capacity,
                 bool *failed)
{
    *failed |= more > SIZE_MAX / 2 / item_size - *count;
    if (!*failed && (!items || *count + more > *capacity)) {
        size_t wanted = MAX(MAX(2 * *count, *count + more), 8);
        void *moved = realloc(items, wanted * item_size);
        *failed = !moved;
        *capacity = moved ? wanted : *capacity;
        items = moved ? moved : items;
    }
    if (!*failed) {
        memset((char *)items + *count * item_size, 0, more * item_size);
        *count += more;
    }
    return items;
}
