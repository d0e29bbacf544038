/* The debugger's life, its stops, and looking at the machine. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "debug/edit/patches.h"
#include "debug/engine/engine.h"
#include "debug/engine/watch_list.h"

static void read_registers(const Debugger *debugger, uint32_t registers[16])
{
    for (unsigned i = 0; i < 16; i++) {
        registers[i] = arc_cpu_register(debugger->cpu, i);
    }
}

static void note_stop(Debugger *debugger, DebugStopKind kind)
{
    DebugStop *stop = &debugger->stop;
    *stop = (DebugStop){.kind = kind, .serial = stop->serial + 1};
    memcpy(stop->previous, debugger->registers, sizeof stop->previous);
    read_registers(debugger, debugger->registers);
    job_forget(debugger);
    debugger->direction = STOPPED;
    debugger->next_listed = 0;
}

Debugger *debugger_create(ArcMachine *machine, const DebugHost *host)
{
    Debugger *debugger = calloc(1, sizeof *debugger);
    KnownMap *known_map = calloc(1, sizeof *known_map);
    History *history = debugger && known_map ? history_create(machine) : NULL;
    if (!history) {
        free(known_map);
        free(debugger);
        return NULL;
    }
    debugger->machine = machine;
    debugger->cpu = arc_machine_cpu(machine);
    debugger->history = history;
    debugger->host = host ? *host : (DebugHost){0};
    debugger->symbols = &debugger->no_symbols;
    debugger->known_map = known_map;
    debugger->began_at_power_on = instant_of(machine).instructions == 0;
    debugger_add_commands(debugger, &read_commands);
    debugger_add_commands(debugger, &why_commands);
    read_registers(debugger, debugger->registers);
    note_stop(debugger, DEBUG_STOP_START);
    return debugger;
}

void debugger_destroy(Debugger *debugger)
{
    if (!debugger) {
        return;
    }
    while (debugger_breakpoint(debugger, 0)) {
        debugger_delete_breakpoint(debugger, debugger_breakpoint(debugger, 0)->number);
    }
    debugger_end_trace(debugger, NULL);
    why_forget(debugger);
    job_forget(debugger);
    history_destroy(debugger->history);
    array_free(&debugger->added_commands);

    array_free(&debugger->watch_list);
    array_free(&debugger->index.entries);
    code_map_free(&debugger->known_map->map);
    free(debugger->known_map);

    buffer_free(&debugger->output);
    free(debugger);
}

void debugger_set_names(Debugger *debugger, const Symbols *symbols, const Commentary *commentary)
{
    debugger->symbols = symbols ? symbols : &debugger->no_symbols;
    debugger->commentary = commentary;

    memset(&debugger->stacks, 0, sizeof debugger->stacks);
    debugger->has_profile = false;
    debugger->names_serial++;
    job_forget(debugger);
    why_forget(debugger);
    debugger->index.entries.count = 0;
    debugger->index.title[0] = '\0';
    debugger->stop.serial++;
}

void debugger_restart(Debugger *debugger)
{
    history_clear(debugger->history);
    debugger->began_at_power_on = instant_of(debugger->machine).instructions == 0;
    read_registers(debugger, debugger->registers);
    note_stop(debugger, DEBUG_STOP_START);
}

bool debugger_began_at_power_on(const Debugger *debugger)
{
    return debugger->began_at_power_on;
}

ArcMachine *debugger_machine(const Debugger *debugger)
{
    return debugger->machine;
}

History *debugger_history(const Debugger *debugger)
{
    return debugger->history;
}

const Symbols *debugger_symbols(const Debugger *debugger)
{
    return debugger->symbols;
}

/* ---- Output ---- */

Buffer *debugger_output(Debugger *debugger)
{
    return &debugger->output;
}

void debugger_show_places(Debugger *debugger, bool on)
{
    debugger->hides_places = !on;
}

