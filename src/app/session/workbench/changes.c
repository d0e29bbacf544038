/* The source's constants, and all of the user's changes as a diff. */
#include <stdlib.h>
#include <string.h>

#include "app/session/workbench/internal.h"
#include "base/line_diff.h"
#include "base/number.h"
#include "debug/edit/patches.h"
#include "host/file.h"
#include "host/page.h"
#include "keeper/keeper.h"
#include "lander/releases.h"

/* ---- Constants ---- */

static bool mentions(const char *name, const char *part)
{
    while (*name && !text_starts_with(name, part)) {
        name++;
    }
    return *name != '\0';
}

static bool list_constants(Request *request)
{
    if (!bench_needs_source(request)) {
        return false;
    }
    const Assembly *source = workbench_source(request->context);
    size_t shown = 0;
    for (size_t i = 0; i < source->name_count; i++) {
        const AssemblyName *name = &source->names[i];
        if (name->kind == NAME_CONSTANT && mentions(name->name, request->rest)) {
            debugger_print(request->debugger, "%-22s %11s  &%-8X  %s %s\n", name->name,
                           number_format_real(name->number).text, (unsigned)name->value,
                           name->is_overruled ? "in place of" : "=",
                           safe_text(name->expression).text);
            shown++;
        }
    }
    return shown > 0 || arc_fail(request->error, "there is no such constant");
}

/* A value that does not assemble is taken back, unless the source had errors already. */
static bool redefine(Request *request, const char *define)
{
    Workbench *bench = request->context;
    bool was_broken = bench->broken != NULL;
    Buffer *defines = &bench_tree(bench)->defines, before = {0};
    buffer_append(&before, defines->bytes, defines->size);
    source_tree_define(bench_tree(bench), define);
    bool ok = bench_reload_for(request, false);
    if (!ok && !was_broken) {
        Buffer refused = *defines;
        *defines = before;
        before = refused;
        assembly_free(bench->broken);
        bench->broken = NULL;
    }
    buffer_free(&before);
    return ok;
}

static bool define(Request *request)
{
    const char *name = request->rest;
    int length = (int)strcspn(name, " \t=");
    const char *value = name + length + strspn(name + length, " \t");
    value += *value == '=';
    value += strspn(value, " \t");
    if (!bench_needs_source(request)) {
        return false;
    }
    if (length == 0 || !*value) {
        return arc_fail(request->error, "usage: define NAME = VALUE");
    }
    LOCAL_BUFFER text = {0};
    return redefine(request, buffer_set(&text, "%.*s=%s", length, name, value));
}

static const char *defined_value(const SourceTree *tree, const char *name)
{
    size_t length = strlen(name);
    for (const char *text = NULL; (text = buffer_next_text(&tree->defines, text));) {
        if (strcspn(text, " =") == length && strncmp(text, name, length) == 0 &&
            strchr(text, '=')) {
            return strchr(text, '=') + 1;
        }
    }
    return NULL;
}

static bool undefine(Request *request)
{
    return bench_needs_source(request) &&
           (defined_value(bench_tree(request->context), request->rest) ||
            arc_fail(request->error, "'%s' has not been given a value; 'constants' lists them",
                     safe_text(request->rest).text)) &&
           redefine(request, request->rest);
}

/* ---- The diff ---- */

/* Some text in a line of the source, and what is to take its place. */
typedef struct {
    const AssemblyLine *line;
    uint32_t offset;
    const char *old, *new;
    bool is_instruction;
} Change;

typedef ARRAY(Change) ChangeArray;

static int last_first(const void *first, const void *second)
{
    const Change *a = first, *b = second;
    if (a->line->number != b->line->number) {
        return a->line->number < b->line->number ? 1 : -1;
    }
    return (a->offset < b->offset) - (a->offset > b->offset);
}

static bool is_sole_piece(const Assembly *assembly, const AssemblyPiece *piece)
{
    size_t count = 0;
    for (size_t i = 0; i < assembly->piece_count; i++) {
        count += assembly->pieces[i].text == piece->text;
    }
    return count == 1;
}

