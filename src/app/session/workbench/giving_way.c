/* What a new build leaves behind: all that could be undone, and the edits, as a diff. */
#include "app/session/workbench/internal.h"
#include "base/line_diff.h"

void session_mark_free(SessionMark *mark)
{
    run_mark_free(&mark->run);
    array_free(&mark->drives);
}

void undoing_begin(Workbench *bench, UndoKind kind)
{
    Undoing *undoing = &bench->undoing;
    session_mark_free(&undoing->mark);
    buffer_free(&undoing->in_slot);
    buffer_free(&undoing->replaced);
    history_mark(debugger_history(bench->debugger), false);
    undoing->kind = undoing->offered = kind;
    undoing->is_undone = false;
}

void lines_forget_undo(Workbench *bench)
{
    for (size_t i = 0; i < bench->undo.count; i++) {
        buffer_free(&bench->undo.items[i].text);
    }
    array_free(&bench->undo);
}

void changes_of_lines(const SourceTree *tree, Buffer *diff)
{
    const SourceFile *file;
    for (size_t i = 0; (file = source_tree_file(tree, i)); i++) {
        if (file->is_edited) {
            diff_format(file->path, &file->saved, &file->edited, diff);
        }
    }
}
