/* The search is the greedy one of Eugene Myers, "An O(ND) Difference Algorithm" (1986). */
#include "base/line_diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

enum { MAX_CHANGES = 2000, CONTEXT = 3 };

void diff_split(const Buffer *text, DiffLineArray *lines)
{
    for (const char *at = buffer_text(text), *end = at + text->size; at < end;) {
        const char *feed = memchr(at, '\n', (size_t)(end - at));
        DiffLine line = {at, (size_t)((feed ? feed + 1 : end) - at)};
        array_push(lines, line);
        at += line.length;
    }
}

/* ---- The search ---- */

typedef struct {
    const DiffLineArray *old, *new;
    size_t start;     /* the lines before this are the same */
    int width, depth; /* how many old and new lines are left to compare */
    Buffer rows;      /* for each number of changes, how far each diagonal reaches */
} Search;

static bool is_same(const Search *search, int x, int y)
{
    const DiffLine *a = &search->old->items[search->start + (size_t)x];
    const DiffLine *b = &search->new->items[search->start + (size_t)y];
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

/* Diagonal k holds the places where x - y = k. */
static int *reach(const Search *search, int changes, int k)
{
    return (int *)search->rows.bytes + changes * (changes + 1) / 2 + (k + changes) / 2;
}

static bool comes_by_adding(const Search *search, int changes, int k)
{
    return k == -changes || (k != changes && *reach(search, changes - 1, k - 1) <
                                                 *reach(search, changes - 1, k + 1));
}

/* Returns the fewest changes, or -1 if there are too many. */
static int count_changes(Search *search)
{
    for (int changes = 0; changes <= MAX_CHANGES; changes++) {
        if (!buffer_extend(&search->rows, (size_t)(changes + 1) * sizeof(int))) {
            break;
        }
        for (int k = -changes; k <= changes; k += 2) {
            int x = changes == 0                          ? 0
                    : comes_by_adding(search, changes, k) ? *reach(search, changes - 1, k + 1)
                                                          : *reach(search, changes - 1, k - 1) + 1;
            while (x < search->width && x - k < search->depth && is_same(search, x, x - k)) {
                x++;
            }
            *reach(search, changes, k) = x;
            if (x == search->width && x - k == search->depth) {
                return changes;
            }
        }
    }
    return -1;
}

/* Works back from the end, so the hunks come out last first. */
static void trace_back(const Search *search, int changes, DiffHunkArray *hunks)
{
    for (int k = search->width - search->depth; changes > 0; changes--) {
        bool adds = comes_by_adding(search, changes, k);
        k += adds ? 1 : -1;
        int x = *reach(search, changes - 1, k);
        size_t old = search->start + (size_t)x, new = search->start + (size_t)(x - k);
        DiffHunk step = {old, old + !adds, new, new + adds};
        DiffHunk *after = hunks->count > 0 ? &hunks->items[hunks->count - 1] : NULL;
        if (after && after->old_start == step.old_end && after->new_start == step.new_end) {
            after->old_start = old;
            after->new_start = new;
        } else {
            array_push(hunks, step);
        }
    }
}

void diff_lines(const DiffLineArray *old, const DiffLineArray *new, DiffHunkArray *hunks)
{
    Search search = {old, new, 0, (int)old->count, (int)new->count, {0}};
    while (search.width > 0 && search.depth > 0 && is_same(&search, 0, 0)) {
        search.start++;
        search.width--;
        search.depth--;
    }
    while (search.width > 0 && search.depth > 0 &&
           is_same(&search, search.width - 1, search.depth - 1)) {
        search.width--;
        search.depth--;
    }
    DiffHunkArray backwards = {0};
    int changes = count_changes(&search);
    if (changes >= 0) {
        trace_back(&search, changes, &backwards);
    } else {
        DiffHunk all = {search.start, search.start + (size_t)search.width, search.start,
                        search.start + (size_t)search.depth};
        array_push(&backwards, all);
    }
    for (size_t i = backwards.count; i-- > 0;) {
        array_push(hunks, backwards.items[i]);
    }
    hunks->failed |= old->failed || new->failed || backwards.failed;
    array_free(&backwards);
    buffer_free(&search.rows);
}

bool diff_follow(const DiffHunkArray *hunks, size_t old_line, size_t *new_line)
{
    *new_line = old_line;
    for (size_t i = 0; i < hunks->count && hunks->items[i].old_start <= old_line; i++) {
        const DiffHunk *hunk = &hunks->items[i];
        if (old_line < hunk->old_end) {
            *new_line = MIN(hunk->new_start + (old_line - hunk->old_start), hunk->new_end);
            return false;
        }
        *new_line = hunk->new_end + (old_line - hunk->old_end);
    }
    return true;
}

/* ---- Whole texts ---- */

typedef struct {
    DiffHunkArray hunks;
    DiffLineArray old, new;
} Comparison;

static Comparison compare(const Buffer *old, const Buffer *new)
{
    Comparison comparison = {0};
    diff_split(old, &comparison.old);
    diff_split(new, &comparison.new);
    diff_lines(&comparison.old, &comparison.new, &comparison.hunks);
    return comparison;
}

static void comparison_free(Comparison *comparison, Buffer *result)
{
    result->failed |= comparison->hunks.failed;
    array_free(&comparison->old);
    array_free(&comparison->new);
    array_free(&comparison->hunks);
}

static void append_lines(Buffer *text, const char *mark, const DiffLineArray *lines, size_t start,
                         size_t end)
{
    for (size_t i = start; i < end; i++) {
        const DiffLine *line = &lines->items[i];
        buffer_append_text(text, mark);
        buffer_append(text, line->text, line->length);
        if (*mark && line->text[line->length - 1] != '\n') {
            buffer_append_text(text, "\n\\ No newline at end of file\n");
        }
    }
}

static void format_group(const Comparison *texts, const DiffHunk *first, const DiffHunk *last,
                         Buffer *diff)
{
    size_t before = MIN(first->old_start, CONTEXT);
    size_t after = MIN(texts->old.count - last->old_end, CONTEXT);
    size_t old = first->old_start - before, new = first->new_start - before;
    size_t old_count = last->old_end + after - old, new_count = last->new_end + after - new;
    buffer_printf(diff, "@@ -%u,%u +%u,%u @@\n", (unsigned)old + (old_count > 0),
                  (unsigned)old_count, (unsigned)new + (new_count > 0), (unsigned)new_count);
    for (const DiffHunk *hunk = first; hunk <= last; old = hunk++->old_end) {
        append_lines(diff, " ", &texts->old, old, hunk->old_start);
        append_lines(diff, "-", &texts->old, hunk->old_start, hunk->old_end);
        append_lines(diff, "+", &texts->new, hunk->new_start, hunk->new_end);
    }
    append_lines(diff, " ", &texts->old, old, old + after);
}

void diff_format(const char *path, const Buffer *old, const Buffer *new, Buffer *diff)
{
    Comparison texts = compare(old, new);
    const DiffHunkArray *hunks = &texts.hunks;
    if (hunks->count > 0) {
        const char *end = strchr(path, ' ') ? "\t" : "";
        buffer_printf(diff, "--- a/%s%s\n+++ b/%s%s\n", path, end, path, end);
    }
    for (size_t first = 0, last = 0; first < hunks->count; first = ++last) {
        while (last + 1 < hunks->count &&
               hunks->items[last + 1].old_start - hunks->items[last].old_end <= 2 * CONTEXT) {
            last++;
        }
        format_group(&texts, &hunks->items[first], &hunks->items[last], diff);
    }
    comparison_free(&texts, diff);
}

static bool clashes(const DiffHunk *hunk, const DiffHunkArray *others)
{
    for (size_t i = 0; i < others->count; i++) {
        const DiffHunk *other = &others->items[i];
        if ((other->old_start < hunk->old_end && hunk->old_start < other->old_end) ||
            other->old_start == hunk->old_start) {
            return true;
        }
    }
    return false;
}

void diff_merge(const Buffer *base, const Buffer *ours, const Buffer *theirs, Buffer *merged,
                Buffer *lost)
{
    Comparison mine = compare(base, ours), other = compare(base, theirs);
    size_t done = 0;
    for (size_t i = 0; i < mine.hunks.count && !other.hunks.failed; i++) {
        const DiffHunk *hunk = &mine.hunks.items[i];
        size_t start;
        if (clashes(hunk, &other.hunks)) {
            append_lines(lost, "", &mine.new, hunk->new_start, hunk->new_end);
            continue;
        }
        diff_follow(&other.hunks, hunk->old_start, &start);
        append_lines(merged, "", &other.new, done, start);
        append_lines(merged, "", &mine.new, hunk->new_start, hunk->new_end);
        done = start + (hunk->old_end - hunk->old_start);
    }
    append_lines(merged, "", &other.new, done, other.new.count);
    comparison_free(&mine, merged);
    comparison_free(&other, merged);
}
