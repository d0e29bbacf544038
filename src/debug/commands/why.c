/* The command that says where a value came from. */
#include <inttypes.h>

#include "debug/engine/engine.h"
#include "debug/why/why.h"

enum { MOST_LINES = 120, CODE_COLUMN = 72, DEEPEST_INDENT = 24 };

typedef struct {
    Debugger *debugger;
    ARRAY(size_t) shown;
    ArcError *error;
} Printer;

/* The same step, if its inputs have been printed already; or NULL. */
static const size_t *find_shown(const Printer *printer, const WhyNode *node)
{
    for (size_t i = 0; i < printer->shown.count; i++) {
        const WhyNode *other = why_node(printer->debugger, printer->shown.items[i]);
        if (why_is_same(other, node) && other->is_open && !other->is_detail) {
            return &printer->shown.items[i];
        }
    }
    return NULL;
}

static void print_node(Debugger *debugger, size_t number, unsigned depth, const size_t *same,
                       bool is_shut)
{
    static const char *const roles[] = {"", "as ", "at ", "inside: "};
    const WhyNode *node = why_node(debugger, number);
    size_t start = debugger->output.size;
    debugger_print(debugger, "%3zu%c %*s%s%s = ", number, is_shut && !same ? '+' : ' ',
                   (int)MIN(depth, DEEPEST_INDENT), "", roles[node->role], node->name);
    bool is_small = (int32_t)node->value >= -9999 && (int32_t)node->value <= 9999;
    debugger_print(debugger, is_small ? "%d" : "0x%08X", (int)(int32_t)node->value);
    if (same) {
        debugger_print(debugger, ": as in step %zu\n", *same);
        return;
    }
    debugger_print(debugger, ": %s", node->formula);
    if (node->instruction) {
        size_t width = debugger->output.size - start;
        debugger_print(debugger, "%*s  0x%X %s%s%s", (int)(CODE_COLUMN - MIN(width, CODE_COLUMN)),
                       "", (unsigned)node->address, node->code, *node->comment ? "  ; " : "",
                       node->comment);
    }
    debugger_print(debugger, "\n");
}

static bool print_tree(Printer *printer, size_t number, unsigned depth)
{
    Debugger *debugger = printer->debugger;
    WhyNode node = *why_node(debugger, number);
    const size_t *same = node.can_open && !node.is_detail ? find_shown(printer, &node) : NULL;
    bool opens = !same && (depth == 0 || (!node.is_detail && printer->shown.count < MOST_LINES));
    if (opens && !why_open(debugger, number, printer->error)) {
        return false;
    }
    /* A skipped instruction changes nothing, so it takes just a line, and its condition is shut. */
    bool is_brief = node.kind == WHY_SKIPPED && depth > 0;
    print_node(debugger, number, depth, same, node.can_open && (!opens || is_brief));
    array_push(&printer->shown, number);
    node = *why_node(debugger, number);
    for (size_t i = node.first; opens && i < node.first + (is_brief ? 1 : node.count); i++) {
        bool is_repeat =
            i > node.first && why_is_same(why_node(debugger, i), why_node(debugger, i - 1));
        if (!is_repeat && !print_tree(printer, i, depth + !is_brief)) {
            return false;
        }
    }
    return true;
}

/* NULL unless the value began there. All the words of a table have the table's name. */
static const char *origin_name(const Debugger *debugger, size_t number)
{
    const WhyNode *node = why_node(debugger, number);
    const Symbol *table = symbols_routine(debugger->symbols, node->memory);
    switch (node->kind) {
    case WHY_OS: return node->formula;
    case WHY_CONSTANT:
        if (node->instruction || node->role == WHY_ADDRESS) {
            return NULL;
        }
        return table && node->name[0] == '[' ? table->name : node->name;
    case WHY_DEVICE:
    case WHY_EARLIER:
    case WHY_INITIAL:
    case WHY_OUTSIDE: return node->name;
    default: return NULL;
    }
}

static void print_origins(const Printer *printer)
{
    Debugger *debugger = printer->debugger;
    unsigned count = 0;
    for (size_t i = 1; i < printer->shown.count; i++) {
        const char *name = origin_name(debugger, printer->shown.items[i]);
        for (size_t j = 1; name && j < i; j++) {
            const char *other = origin_name(debugger, printer->shown.items[j]);
            name = other && strcmp(other, name) == 0 ? NULL : name;
        }
        if (name) {
            debugger_print(debugger, "%s%s", count++ ? ", " : "It comes from ", name);
        }
    }
    debugger_print(debugger, "%s", count ? "\n" : "");
}

static bool print_from(Request *request, uint32_t number)
{
    Printer printer = {request->debugger, .error = request->error};
    bool ok = print_tree(&printer, number, 0);
    if (ok) {
        print_origins(&printer);
    }
    array_free(&printer.shown);
    return ok;
}

/* Takes a keyword only if a number follows, since a variable may have its name. */
static bool take_step(Request *request, const char *keyword)
{
    Request ahead = *request;
    bool is_next = request_take(&ahead, keyword) && *ahead.rest >= '0' && *ahead.rest <= '9';
    *request = is_next ? ahead : *request;
    return is_next;
}

static bool go_to_step(Request *request, uint32_t number)
{
    const WhyNode *node = why_node(request->debugger, number);
    if (!node->instruction) {
        return arc_fail(request->error, "step %u is no instruction's", (unsigned)number);
    }
    debugger_travel(request->debugger, node->instruction, "");
    return true;
}

static void print_heading(Debugger *debugger)
{
    const WhyNode *root = why_node(debugger, 0);
    if (root->copied_by) {
        debugger_print(debugger, "It was last copied by %s, instruction %" PRIu64 "\n",
                       debugger_describe(debugger, root->copy_address).text, root->copied_by);
    }
    if (root->instruction) {
        debugger_print(
            debugger, "It was made by %s, after frame %" PRIu64 ", instruction %" PRIu64 "\n",
            debugger_describe(debugger, root->address).text, root->frame, root->instruction);
    }
    if (root->is_last_change) {
        debugger_print(debugger, "That is its last change; 'last-write' also finds a later store "
                                 "of the same value\n");
    }
}

static bool why(Request *request)
{
    Debugger *debugger = request->debugger;
    bool goes = take_step(request, "go");
    if (goes || take_step(request, "open")) {
        uint32_t number = 0;
        return request_value(request, &number) && request_end(request) &&
               why_open(debugger, number, request->error) &&
               (goes ? go_to_step : print_from)(request, number);
    }
    if (!why_ask(debugger, request->rest, request->error)) {
        return false;
    }
    debugger_print(debugger, "%s\n", why_summary(debugger));
    if (debugger->hides_places) {
        return true;
    }
    print_heading(debugger);
    return print_from(request, 0);
}

static const Command commands[] = {
    {"why", "", "WHAT", why, .summary = "Show where a value came from",
     .details = "WHAT is a register, a flag such as $z, a variable, [ADDRESS] or byte[ADDRESS].\n"
                "Each line is a step, and those beneath it are its inputs. 'why open N' opens one\n"
                "that is marked +, and 'why go N' goes to its instruction.\n"},
    {"table", "", "[at WHERE] EXPR[, EXPR]... [if EXPR] [> FILE]", request_table,
     .summary = "List values at every frame of the history, or every visit to an address",
     .details = "The answer is CSV. A variable's name stands for what it holds.\n"
                "Example: table at 0x8540 r0, [r10 + 4] if r0 < 0 > values.csv\n"},
};

const CommandSet why_commands = {"Explaining", commands, COUNT_OF(commands), NULL};
