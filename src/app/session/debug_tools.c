#include "app/session/debug_tools.h"

#include "app/cli/report.h"
#include "lander/releases.h"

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

static Commentary *read_source(const Profile *profile, const ArcImage *image, const char *source,
                               ArcError *warning, ArcError *error)
{
    ArcImage code;
    bool has_code = profile_code(profile, image, &code);
    Buffer inside = {0};
    source = lander_source_in(source, &inside) ? buffer_text(&inside) : source;
    Commentary *commentary =
        commentary_open(source, &profile->symbols, has_code ? &code : NULL, warning, error);
    buffer_free(&inside);
    return commentary;
}

void debug_tools_offer_source(DebugTools *tools, const ArcImage *image, const char *source)
{
    ArcError warning, error;
    Commentary *commentary = read_source(&tools->profile, image, source, &warning, &error);
    if (!commentary || warning.message[0] || tools->commentary) {
        commentary_close(commentary);
        return;
    }
    tools->commentary = commentary;
    commentary_add_labels(commentary, &tools->profile.symbols);
    debugger_set_names(tools->debugger, &tools->profile.symbols, commentary);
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
        tools->commentary = read_source(profile, image, source, &warning, error);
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
