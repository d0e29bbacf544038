/* Editing the source's lines in the debugger. Edits are kept in memory until they are saved. */
#include <stdlib.h>
#include <string.h>

#include "app/session/workbench/internal.h"
#include "base/line_diff.h"
#include "base/number.h"
#include "host/file.h"
#include "host/page.h"
#include "keeper/keeper.h"

enum { MAX_UNDO = 64, MAX_UNDO_BYTES = 32 * MEGABYTE, LINES_SHOWN = 11 };

typedef struct {
    SourceFile *file;
    DiffLineArray lines;
    size_t count, index;
} Place;

static DiffLine line_of(const Place *place, size_t index)
{
    return index < place->count && place->lines.items ? place->lines.items[index]
                                                      : (DiffLine){"", 0};
}

/* ---- Undoing ---- */

static size_t undo_count(const Workbench *bench)
{
    return bench->undo.count;
}

static void remember(Workbench *bench, const SourceFile *file)
{
    const Buffer *text = source_file_text(file);
    Undo *oldest = bench->undo.items;
    size_t count = undo_count(bench);
    if (count > 0 && (count == MAX_UNDO || count * text->size > MAX_UNDO_BYTES)) {
        buffer_free(&oldest->text);
        memmove(oldest, oldest + 1, (count - 1) * sizeof *oldest);
        bench->undo.count = (count - 1);
    }
    Undo *undo = array_add(&bench->undo);
    if (undo) {
        undo->file = (size_t)(file - source_tree_file(bench_tree(bench), 0));
        buffer_append(&undo->text, text->bytes, text->size);
    }
}

static bool undo_edit(Request *request)
{
    Workbench *bench = request->context;
    if (!request_end(request) || !bench_needs_source(request)) {
        return false;
    }
    if (undo_count(bench) == 0) {
        return arc_fail(request->error, "there is no edit to undo");
    }
    Undo *last = bench->undo.items + undo_count(bench) - 1;
    source_file_edit(source_tree_file(bench_tree(bench), last->file), &last->text);
    bench->undo.count--;
    return bench_reload_for(request, false);
}

/* ---- Naming a line ---- */

static SourceFile *file_named(const SourceTree *tree, const char *name)
{
    SourceFile *file = source_tree_find(tree, name);
    for (size_t i = 0; !file && source_tree_file(tree, i); i++) {
        SourceFile *other = source_tree_file(tree, i);
        file = other->exists && strcmp(file_leaf(other->path), name) == 0 ? other : NULL;
    }
    return file;
}

/* The length of "FILE:" at the start of `text`, or 0. A file's name may have blanks. */
static size_t take_file(const SourceTree *tree, const char *text, SourceFile **file)
{
    LOCAL_BUFFER name = {0};
    size_t length = strcspn(text, ":");
    SourceFile *named =
        text[length] ? file_named(tree, buffer_set(&name, "%.*s", (int)length, text)) : NULL;
    *file = named ? named : source_tree_find(tree, buffer_text(&tree->path));
    return named ? length + 1 : 0;
}

/* Lines are cut at line feeds, which a file in UTF-16 or with bare carriage returns would upset. */
static bool is_plain(const Buffer *text)
{
    const char *at = buffer_text(text);
    bool has_zero = strlen(at) != text->size;
    while ((at = strchr(at, '\r')) && at[1] == '\n') {
        at++;
    }
    return !has_zero && !at;
}

static bool take_number(Request *request, uint64_t *number)
{
    const char *end = number_scan_digits(request->rest, 10, number);
    if (!end || (*end && *end != ' ' && *end != '\t')) {
        return arc_fail(request->error,
                        "expected a line's number, or FILE:NUMBER; 'source' shows them");
    }
    request->rest = end + strspn(end, " \t");
    return true;
}

