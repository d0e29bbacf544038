/* Lines, constants and patches that were never saved, kept as the user goes.
 *
 * Each run has a file of its own, edits/DATE.PROGRAM.edits. After the signature come records: a
 * letter, a length of four bytes, that many bytes, and a zero. */
#include <inttypes.h>
#include <zlib.h>

#include "app/cli/report.h"
#include "app/session/workbench/internal.h"
#include "base/line_diff.h"
#include "debug/source/image.h"
#include "host/clock.h"
#include "keeper/keeper.h"
#include "lander/known.h"
#include "launch/mods.h"

#define SIGNATURE "ARCEDITS1\n"
#define RETRY_SECONDS 10.0

enum {
    RECORD_KEY = 'k',
    RECORD_IMAGE = 'i', /* what was opened: a path, or empty for the demo; none for the game */
    RECORD_FILE = 'f',  /* its name, before the next two */
    RECORD_SAVED = 's',
    RECORD_EDITED = 'e',
    RECORD_DEFINE = 'd',
    RECORD_PATCH = 'p', /* its address, the word that it replaced, and its text */
};

enum { RECORD_HEAD = 5, PATCH_HEAD = 8 };

typedef struct {
    char kind;
    Buffer value; /* which lies in the file's own bytes */
} Record;

/* ---- Writing ---- */

static void add_record(Buffer *file, char kind, const void *bytes, size_t size)
{
    buffer_append_byte(file, (uint8_t)kind);
    buffer_append_le32(file, (uint32_t)size);
    buffer_append(file, bytes, size);
    buffer_append_byte(file, 0);
}

static void add_patches(const Workbench *bench, Buffer *records)
{
    const Patch *patch;
    for (size_t i = 0; (patch = debugger_patch(bench->debugger, i)); i++) {
        LOCAL_BUFFER value = {0};
        buffer_append_le32(&value, patch->address);
        buffer_append_le32(&value, patch->original);
        buffer_append_text(&value, patch->text);
        add_record(records, RECORD_PATCH, value.bytes, value.size);
    }
}

static void add_changes(const Workbench *bench, Buffer *records)
{
    const SourceTree *tree = bench_tree(bench);
    const SourceFile *file;
    for (size_t i = 0; tree && (file = source_tree_file(tree, i)); i++) {
        if (file->is_edited) {
            add_record(records, RECORD_FILE, file->path, strlen(file->path));
            add_record(records, RECORD_SAVED, file->saved.bytes, file->saved.size);
            add_record(records, RECORD_EDITED, file->edited.bytes, file->edited.size);
        }
    }
    for (const char *text = NULL; tree && (text = buffer_next_text(&tree->defines, text));) {
        add_record(records, RECORD_DEFINE, text, strlen(text));
    }
    add_patches(bench, records);
}

static uint32_t checksum_of(const Workbench *bench, void (*add)(const Workbench *, Buffer *))
{
    LOCAL_BUFFER records = {0};
    add(bench, &records);
    return (uint32_t)crc32_z(0, records.bytes, records.size);
}

static void add_heading(const Workbench *bench, Buffer *file)
{
    const Run *run = &bench->session->run;
    LOCAL_BUFFER image = {0};
    uint8_t key[4];
    write_le32(key, bench->kept.key);
    buffer_append_text(file, SIGNATURE);
    add_record(file, RECORD_KEY, key, sizeof key);
    /* A mod that the user has worked on is theirs to keep, wherever it came from. */
    if (program_mod_names(&run->program)
            ? mods_keep(run->program.name, &run->program.origin->patch, &image, NULL)
        : run->launch.image ? file_resolve(run->launch.image, &image)
                            : known_program(&run->program.image) == &known_demo) {
        add_record(file, RECORD_IMAGE, image.bytes, image.size);
    }
}

static bool write_file(Workbench *bench, ArcError *error)
{
    LOCAL_BUFFER contents = {0};
    char name[32];
    snprintf(name, sizeof name, "%08" PRIx32 ".edits", bench->kept.key);
    add_heading(bench, &contents);
    add_changes(bench, &contents);
    bool ok = contents.failed
                  ? arc_fail(error, "not enough memory")
                  : keeper_put(KEPT_EDITS, name, ONE_PIECE(contents.bytes, contents.size),
                               &bench->kept.path, error);
    return ok ||
           arc_fail(error, "Your changes could not be kept for next time. %s", error->message);
}

