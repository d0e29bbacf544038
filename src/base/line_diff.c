/* The search is the greedy one of Eugene Myers, "An O(ND) Difference Algorithm" (1986). */
#include "base/line_diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

enum { MAX_CHANGES = 2000, CONTEXT = 3 };

static size_t line_count(const Buffer *lines)
{
    return lines->size / sizeof(DiffLine);
}

static const DiffLine *line_at(const Buffer *lines, size_t index)
{
    return (const DiffLine *)lines->bytes + index;
}

static size_t hunk_count(const Buffer *hunks)
{
    return hunks->size / sizeof(DiffHunk);
}

static DiffHunk *hunk_at(const Buffer *hunks, size_t index)
{
    return (DiffHunk *)hunks->bytes + index;
}

void diff_split(const Buffer *text, Buffer *lines)
{
    for (const char *at = buffer_text(text), *end = at + text->size; at < end;) {
        const char *feed = memchr(at, '\n', (size_t)(end - at));
        DiffLine line = {at, (size_t)((feed ? feed + 1 : end) - at)};
        buffer_append(lines, &line, sizeof line);
        at += line.length;
    }
}

/* ---- The search ---- */

typedef struct {
    const Buffer *old, *new;
    size_t start;     /* the lines before this are the same */
    int width, depth; /* how many old and new lines are left to compare */
    Buffer rows;      /* for each number of changes, how far each diagonal reaches */
} Search;

static bool is_same(const Search *search, int x, int y)
{
    const DiffLine *a = line_at(search->old, search->start + (size_t)x);
    const DiffLine *b = line_at(search->new, search->start + (size_t)y);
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
static void trace_back(const Search *search, int changes, Buffer *hunks)
{
    for (int k = search->width - search->depth; changes > 0; changes--) {
        bool adds = comes_by_adding(search, changes, k);
        k += adds ? 1 : -1;
        int x = *reach(search, changes - 1, k);
        size_t old = search->start + (size_t)x, new = search->start + (size_t)(x - k);
        DiffHunk step = {old, old + !adds, new, new + adds};
        DiffHunk *after = hunk_count(hunks) > 0 ? hunk_at(hunks, hunk_count(hunks) - 1) : NULL;
        if (after && after->old_start == step.old_end && after->new_start == step.new_end) {
            after->old_start = old;
            after->new_start = new;
        } else {
            buffer_append(hunks, &step, sizeof step);
        }
    }
}

void diff_lines(const Buffer *old, const Buffer *new, Buffer *hunks)
{
    Search search = {old, new, 0, (int)line_count(old), (int)line_count(new), {0}};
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
    Buffer backwards = {0};
    int changes = count_changes(&search);
    if (changes >= 0) {
        trace_back(&search, changes, &backwards);
    } else {
        DiffHunk all = {search.start, search.start + (size_t)search.width, search.start,
                        search.start + (size_t)search.depth};
        buffer_append(&backwards, &all, sizeof all);
    }
    for (size_t i = hunk_count(&backwards); i-- > 0;) {
        buffer_append(hunks, hunk_at(&backwards, i), sizeof(DiffHunk));
    }
    hunks->failed |= old->failed || new->failed || backwards.failed;
    buffer_free(&backwards);
    buffer_free(&search.rows);
}

bool diff_follow(const Buffer *hunks, size_t old_line, size_t *new_line)
{
    *new_line = old_line;
    for (size_t i = 0; i < hunk_count(hunks) && hunk_at(hunks, i)->old_start <= old_line; i++) {
        const DiffHunk *hunk = hunk_at(hunks, i);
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
    Buffer old, new, hunks;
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
    buffer_free(&comparison->old);
    buffer_free(&comparison->new);
    buffer_free(&comparison->hunks);
}

static void append_lines(Buffer *text, const char *mark, const Buffer *lines, size_t start,
                         size_t end)
{
    for (size_t i = start; i < end; i++) {
        const DiffLine *line = line_at(lines, i);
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
    size_t after = MIN(line_count(&texts->old) - last->old_end, CONTEXT);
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
    const Buffer *hunks = &texts.hunks;
    if (hunk_count(hunks) > 0) {
        const char *end = strchr(path, ' ') ? "\t" : "";
        buffer_printf(diff, "--- a/%s%s\n+++ b/%s%s\n", path, end, path, end);
    }
    for (size_t first = 0, last = 0; first < hunk_count(hunks); first = ++last) {
        while (last + 1 < hunk_count(hunks) &&
               hunk_at(hunks, last + 1)->old_start - hunk_at(hunks, last)->old_end <= 2 * CONTEXT) {
            last++;
        }
        format_group(&texts, hunk_at(hunks, first), hunk_at(hunks, last), diff);
    }
    comparison_free(&texts, diff);
}

static bool clashes(const DiffHunk *hunk, const Buffer *others)
{
    for (size_t i = 0; i < hunk_count(others); i++) {
        const DiffHunk *other = hunk_at(others, i);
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
    for (size_t i = 0; i < hunk_count(&mine.hunks) && !other.hunks.failed; i++) {
        const DiffHunk *hunk = hunk_at(&mine.hunks, i);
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
    append_lines(merged, "", &other.new, done, line_count(&other.new));
    comparison_free(&mine, merged);
    comparison_free(&other, merged);
}