/* `extra` is 1 if the line after the last may be named. Free `place->lines` after a success. */
static bool take_place(Request *request, size_t extra, Place *place)
{
    *place = (Place){0};
    uint64_t number;
    if (!bench_needs_source(request)) {
        return false;
    }
    request->rest += take_file(bench_tree(request->context), request->rest, &place->file);
    if (!take_number(request, &number)) {
        return false;
    }
    if (!is_plain(source_file_text(place->file))) {
        return arc_fail(request->error, "to edit %s here, save it as UTF-8 with LF or CRLF endings",
                        safe_text(place->file->path).text);
    }
    diff_split(source_file_text(place->file), &place->lines);
    place->count = place->lines.count;
    place->index = (size_t)number - 1;
    if (number == 0 || number > place->count + extra) {
        array_free(&place->lines);
        return arc_fail(request->error, "%s has lines 1 to %u", safe_text(place->file->path).text,
                        (unsigned)place->count);
    }
    return true;
}

/* ---- Editing ---- */

static void append_line(const Place *place, const char *typed, Buffer *text)
{
    DiffLine neighbour = line_of(place, MIN(place->index, place->count - 1));
    size_t indent = strspn(neighbour.text, " \t");
    if (*typed == '|') {
        typed++;
    } else if (*typed && !strchr(".[]", *typed)) {
        buffer_append(text, indent > 0 ? neighbour.text : " ", MAX(indent, 1));
    }
    buffer_append_text(text, typed);
}

/* Takes out `removed` lines at the place, and puts in `typed` unless it is NULL. */
static bool splice(Request *request, Place *place, size_t removed, const char *typed)
{
    const Buffer *old = source_file_text(place->file);
    const char *all = buffer_text(old), *end = all + old->size;
    const char *start = place->index < place->count ? line_of(place, place->index).text : end;
    const char *rest = start + (removed ? line_of(place, place->index).length : 0);
    const char *ending = strchr(all, '\r') ? "\r\n" : "\n";
    Buffer text = {0};
    buffer_append(&text, all, (size_t)(start - all));
    if (typed) {
        buffer_append_text(
            &text, start == end && old->size > 0 && !text_ends_with(all, "\n") ? ending : "");
        append_line(place, typed, &text);
        buffer_append_text(&text, ending);
    }
    buffer_append(&text, rest, (size_t)(end - rest));
    array_free(&place->lines);
    if (text.failed) {
        buffer_free(&text);
        return arc_fail(request->error, "not enough memory");
    }
    remember(request->context, place->file);
    source_file_edit(place->file, &text);
    return bench_reload_for(request, false);
}

static bool change_line(Request *request)
{
    Place place;
    return take_place(request, 0, &place) && splice(request, &place, 1, request->rest);
}

static bool add_line(Request *request)
{
    Place place;
    return take_place(request, 1, &place) && splice(request, &place, 0, request->rest);
}

static bool remove_line(Request *request)
{
    Place place;
    if (take_place(request, 0, &place) && request_end(request)) {
        return splice(request, &place, 1, NULL);
    }
    array_free(&place.lines);
    return false;
}

/* ---- Showing ---- */

static void print_lines(Debugger *debugger, const Assembly *source, size_t first, size_t marked)
{
    const char *file = NULL;
    for (size_t i = first; i < MIN(first + LINES_SHOWN, source->line_count); i++) {
        const AssemblyLine *line = &source->lines[i];
        if (line->number == 0) {
            continue;
        }
        if (line->file != file) {
            debugger_print(debugger, "%s\n", safe_text(file = line->file).text);
        }
        debugger_print(debugger, "%-2s%6u  ", i == marked ? "=>" : "", line->number);
        safe_text_append_lines(debugger_output(debugger), line->text, strlen(line->text));
        debugger_print(debugger, "\n");
    }
}

static bool find_line(Request *request, const Assembly *source, size_t *index)
{
    const AssemblyName *name = assembly_find(source, request->rest);
    if (name) {
        *index = name->line;
        return true;
    }
    if (request_is_done(request)) {
        const AssemblyPiece *piece = assembly_piece_at(source, debugger_pc(request->debugger));
        *index = piece ? piece->line : source->problem_count ? source->problems[0].line : 0;
        *index = *index < source->line_count ? *index : 0;
        return true;
    }
    SourceFile *file;
    uint64_t number;
    request->rest += take_file(bench_tree(request->context), request->rest, &file);
    if (!take_number(request, &number) || !request_end(request)) {
        return arc_fail(request->error,
                        "expected a line's number, FILE:NUMBER, or a name from the source");
    }
    for (*index = 0; *index < source->line_count; ++*index) {
        const AssemblyLine *line = &source->lines[*index];
        if (line->number == number && strcmp(line->file, file->path) == 0) {
            return true;
        }
    }
    return arc_fail(request->error, "%s has no such line", safe_text(file->path).text);
}

