/* Reading files, and cutting their lines into statements. */
#include <string.h>

#include "assembler/internal.h"
#include "assembler/tokens.h"

enum {
    MAX_FILES = 256,
    MAX_INCLUDE_DEPTH = 16,
    MAX_SOURCE_SIZE = 16 * MEGABYTE,
    MAX_ITEMS = 500000, /* lines and statements together */
};

static void read_lines(Assembler *as, const char *path, const Buffer *contents, uint32_t from,
                       unsigned depth);

/* ---- Lines ---- */

static Statement *add_statement(Assembler *as, uint32_t line, const char *start, const char *end)
{
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    const char *text = asm_copy(as, start, (size_t)(end - start));
    Statement *statement = text ? asm_added(as, array_add(&as->statements)) : NULL;
    if (statement) {
        *statement = (Statement){.text = text,
                                 .line = line,
                                 .offset = (uint32_t)(start - line_at(as, line)->text),
                                 .binary = NONE};
    }
    return statement;
}

static uint32_t add_line(Assembler *as, const char *file, unsigned number, const char *text)
{
    AssemblyLine *line = asm_added(as, array_add(&as->lines));
    if (!line) {
        return NONE;
    }
    *line = (AssemblyLine){.file = file, .number = number, .text = text};
    return (uint32_t)as->lines.count - 1;
}

/* ---- Included files ---- */

/* Adds the parts of `name` to a folder's path. False if they leave the top, or one is hidden. */
static bool walk(Buffer *path, const char *name)
{
    if (*name == '/' || strpbrk(name, ":\\")) {
        return false;
    }
    for (size_t length = 0; *name; name += length + (name[length] == '/')) {
        length = strcspn(name, "/");
        if (length == 2 && strncmp(name, "..", 2) == 0 && path->size > 0) {
            const char *slash = strrchr(buffer_text(path), '/');
            buffer_truncate(path, slash ? (size_t)(slash - buffer_text(path)) : 0);
        } else if (*name == '.' && length > 1) {
            return false;
        } else if (*name != '.' && length > 0) {
            buffer_printf(path, "%s%.*s", path->size > 0 ? "/" : "", (int)length, name);
        }
    }
    return path->size > 0;
}

static bool read_file(Assembler *as, const char *path, Buffer *contents, ArcError *error)
{
    if (!as->input.read) {
        return arc_fail(error, "no files can be read here");
    }
    if (!as->input.read(as->input.context, path, contents, error)) {
        buffer_free(contents);
        return false;
    }
    return true;
}

/* Looks beside the file that asks, and then at the top. The error is about the first. */
static bool find_file(Assembler *as, const char *from, const char *name, Buffer *path,
                      Buffer *contents, ArcError *error)
{
    const char *slash = strrchr(from, '/');
    buffer_append(path, from, slash ? (size_t)(slash - from) : 0);
    if (!walk(path, name)) {
        return arc_fail(error, "it is hidden, or outside the source's own folders. Copy it in, and "
                               "give a relative path with / between its parts");
    }
    if (read_file(as, buffer_text(path), contents, error)) {
        return true;
    }
    buffer_truncate(path, 0);
    ArcError ignored;
    return slash && walk(path, name) && read_file(as, buffer_text(path), contents, &ignored);
}

static bool count_file(Assembler *as, const Buffer *contents, uint32_t from)
{
    as->source_size += contents->size;
    if (++as->file_count > MAX_FILES || as->source_size > MAX_SOURCE_SIZE) {
        asm_problem(as, from, 0, "there is too much source. Keep it to %d files and %d MB in all",
                    MAX_FILES, MAX_SOURCE_SIZE / MEGABYTE);
        as->is_stopped = true;
    }
    return !as->is_stopped;
}

static void keep_binary(Assembler *as, uint32_t statement, Buffer *contents)
{
    Buffer *binary = asm_added(as, array_add(&as->binaries));
    if (binary) {
        *binary = *contents;
        *contents = (Buffer){0};
        statement_at(as, statement)->binary = (uint32_t)as->binaries.count - 1;
    }
}

