/* Every fuzz target, on its seeds and on a fixed series of mutations of them. */
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "fuzz.h"
#include "support/test.h"

enum { MAX_TARGETS = 32 };

static void mutate(Buffer *input, uint64_t *seed)
{
    size_t at = random_word(seed) % input->size, from = random_word(seed) % input->size;
    uint32_t random = random_word(seed);
    switch (random_word(seed) % 8) {
    case 0: buffer_truncate(input, at + 1); break;
    case 1:
        memmove(input->bytes + at, input->bytes + from,
                MIN(random % 32, input->size - MAX(at, from)));
        break;
    case 2: memset(input->bytes + at, bit(random, 0) ? 0xFF : 0, MIN(4, input->size - at)); break;
    case 3: input->bytes[at] = (uint8_t)random; break;
    case 4: input->bytes[at] = input->bytes[from]; break;
    default: input->bytes[at] ^= (uint8_t)(1 << random % 8); break;
    }
}

/* With no spare byte after the input, ASan sees any read beyond it. */
static void run_exactly(const FuzzTarget *target, const Buffer *input)
{
    uint8_t *exact = malloc(input->size);
    assert_non_null(exact);
    memcpy(exact, input->bytes, input->size);
    target->run(exact, input->size);
    free(exact);
}

static void keeps_its_promises(void **state)
{
    const FuzzTarget *target = *state;
    Buffer *seeds = fuzz_seeds(target);
    const Buffer *next = seeds;
    for (; next->bytes; next++) {
        assert_in_range(next->size, 1, target->max_size);
        run_exactly(target, next);
    }
    uint64_t seed = 1987;
    for (unsigned run = 0; run < target->quick_runs; run++, next++) {
        next = next->bytes ? next : seeds;
        Buffer input = {0};
        buffer_append(&input, next->bytes, next->size);
        for (uint32_t count = 1 + random_word(&seed) % 8; count > 0; count--) {
            mutate(&input, &seed);
        }
        run_exactly(target, &input);
        buffer_free(&input);
    }
    fuzz_free_seeds(seeds);
}

int main(void)
{
    struct CMUnitTest tests[MAX_TARGETS] = {{0}};
    for (size_t i = 0; i < MAX_TARGETS && fuzz_targets[i]; i++) {
        tests[i] = (struct CMUnitTest){.name = fuzz_targets[i]->name,
                                       .test_func = keeps_its_promises,
                                       .initial_state = (void *)fuzz_targets[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
