#include <stdlib.h>

#include "app/cli/report.h"
#include "app/console/assemble.h"
#include "app/console/headless.h"
#include "app/console/make_patch.h"
#include "app/player/player.h"
#include "host/signals.h"
#include "launch/choose.h"

static int finish_printing(void)
{
    ArcError error;
    return flush_results(&error) ? STATUS_SUCCESS : report_failure(&error);
}

static int list(const Options *options)
{
    ArcError error;
    ArcCatalogue *catalogue =
        choose_catalogue(&options->launch, choose_start(&options->launch, NULL), &error);
    if (!catalogue) {
        return report_failure(&error);
    }
    char *listing = arc_catalogue_listing(catalogue);
    arc_catalogue_close(catalogue);
    if (!listing) {
        report("not enough memory");
        return STATUS_FAILURE;
    }
    fputs(listing, stdout);
    free(listing);
    return finish_printing();
}

/* A closed pipe must not lose what is to be saved on stopping. Every way of running stops in good
 * order when it cannot print. */
static void protect_results(const Options *options)
{
    if (options->outputs.screenshot || options->outputs.record || options->outputs.save_state ||
        options->outputs.wav || options->outputs.write_disc || !options->headless) {
        signals_survive_closed_pipes();
    }
}

int main(int argc, char **argv)
{
    signals_start();
    Options options;
    ArcError error;
    if (!options_parse(&options, argc, argv, &error)) {
        report("%s\nTry 'arclander --help' for more information.", error.message);
        return STATUS_USAGE;
    }
    if (options.help) {
        options_print_help();
        return finish_printing();
    }
    if (options.version) {
        puts("arclander " VERSION);
        return finish_printing();
    }
    if (options.list) {
        return list(&options);
    }
    if (options.make_patch) {
        return make_patch_main(&options);
    }
    if (options.assemble || options.make_disc) {
        return assemble_main(&options);
    }

    protect_results(&options);
    return options.headless ? headless_main(&options) : player_main(&options);
}
