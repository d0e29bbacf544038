/* Keeping a commentary, and writing one. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "debug/source/header.h"
#include "debug/source/scribe.h"

/* While writing, strings are offsets in the pool, which may move. Offset 0 is "". */
typedef struct {
    Remark remark;
    size_t file, code, comment, heading, arguments, description;
    size_t label; /* one that the symbols lack */
} Entry;

typedef struct {
    AddressRange range;
    WordKind kind;
} Span;

typedef ARRAY(Span) SpanArray;

struct Commentary {
    ARRAY(Entry) entries;
    SpanArray spans;
    Buffer pool;
};

static size_t entry_count(const Commentary *commentary)
{
    return commentary ? commentary->entries.count : 0;
}

static Entry *entry_at(const Commentary *commentary, size_t index)
{
    return commentary->entries.items + index;
}

static int compare_addresses(const void *left, const void *right)
{
    uint32_t a = ((const Entry *)left)->remark.address, b = ((const Entry *)right)->remark.address;
    return (a > b) - (a < b);
}

/* Constants stay in the order of their lines. */
static int compare_entries(const void *left, const void *right)
{
    size_t a = ((const Entry *)left)->code, b = ((const Entry *)right)->code;
    int order = compare_addresses(left, right);
    return order ? order : (a > b) - (a < b);
}

/* ---- Writing ---- */

static size_t keep(Scribe *scribe, const char *text)
{
    Buffer *pool = &scribe->commentary->pool;
    text += strspn(text, "\n");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n') {
        length--;
    }
    if (length == 0) {
        return 0;
    }
    size_t offset = pool->size;
    safe_text_append_lines(pool, text, length);
    buffer_append_byte(pool, 0);
    return offset;
}

/* Remarks that follow one another share their file's name. */
static size_t keep_file(Scribe *scribe, const char *file)
{
    Buffer *pool = &scribe->commentary->pool;
    if (file && !pool->failed && strcmp(file, buffer_text(pool) + scribe->file) != 0) {
        scribe->file = pool->size;
        buffer_append(pool, file, strlen(file) + 1);
    }
    return file ? scribe->file : 0;
}

bool scribe_begin(Scribe *scribe, ArcError *error)
{
    *scribe = (Scribe){.commentary = calloc(1, sizeof(Commentary))};
    if (!scribe->commentary) {
        return arc_fail(error, "not enough memory");
    }
    buffer_append_byte(&scribe->commentary->pool, 0);
    return true;
}

void scribe_add(Scribe *scribe, Remark remark, const char *label)
{
    Header header = header_parse(buffer_text(&scribe->heading));
    Entry entry = {.remark = remark, .code = keep(scribe, remark.code)};
    entry.file = keep_file(scribe, remark.file);
    entry.heading = keep(scribe, buffer_text(&header.summary));
    entry.arguments = keep(scribe, buffer_text(&header.arguments));
    entry.description = keep(scribe, buffer_text(&header.description));
    entry.label = keep(scribe, label ? label : "");
    array_push(&scribe->commentary->entries, entry);
    buffer_truncate(&scribe->heading, 0);
    header_free(&header);
}

void scribe_end_line(Scribe *scribe, const char *comment, bool is_heading)
{
    if (is_heading) {
        buffer_truncate(&scribe->heading, scribe->is_in_heading ? scribe->heading.size : 0);
        buffer_truncate(&scribe->comment, 0);
    }
    scribe->is_in_heading = is_heading;
    if (comment) {
        buffer_printf(is_heading ? &scribe->heading : &scribe->comment, "%s\n", comment);
    }
}

void scribe_end_paragraph(Scribe *scribe)
{
    size_t count = scribe_count(scribe);
    if (scribe->paragraph_start >= count) {
        if (!text_ends_with(buffer_text(&scribe->comment), "\n\n")) {
            buffer_append_byte(&scribe->comment, '\n'); /* it stays apart from the next */
        }
        return;
    }
    size_t comment = keep(scribe, buffer_text(&scribe->comment));
    for (; scribe->paragraph_start < count; scribe->paragraph_start++) {
        entry_at(scribe->commentary, scribe->paragraph_start)->comment = comment;
    }
    buffer_truncate(&scribe->comment, 0);
}

