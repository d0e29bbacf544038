#include "formats/source/source_tree.h"

#include <stdlib.h>
#include <string.h>

#include "assembler/tokens.h"
#include "base/line_diff.h"
#include "host/file.h"

/* ---- Finding the top ---- */

static size_t folder_length(const char *path)
{
    return (size_t)(file_leaf(path) - path);
}

static bool is_checkout(const char *path, size_t length)
{
    LOCAL_BUFFER git = {0};
    return file_info(buffer_set(&git, "%.*s.git", (int)length, path)).kind != FILE_ABSENT;
}

static void use_slashes(Buffer *path)
{
    for (size_t i = 0; i < path->size; i++) {
        char separator[] = {(char)path->bytes[i], '\0'};
        path->bytes[i] = *file_leaf(separator) ? path->bytes[i] : '/';
    }
}

/* Whether a folder, with its separator, is the user's home or lies above it. */
static bool holds_home(const char *path, size_t length)
{
    LOCAL_BUFFER given = {0}, home = {0};
    bool has_home = file_home_folder(&given) && file_resolve(buffer_text(&given), &home);
    buffer_append_text(&home, "/");
    use_slashes(&home);
    return has_home && strncmp(buffer_text(&home), path, length) == 0;
}

/* How much of an absolute path is the top, with its separator. */
static size_t top_length(const char *path)
{
    LOCAL_BUFFER folder = {0};
    size_t length = folder_length(path);
    while (length > 0 && !is_checkout(path, length)) {
        buffer_set(&folder, "%.*s", (int)length - 1, path);
        length = *file_leaf(buffer_text(&folder)) == '.' ? 0 : folder_length(buffer_text(&folder));
    }
    return length > 0 && !holds_home(path, length) ? length : folder_length(path);
}

static bool resolve(const char *path, Buffer *absolute, ArcError *error)
{
    if (!file_resolve(path, absolute)) {
        return arc_fail(error, "%s: there is no such file", safe_text(path).text);
    }
    use_slashes(absolute);
    return true;
}

bool source_tree_at_file(SourceTree *tree, const char *path, ArcError *error)
{
    if (!resolve(path, &tree->top, error)) {
        return false;
    }
    size_t length = top_length(buffer_text(&tree->top));
    const char *inside = buffer_set(&tree->path, "%s", buffer_text(&tree->top) + length);
    buffer_truncate(&tree->top, length);
    Buffer *prefix = &tree->prefix;
    buffer_set(prefix, "%s", path);
    use_slashes(prefix);
    if (text_ends_with(buffer_text(prefix), inside)) {
        buffer_truncate(prefix, prefix->size - strlen(inside));
    } else {
        buffer_set(prefix, "%s", buffer_text(&tree->top));
    }
    return true;
}

static void end_with_slash(Buffer *folder)
{
    buffer_append_text(folder, *file_leaf(buffer_text(folder)) ? "/" : "");
}

bool source_tree_in_folder(SourceTree *tree, const char *folder, const char *path, ArcError *error)
{
    buffer_set(&tree->path, "%s", path);
    buffer_set(&tree->prefix, "%s", folder);
    end_with_slash(&tree->prefix);
    bool ok = resolve(folder, &tree->top, error);
    end_with_slash(&tree->top);
    return ok;
}

void source_tree_free(SourceTree *tree)
{
    SourceFile *file;
    for (size_t i = 0; (file = source_tree_file(tree, i)); i++) {
        free(file->path);
        buffer_free(&file->saved);
        buffer_free(&file->edited);
        buffer_free(&file->tokens);
    }
    array_free(&tree->files);
    Buffer *parts[] = {&tree->path, &tree->top, &tree->prefix, &tree->defines, &tree->lost};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_free(parts[i]);
    }
}

/* ---- Files ---- */

SourceFile *source_tree_file(const SourceTree *tree, size_t index)
{
    return index < tree->files.count ? tree->files.items + index : NULL;
}

SourceFile *source_tree_find(const SourceTree *tree, const char *path)
{
    SourceFile *file;
    for (size_t i = 0; (file = source_tree_file(tree, i)) && strcmp(file->path, path) != 0;) {
        i++;
    }
    return file;
}

const char *source_tree_host_path(const SourceTree *tree, const char *path, Buffer *host_path)
{
    return buffer_set(host_path, "%s%s", buffer_text(&tree->top), path);
}

void source_file_edit(SourceFile *file, Buffer *text)
{
    buffer_free(&file->edited);
    file->edited = *text;
    file->is_edited = !buffer_equal(text, &file->saved);
    *text = (Buffer){0};
}

