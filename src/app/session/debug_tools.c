#include "app/session/debug_tools.h"

#include <string.h>

#include "app/cli/report.h"
#include "debug/engine/command.h"
#include "host/file.h"
#include "lander/releases.h"

void debug_tools_close(DebugTools *tools)
{
    pixels_detach(tools->pixels);
    particles_detach(tools->particles);
    debugger_set_names(tools->debugger, NULL, NULL);
    commentary_close(tools->commentary);
    info_close(&tools->info);
    buffer_free(&tools->source_folder);
    tools->pixels = NULL;
    tools->particles = NULL;
    tools->commentary = NULL;
}

void debug_tools_warn(const DebugTools *tools, const ArcError *warning)
{
    if (warning->message[0]) {
        report("warning: %s", warning->message);
        if (tools->shows_warnings) {
            debugger_print(tools->debugger, "Warning: %s\n", warning->message);
        }
    }
}

/* ---- Source that is given beside a binary ---- */

/* BigLander's source leaves its size for the build to give. */
static bool look_up_constant(void *context, const char *name, uint32_t *value)
{
    const Symbol *symbol = symbols_find(context, name);
    bool is_constant = symbol && symbol->kind == SYMBOL_CONSTANT;
    *value = is_constant ? symbol->value : 0;
    return is_constant;
}

static bool makes_program(const Assembly *assembly, const ProgramInfo *info, const ArcImage *image)
{
    const LanderRelease *release = lander_identify(assembly->bytes, assembly->size);
    if (release && info->known == (release->is_big ? &known_big_lander : &known_lander)) {
        return assembly->load == info->symbols.image.start &&
               assembly->load + assembly->size == info->symbols.image.end;
    }
    return image && assembly->load == image->load && assembly->size == image->size &&
           memcmp(assembly->bytes, image->bytes, image->size) == 0;
}

/* NULL unless it is one file, and makes this very program. */
static Assembly *assemble_source(ProgramInfo *info, const ArcImage *image, const char *path)
{
    LOCAL_BUFFER text = {0};
    Assembly *assembly = NULL;
    if (file_info(path).kind == FILE_PLAIN &&
        file_read(path, ASSEMBLER_MAX_FILE_SIZE, &text, NULL) &&
        assembler_recognises(text.bytes, text.size)) {
        AssemblerInput input = {
            .path = file_leaf(path), .context = &info->symbols, .look_up = look_up_constant};
        assembly = assemble_text(&input, text.bytes, text.size);
    }
    if (assembly && (assembly->problem_count > 0 || !makes_program(assembly, info, image))) {
        assembly_free(assembly);
        return NULL;
    }
    return assembly;
}

/* ---- Opening ---- */

static bool open_info(DebugTools *tools, const DebugSources *sources, const Assembly *assembly,
                      ArcError *warning, ArcError *error)
{
    ProgramClues clues = {sources->image, sources->known, assembly, sources->symbols,
                          sources->mod_names};
    info_close(&tools->info);
    bool ok = info_open_with(&tools->info, &clues, warning, error);
    if (ok && assembly) {
        tools->commentary = commentary_of_assembly(assembly);
        ok = tools->commentary || arc_fail(error, "not enough memory");
    }
    return ok;
}

static bool match_source(DebugTools *tools, const DebugSources *sources, const char *path,
                         ArcError *error)
{
    ProgramInfo *info = &tools->info;
    ArcImage code;
    ArcError warning = {""};
    bool has_code = info_code(info, sources->image, &code);
    tools->commentary =
        commentary_open(path, &info->symbols, has_code ? &code : NULL, &warning, error);
    if (sources->is_source_unasked && (!tools->commentary || warning.message[0])) {
        commentary_close(tools->commentary);
        tools->commentary = NULL;
        return true;
    }
    if (tools->commentary) {
        debug_tools_warn(tools, &warning);
        commentary_add_labels(tools->commentary, &info->symbols);
    }
    return tools->commentary != NULL;
}

static bool read_names(DebugTools *tools, const DebugSources *sources, ArcError *error)
{
    ArcError warning = {""};
    bool ok = open_info(tools, sources, sources->assembly, &warning, error);
    debug_tools_warn(tools, &warning);
    if (ok && sources->source && !sources->assembly) {
        LOCAL_BUFFER inside = {0};
        const char *path =
            lander_source_in(sources->source, &inside) ? buffer_text(&inside) : sources->source;
        Assembly *assembly = assemble_source(&tools->info, sources->image, path);
        ok = assembly ? open_info(tools, sources, assembly, NULL, error)
                      : match_source(tools, sources, path, error);
        LOCAL_BUFFER folder = {0};
        file_resolve(file_info(path).kind == FILE_FOLDER ? path : file_folder_of(path, &folder),
                     &tools->source_folder);
        assembly_free(assembly);
    }
    if (!ok) {
        info_close(&tools->info);
    }
    return ok;
}

bool debug_tools_open_with(DebugTools *tools, const DebugSources *sources, ArcError *error)
{
    debug_tools_close(tools);
    bool ok = read_names(tools, sources, error);
    debugger_set_names(tools->debugger, &tools->info.symbols, tools->commentary);
    tools->particles = particles_attach(tools->debugger, &tools->info);
    if (tools->particles) {
        tools->pixels = pixels_attach(tools->debugger, &tools->info, tools->particles);
    }
    return ok && (tools->pixels || arc_fail(error, "not enough memory"));
}