static bool show_source(Request *request)
{
    const Assembly *source = workbench_source(request->context);
    size_t index = 0;
    if (!bench_needs_source(request) || !find_line(request, source, &index)) {
        return false;
    }
    print_lines(request->debugger, source, index - MIN(index, 2), index);
    return true;
}

/* ---- Saving ---- */

static bool save_file(Request *request, const SourceTree *tree, SourceFile *file)
{
    LOCAL_BUFFER path = {0};
    if (tree->top.size > 0 && !file->is_tokenised) {
        source_tree_host_path(tree, file->path, &path);
    }
    bool ok = path.size > 0
                  ? keeper_write(buffer_text(&path), &file->saved, &file->edited, request->error)
                  : keeper_add(KEPT_SOURCES, "arm", &file->edited, &path, request->error);
    if (ok) {
        const char *name = buffer_text(&path);
        debugger_print(request->debugger, "Saved %s%s\n",
                       safe_text(page_offer_file(name) ? file_leaf(name) : name).text,
                       file->is_tokenised ? ", as text. The tokenised file is unchanged" : "");
    }
    if (ok && !file->is_tokenised) { /* or they are still edits of that file */
        buffer_free(&file->saved);
        file->saved = file->edited;
        file->edited = (Buffer){0};
        file->is_edited = false;
    }
    return ok;
}

static bool save_source(Request *request)
{
    Workbench *bench = request->context;
    if (!request_end(request) || !request_can_write(request) || !bench_needs_source(request)) {
        return false;
    }
    if (!workbench_has_edits(bench)) {
        return arc_fail(request->error,
                        "no line has been edited; 'diff' saves patches and constants");
    }
    /* The build takes in whatever another editor has saved meanwhile. Errors are no bar to saving.
     */
    unsigned before = history_revision(debugger_history(bench->debugger));
    ArcError outcome;
    if (bench_reload(bench, false, &outcome) &&
        history_revision(debugger_history(bench->debugger)) != before) {
        debugger_print(request->debugger, "%s\n", outcome.message);
    }
    bool ok = workbench_has_edits(bench) || bench->clash.size == 0 ||
              arc_fail(request->error,
                       "nothing was saved, because another editor has changed the same lines");
    if (ok && !workbench_has_edits(bench)) {
        debugger_print(request->debugger, "The file has these edits already\n");
    }
    SourceTree *tree = bench_tree(bench);
    SourceFile *file;
    for (size_t i = 0; ok && (file = source_tree_file(tree, i)); i++) {
        ok = !file->is_edited || save_file(request, tree, file);
    }
    return ok;
}

static const char about_lines[] =
    "LINE is a number, or FILE:NUMBER. TEXT is indented like its neighbour, unless it\n"
    "starts with |, which is dropped. The file is not touched until 'save-source'.\n";

static const Command commands[] = {
    {"source", "", "[LINE|NAME]", show_source,
     .summary = "Show the source's lines, with their numbers"},
    {"change-line", "", "LINE TEXT", change_line,
     .summary = "Replace a line of the source, and reload", .details = about_lines,
     .takes_text = true},
    {"add-line", "", "LINE TEXT", add_line, .summary = "Put a new line above one, and reload",
     .details = about_lines, .takes_text = true},
    {"remove-line", "", "LINE", remove_line, .summary = "Take a line out, and reload"},
    {"undo-edit", "", "", undo_edit, .summary = "Undo the last of those edits"},
    {"save-source", "", "", save_source, .summary = "Write the edited lines to the source's files"},
};

void lines_add_commands(Workbench *bench)
{
    debugger_add_commands(bench->debugger,
                          &(CommandSet){"Editing the source", commands, COUNT_OF(commands), bench});
}
