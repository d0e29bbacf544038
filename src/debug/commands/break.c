/* The commands for breakpoints and watchpoints. */
#include <inttypes.h>
#include <string.h>

#include "base/bits.h"
#include "base/number.h"
#include "debug/engine/engine.h"

static void print_one(Debugger *debugger, const Breakpoint *point)
{
    debugger_print(debugger, "%s %u at %s", breakpoints_kind_name(point->kind), point->number,
                   debugger_describe(debugger, point->address).text);
    if (point->kind != BREAK_EXECUTE) {
        debugger_print(debugger, ", %u byte%s", (unsigned)point->length,
                       point->length == 1 ? "" : "s");
    }
    debugger_print(debugger, "%s%s%s%s", *point->condition ? " if " : "", point->condition,
                   point->temporary ? ", once" : "", point->enabled ? "" : ", disabled");
    if (point->hits > 0) {
        debugger_print(debugger, ", hit %" PRIu64 " time%s", point->hits,
                       point->hits == 1 ? "" : "s");
    }
    debugger_print(debugger, "\n");
}

void breakpoints_print(Debugger *debugger)
{
    if (!debugger_breakpoint(debugger, 0)) {
        debugger_print(debugger, "There are no breakpoints or watchpoints\n");
    }
    for (size_t i = 0; debugger_breakpoint(debugger, i); i++) {
        print_one(debugger, debugger_breakpoint(debugger, i));
    }
}

/* Reads any "if EXPR", and adds the point. */
static bool add(Request *request, Breakpoint *wanted)
{
    bool has_condition = request_take(request, "if");
    if (has_condition && request_is_done(request)) {
        return arc_fail(request->error, "expected a condition after 'if'");
    }
    if (!has_condition && !request_end(request)) {
        return false;
    }
    if (snprintf(wanted->condition, DEBUG_CONDITION_SIZE, "%s", request->rest) >=
        DEBUG_CONDITION_SIZE) {
        return arc_fail(request->error, "the condition is too long");
    }
    wanted->enabled = true;
    unsigned number = debugger_add_breakpoint(request->debugger, wanted, request->error);
    if (number != 0) {
        print_one(request->debugger, &breakpoints_find(request->debugger, number)->point);
    }
    return number != 0;
}

static bool add_breakpoint(Request *request, bool is_temporary)
{
    Breakpoint wanted = {.kind = BREAK_EXECUTE,
                         .address = debugger_pc(request->debugger),
                         .length = 4,
                         .temporary = is_temporary};
    Request ahead = *request;
    bool is_here = request_is_done(request) || request_take(&ahead, "if");
    return (is_here || request_address(request, &wanted.address)) && add(request, &wanted);
}

static bool set_break(Request *request)
{
    return add_breakpoint(request, false);
}

static bool set_temporary_break(Request *request)
{
    return add_breakpoint(request, true);
}

static bool add_watchpoint(Request *request, BreakKind kind)
{
    Request ahead = *request;
    Expression expression;
    if (expression_parse(&expression, &ahead.rest, request->debugger->symbols, NULL) &&
        expression_is_register(&expression)) {
        return arc_fail(request->error, "a register cannot be watched; for the memory that it "
                                        "points at, put it in square brackets");
    }
    Breakpoint wanted = {.kind = kind};
    return request_range(request, &wanted.address, &wanted.length) && add(request, &wanted);
}

static bool watch(Request *request)
{
    return add_watchpoint(request, BREAK_CHANGE);
}

static bool watch_reads(Request *request)
{
    return add_watchpoint(request, BREAK_READ);
}

static bool watch_accesses(Request *request)
{
    return add_watchpoint(request, BREAK_ACCESS);
}

/* The number is not an expression, or "1-3" and "1 -r5" would be sums. */
static BreakEntry *read_number(Request *request)
{
    uint64_t number = 0;
    const char *end = number_scan(request->rest, &number);
    if (!end || expression_name_length(end) > 0 || number > UINT32_MAX) {
        arc_fail(request->error, "expected a breakpoint's number; 'info breakpoints' lists them");
        return NULL;
    }
    request->rest = end + strspn(end, " \t");
    BreakEntry *entry = breakpoints_find(request->debugger, (unsigned)number);
    if (!entry) {
        arc_fail(request->error, "there is no breakpoint %u; 'info breakpoints' lists them",
                 (unsigned)number);
    }
    return entry;
}

