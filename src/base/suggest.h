/* "Did you mean ...?"
 *
 *     Suggestion suggestion = {.typed = word};
 *     for (each name) { suggest_consider(&suggestion, name); }
 *     if (suggestion.best) { ... }
 */
#pragma once

typedef struct {
    const char *typed;
    const char *best; /* the first of the nearest names; NULL until one is near enough */
    unsigned distance;
} Suggestion;

/* A name is near if about a third of the typed letters, or fewer, are wrong, missing, extra or
 * swapped, or if three or more typed letters begin it. Case is ignored. */
void suggest_consider(Suggestion *suggestion, const char *name);