/* Files are read before anything runs, so the name cannot be an expression. */
static void include(Assembler *as, uint32_t index, unsigned depth)
{
    Statement statement = *statement_at(as, index);
    Word keyword = word_at(statement.text);
    const char *quote = skip_blanks(keyword.start + keyword.length);
    bool is_binary = word_is(keyword, "INCBIN");
    if ((!is_binary && !word_is(keyword, "INCLUDE")) || *quote == '=') {
        return;
    }
    size_t offset = statement.offset + (size_t)(quote - statement.text);
    const char *end = *quote == '"' ? strchr(quote + 1, '"') : NULL;
    LOCAL_BUFFER name = {0}, path = {0}, contents = {0};
    buffer_append(&name, quote + 1, end ? (size_t)(end - quote - 1) : 0);
    ArcError error;
    if (!end || name.size == 0 || end[1] != '\0') {
        asm_problem(as, statement.line, offset, "expected a file's name in double quotes, alone");
    } else if (depth >= MAX_INCLUDE_DEPTH) {
        asm_problem(as, statement.line, offset,
                    "files are included more than %d deep. Check that none includes itself",
                    MAX_INCLUDE_DEPTH);
        as->is_stopped = true;
    } else if (!find_file(as, line_at(as, statement.line)->file, buffer_text(&name), &path,
                          &contents, &error)) {
        asm_problem(as, statement.line, offset, "cannot read \"%s\": %s",
                    safe_text(buffer_text(&name)).text, error.message);
        count_file(as, &contents, statement.line);
    } else if (!is_binary) {
        read_lines(as, buffer_text(&path), &contents, statement.line, depth + 1);
    } else if (count_file(as, &contents, statement.line)) {
        keep_binary(as, index, &contents);
    }
}

/* ---- Files ---- */

static bool has_room(Assembler *as, uint32_t line)
{
    if (!as->is_stopped && (uint32_t)as->lines.count + (uint32_t)as->statements.count > MAX_ITEMS) {
        asm_problem(as, line, 0, "there is too much source. Keep it to %d lines and statements",
                    MAX_ITEMS);
        as->is_stopped = true;
    }
    return !as->is_stopped;
}

static void cut_line(Assembler *as, Cutter *cutter, uint32_t line, unsigned depth)
{
    uint32_t number = cutter_start_line(cutter, line_at(as, line)->text);
    size_t first = as->statements.count;
    as->has_basic |= number != NONE;
    for (Cut cut; has_room(as, line) && cutter_next(cutter, &cut);) {
        Statement *statement = add_statement(as, line, cut.start, cut.end);
        if (!statement) {
            return;
        }
        uint32_t index = (uint32_t)as->statements.count - 1;
        statement->keyword = cut.keyword;
        statement->starts_line = cut.starts_line;
        statement->opens_block = cut.opens_block;
        statement->basic_line = number != NONE ? number : 10 * line_at(as, line)->number;
        as->has_brackets |= *cut.start == '[';
        as->has_basic = as->has_basic || statement_is_basic(statement->text);
        if (role_at(as, index) == ROLE_DEF) {
            routine_define(as, index);
        }
        include(as, index, depth);
    }
    line_at(as, line)->comment = cutter->comment;
    for (size_t i = first; i < as->statements.count; i++) {
        if (as->statements.items[i].line == line) {
            as->statements.items[i].line_end = (uint32_t)as->statements.count;
        }
    }
}

static void read_lines(Assembler *as, const char *path, const Buffer *contents, uint32_t from,
                       unsigned depth)
{
    TextReader reader;
    ArcError error;
    LOCAL_BUFFER listing = {0};
    const Buffer *source =
        tokens_list(contents->bytes, contents->size, &listing) ? &listing : contents;
    as->is_out_of_memory |= listing.failed;
    bool is_counted = count_file(as, source, from);
    bool is_open = is_counted && text_open(&reader, path, source->bytes, source->size, &error);
    if (is_counted && !is_open) {
        asm_problem(as, from, 0, "%s", error.message);
    }
    if (!is_open) {
        return;
    }
    Cutter cutter = {.reads_as_basic = as->reads_as_basic};
    const char *file = asm_copy(as, path, strlen(path));
    for (const char *text; file && !as->is_stopped && (text = text_next_raw_line(&reader));) {
        uint32_t line = add_line(as, file, reader.line, text);
        if (line != NONE) {
            cut_line(as, &cutter, line, depth);
        }
    }
    asm_keep(as, &reader.text);
}

