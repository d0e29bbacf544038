#include "base/suggest.h"

#include <string.h>

#include "base/bits.h"
#include "base/text.h"

enum { LONGEST_NAME = 63, SHORTEST_PREFIX = 3 };

/* Levenshtein's distance, with a swap of neighbours as one edit. */
static unsigned edit_distance(const char *a, unsigned a_length, const char *b, unsigned b_length)
{
    unsigned cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (unsigned i = 0; i <= a_length; i++) {
        for (unsigned j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            unsigned least = cost[i - 1][j - 1] + (text_lower(a[i - 1]) != text_lower(b[j - 1]));
            least = MIN(least, cost[i - 1][j] + 1);
            least = MIN(least, cost[i][j - 1] + 1);
            if (i > 1 && j > 1 && text_lower(a[i - 1]) == text_lower(b[j - 2]) &&
                text_lower(a[i - 2]) == text_lower(b[j - 1])) {
                least = MIN(least, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = least;
        }
    }
    return cost[a_length][b_length];
}

void suggest_consider(Suggestion *suggestion, const char *name)
{
    unsigned typed_length = (unsigned)MIN(strlen(suggestion->typed), LONGEST_NAME + 1);
    unsigned name_length = (unsigned)MIN(strlen(name), LONGEST_NAME + 1);
    if (typed_length > LONGEST_NAME || name_length > LONGEST_NAME) {
        return;
    }
    unsigned distance = edit_distance(suggestion->typed, typed_length, name, name_length);
    bool is_near = distance <= (typed_length + 1) / 3 ||
                   (typed_length >= SHORTEST_PREFIX && text_starts_with(name, suggestion->typed));
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
