/* Reloading. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "app/session/names.h"
#include "app/session/workbench/internal.h"
#include "debug/edit/patches.h"
#include "host/file.h"
#include "keeper/keeper.h"
#include "lander/releases.h"
#include "launch/choose.h"

/* ---- Looking ---- */

const Assembly *workbench_source(const Workbench *bench)
{
    return !bench          ? NULL
           : bench->broken ? bench->broken
                           : program_assembly(&bench->session->run.program);
}

unsigned workbench_revision(const Workbench *bench)
{
    return bench ? bench->revision : 0;
}

bool workbench_take_restart(Workbench *bench)
{
    bool has_restarted = bench->has_restarted;
    bench->has_restarted = false;
    return has_restarted;
}

bool workbench_is_replaying(const Workbench *bench)
{
    return rerun_is_under_way(&bench->rerun);
}

bool workbench_has_edits(const Workbench *bench)
{
    const SourceTree *tree = bench ? bench_tree(bench) : NULL;
    const SourceFile *file = NULL;
    for (size_t i = 0; tree && (file = source_tree_file(tree, i)) && !file->is_edited;) {
        i++;
    }
    return file != NULL;
}

bool workbench_awaits_build(const Workbench *bench)
{
    return bench->session->run.awaits_build;
}

void workbench_before_restart(Workbench *bench, void (*leave)(void *context), void *context)
{
    bench->leave = leave;
    bench->leave_context = context;
}

bool bench_holds_recording(Workbench *bench)
{
    return bench->session->recording.is_held &= rerun_holds_input(&bench->rerun);
}

bool workbench_end_frame(Workbench *bench)
{
    rerun_note_frame(&bench->rerun);
    bench_holds_recording(bench);
    return workbench_is_replaying(bench);
}

/* ---- What goes with a build ---- */

/* Saving a disc is no reason to start again. */
static bool is_saved_to(const Drives *drives, const char *path)
{
    const DiscFile *discs = drives->files.items;
    for (size_t i = 0; i < drives->files.count; i++) {
        if (discs[i].path.size > 0 && file_paths_meet(buffer_text(&discs[i].path), path)) {
            return true;
        }
    }
    return false;
}

void bench_watch_files(Workbench *bench)
{
    const ArcOrigin *origin = bench->session->run.program.origin;
    const SourceTree *tree = bench_tree(bench);
    LOCAL_BUFFER path = {0};
    const SourceFile *file;
    for (size_t i = 0; tree && tree->top.size > 0 && (file = source_tree_file(tree, i)); i++) {
        file_watch_add(&bench->watch, source_tree_host_path(tree, file->path, &path));
    }
    for (const char *name = NULL; origin && (name = buffer_next_text(&origin->files, name));) {
        if (!is_saved_to(&bench->session->drives, name)) {
            file_watch_add(&bench->watch, name);
        }
    }
}

void bench_find_code(Workbench *bench)
{
    const ArcImage *image = &bench->session->run.program.image;
    bench->code = *image;
    buffer_free(&bench->unpacked);
    if (image->bytes && !program_assembly(&bench->session->run.program)) {
        ArcError ignored;
        info_unpack(&bench->session->tools.info, &bench->code, &bench->unpacked, &ignored);
    }
    patches_set_code(bench->debugger, &bench->code, bench->code.bytes == image->bytes);
}

static void take_names(Workbench *bench)
{
    ArcError error;
    if (!bench->open_tools(bench->session, &error)) {
        debugger_print(bench->debugger, "%s\n", error.message);
    }
}

void workbench_refit_names(Workbench *bench)
{
    Session *session = bench->session;
    ArcError error;
    if ((session->tools.are_for_a_state ||
         !names_are_of_own_program(&session->run, bench->debugger)) &&
        !bench->open_tools(session, &error)) {
        debug_tools_warn(&session->tools, &error);
    }
}

static PatchArray copy_patches(const Debugger *debugger)
{
    PatchArray patches = {0};
    for (size_t i = 0; debugger_patch(debugger, i); i++) {
        array_push(&patches, *debugger_patch(debugger, i));
    }
    return patches;
}

/* A patch stays with its line, or in a binary with its word, for as long as that is unchanged. */
static void carry_patches(Workbench *bench, const Relocation *relocation, const PatchArray *patches)
{
    Debugger *debugger = bench->debugger;
    for (size_t i = 0; i < patches->count; i++) {
        const Patch *patch = patches->items + i;
        bool is_unchanged;
        uint32_t word,
            address = relocation_follow(relocation, debugger, patch->address, &is_unchanged);
        is_unchanged |= image_word(&bench->code, address, &word) && word == patch->original &&
                        (!relocation->old || address == patch->address);
        ArcError cause = {"its instruction has changed"};
        if (!is_unchanged || !patches_carry_over(debugger, patch, address, &cause)) {
            debugger_print(debugger, "The patch %s is dropped: %s\n", safe_text(patch->text).text,
                           cause.message);
        }
    }
}