static bool find_changes(const Workbench *bench, const SourceTree *tree, const Assembly *assembly,
                         ChangeArray *changes, ArcError *error)
{
    const Patch *patch;
    for (size_t i = 0; (patch = debugger_patch(bench->debugger, i)); i++) {
        const AssemblyPiece *piece = assembly_piece_at(assembly, patch->address);
        if (!piece || piece->size != 4 || !is_sole_piece(assembly, piece)) {
            return arc_fail(error,
                            "the patch at 0x%X has no statement of its own in the source; "
                            "'unpatch' it, and edit the source in its place",
                            (unsigned)patch->address);
        }
        Change change = {&assembly->lines[piece->line], piece->offset, piece->text, patch->text,
                         true};
        array_push(changes, change);
    }
    for (size_t i = 0; i < assembly->name_count; i++) {
        const AssemblyName *name = &assembly->names[i];
        Change change = {&assembly->lines[name->line], name->offset, name->expression,
                         name->is_overruled ? defined_value(tree, name->name) : NULL, false};
        if (change.new &&change.old && change.line->number > 0) {
            array_push(changes, change);
        }
    }
    array_sort(changes, last_first);
    return true;
}

/* Keeps the operands and the comment in their columns, where there is room. */
static void append_in_columns(const Change *change, const char **rest, Buffer *text)
{
    size_t start = text->size;
    const char *new = change->new;
    size_t mnemonic = strcspn(new, " \t"), column = strcspn(change->old, " ");
    column += strspn(change->old + column, " ");
    if (change->is_instruction && new[mnemonic] && change->old[column]) {
        buffer_printf(text, "%-*.*s ", (int)column - 1, (int)mnemonic, new);
        new += mnemonic + strspn(new + mnemonic, " \t");
    }
    buffer_append_text(text, new);
    size_t gap = strspn(*rest, " "), width = strlen(change->old) + gap, used = text->size - start;
    if (gap > 0 && ((*rest)[gap] == '\\' || (*rest)[gap] == ';')) {
        buffer_printf(text, "%*s", used < width ? (int)(width - used) : 1, "");
        *rest += gap;
    }
}

static bool make_change(Buffer *text, const Change *change, ArcError *error)
{
    const char *all = buffer_text(text), *line = all;
    for (unsigned number = 1; line && number < change->line->number; number++) {
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    }
    /* The offset is in UTF-8, which the file need not be. */
    size_t length = line ? strcspn(line, "\n") : 0, size = strlen(change->old);
    const char *old =
        !line ? NULL
        : change->offset <= length && !strncmp(line + change->offset, change->old, size)
            ? line + change->offset
            : strstr(line, change->old);
    if (!old || old > line + length) {
        return arc_fail(error, "line %u of %s is not as it was built; mend its errors, and reload",
                        change->line->number, safe_text(change->line->file).text);
    }
    Buffer changed = {0};
    const char *rest = old + size;
    buffer_append(&changed, all, (size_t)(old - all));
    append_in_columns(change, &rest, &changed);
    buffer_append(&changed, rest, (size_t)(all + text->size - rest));
    buffer_free(text);
    *text = changed;
    return true;
}

static bool append_diff(const SourceTree *tree, const ChangeArray *changes, Buffer *diff,
                        ArcError *error)
{
    bool ok = true;
    const SourceFile *file;
    for (size_t i = 0; ok && (file = source_tree_file(tree, i)); i++) {
        LOCAL_BUFFER text = {0};
        buffer_append(&text, source_file_text(file)->bytes, source_file_text(file)->size);
        for (size_t j = 0; ok && j < changes->count; j++) {
            const Change *change = changes->items + j;
            ok = strcmp(change->line->file, file->path) != 0 || make_change(&text, change, error);
        }
        diff_format(file->path, &file->saved, &text, diff);
        diff->failed |= text.failed;
    }
    return ok && (!diff->failed || arc_fail(error, "not enough memory"));
}

/* For a binary, the source is that of --source or of the game's checkout, if it makes these bytes.
 */
