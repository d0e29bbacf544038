#include "app/debug_tools.h"

#include "app/report.h"

void debug_tools_close(DebugTools *tools)
{
    particles_detach(tools->particles);
    debugger_set_names(tools->debugger, NULL, NULL);
    commentary_close(tools->commentary);
    profile_close(&tools->profile);
    tools->particles = NULL;
    tools->commentary = NULL;
}

static void warn(const ArcError *warning)
{
    if (warning->message[0]) {
        report("warning: %s", warning->message);
    }
}

static bool read_names(DebugTools *tools, const ArcImage *image, const char *symbols,
                       const char *source, ArcError *error)
{
    Profile *profile = &tools->profile;
    ArcError warning;
    if (!profile_open(profile, image, symbols, &warning, error)) {
        return false;
    }
    warn(&warning);
    if (source) {
        ArcImage code;
        bool has_code = profile_code(profile, image, &code);
        tools->commentary =
            commentary_open(source, &profile->symbols, has_code ? &code : NULL, &warning, error);
        if (!tools->commentary) {
            profile_close(profile);
            return false;
        }
        warn(&warning);
        commentary_add_labels(tools->commentary, &profile->symbols);
    }
    return true;
}

bool debug_tools_open(DebugTools *tools, const ArcImage *image, const char *symbols,
                      const char *source, ArcError *error)
{
    debug_tools_close(tools);
    bool ok = read_names(tools, image, symbols, source, error);
    debugger_set_names(tools->debugger, &tools->profile.symbols, tools->commentary);
    tools->particles = particles_attach(tools->debugger, &tools->profile);
    return ok && (tools->particles || arc_fail(error, "not enough memory"));
}