/* A reset plays the session's flight again, and its patches are for addresses that have gone. */
static void strip_flight(Workbench *bench)
{
    ArcFlight *flight = &bench->session->run.flight;
    size_t kept = 0;
    for (size_t i = 0; i < flight->count; i++) {
        if (!patches_claim(bench->debugger, &flight->events[i])) {
            flight->events[kept++] = flight->events[i];
        }
    }
    flight->count = kept;
}

/* ---- Changing builds ---- */

static bool is_same_image(const ArcImage *a, const ArcImage *b)
{
    return a->bytes && b->bytes && a->size == b->size && a->load == b->load && a->exec == b->exec &&
           memcmp(a->bytes, b->bytes, a->size) == 0;
}

/* Such as that the source beside it has errors. */
static bool has_complaint(const ArcProgram *program)
{
    return program->origin && program->origin->is_beside_errors;
}

/* The same bytes, with other comments or names. */
static void rename_only(Workbench *bench, ArcProgram *next)
{
    Session *session = bench->session;
    ArcOrigin *old = session->run.program.origin;
    session->run.program.origin = next->origin;
    next->origin = old;
    take_names(bench);
}

static void say_restarted(const Workbench *bench, bool can_rerun, ArcError *outcome)
{
    const Session *session = bench->session;
    const char *losses = can_rerun ? "" : ". The run began from a saved state, so it starts afresh";
    arc_fail(outcome, "Reloaded %s (%" PRIu32 " bytes) to frame %" PRIu64 "%s",
             session->run.program.name, (uint32_t)session->run.program.image.size,
             bench->rerun.place.frame, losses);
}

/* After a success, `next` holds the old program. */
static bool restart_with(Workbench *bench, ArcProgram *next, ArcError *outcome)
{
    Session *session = bench->session;
    Debugger *debugger = bench->debugger;
    bench_holds_recording(bench);
    if (!recording_hold(&session->recording, session->machine, outcome)) {
        debugger_print(debugger, "%s\n", outcome->message);
    }
    if (bench->leave) {
        bench->leave(bench->leave_context);
    }

    bool was_running = debugger_is_running(debugger), can_rerun = rerun_prepare(&bench->rerun);
    Relocation relocation =
        relocation_begin(debugger, program_assembly(&session->run.program), program_assembly(next));
    bool ok = session_replace_program(session, next, outcome);
    if (ok) {
        PatchArray patches = copy_patches(debugger);
        if (bench->undoing.mark.run.snapshot || bench->undoing.kind == UNDO_SAVING) {
            undoing_begin(bench, UNDO_NOTHING); /* it is of the old build */
        }
        if (session->run.awaits_build) {
            bench->rerun.place = (RunPlace){0};
            bench->rerun.was_running = true;
            session->run.awaits_build = false;
        }
        strip_flight(bench);
        take_names(bench);
        bench_find_code(bench);
        relocation_move_breakpoints(&relocation, debugger);
        carry_patches(bench, &relocation, &patches);
        const ArcImage *old = &next->image;
        bool has_moved = !relocation.old && old->size != session->run.program.image.size;
        rerun_queue(&bench->rerun, &relocation,
                    (AddressRange){old->load, old->load + (has_moved ? (uint32_t)old->size : 0)});
        debugger_restart(debugger);
        say_restarted(bench, can_rerun, outcome);
        rerun_begin(&bench->rerun);
        bench->has_restarted = true;
        array_free(&patches);
    } else if (was_running) {
        debugger_resume(debugger);
    }
    relocation_end(&relocation);
    return ok;
}

void bench_tell_of_clash(Workbench *bench, Buffer *lost)
{
    if (lost->size > 0) {
        debugger_print(bench->debugger, "The saved file changes the same lines as these edits, "
                                        "which give way:\n");
        safe_text_append_lines(debugger_output(bench->debugger), lost->bytes, lost->size);
        debugger_print(bench->debugger, "%s", lost->bytes[lost->size - 1] == '\n' ? "" : "\n");
    }
    buffer_free(lost);
}

static uLong checksum_of_saved(const SourceTree *tree, size_t count)
{
    uLong crc = 0;
    for (size_t i = 0; i < count; i++) {
        const Buffer *saved = &source_tree_file(tree, i)->saved;
        crc = crc32_z(crc, (const Bytef *)buffer_text(saved), saved->size);
    }
    return crc;
}

