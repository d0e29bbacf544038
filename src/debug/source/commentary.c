#include "debug/source/commentary.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "debug/source/image.h"
#include "debug/source/source_line.h"
#include "host/file.h"

/* While reading, strings are offsets in the pool, which may move. Offset 0 is "". */
typedef struct {
    Remark remark;
    size_t code, comment, heading;
    size_t label; /* one that the symbols lack */
} Entry;

struct Commentary {
    Buffer entries, pool;
};

typedef struct {
    Commentary *commentary;
    const Symbols *symbols;
    const ArcImage *code;

    /* The stretch since the last known label. */
    const Symbol *label; /* NULL while addresses are unknown */
    uint32_t address;
    size_t stretch_start; /* its first entry */
    bool is_wrong;

    size_t new_label;        /* in the pool; waiting for the next statement */
    Buffer comment, heading; /* waiting to be given to instructions */
    size_t paragraph_start;  /* the first entry that has no comment yet */
    bool is_basic, is_in_heading;

    size_t wrong_count;
    const Symbol *first_wrong;
} Reader;

static size_t entry_count(const Commentary *commentary)
{
    return commentary->entries.size / sizeof(Entry);
}

static Entry *entry_at(const Commentary *commentary, size_t index)
{
    return (Entry *)commentary->entries.bytes + index;
}

/* ---- Text ---- */