void debugger_print(Debugger *debugger, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&debugger->output, format, arguments);
    va_end(arguments);
}

AddressText debugger_describe(const Debugger *debugger, uint32_t address)
{
    AddressText result;
    SymbolText name = symbols_describe(debugger->symbols, address);
    snprintf(result.text, sizeof result.text, "0x%X%s%s%s", (unsigned)address,
             *name.text ? " <" : "", name.text, *name.text ? ">" : "");
    return result;
}

PsrText describe_psr(uint32_t psr)
{
    static const char modes[4][4] = {"USR", "FIQ", "IRQ", "SVC"};
    PsrText result;
    snprintf(result.text, sizeof result.text, "%c%c%c%c %c%c %s", psr & ARC_PSR_N ? 'N' : 'n',
             psr & ARC_PSR_Z ? 'Z' : 'z', psr & ARC_PSR_C ? 'C' : 'c', psr & ARC_PSR_V ? 'V' : 'v',
             psr & ARC_PSR_I ? 'I' : 'i', psr & ARC_PSR_F ? 'F' : 'f', modes[psr & ARC_PSR_MODE]);
    return result;
}

void debugger_print_comment(Debugger *debugger, const char *comment)
{
    while (*comment) {
        int length = (int)strcspn(comment, "\n");
        debugger_print(debugger, "%14s; %.*s\n", "", length, comment);
        comment += length + (comment[length] != '\0');
    }
}

void debugger_print_code(Debugger *debugger, const CodeLine *line, bool marks_patch)
{
    uint32_t address = line->address;
    const char *mark = debugger_find_breakpoint(debugger, BREAK_EXECUTE, address) ? " *" : "";
    debugger_print(debugger, "%-2s%c%08X  ", line->is_current ? "=>" : mark,
                   marks_patch && debugger_is_patched(debugger, address) ? '+' : ' ',
                   (unsigned)address);
    if (!line->is_memory) {
        debugger_print(debugger, "(no memory)\n");
        return;
    }
    debugger_print(debugger, "%08X  %s", (unsigned)line->word, line->text);
    if (line->is_current && line->word >> 28 != 0xE) {
        debugger_print(debugger, "    (will %s)", line->passes ? "run" : "be skipped");
    }
    debugger_print(debugger, "\n");
}

void debugger_print_place(Debugger *debugger)
{
    ArcStatus status = arc_machine_status(debugger->machine);
    bool is_past =
        instant_compare(instant_of(debugger->machine), history_newest(debugger->history)) < 0;
    debugger_print(debugger, "%s, after frame %" PRIu64 ", instruction %" PRIu64 "%s%s\n",
                   debugger_describe(debugger, debugger_pc(debugger)).text, status.frames,
                   debugger_instruction(debugger), status.in_call ? ", inside the call" : "",
                   is_past ? ", in the past" : "");
    CodeLine line = debugger_disassemble(debugger, debugger_pc(debugger));
    debugger_print_code(debugger, &line, false);
    debugger_print_comment(debugger, line.remark ? line.remark->comment : "");
}

/* ---- Stopping ---- */

const DebugStop *debugger_stop(const Debugger *debugger)
{
    return &debugger->stop;
}

void debugger_halt(Debugger *debugger, DebugStopKind kind, const char *format, ...)
{
    note_stop(debugger, kind);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(debugger->stop.reason, sizeof debugger->stop.reason, format, arguments);
    va_end(arguments);
    if (*debugger->stop.reason) {
        debugger_print(debugger, "%s\n", debugger->stop.reason);
    }
    if (kind != DEBUG_STOP_EXIT && !debugger->hides_places) {
        debugger_print_place(debugger);
        watch_list_print(debugger);
    }
    if (debugger->trace.file) {
        fflush(debugger->trace.file);
    }
}