/* This takes in whatever another editor has saved. Edits that give way to it are kept as a diff. */
static Assembly *assemble_tree(Workbench *bench, SourceTree *tree)
{
    LOCAL_BUFFER edits = {0};
    size_t count = tree->files.count;
    uLong before = checksum_of_saved(tree, count);
    changes_of_lines(tree, &edits);
    Assembly *assembly = source_tree_assemble(tree);
    if (checksum_of_saved(tree, count) != before) {
        lines_forget_undo(bench); /* its texts lack the other editor's changes */
    }
    bool has_clash = tree->lost.size > 0;
    bench_tell_of_clash(bench, &tree->lost);
    ArcError error;
    if (has_clash && keeper_add(KEPT_SOURCES, "diff", &edits, &bench->clash, &error)) {
        debugger_print(bench->debugger, "Your edits are kept in %s\n",
                       safe_text(buffer_text(&bench->clash)).text);
    } else if (has_clash) {
        debugger_print(bench->debugger, "%s\n", error.message);
    }
    return assembly;
}

/* The new program's origin has only the assembly. The files are handed on once it is in use. */
static bool assemble_next(Workbench *bench, ArcProgram *next, ArcError *error)
{
    SourceTree *tree = bench_tree(bench);
    const Launch *launch = &bench->session->run.launch;
    ArcOpenOptions options = choose_open_options(launch, choose_start(launch, NULL));
    options.recognise = lander_recognise;
    Assembly *assembly = assemble_tree(bench, tree);
    ArcOrigin *origin = assembly ? calloc(1, sizeof *origin) : NULL;
    if (!origin) {
        assembly_free(assembly);
        return arc_fail(error, "not enough memory");
    }
    bool ok = program_from_assembly(assembly, buffer_text(&tree->path), &options, next, error);
    origin->assembly = assembly;
    next->origin = origin;
    return ok;
}

static bool read_next(const Workbench *bench, ArcProgram *next, ArcError *error)
{
    const Session *session = bench->session;
    const ArcOrigin *origin = session->run.program.origin;
    if (!origin || origin->path.size == 0) {
        return session->run.program.image.size > 0
                   ? program_copy(&session->run.program, next, error)
                   : arc_fail(error, "there is no program to reload");
    }
    const Launch *launch = &session->run.launch;
    ArcOpenOptions options = choose_open_options(launch, choose_start(launch, NULL));
    options.choice = origin->choice.size > 0 ? buffer_text(&origin->choice) : NULL;
    return arc_program_open(next, buffer_text(&origin->path), &options, error);
}

bool bench_reload(Workbench *bench, bool always, ArcError *outcome)
{
    ArcProgram *program = &bench->session->run.program, next = {0};
    bool is_source = bench_tree(bench) != NULL;
    buffer_truncate(&bench->clash, 0);
    always |= workbench_awaits_build(bench);
    bool ok = is_source ? assemble_next(bench, &next, outcome) : read_next(bench, &next, outcome);
    /* A ROM is given the files around a binary too, and the change may be in those. */
    always |= bench->session->run.launch.rom && !is_source && !has_complaint(&next);
    if (ok && !always && is_same_image(&next.image, &program->image)) {
        rename_only(bench, &next);
        ok = is_source || !has_complaint(program);
        arc_fail(outcome, "%s",
                 ok ? "The program's bytes are as they were" : program->origin->remark.message);
    } else if (ok) {
        ok = restart_with(bench, &next, outcome);
    }
    assembly_free(bench->broken);
    bench->broken = NULL;
    if (is_source && ok) {
        program->origin->source = next.origin->source;
        next.origin->source = (SourceTree){0};
    } else if (is_source && next.origin) {
        bench->broken = next.origin->assembly;
        next.origin->assembly = NULL;
    }
    bench->revision++;
    arc_program_close(&next);
    bench_watch_files(bench);
    return ok;
}

/* ---- Commands ---- */

bool bench_reload_for(Request *request, bool always)
{
    ArcError outcome;
    Workbench *bench = request->context;
    if (bench_reload(bench, always, &outcome)) {
        debugger_print(request->debugger, "%s\n", outcome.message);
        return true;
    }
    /* A command's error is one line. */
    size_t count = bench->broken ? bench->broken->problem_count : 0;
    for (size_t i = 0; count > 1 && i < count; i++) {
        debugger_print(request->debugger, "%s\n", bench->broken->problems[i].report);
    }
    return arc_fail(request->error, "%s",
                    count > 0 ? bench->broken->problems[0].report : outcome.message);
}

bool bench_needs_source(const Request *request)
{
    return bench_tree(request->context) ||
           arc_fail(request->error, "this program is a binary; open its source in its place");
}

static bool reload(Request *request)
{
    return request_end(request) && bench_reload_for(request, true);
}

static const Command commands[] = {
    {"reload", "", "", reload, .summary = "Build the program again, and replay the input to here",
     .details = "The window does this by itself when the source or the binary is saved.\n"
                "Breakpoints and patches follow their lines, and patches apply from the start.\n"},
};

void reload_add_commands(Workbench *bench)
{
    debugger_add_commands(bench->debugger,
                          &(CommandSet){"Rebuilding", commands, COUNT_OF(commands), bench});
}
