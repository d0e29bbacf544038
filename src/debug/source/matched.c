/* Commentary from source that is not assembled, but matched to the program by its labels. */
#include <ctype.h>
#include <string.h>

#include "debug/source/image.h"
#include "debug/source/scribe.h"
#include "debug/source/source_line.h"
#include "host/file.h"

typedef struct {
    Scribe scribe;
    const Symbols *symbols;
    const ArcImage *code;
    const char *file; /* or NULL */
    unsigned line;

    /* The stretch since the last known label. */
    const Symbol *label; /* NULL while addresses are unknown */
    uint32_t address;
    size_t stretch_start; /* its first remark */
    bool is_wrong;

    const char *new_label; /* that the symbols lack; waiting for the next statement */
    bool is_basic;

    size_t wrong_count;
    const Symbol *first_wrong;
} Reader;

/* ---- Addresses ---- */

/* `next` is the label that ends it, if that is known. */
static void end_stretch(Reader *reader, const Symbol *next)
{
    Scribe *scribe = &reader->scribe;
    scribe_end_paragraph(&reader->scribe);
    bool has_entries = scribe_count(scribe) > reader->stretch_start;
    bool is_wrong = reader->is_wrong || (reader->label && next && reader->address != next->value);
    if (has_entries && is_wrong && reader->wrong_count++ == 0) {
        reader->first_wrong = reader->label;
    }
    if (is_wrong) {
        scribe_keep_first(scribe, reader->stretch_start);
    }
    reader->stretch_start = scribe_count(scribe);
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
    scribe_add(&reader->scribe,
               (Remark){.address = reader->address,
                        .file = reader->file,
                        .line = reader->line,
                        .code = statement},
               reader->new_label);
}

static void read_statement(Reader *reader, const SourceLine *line)
{
    /* In BASIC's style one comment runs down the side of several instructions. */
    if (!reader->is_basic || line->kind != STATEMENT_INSTRUCTION) {
        scribe_end_paragraph(&reader->scribe);
    }
    if (line->kind == STATEMENT_UNKNOWN) {
        end_stretch(reader, NULL);
    } else if (line->kind == STATEMENT_ALIGN) {
        reader->address = (reader->address + 3) & ~3U;
    }
    if (line->kind == STATEMENT_INSTRUCTION && reader->label) {
        add_instruction(reader, line->statement);
    } else {
        scribe_forget(&reader->scribe);
    }
    reader->new_label = NULL;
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
        reader->new_label = line.label;
    }
    if (*line.statement) {
        read_statement(reader, &line);
    } else if (!line.comment || line.is_heading) {
        scribe_end_paragraph(&reader->scribe);
    }
    scribe_end_line(&reader->scribe, line.comment, line.is_heading);
}

static void read_text(Reader *reader, TextReader *text)
{
    reader->is_basic = false;
    reader->new_label = NULL;
    for (char *line; (line = text_next_raw_line(text));) {
        reader->line = reader->file ? text->line : 0;
        read_line(reader, line);
    }
    end_stretch(reader, NULL);
}

/* ---- The whole ---- */

static bool start(Reader *reader, const Symbols *symbols, const ArcImage *code, ArcError *error)
{
    *reader = (Reader){.symbols = symbols, .code = code};
    return scribe_begin(&reader->scribe, error);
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
    } else if (scribe_count(&reader->scribe) == 0) {
        arc_fail(warning, "%s does not match the image: it has none of the program's labels%s",
                 name, symbols_count(reader->symbols) ? "" : ", which --symbols would give");
    }
}

static Commentary *finish(Reader *reader, bool ok, const char *name, ArcError *warning,
                          ArcError *error)
{
    warn(reader, name, warning);
    Commentary *commentary = scribe_finish(&reader->scribe);
    if (ok && !commentary) {
        arc_fail(error, "%s: not enough memory", name);
    }
    if (!ok) {
        commentary_close(commentary);
    }
    return ok ? commentary : NULL;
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
    reader->file = file_leaf(path);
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