static size_t keep(Reader *reader, const char *text, size_t length)
{
    Buffer *pool = &reader->commentary->pool;
    for (; length > 0 && *text == '\n'; length--) {
        text++;
    }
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

/* A heading that is a form, with fields such as Name and Summary, is cut down to its summary. */
static size_t keep_heading(Reader *reader)
{
    const char *text = buffer_text(&reader->heading), *field = strstr(text, "Summary: ");
    Buffer summary = {0};
    for (const char *line = field ? field + strlen("Summary:") : ""; *line;) {
        size_t indent = strspn(line, " "), length = strcspn(line + indent, "\n");
        if (summary.size > 0 && indent <= strlen("Summary: ")) {
            break;
        }
        buffer_append(&summary, line + indent, length);
        buffer_append_byte(&summary, '\n');
        line += indent + length + (line[indent + length] != '\0');
    }
    text = field ? buffer_text(&summary) : text;
    size_t offset = keep(reader, text, strlen(text));
    buffer_free(&summary);
    buffer_truncate(&reader->heading, 0);
    return offset;
}

/* A comment that stands alone is left waiting for the next instruction. */
static void end_paragraph(Reader *reader)
{
    size_t count = entry_count(reader->commentary);
    if (reader->paragraph_start >= count) {
        reader->paragraph_start = count;
        return;
    }
    size_t comment = keep(reader, buffer_text(&reader->comment), reader->comment.size);
    for (; reader->paragraph_start < count; reader->paragraph_start++) {
        entry_at(reader->commentary, reader->paragraph_start)->comment = comment;
    }
    buffer_truncate(&reader->comment, 0);
}

/* ---- Addresses ---- */

/* `next` is the label that ends it, if that is known. */
static void end_stretch(Reader *reader, const Symbol *next)
{
    Commentary *commentary = reader->commentary;
    end_paragraph(reader);
    bool has_entries = entry_count(commentary) > reader->stretch_start;
    bool is_wrong = reader->is_wrong || (reader->label && next && reader->address != next->value);
    if (has_entries && is_wrong && reader->wrong_count++ == 0) {
        reader->first_wrong = reader->label;
    }
    if (is_wrong) {
        buffer_truncate(&commentary->entries, reader->stretch_start * sizeof(Entry));
    }
    reader->stretch_start = reader->paragraph_start = entry_count(commentary);
    reader->label = next;
    reader->address = next ? next->value : 0;
    reader->is_wrong = false;
}

static void add_instruction(Reader *reader, const char *statement)
{
    uint32_t word = 0;
    if (reader->code) {
        reader->is_wrong |= !image_word(reader->code, reader->address, &word) ||
                            !source_line_matches(statement, word);
    }
    Entry entry = {.remark.address = reader->address,
                   .code = keep(reader, statement, strlen(statement)),
                   .heading = keep_heading(reader),
                   .label = reader->new_label};
    buffer_append(&reader->commentary->entries, &entry, sizeof entry);
}

static void read_statement(Reader *reader, const SourceLine *line)
{
    /* In BASIC's style one comment runs down the side of several instructions. */
    if (!reader->is_basic || line->kind != STATEMENT_INSTRUCTION) {
        end_paragraph(reader);
    }
    if (line->kind == STATEMENT_UNKNOWN) {
        end_stretch(reader, NULL);
    } else if (line->kind == STATEMENT_ALIGN) {
        reader->address = (reader->address + 3) & ~3U;
    }
    if (line->kind == STATEMENT_INSTRUCTION && reader->label) {
        add_instruction(reader, line->statement);
    } else {
        buffer_truncate(&reader->comment, 0);
        buffer_truncate(&reader->heading, 0);
    }
    reader->new_label = 0;
    reader->address += line->size;
}

static void read_line(Reader *reader, char *text)
{
    SourceLine line = source_line_parse(text);
    reader->is_basic |= line.is_basic;
    const Symbol *label = *line.label ? symbols_find(reader->symbols, line.label) : NULL;
    if (label && label->kind <= SYMBOL_LOCAL && strcmp(label->name, line.label) == 0) {
        end_stretch(reader, label);
    } else if (!label && isalpha((unsigned char)*line.label)) {
        reader->new_label = keep(reader, line.label, strlen(line.label));
    }
    if (*line.statement) {
        read_statement(reader, &line);
    } else if (!line.comment || line.is_heading) {
        end_paragraph(reader);
    }
    if (line.is_heading) {
        buffer_truncate(&reader->heading, reader->is_in_heading ? reader->heading.size : 0);
        buffer_truncate(&reader->comment, 0);
    }
    reader->is_in_heading = line.is_heading;
    if (line.comment) {
        buffer_printf(line.is_heading ? &reader->heading : &reader->comment, "%s\n", line.comment);
    }
}

static void read_text(Reader *reader, TextReader *text)
{
    reader->is_basic = false;
    reader->new_label = 0;
    for (char *line; (line = text_next_raw_line(text));) {
        read_line(reader, line);
    }
    end_stretch(reader, NULL);
}

/* ---- The whole ---- */

static bool start(Reader *reader, const Symbols *symbols, const ArcImage *code, ArcError *error)
{
    *reader =
        (Reader){.commentary = calloc(1, sizeof(Commentary)), .symbols = symbols, .code = code};
    if (!reader->commentary) {
        return arc_fail(error, "not enough memory");
    }
    buffer_append_byte(&reader->commentary->pool, 0);
    return true;
}

static int compare_entries(const void *left, const void *right)
{
    uint32_t a = ((const Entry *)left)->remark.address, b = ((const Entry *)right)->remark.address;
    return (a > b) - (a < b);
}

static void warn(const Reader *reader, const char *name, ArcError *warning)
{
    if (warning) {
        warning->message[0] = '\0';
    }
    if (reader->wrong_count > 0) {
        arc_fail(
            warning,
            "%s does not match the image in %zu place%s, the first at %s; those get no commentary",
            name, reader->wrong_count, reader->wrong_count == 1 ? "" : "s",
            reader->first_wrong->name);
    } else if (entry_count(reader->commentary) == 0) {
        arc_fail(warning, "%s does not match the image: it has none of the program's labels%s",
                 name, symbols_count(reader->symbols) ? "" : ", which --symbols would give");
    }
}

static Commentary *finish(Reader *reader, bool ok, const char *name, ArcError *warning,
                          ArcError *error)
{
    Commentary *commentary = reader->commentary;
    if (ok && (commentary->pool.failed || commentary->entries.failed)) {
        ok = arc_fail(error, "%s: not enough memory", name);
    }
    buffer_free(&reader->comment);
    buffer_free(&reader->heading);
    if (!ok) {
        commentary_close(commentary);
        return NULL;
    }
    const char *pool = buffer_text(&commentary->pool);
    for (size_t i = 0; i < entry_count(commentary); i++) {
        Entry *entry = entry_at(commentary, i);
        entry->remark = (Remark){entry->remark.address, pool + entry->code, pool + entry->comment,
                                 pool + entry->heading};
    }
    if (entry_count(commentary) > 0) {
        qsort(commentary->entries.bytes, entry_count(commentary), sizeof(Entry), compare_entries);
    }
    warn(reader, name, warning);
    return commentary;
}

Commentary *commentary_read(TextReader *text, const Symbols *symbols, const ArcImage *code,
                            ArcError *warning, ArcError *error)
{
    Reader reader;
    if (!start(&reader, symbols, code, error)) {
        return NULL;
    }
    read_text(&reader, text);
    return finish(&reader, true, text->name.text, warning, error);
}

static bool read_file(Reader *reader, const char *path, ArcError *error)
{
    TextReader text;
    if (!text_open_file(&text, path, error)) {
        return false;
    }
    read_text(reader, &text);
    text_close(&text);
    return true;
}

static bool read_folder(Reader *reader, const char *path, ArcError *error)
{
    Buffer names, child = {0};
    unsigned count = 0;
    bool ok = file_list_folder(path, &names, NULL) || file_check_readable(path, error);
    for (const char *name = NULL; ok && (name = buffer_next_text(&names, name));) {
        buffer_set(&child, "%s/%s", path, name);
        if ((text_ends_with(name, ".s") || text_ends_with(name, ".arm") ||
             text_ends_with(name, ".asm")) &&
            file_info(buffer_text(&child)).kind == FILE_PLAIN) {
            ok = read_file(reader, buffer_text(&child), error);
            count++;
        }
    }
    buffer_free(&child);
    buffer_free(&names);
    return ok &&
           (count > 0 ||
            arc_fail(error, "%s: holds neither the annotated source nor any .s, .arm or .asm file",
                     safe_text(path).text));
}

Commentary *commentary_open(const char *path, const Symbols *symbols, const ArcImage *code,
                            ArcError *warning, ArcError *error)
{
    Reader reader;
    if (!start(&reader, symbols, code, error)) {
        return NULL;
    }
    bool ok = (file_info(path).kind == FILE_FOLDER ? read_folder : read_file)(&reader, path, error);
    return finish(&reader, ok, safe_text(path).text, warning, error);
}

void commentary_close(Commentary *commentary)
{
    if (commentary) {
        buffer_free(&commentary->entries);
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

const Remark *commentary_at(const Commentary *commentary, uint32_t address)
{
    if (!commentary || entry_count(commentary) == 0) {
        return NULL;
    }
    Entry wanted = {.remark.address = address};
    const Entry *entry = bsearch(&wanted, commentary->entries.bytes, entry_count(commentary),
                                 sizeof wanted, compare_entries);
    return entry ? &entry->remark : NULL;
}