/* A script's changes are in the script, and a flight's that is being watched are in the flight. */
static bool keeps_edits(const Workbench *bench)
{
    const Run *run = &bench->session->run;
    return !run->launch.script && !run->launch.opened && run->program.image.bytes;
}

/* Another window may have taken the file over, and this one's changes must then be written again.
 */
static bool has_file(const KeptEdits *kept)
{
    return kept->path.size > 0 && file_info(buffer_text(&kept->path)).kind == FILE_PLAIN;
}

bool workbench_keep_edits(Workbench *bench, ArcError *error)
{
    KeptEdits *kept = &bench->kept;
    if (!keeps_edits(bench)) {
        return true;
    }
    kept->revision = bench->revision;
    kept->patches = checksum_of(bench, add_patches);
    uint32_t checksum = checksum_of(bench, add_changes);
    bool ok = true;
    if (checksum == kept->given || checksum == 0) {
        if (kept->path.size > 0) {
            file_remove(buffer_text(&kept->path));
        }
        buffer_truncate(&kept->path, 0);
    } else if (checksum != kept->written || !has_file(kept)) {
        ok = write_file(bench, error);
    }
    kept->written = ok ? checksum : kept->written;
    kept->retry_at = ok ? 0 : wall_clock() + RETRY_SECONDS;
    return ok;
}

bool kept_edits_follow(Workbench *bench, ArcError *error)
{
    const KeptEdits *kept = &bench->kept;
    bool has_failed = kept->retry_at > 0;
    bool is_due =
        kept->revision != bench->revision || kept->patches != checksum_of(bench, add_patches) ||
        (has_failed ? wall_clock() >= kept->retry_at : kept->path.size > 0 && !has_file(kept));
    return !is_due || workbench_keep_edits(bench, error) || has_failed;
}

/* ---- Reading ---- */

/* Start `at` from 0. Stops at anything that is not a whole record. */
static bool next_record(const Buffer *file, size_t *at, Record *record)
{
    *at = MAX(*at, strlen(SIGNATURE));
    size_t left = file->size - MIN(*at, file->size);
    size_t size = left > RECORD_HEAD ? read_le32(file->bytes + *at + 1) : 0;
    if (left <= RECORD_HEAD || size >= left - RECORD_HEAD ||
        file->bytes[*at + RECORD_HEAD + size] != 0) {
        return false;
    }
    *record = (Record){(char)file->bytes[*at], {file->bytes + *at + RECORD_HEAD, .size = size}};
    *at += RECORD_HEAD + size + 1;
    return true;
}

static bool read_file(const char *path, Buffer *file, ArcError *error)
{
    if (!file_read(path, 4 * TEXT_MAX_SIZE, file, error)) {
        return false;
    }
    size_t end = 0;
    for (Record record; next_record(file, &end, &record);) {
    }
    return (end == file->size && text_starts_with(buffer_text(file), SIGNATURE)) ||
           arc_fail(error, "%s is damaged, or from a newer version", safe_text(path).text);
}

static bool find_record(const Buffer *file, char kind, Record *record)
{
    for (size_t at = 0; next_record(file, &at, record);) {
        if (record->kind == kind) {
            return true;
        }
    }
    return false;
}

bool workbench_edits_are_in(const char *path, Launch *launch)
{
    char start[sizeof SIGNATURE];
    file_read_start(path, start, sizeof start);
    if (strcmp(start, SIGNATURE) != 0) {
        return false;
    }
    Buffer file;
    Record image;
    bool names_one = read_file(path, &file, NULL) && find_record(&file, RECORD_IMAGE, &image);
    *launch = launch_copy(
        &(Launch){.image = names_one && image.value.size ? buffer_text(&image.value) : NULL,
                  .demo = names_one && image.value.size == 0});
    buffer_free(&file);
    return true;
}

/* Those of other runs of this program, the latest first. */
static KeptFiles list_left(const Workbench *bench)
{
    char ending[32];
    snprintf(ending, sizeof ending, ".%08" PRIx32 ".edits", bench->kept.key);
    KeptFiles files = keeper_list_kind(KEPT_EDITS);
    for (size_t i = files.count; i-- > 0;) {
        const char *path = buffer_text(&files.items[i].path);
        if (!text_ends_with(path, ending) || strcmp(path, buffer_text(&bench->kept.path)) == 0) {
            buffer_free(&files.items[i].path);
            array_remove(&files, i);
        }
    }
    return files;
}

/* ---- Bringing them back ---- */