static bool set_condition(Request *request)
{
    BreakEntry *entry = read_number(request);
    if (!entry ||
        !breakpoints_set_condition(request->debugger, entry, request->rest, request->error)) {
        return false;
    }
    print_one(request->debugger, &entry->point);
    return true;
}

typedef enum { DELETE, ENABLE, DISABLE } Change;

/* Changes those that are listed, or else all. A wrong number changes none. */
static bool change(Request *request, Change what)
{
    BreakTable *table = &request->debugger->breakpoints;
    request_take(request, "breakpoints");
    bool is_all = request_is_done(request), is_listed[DEBUG_MAX_BREAKPOINTS] = {false};
    while (!request_is_done(request)) {
        const BreakEntry *first = read_number(request);
        const BreakEntry *last = first && request_take(request, "-") ? read_number(request) : first;
        if (!last) {
            return false;
        }
        if (last->point.number < first->point.number) {
            return arc_fail(request->error, "a range goes from the lower number to the higher");
        }
        for (size_t i = 0; i < table->count; i++) {
            unsigned number = table->entries[i]->point.number;
            is_listed[i] |= number >= first->point.number && number <= last->point.number;
        }
        request_take(request, ",");
    }
    for (size_t i = table->count; i-- > 0;) {
        Breakpoint *point = &table->entries[i]->point;
        if ((is_all || is_listed[i]) && what == DELETE) {
            debugger_delete_breakpoint(request->debugger, point->number);
        } else if (is_all || is_listed[i]) {
            point->enabled = what == ENABLE;
        }
    }
    return true;
}

static bool delete_points(Request *request)
{
    return change(request, DELETE);
}

static bool enable(Request *request)
{
    return change(request, ENABLE);
}

static bool disable(Request *request)
{
    return change(request, DISABLE);
}

static bool clear(Request *request)
{
    Debugger *debugger = request->debugger;
    uint32_t address = debugger_pc(debugger);
    if (!request_is_done(request) &&
        !(request_address(request, &address) && request_end(request))) {
        return false;
    }
    const Breakpoint *point = debugger_find_breakpoint(debugger, BREAK_EXECUTE, address);
    if (!point) {
        return arc_fail(request->error, "there is no breakpoint at %s",
                        debugger_describe(debugger, address).text);
    }
    for (; point; point = debugger_find_breakpoint(debugger, BREAK_EXECUTE, address)) {
        debugger_delete_breakpoint(debugger, point->number);
    }
    return true;
}

#define WATCH_ARGUMENTS "WHERE[, LENGTH] [if EXPR]"
#define WATCH_DETAILS                                                                              \
    "WHERE is an address, with or without square brackets. LENGTH is in bytes, and is 4 unless\n"  \
    "given. The run stops after the instruction that made the access.\n"

static const Command commands[] = {
    {"break", "b br", "[WHERE] [if EXPR]", set_break,
     .summary = "Stop in front of the instruction at an address",
     .details = "It stops there even if the instruction's own condition will fail.\n"
                "Example: break 0x8100 if r0 == 5 && $frame > 100\n"},
    {"tbreak", "tb", "[WHERE] [if EXPR]", set_temporary_break, .summary = "The same, just once"},
    {"watch", "w", WATCH_ARGUMENTS, watch, .summary = "Stop when memory changes",
     .details = WATCH_DETAILS},
    {"rwatch", "", WATCH_ARGUMENTS, watch_reads, .summary = "Stop when memory is read",
     .details = WATCH_DETAILS},
    {"awatch", "", WATCH_ARGUMENTS, watch_accesses,
     .summary = "Stop when memory or a chip is read or written", .details = WATCH_DETAILS},
    {"condition", "", "N [EXPR]", set_condition,
     .summary = "Change or remove the condition of breakpoint N"},
    {"delete", "d", "[N...]", delete_points,
     .summary = "Delete breakpoints and watchpoints by number, or all",
     .details = "Example: delete 1 4-6\n"},
    {"clear", "", "[WHERE]", clear, .summary = "Delete the breakpoints at an address"},
    {"disable", "", "[N...]", disable, .summary = "Switch breakpoints off, by number or all"},
    {"enable", "", "[N...]", enable, .summary = "Switch them on again"},
};

const CommandSet break_commands = {"Stopping", commands, COUNT_OF(commands), NULL};