static Assembly *assemble_beside(const Workbench *bench, SourceTree *tree)
{
    LOCAL_BUFFER path = {0};
    if (bench->session->run.launch.source &&
        !lander_source_in(bench->session->run.launch.source, &path)) {
        buffer_set(&path, "%s", bench->session->run.launch.source);
    }
    bool is_found = path.size > 0 || lander_find_source(bench->session->run.launch.image, &path);
    Assembly *assembly = is_found && source_tree_at_file(tree, buffer_text(&path), NULL)
                             ? source_tree_assemble(tree)
                             : NULL;
    const ArcImage *code = &bench->code;
    if (assembly && (assembly->size == 0 || assembly->size != code->size ||
                     memcmp(assembly->bytes, code->bytes, code->size) != 0)) {
        assembly_free(assembly);
        return NULL;
    }
    return assembly;
}

static bool write_diff(const Workbench *bench, Buffer *diff, ArcError *error)
{
    SourceTree beside = {0};
    Assembly *found = bench_tree(bench) ? NULL : assemble_beside(bench, &beside);
    const SourceTree *tree = found ? &beside : bench_tree(bench);
    const Assembly *assembly = found ? found : program_assembly(&bench->session->run.program);
    ChangeArray changes = {0};
    bool ok = tree ? find_changes(bench, tree, assembly, &changes, error) &&
                         append_diff(tree, &changes, diff, error)
                   : arc_fail(error, "a diff needs the source that makes this program; open that "
                                     "in its place, or give it to --source");
    array_free(&changes);
    assembly_free(found);
    source_tree_free(&beside);
    return ok && (diff->size > 0 || arc_fail(error, "nothing has been changed"));
}

/* Any other diff may be somebody's patch. */
static bool write_named(Workbench *bench, const char *path, const Buffer *diff, ArcError *error)
{
    FileInfo there = file_info(path);
    if (there.kind == FILE_PLAIN && there.size > 0 &&
        !file_is_unchanged(bench->kept.own_diff, there) && !file_holds(path, diff)) {
        return arc_fail(error, "%s is there already; give another name, or delete it first",
                        safe_text(path).text);
    }
    bool ok = keeper_save_as(path, diff, error);
    bench->kept.own_diff = ok ? file_info(path) : bench->kept.own_diff;
    return ok;
}

static bool save_diff(Request *request, const Buffer *diff)
{
    LOCAL_BUFFER path = {0};
    bool ok = text_equal(request->rest, "save")
                  ? keeper_add(KEPT_SOURCES, "diff", diff, &path, request->error)
                  : write_named(request->context, buffer_set(&path, "%s", request->rest), diff,
                                request->error);
    const char *name = buffer_text(&path);
    if (ok) {
        debugger_print(request->debugger, "Saved %s\n",
                       safe_text(page_offer_file(name) ? file_leaf(name) : name).text);
    }
    return ok;
}

static bool show_diff(Request *request)
{
    LOCAL_BUFFER diff = {0};
    bool ok = write_diff(request->context, &diff, request->error);
    if (ok && request_is_done(request)) {
        safe_text_append_lines(debugger_output(request->debugger), diff.bytes, diff.size);
    } else if (ok) {
        ok = request_can_write(request) && save_diff(request, &diff);
    }
    return ok;
}

static const Command commands[] = {
    {"constants", "", "[PART]", list_constants,
     .summary = "List the source's constants, or those with PART in their names"},
    {"define", "", "NAME = VALUE", define, .summary = "Give a constant another value, and reload",
     .details = "VALUE is in the source's own language, and may use its other constants.\n"},
    {"undefine", "", "NAME", undefine, .summary = "Give a constant the source's value again"},
    {"diff", "", "[FILE|save]", show_diff,
     .summary = "Show or save the patches, edits and constants as a diff",
     .details = "It applies with 'git apply' or 'patch -p1' at the top of the source's checkout.\n"
                "'diff save' puts it in your data folder.\n",
     .words = "save"},
};

void changes_add_commands(Workbench *bench)
{
    debugger_add_commands(bench->debugger, &(CommandSet){"Constants and changes", commands,
                                                         COUNT_OF(commands), bench});
}
