/* A line in a file for each instruction that is run forwards, with the registers that it changed.
 */
#include <inttypes.h>
#include <string.h>

#include "debug/engine/engine.h"
#include "host/file.h"

/* A trace may replace an earlier one, but not the game or a script that was named by a slip. */
static bool holds_something_else(const char *path)
{
    char start[64], word[9] = "";
    file_read_start(path, start, sizeof start);
    return !file_may_replace(path, NULL) &&
           (sscanf(start, "%*[0-9] %*8[0-9A-F] %8[0-9A-F]", word) != 1 || strlen(word) != 8);
}

bool trace_start(Debugger *debugger, const char *path, ArcError *error)
{
    if (holds_something_else(path)) {
        return arc_fail(error, "%s: a trace would overwrite this file; give it another name",
                        safe_text(path).text);
    }
    if (!debugger_end_trace(debugger, error)) {
        return false;
    }
    debugger->trace = (Trace){.file = file_create(path, error), .name = safe_text(path)};
    return debugger->trace.file != NULL;
}

bool debugger_end_trace(Debugger *debugger, ArcError *error)
{
    Trace *trace = &debugger->trace;
    if (!trace->file) {
        return true;
    }
    bool has_failed = ferror(trace->file);
    has_failed |= fclose(trace->file) != 0;
    trace->file = NULL;
    return !has_failed ||
           arc_fail(error, "%s: the trace could not all be written", trace->name.text);
}

void trace_before(Debugger *debugger)
{
    Trace *trace = &debugger->trace;
    if (!trace->file) {
        return;
    }
    /* A call may take several runs. An interrupt puts another instruction in the next one's place.
     */
    Instant now = instant_of(debugger->machine);
    if (now.in_call && trace->instruction == now.instructions) {
        return;
    }
    trace->instruction = instant_next_instruction(now);
    trace->code = debugger_disassemble(debugger, debugger_pc(debugger));
    for (unsigned i = 0; i < 16; i++) {
        trace->registers[i] = arc_cpu_register(debugger->cpu, i);
    }
}

static void write_changes(Debugger *debugger)
{
    Trace *trace = &debugger->trace;
    for (unsigned i = 0; i < PC; i++) {
        uint32_t value = arc_cpu_register(debugger->cpu, i);
        if (value != trace->registers[i]) {
            fprintf(trace->file, " R%u=%08X", i, (unsigned)value);
        }
    }
    uint32_t psr = arc_cpu_register(debugger->cpu, PC);
    if ((psr ^ trace->registers[PC]) & ARC_PSR_MASK) {
        fprintf(trace->file, " %s", describe_psr(psr).text);
    }
}

void trace_after(Debugger *debugger)
{
    Trace *trace = &debugger->trace;
    if (!trace->file || debugger_instruction(debugger) <= trace->instruction) {
        return;
    }
    const CodeLine *line = &trace->code;
    fprintf(trace->file, "%" PRIu64 " %08X %08X %-32s %-36s ;", trace->instruction,
            (unsigned)line->address, (unsigned)line->word,
            symbols_describe(debugger->symbols, line->address).text, line->text);
    if (line->passes) {
        write_changes(debugger);
    } else {
        fputs(" skipped", trace->file);
    }
    fputc('\n', trace->file);
    trace->lines++;
}