/* Each is an assignment that is run before the source. */
static void read_defines(Assembler *as)
{
    const Buffer *defines = as->input.defines;
    for (const char *define = NULL; defines && (define = buffer_next_text(defines, define));) {
        const char *text = asm_copy(as, define, strlen(define));
        uint32_t line = text ? add_line(as, "--define", 0, text) : NONE;
        if (line == NONE) {
            return;
        }
        Word name = word_at(skip_blanks(text));
        if (name.length == 0 || *skip_blanks(name.start + name.length) != '=') {
            asm_problem(as, line, 0, "expected NAME=VALUE");
            continue;
        }
        Statement *statement = add_statement(as, line, name.start, text + strlen(text));
        if (statement) {
            statement->is_define = true;
        }
    }
}

void source_load(Assembler *as, const void *text, size_t size)
{
    LOCAL_BUFFER contents = {0};
    ArcError error;
    read_defines(as);
    if (text) {
        buffer_append(&contents, text, size);
        as->is_out_of_memory |= contents.failed;
    }
    if (text || read_file(as, as->input.path, &contents, &error)) {
        read_lines(as, as->input.path, &contents, ASSEMBLY_NO_LINE, 0);
    } else {
        asm_problem(as, ASSEMBLY_NO_LINE, 0, "%s", error.message);
    }
}

/* ---- Telling source from other text ---- */

static bool is_telling(const char *text)
{
    Word word = word_at(text);
    const char *rest = skip_blanks(text + word.length);
    Word operand = word_at(rest);
    bool has_register = operand.length >= 2 && fold(*rest) == 'r' && rest[1] >= '0' &&
                        rest[1] <= '9' && strchr(",!", rest[operand.length]);
    if (word_is(word, "INCLUDE") || word_is(word, "INCBIN")) {
        return *rest == '"';
    }
    if (*text == '[') {
        return word_is((Word){skip_blanks(text + 1), 3}, "OPT");
    }
    if (word_is(word, "P%")) {
        return *rest == '=';
    }
    return (*rest && (word_is(word, "EQUD") || word_is(word, "SWI"))) ||
           ((has_register || word_is(operand, "PC")) && instruction_is_mnemonic(word));
}

/* Any BASIC program may use P%, so a tokenised one must have the bracket too. */
bool assembler_recognises(const void *bytes, size_t size)
{
    TextReader reader;
    LOCAL_BUFFER listing = {0};
    bool is_tokenised = size <= ASSEMBLER_MAX_FILE_SIZE && tokens_list(bytes, size, &listing);
    bool is_open = size <= ASSEMBLER_MAX_FILE_SIZE &&
                   text_open(&reader, "", is_tokenised ? listing.bytes : bytes,
                             is_tokenised ? listing.size : size, NULL);
    if (!is_open) {
        return false;
    }
    bool is_source = false, is_other_dialect = false;
    Cutter cutter = {.reads_as_basic = is_tokenised};
    for (const char *at; !is_other_dialect && (at = text_next_line(&reader));) {
        is_other_dialect = text_starts_with(at, ".org ") || text_starts_with(at, ".long ") ||
                           text_starts_with(at, ".include ") || text_starts_with(at, ".global ");
        cutter_start_line(&cutter, at);
        for (Cut cut; !is_source && cutter_next(&cutter, &cut);) {
            is_source = is_tokenised ? *cut.start == '[' : is_telling(cut.start);
        }
    }
    text_close(&reader);
    return is_source && !is_other_dialect;
}
