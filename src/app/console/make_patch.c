#include "app/console/make_patch.h"

#include "app/cli/report.h"
#include "formats/mod/bps.h"
#include "formats/program/origin.h"
#include "keeper/keeper.h"
#include "launch/choose.h"
#include "launch/mods.h"

/* A build that changes nothing is more likely the wrong file than a mod. */
static bool check_patch(const Buffer *patch, const ArcProgram *program, ArcError *error)
{
    Bps bps;
    return bps_parse(&bps, (ByteRun){patch->bytes, patch->size}, error) &&
           (bps.source_crc != bps.target_crc ||
            arc_fail(error,
                     "%s is unchanged, so there is no mod to write. If it is a mod of a "
                     "program other than the game, name the original with --base",
                     program->name));
}

int make_patch_main(const Options *options)
{
    const Launch *launch = &options->launch;
    const char *path = options->make_patch;
    ArcProgram program;
    ArcError error;
    LOCAL_BUFFER choices = {0}, patch = {0};
    bool ok = choose_in_image(launch, choose_start(launch, NULL), &program, &choices, &error) ==
              LAUNCH_OPENED;
    if (ok && program.origin && program.origin->remark.message[0]) {
        report("%s", program.origin->remark.message);
    }
    ok = ok &&
         (file_may_replace(path, BPS_MARK) ||
          arc_fail(&error, "%s is there already, and is no patch; give --make-patch another name",
                   safe_text(path).text)) &&
         mods_make(launch, &program, &program.image, options->base, &patch, &error) &&
         check_patch(&patch, &program, &error) && keeper_save_as(path, &patch, &error);
    arc_program_close(&program);
    return ok ? STATUS_SUCCESS : report_failure(&error);
}