/* The file may have changed since, and may have this run's own edits. */
static bool restore_lines(Workbench *bench, const char *name, const Buffer *saved,
                          const Buffer *edited)
{
    SourceFile *file = bench_tree(bench) ? source_tree_find(bench_tree(bench), name) : NULL;
    if (!file) {
        debugger_print(bench->debugger, "%s is no longer part of the source\n",
                       safe_text(name).text);
        return false;
    }
    Buffer merged = {0}, lost = {0};
    diff_merge(saved, edited, source_file_text(file), &merged, &lost);
    bool is_whole = lost.size == 0 && !merged.failed;
    bench_tell_of_clash(bench, &lost);
    if (!merged.failed) {
        source_file_edit(file, &merged);
    }
    buffer_free(&merged);
    return is_whole;
}

/* Each of these returns false if anything was left out. */
static bool restore_source(Workbench *bench, const Buffer *file, bool *needs_reload)
{
    bool is_whole = true;
    Record record, name = {0}, saved = {0};
    for (size_t at = 0; next_record(file, &at, &record);) {
        name = record.kind == RECORD_FILE ? record : name;
        saved = record.kind == RECORD_SAVED ? record : saved;
        if (record.kind == RECORD_EDITED) {
            is_whole &= restore_lines(bench, buffer_text(&name.value), &saved.value, &record.value);
        } else if (record.kind == RECORD_DEFINE && bench_tree(bench)) {
            source_tree_define(bench_tree(bench), buffer_text(&record.value));
        }
        *needs_reload |=
            (record.kind == RECORD_EDITED || record.kind == RECORD_DEFINE) && bench_tree(bench);
    }
    return is_whole;
}

static bool restore_patches(Workbench *bench, const Buffer *file, bool *has_any)
{
    bool is_whole = true;
    Record record;
    for (size_t at = 0; next_record(file, &at, &record);) {
        if (record.kind != RECORD_PATCH || record.value.size <= PATCH_HEAD) {
            continue;
        }
        Patch patch = {read_le32(record.value.bytes),
                       .original = read_le32(record.value.bytes + 4)};
        snprintf(patch.text, sizeof patch.text, "%s", buffer_text(&record.value) + PATCH_HEAD);
        uint32_t word;
        ArcError cause = {"its instruction has changed"};
        bool is_back = image_word(&bench->code, patch.address, &word) && word == patch.original &&
                       patches_carry_over(bench->debugger, &patch, patch.address, &cause);
        if (!is_back) {
            debugger_print(bench->debugger, "The patch %s is left out: %s\n",
                           safe_text(patch.text).text, cause.message);
        }
        *has_any |= is_back;
        is_whole &= is_back;
    }
    return is_whole;
}

/* The patches are for the edited build, and a second reload gives them to it from the start. */
static bool restore(Workbench *bench, const Buffer *file, bool *is_whole, ArcError *error)
{
    bool needs_reload = false, has_patches = false;
    *is_whole = restore_source(bench, file, &needs_reload);
    lines_forget_undo(bench);
    bool ok = !needs_reload || bench_reload(bench, false, error);
    *is_whole &= restore_patches(bench, file, &has_patches);
    if (has_patches && workbench_is_replaying(bench)) {
        ok = bench_reload(bench, true, error);
    } else if (has_patches) {
        history_drop_future(debugger_history(bench->debugger));
        patches_review(bench->debugger);
    }
    return ok;
}

static bool restore_from(Workbench *bench, const char *path, ArcError *outcome)
{
    Buffer file;
    Record key;
    FileInfo seen = file_info(path);
    bool ok = read_file(path, &file, outcome) &&
              ((find_record(&file, RECORD_KEY, &key) && key.value.size == 4 &&
                read_le32(key.value.bytes) == bench->kept.key) ||
               arc_fail(outcome, "%s holds changes to another program", safe_text(path).text));
    bool is_whole = false, is_read = ok;
    ok = ok && restore(bench, &file, &is_whole, outcome);
    buffer_free(&file);
    if (is_read && bench->undoing.kind == UNDO_LEAVING_EDITS) {
        undoing_begin(bench, UNDO_NOTHING);
    }
    Buffer folder = {0}, kept = {0};
    /* Ours now has all that it had. A file that the user has put elsewhere is theirs. */
    if (is_whole && keeper_folder(KEPT_EDITS, false, &kept, NULL) &&
        file_is_same(file_info(file_folder_of(path, &folder)), file_info(buffer_text(&kept))) &&
        workbench_keep_edits(bench, &(ArcError){0}) && keeps_edits(bench) &&
        file_is_unchanged(seen, file_info(path)) &&
        !file_paths_meet(path, buffer_text(&bench->kept.path))) {
        file_remove(path);
    }
    buffer_free(&folder);
    buffer_free(&kept);
    if (ok) {
        arc_fail(
            outcome,
            is_whole
                ? "Your changes are back"
                : "Your changes are back, but for those that no longer fit, which are still kept");
    }
    return ok;
}

