#include <stdlib.h>

#include "app/choose.h"
#include "app/headless.h"
#include "app/report.h"
#include "app/states.h"
#include "app/window/window.h"

static int list(const Options *options)
{
    ArcError error;
    ArcCatalogue *catalogue = choose_catalogue(options, &error);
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
    return STATUS_SUCCESS;
}

int main(int argc, char **argv)
{
    Options options;
    ArcError error;
    if (!options_parse(&options, argc, argv, &error)) {
        report("%s\nTry 'arclander --help' for more information.", error.message);
        return STATUS_USAGE;
    }
    if (options.help) {
        options_print_help(stdout);
        return STATUS_SUCCESS;
    }
    if (options.version) {
        puts("arclander " VERSION);
        return STATUS_SUCCESS;
    }
    if (options.list) {
        return list(&options);
    }
    if (options.image && !options.load_state && !state_is_slot(options.image) &&
        state_is_in_file(options.image)) {
        options.load_state = options.image;
        options.image = NULL;
    }
    return options.headless ? headless_main(&options) : window_main(&options);
}