void debugger_abandon(Debugger *debugger)
{
    if (debugger->direction == BACKWARDS) {
        history_seek(debugger->history, debugger->search.origin);
    }
    job_forget(debugger);
    debugger->direction = STOPPED;
}

void debugger_pause(Debugger *debugger)
{
    if (debugger_is_running(debugger)) {
        debugger_abandon(debugger);
        note_stop(debugger, DEBUG_STOP_INTERRUPT);
    }
}

void debugger_interrupt(Debugger *debugger)
{
    debugger_abandon(debugger);
    debugger_halt(debugger, DEBUG_STOP_INTERRUPT, "Interrupted");
}

bool debugger_is_running(const Debugger *debugger)
{
    return debugger->direction != STOPPED;
}

/* ---- Looking and editing ---- */

uint32_t debugger_pc(const Debugger *debugger)
{
    return arc_cpu_register(debugger->cpu, PC) & ARC_PC_MASK;
}

uint64_t debugger_instruction(const Debugger *debugger)
{
    return instant_next_instruction(instant_of(debugger->machine));
}

bool debugger_evaluate(Debugger *debugger, const char *expression, uint32_t *value, ArcError *error)
{
    Expression compiled;
    return expression_compile(&compiled, expression, debugger->symbols, error) &&
           expression_evaluate(&compiled, debugger->machine, value, error);
}

static bool check_set(Debugger *debugger, const ArcInput *set, ArcError *error)
{
    ArcStatus status = arc_machine_status(debugger->machine);
    if (status.has_ended) {
        return arc_fail(error, "the program has ended; step back before changing anything");
    }
    if (set->kind == ARC_INPUT_SET_REGISTER) {
        return set->code != PC || !status.in_call ||
               arc_fail(error, "the OS is in the middle of a call; 'stepi' finishes it");
    }
    /* Storing what is there changes nothing, and fails for ROM. */
    uint8_t bytes[4];
    size_t size = set->kind == ARC_INPUT_SET_BYTE ? 1 : 4;
    return (arc_machine_peek(debugger->machine, set->address, bytes, size) &&
            arc_machine_poke(debugger->machine, set->address, bytes, size)) ||
           arc_fail(error, "there is no memory at 0x%08X", (unsigned)set->address);
}

bool debugger_set(Debugger *debugger, const ArcInput *sets, size_t count, ArcError *error)
{
    if (debugger->direction == BACKWARDS) {
        debugger_pause(debugger);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = check_set(debugger, &sets[i], error);
    }
    if (!ok) {
        return false;
    }
    history_warn_of_edit(debugger->history);
    for (size_t i = 0; ok && i < count; i++) {
        ok = arc_input_at_once(debugger->machine, &sets[i]);
    }
    history_note_edit(debugger->history);
    debugger->stop.serial++;
    return ok || arc_fail(error, "not enough memory");
}

bool debugger_set_register(Debugger *debugger, unsigned number, uint32_t value, ArcError *error)
{
    ArcInput set = {ARC_INPUT_SET_REGISTER, .code = (uint8_t)number, .value = value};
    return number <= PC ? debugger_set(debugger, &set, 1, error)
                        : arc_fail(error, "there is no register %u", number);
}

bool debugger_set_memory(Debugger *debugger, uint32_t address, const void *bytes, size_t length,
                         ArcError *error)
{
    ARRAY(ArcInput) sets = {0};
    for (uint32_t done = 0, size; done < length; done += size) {
        const uint8_t *next = (const uint8_t *)bytes + done;
        size = length - done >= 4 ? 4 : 1;
        array_push(&sets, (ArcInput){size == 4 ? ARC_INPUT_SET_WORD : ARC_INPUT_SET_BYTE,
                                     .address = address + done,
                                     .value = size == 4 ? read_le32(next) : *next});
    }
    bool ok = sets.failed ? arc_fail(error, "not enough memory")
                          : debugger_set(debugger, sets.items, sets.count, error);
    array_free(&sets);
    return ok;
}
