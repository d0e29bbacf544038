#include "app/console/assemble.h"

#include <inttypes.h>
#include <string.h>

#include "app/cli/report.h"
#include "formats/disc/adfs.h"
#include "formats/disc/application_disc.h"
#include "formats/program/origin.h"
#include "formats/start/applications.h"
#include "host/file.h"
#include "keeper/keeper.h"
#include "lander/releases.h"
#include "launch/choose.h"

static bool check_output(const ArcProgram *program, const char *path, ArcError *error)
{
    const SourceTree *tree = program->origin ? &program->origin->source : NULL;
    LOCAL_BUFFER input = {0};
    bool is_input = false;
    const SourceFile *file;
    for (size_t i = 0; tree && (file = source_tree_file(tree, i)); i++) {
        is_input |=
            file->exists && file_paths_meet(source_tree_host_path(tree, file->path, &input), path);
    }
    return is_input || text_ends_with(path, ".arm")
               ? arc_fail(error, "%s: this would overwrite source; give it another name", path)
               : file_check_writable(path, error);
}

static bool write_build(const ArcProgram *program, const char *path, ArcError *error)
{
    const ArcImage *image = &program->image;
    LOCAL_BUFFER sidecar = {0}, words = {0};
    buffer_printf(&sidecar, "%s.inf", path);
    buffer_append_text(&words, "$.");
    for (const char *at = file_leaf(path); *at && *at != '.' && *at != ','; at++) {
        buffer_append_byte(&words, *at > ' ' && *at <= '~' && *at != '"' ? (uint8_t)*at : '_');
    }
    FileWords own = image_words(image);
    buffer_printf(&words, " %08" PRIX32 " %08" PRIX32 " %08" PRIX32 "\n", own.load, own.exec,
                  (uint32_t)image->size);
    bool has_sidecar = file_info(path).kind != FILE_SPECIAL;
    return check_output(program, path, error) &&
           (!has_sidecar || check_output(program, buffer_text(&sidecar), error)) &&
           file_write(path, image->bytes, image->size, error) &&
           (!has_sidecar || file_write(buffer_text(&sidecar), words.bytes, words.size, error));
}

/* Only an earlier disc of this application gives way. Any other file may be someone's work. */
static bool check_earlier_disc(const char *path, const char *folder, ArcError *error)
{
    ArcCatalogue *catalogue =
        file_info(path).size == ADFS_DISC_SIZE ? arc_catalogue_open(path, NULL, NULL) : NULL;
    size_t count = 0;
    const ArcFile *files = catalogue ? arc_catalogue_files(catalogue, &count) : NULL;
    bool is_alone = count > 0, was_made_here = false;
    for (size_t i = 0; i < count; i++) {
        is_alone &= text_starts_with(files[i].path, folder) && files[i].path[strlen(folder)] == '/';
        was_made_here |= text_ends_with(files[i].path, "/" APPLICATION_DISC_UTILITY);
    }
    arc_catalogue_close(catalogue);
    if (is_alone && !was_made_here && lander_is_at(path)) {
        return arc_fail(error, "%s: this would overwrite a copy of the game; give it another name",
                        path);
    }
    return is_alone || file_may_replace(path, NULL) ||
           arc_fail(error, "%s is there already, and is not a disc of %s alone; give another name",
                    path, folder);
}

static bool write_disc(const ArcProgram *program, const Options *options, const char *path,
                       ArcError *error)
{
    if (file_paths_meet(options->launch.image, path)) {
        return arc_fail(error, "%s: this is the file that was opened; give the disc another name",
                        path);
    }
    LOCAL_BUFFER disc = {0}, folder = {0};
    bool ok = check_output(program, path, error) &&
              application_disc_make(program, file_leaf(path), &disc, &folder, error) &&
              check_earlier_disc(path, buffer_text(&folder), error) &&
              keeper_replace(path, &disc, error);
    if (ok) {
        report("Wrote %s. Under RISC OS, open the disc and double-click on %s", path,
               buffer_text(&folder));
    }
    return ok;
}

static bool write_assembled(const ArcProgram *program, const Options *options, ArcError *error)
{
    static const char *const containers[] = {".adl", ".hdf", ".zip", ".arc", ".bps"};
    const char *path = options->assemble;
    if (!program_assembly(program)) {
        return arc_fail(error, "%s: --assemble needs source, and %s is a binary",
                        options->launch.image, program->name);
    }
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        if (text_ends_with(path, containers[i])) {
            return arc_fail(error,
                            "%s: --assemble writes a bare binary, and this name says otherwise. "
                            "Give another, or use --make-disc FILE.adf",
                            path);
        }
    }
    return text_ends_with(path, ".adf") ? write_disc(program, options, path, error)
                                        : write_build(program, path, error);
}

int assemble_main(const Options *options)
{
    ArcProgram program;
    ArcError error;
    LOCAL_BUFFER details = {0};
    LaunchResult result =
        choose_in_image(&options->launch, ARC_START_NONE, &program, &details, &error);
    bool has_problems = result != LAUNCH_NEEDS_CHOICE && details.size > 0;
    for (const char *text = NULL; has_problems && (text = buffer_next_text(&details, text));) {
        fprintf(stderr, "%s\n", text); /* an ArcError holds only the first few */
    }
    if (result != LAUNCH_OPENED) {
        return has_problems ? STATUS_FAILURE : report_failure(&error);
    }
    if (program.origin && program.origin->remark.message[0]) {
        report("%s", program.origin->remark.message);
    }
    bool ok = options->assemble ? write_assembled(&program, options, &error)
                                : write_disc(&program, options, options->make_disc, &error);
    arc_program_close(&program);
    return ok ? STATUS_SUCCESS : report_failure(&error);
}