/* A link may lead anywhere, and a pipe or a device might never end. */
static bool read_from_host(const SourceTree *tree, const char *path, Buffer *contents,
                           ArcError *error)
{
    LOCAL_BUFFER asked = {0}, real = {0};
    const char *top = buffer_text(&tree->top);
    bool ok = resolve(source_tree_host_path(tree, path, &asked), &real, NULL) ||
              arc_fail(error, "there is no such file. Check its name");
    const char *found = buffer_text(&real);
    bool is_asked = strcmp(found, buffer_text(&asked)) == 0;
    if (ok && (strncmp(found, top, tree->top.size) != 0 ||
               (!is_asked && strstr(found + tree->top.size - 1, "/.")))) {
        ok = arc_fail(error, "it is a link out of the source's own folders. Copy the file in");
    } else if (ok && strcmp(path, buffer_text(&tree->path)) != 0 &&
               holds_home(top, tree->top.size)) {
        ok = arc_fail(error, "the home folder is not read. Move the source to a folder of its own");
    } else if (ok && file_info(found).kind != FILE_PLAIN) {
        ok = arc_fail(error, "it is not a plain file. Check its name");
    }
    ok = ok && file_read(found, ASSEMBLER_MAX_FILE_SIZE, contents, error);
    return ok;
}

/* Takes over `fresh`. */
static void refresh(SourceTree *tree, SourceFile *file, Buffer *fresh)
{
    Buffer merged = {0}, listing = {0};
    file->is_tokenised = tokens_list(fresh->bytes, fresh->size, &listing);
    if (file->is_tokenised) {
        buffer_free(&file->tokens);
        file->tokens = *fresh;
        fresh = &listing;
    }
    bool has_edits = file->is_edited && !buffer_equal(&file->edited, fresh);
    if (has_edits) {
        diff_merge(&file->saved, &file->edited, fresh, &merged, &tree->lost);
    }
    buffer_free(&file->saved);
    file->saved = *fresh;
    file->exists = true;
    file->is_edited = false;
    if (has_edits) {
        source_file_edit(file, &merged);
    }
}

static SourceFile *find_or_add(SourceTree *tree, const char *path)
{
    SourceFile *file = source_tree_find(tree, path);
    char *copy = file ? NULL : buffer_copy(path, strlen(path));
    if (copy && (file = array_add(&tree->files))) {
        file->path = copy;
    } else {
        free(copy);
    }
    return file;
}

static bool copy_buffer(const Buffer *from, Buffer *to)
{
    buffer_append(to, from->bytes, from->size);
    return !to->failed;
}

bool source_tree_copy(const SourceTree *tree, SourceTree *copy)
{
    *copy = (SourceTree){0};
    bool ok = copy_buffer(&tree->path, &copy->path) && copy_buffer(&tree->top, &copy->top) &&
              copy_buffer(&tree->prefix, &copy->prefix) &&
              copy_buffer(&tree->defines, &copy->defines);
    const SourceFile *from;
    for (size_t i = 0; ok && (from = source_tree_file(tree, i)); i++) {
        SourceFile *to = find_or_add(copy, from->path);
        ok = to && copy_buffer(&from->saved, &to->saved) && copy_buffer(&from->tokens, &to->tokens);
        if (ok) {
            to->exists = from->exists;
            to->is_tokenised = from->is_tokenised;
        }
    }
    return ok;
}

static bool read_file(void *context, const char *path, Buffer *contents, ArcError *error)
{
    SourceTree *tree = context;
    SourceFile *file = find_or_add(tree, path);
    Buffer fresh = {0};
    if (!file) {
        return arc_fail(error, "not enough memory");
    }
    if (tree->top.size > 0) {
        if (!read_from_host(tree, path, &fresh, error)) {
            return false;
        }
        refresh(tree, file, &fresh);
    } else if (!file->exists) {
        const Buffer *found = tree->find ? tree->find(tree->context, path) : NULL;
        if (!found) {
            return arc_fail(error, "there is no such file with the source");
        }
        buffer_append(&fresh, found->bytes, found->size);
        refresh(tree, file, &fresh);
    }
    const Buffer *text =
        file->is_tokenised && !file->is_edited ? &file->tokens : source_file_text(file);
    buffer_append(contents, text->bytes, text->size);
    return !(text->failed || contents->failed) || arc_fail(error, "not enough memory");
}

Assembly *source_tree_assemble(SourceTree *tree)
{
    return assemble(&(AssemblerInput){.path = buffer_text(&tree->path),
                                      .prefix = buffer_text(&tree->prefix),
                                      .defines = &tree->defines,
                                      .context = tree,
                                      .read = read_file});
}

/* ---- Constants ---- */

void source_tree_define(SourceTree *tree, const char *define)
{
    Buffer kept = {0};
    size_t length = strcspn(define, " =");
    for (const char *old = NULL; (old = buffer_next_text(&tree->defines, old));) {
        if (strcspn(old, " =") != length || strncmp(old, define, length) != 0) {
            buffer_append(&kept, old, strlen(old) + 1);
        }
    }
    if (define[length]) {
        buffer_append(&kept, define, strlen(define) + 1);
    }
    buffer_free(&tree->defines);
    tree->defines = kept;
}
