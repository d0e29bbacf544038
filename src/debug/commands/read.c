/* The commands for reading a program: its routines, its references and the watch list. */
#include <string.h>

#include "debug/engine/engine.h"
#include "debug/engine/watch_list.h"

static bool read_code(Request *request)
{
    return request_list(request, true);
}

/* ---- The index ---- */

/* The view lists the findings in a pane, and so has only their count here. */
static bool print_index(Debugger *debugger)
{
    const Index *index = debugger_index(debugger);
    size_t count = 0;
    for (const IndexEntry *entry; (entry = index_entry(index, count)); count++) {
        if (!debugger->hides_places) {
            debugger_print(debugger, "0x%08X %-*s%s%s\n", (unsigned)entry->address,
                           *entry->text ? 31 : 0, entry->name.text, *entry->text ? " " : "",
                           entry->text);
        }
    }
    debugger_print(debugger, "%s: %zu", index->title, count + index->left_out);
    if (index->left_out > 0) {
        debugger_print(debugger, ", of which the first %zu are listed", count);
    }
    debugger_print(debugger, "\n");
    return true;
}

static bool routines(Request *request)
{
    index_routines(request->debugger, request->rest);
    return print_index(request->debugger);
}

static bool search(Request *request)
{
    if (request_is_done(request)) {
        return false;
    }
    index_search(request->debugger, request->rest);
    return print_index(request->debugger);
}

/* A label, or else the start of the routine that an address is in; by default the PC's. */
static bool read_routine(Request *request, uint32_t *address)
{
    const Symbols *symbols = request->debugger->symbols;
    bool is_given = !request_is_done(request);
    *address = debugger_pc(request->debugger);
    if (is_given && !(request_address(request, address) && request_end(request))) {
        return false;
    }
    const Symbol *routine = symbols_routine(symbols, *address);
    if (routine && !(is_given && symbols_at(symbols, *address))) {
        *address = routine->value;
    }
    return true;
}

static bool callers(Request *request)
{
    uint32_t address = 0;
    if (!read_routine(request, &address) || !breakpoints_check_code(address, request->error)) {
        return false;
    }
    index_callers(request->debugger, address);
    return print_index(request->debugger);
}

static bool touches(Request *request)
{
    const Symbol *symbol = symbols_find(request->debugger->symbols, request->rest);
    uint32_t address = 0, length = 0;
    if (symbol && symbol->kind == SYMBOL_CONSTANT) {
        index_uses(request->debugger, symbol);
    } else if (request_range(request, &address, &length) && request_end(request) &&
               breakpoints_check_data(address, length, request->error)) {
        index_touches(request->debugger, address, length);
    } else {
        return false;
    }
    return print_index(request->debugger);
}

/* ---- Headers ---- */

static void print_remark(Debugger *debugger, const Remark *remark)
{
    if (!remark || (!*remark->heading && remark->address != REMARK_NO_ADDRESS)) {
        debugger_print(debugger, "%s\n",
                       debugger->commentary ? "The source says no more of it"
                                            : "With --source, its commentary would be here");
        return;
    }
    bool is_definition = remark->address == REMARK_NO_ADDRESS;
    const char *const parts[] = {is_definition ? remark->code : remark->heading,
                                 is_definition ? remark->comment : remark->description,
                                 remark->arguments};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (*parts[i]) {
            debugger_print(debugger, "%s%s\n", i > 0 && !is_definition ? "\n" : "", parts[i]);
        }
    }
}

static bool about(Request *request)
{
    Debugger *debugger = request->debugger;
    const Symbol *symbol = symbols_find(debugger->symbols, request->rest);
    uint32_t address = 0;
    if (symbol && symbol->kind >= SYMBOL_VARIABLE) {
        debugger_print(debugger, "%s is %s 0x%X\n", symbol->name,
                       symbol->kind == SYMBOL_VARIABLE ? "the variable at" : "the constant",
                       (unsigned)symbol->value);
        print_remark(debugger, commentary_of_constant(debugger->commentary, symbol->name));
        return true;
    }
    if (!read_routine(request, &address)) {
        return false;
    }
    const Remark *remark = commentary_at(debugger->commentary, address);
    const Symbol *routine = symbols_routine(debugger->symbols, address);
    if (routine && !(remark && *remark->heading)) {
        address = routine->value;
    }
    debugger_print(debugger, "%s\n", debugger_describe(debugger, address).text);
    print_remark(debugger, commentary_at(debugger->commentary, address));
    return true;
}

/* ---- The watch list ---- */

static bool display(Request *request)
{
    Debugger *debugger = request->debugger;
    if (!request_is_done(request) && !watch_list_add(debugger, request->rest, request->error)) {
        return false;
    }
    if (!watch_list_item(debugger, 0)) {
        debugger_print(debugger, "The watch list is empty\n");
    }
    watch_list_print(debugger);
    return true;
}

static bool undisplay(Request *request)
{
    Debugger *debugger = request->debugger;
    uint32_t number = 0;
    if (request_is_done(request)) {
        debugger->watch_list.count = 0;
        return true;
    }
    if (!request_value(request, &number) || !request_end(request)) {
        return false;
    }
    if (number == 0 || !watch_list_item(debugger, number - 1)) {
        return arc_fail(request->error, "the watch list has no number %u; 'display' shows it",
                        (unsigned)number);
    }
    watch_list_remove(debugger, number - 1);
    return true;
}

static const Command commands[] = {
    {"read", "", "[WHERE[, COUNT]]", read_code, true,
     .summary = "List as the source has it, with constants, data and patches"},
    {"routines", "", "[TEXT]", routines,
     .summary = "List the routines, or those whose name or summary has some text"},
    {"search", "", "TEXT", search, .summary = "Find some text in the names and the commentary",
     .takes_text = true},
    {"about", "", "[WHERE|NAME]", about,
     .summary = "Show a routine's header, or what is said of a constant or variable"},
    {"callers", "", "[WHERE]", callers, .summary = "List what calls or branches to a routine",
     .details = "Calls through a table are found if they were made in the last frame.\n"},
    {"touches", "uses", "WHERE[, LENGTH]", touches,
     .summary = "List what reads or writes some memory, or uses a constant",
     .details = "Accesses through a pointer are found if they were made in the last frame.\n"},
    {"display", "", "[EXPR]", display, .summary = "Add to the watch list, which each stop shows",
     .details = "A variable's name stands for what it holds. Example: display [r10 + 24]\n"},
    {"undisplay", "", "[N]", undisplay, .summary = "Take one from the watch list, or all"},
};

const CommandSet read_commands = {"Reading", commands, COUNT_OF(commands), NULL};