bool workbench_restore_edits(Workbench *bench, const char *path, ArcError *outcome)
{
    KeptFiles left = list_left(bench);
    bool ok = path || left.count > 0
                  ? restore_from(bench, path ? path : buffer_text(&left.items->path), outcome)
                  : arc_fail(outcome, "no changes to this program are kept from before");
    keeper_list_free(&left);
    return ok;
}

/* ---- Commands ---- */

static bool restore_edits(Request *request)
{
    ArcError outcome;
    if (!request_end(request) || !request_can_write(request)) {
        return false;
    }
    if (!workbench_restore_edits(request->context, NULL, &outcome)) {
        return arc_fail(request->error, "%.*s", (int)strcspn(outcome.message, "\n"),
                        outcome.message);
    }
    debugger_print(request->debugger, "%s\n", outcome.message);
    return true;
}

/* They are set aside like a file that was saved over, in case this was a slip. */
static bool forget_edits(Request *request)
{
    Workbench *bench = request->context;
    KeptFiles left = list_left(bench);
    bool ok = request_end(request) && request_can_write(request) &&
              (left.count > 0 ||
               arc_fail(request->error, "no changes to this program are kept from before"));
    for (size_t i = left.count; ok && i-- > 0;) {
        const char *path = buffer_text(&left.items[i].path);
        ok = keeper_replace(path, &(Buffer){0}, request->error);
        if (ok) {
            file_remove(path);
        }
    }
    keeper_list_free(&left);
    if (ok && bench->undoing.kind == UNDO_LEAVING_EDITS) {
        undoing_begin(bench, UNDO_NOTHING);
    }
    debugger_print(request->debugger, "%s", ok ? "They will not be offered again\n" : "");
    return ok;
}

static const Command commands[] = {
    {"restore-edits", "", "", restore_edits,
     .summary = "Bring back the lines, constants and patches of an earlier run"},
    {"forget-edits", "", "", forget_edits, .summary = "Stop offering those"},
};

/* ---- Life ---- */

/* What the user builds is known by where it is, since its bytes change. */
static uint32_t key_of(const Workbench *bench)
{
    const Run *run = &bench->session->run;
    const SourceTree *tree = bench_tree(bench);
    LOCAL_BUFFER place = {0};
    if (tree && tree->top.size > 0) {
        buffer_append_text(&place, buffer_text(&tree->top));
    } else if (run->launch.image && !program_mod_names(&run->program) &&
               (tree || !run->program.known)) {
        file_resolve(run->launch.image, &place);
    } else {
        buffer_append(&place, run->program.image.bytes, run->program.image.size);
    }
    buffer_append_text(&place, tree ? buffer_text(&tree->path) : "");
    return (uint32_t)crc32_z(0, place.bytes, place.size);
}

void kept_edits_open(Workbench *bench)
{
    bench->kept.key = key_of(bench);
    bench->kept.given = checksum_of(bench, add_changes);
    debugger_add_commands(
        bench->debugger, &(CommandSet){"Changes from before", commands, COUNT_OF(commands), bench});
    KeptFiles left = keeps_edits(bench) ? list_left(bench) : (KeptFiles){0};
    if (left.count > 0) {
        undoing_begin(bench, UNDO_LEAVING_EDITS);
    }
    keeper_list_free(&left);
}

void kept_edits_close(Workbench *bench)
{
    ArcError error;
    if (!workbench_keep_edits(bench, &error)) {
        LOCAL_BUFFER contents = {0};
        add_heading(bench, &contents);
        add_changes(bench, &contents);
        if (keeper_rescue("changes.edits", ONE_PIECE(contents.bytes, contents.size), &error)) {
            arc_fail(&error, "%s. Drop it on the window to bring them back", error.message);
        }
        bench->session->has_failed = report_failure(&error);
    } else if (bench->kept.path.size > 0 && workbench_has_edits(bench)) {
        report("the source had edits that were not saved; open it again, and 'restore-edits' "
               "brings them back");
    }
    buffer_free(&bench->kept.path);
}
