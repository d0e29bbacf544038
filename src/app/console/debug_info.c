/* --debug-info: the program's names and source lines, in a file for GDB. */
#include "debug/gdb/debug_info.h"

#include "app/cli/report.h"
#include "app/console/front.h"
#include "formats/program/origin.h"
#include "host/file.h"
#include "lander/releases.h"

/* A packed program is not yet in memory as it will run, nor is one that a ROM is to start. So a
 * spare machine is given it. */
static bool describe(const Session *session, Buffer *elf, size_t *lines, ArcError *error)
{
    const DebugTools *tools = &session->tools;
    const ArcProgram *program = &session->run.program;
    const char *folder = buffer_text(program_assembly(program) ? &program->origin->source.top
                                                               : &tools->source_folder);
    if (!program->image.bytes || tools->are_for_a_state) {
        *lines = debug_info_write(tools->debugger, folder, elf);
        return true;
    }
    ArcImage image = program->image;
    LOCAL_BUFFER unpacked = {0};
    ArcMachine *machine = arc_machine_create(&(ArcConfig){.megabytes = 4}, error);
    bool ok = machine && info_unpack(&tools->info, &image, &unpacked, error) &&
              arc_machine_load(machine, &image, error);
    Debugger *debugger = ok ? debugger_create(machine, NULL) : NULL;
    if (debugger) {
        debugger_set_names(debugger, &tools->info.symbols, tools->commentary);
        *lines = debug_info_write(debugger, folder, elf);
    }
    elf->failed |= !debugger;
    debugger_destroy(debugger);
    arc_machine_destroy(machine);
    return ok;
}

/* As in the window, Lander's source is used unasked if it lies near the game, and matches. */
static bool look_for_source(Session *session, ArcError *error)
{
    DebugTools *tools = &session->tools;
    LOCAL_BUFFER source = {0};
    bool ok = true;
    if (!tools->commentary && !tools->are_for_a_state && info_is_lander(&tools->info) &&
        lander_find_source(session->run.launch.image, &source)) {
        DebugSources sources = {&session->run.program.image, .symbols = session->run.launch.symbols,
                                .source = buffer_text(&source), .is_source_unasked = true};
        ok = debug_tools_open_with(tools, &sources, error);
    }
    return ok;
}

int front_debug_info(Session *session, const char *path)
{
    ArcError error;
    LOCAL_BUFFER elf = {0};
    size_t lines = 0;
    bool ok = (symbols_count(&session->tools.info.symbols) > 0 ||
               arc_fail(&error, "this program has no names; open its source, or give --symbols")) &&
              (file_may_replace(path, DEBUG_INFO_START) ||
               arc_fail(&error, "%s: --debug-info would overwrite this file; give it another name",
                        safe_text(path).text)) &&
              look_for_source(session, &error) && describe(session, &elf, &lines, &error) &&
              (!elf.failed || arc_fail(&error, "not enough memory")) &&
              file_write(path, elf.bytes, elf.size, &error) && session_begin(session, &error);
    if (ok && lines == 0) {
        report("%s has names but no source lines; --source would give them", safe_text(path).text);
    }
    return ok ? STATUS_SUCCESS : report_failure(&error);
}