void scribe_forget(Scribe *scribe)
{
    buffer_truncate(&scribe->comment, 0);
    buffer_truncate(&scribe->heading, 0);
}

size_t scribe_count(const Scribe *scribe)
{
    return entry_count(scribe->commentary);
}

void scribe_keep_first(Scribe *scribe, size_t count)
{
    scribe->commentary->entries.count = count;
    scribe->paragraph_start = MIN(scribe->paragraph_start, count);
}

void scribe_add_span(Scribe *scribe, AddressRange range, WordKind kind)
{
    SpanArray *spans = &scribe->commentary->spans;
    Span *last = spans->count > 0 ? &spans->items[spans->count - 1] : NULL;
    if (last && last->kind == kind && last->range.end == range.start) {
        last->range.end = range.end;
    } else {
        array_push(spans, (Span){range, kind});
    }
}

Commentary *scribe_finish(Scribe *scribe)
{
    Commentary *commentary = scribe->commentary;
    scribe_end_paragraph(scribe);
    buffer_free(&scribe->comment);
    buffer_free(&scribe->heading);
    if (commentary->pool.failed || commentary->entries.failed || commentary->spans.failed) {
        commentary_close(commentary);
        return NULL;
    }
    const char *pool = buffer_text(&commentary->pool);
    for (size_t i = 0; i < entry_count(commentary); i++) {
        Entry *entry = entry_at(commentary, i);
        entry->remark.file = pool + entry->file;
        entry->remark.code = pool + entry->code;
        entry->remark.comment = pool + entry->comment;
        entry->remark.heading = pool + entry->heading;
        entry->remark.arguments = pool + entry->arguments;
        entry->remark.description = pool + entry->description;
    }
    if (entry_count(commentary) > 0) {
        array_sort(&commentary->entries, compare_entries);
    }
    return commentary;
}

/* ---- Reading ---- */

void commentary_close(Commentary *commentary)
{
    if (commentary) {
        array_free(&commentary->entries);
        array_free(&commentary->spans);
        buffer_free(&commentary->pool);
        free(commentary);
    }
}

void commentary_add_labels(const Commentary *commentary, Symbols *symbols)
{
    for (size_t i = 0; i < entry_count(commentary); i++) {
        const Entry *entry = entry_at(commentary, i);
        if (entry->label) {
            symbols_add(symbols, buffer_text(&commentary->pool) + entry->label,
                        entry->remark.address, SYMBOL_LOCAL);
        }
    }
    symbols_sort(symbols);
}

const Remark *commentary_item(const Commentary *commentary, size_t index)
{
    return index < entry_count(commentary) ? &entry_at(commentary, index)->remark : NULL;
}

const Remark *commentary_at(const Commentary *commentary, uint32_t address)
{
    if (entry_count(commentary) == 0 || address == REMARK_NO_ADDRESS) {
        return NULL;
    }
    Entry wanted = {.remark.address = address};
    const Entry *entry = bsearch(&wanted, commentary->entries.items, entry_count(commentary),
                                 sizeof wanted, compare_addresses);
    return entry ? &entry->remark : NULL;
}

const Remark *commentary_of_constant(const Commentary *commentary, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = entry_count(commentary); i-- > 0;) {
        const Remark *remark = commentary_item(commentary, i);
        if (remark->address != REMARK_NO_ADDRESS) {
            break;
        }
        if (strncmp(remark->code, name, length) == 0 && remark->code[length] == ' ') {
            return remark;
        }
    }
    return NULL;
}

static int compare_with_span(const void *address, const void *span)
{
    AddressRange range = ((const Span *)span)->range;
    return (*(const uint32_t *)address >= range.end) - (*(const uint32_t *)address < range.start);
}

bool commentary_word_kind(const Commentary *commentary, uint32_t address, WordKind *kind)
{
    const Span *span = commentary && commentary->spans.count > 0
                           ? bsearch(&address, commentary->spans.items, commentary->spans.count,
                                     sizeof *span, compare_with_span)
                           : NULL;
    *kind = span ? span->kind : WORD_CODE;
    return span != NULL;
}
