/* The commands that look at the machine, or change it where it stands. */
#include <inttypes.h>
#include <string.h>

#include "arclander/video.h"
#include "base/bits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "debug/engine/engine.h"

enum { MAX_EXAMINED = 65536, MAX_STRING = 256, LISTED = 12, LISTED_BEFORE = 4 };

/* ---- Values ---- */

static void print_value(Debugger *debugger, uint32_t value)
{
    debugger_print(debugger, "0x%08X %u", (unsigned)value, (unsigned)value);
    if (value > INT32_MAX) {
        debugger_print(debugger, " (%d)", (int)(int32_t)value);
    }
    debugger_print(debugger, "\n");
}

static bool print(Request *request)
{
    Debugger *debugger = request->debugger;
    /* GDB's formats are allowed for, though both are always shown. */
    if (request_take(request, "/") && !request_take(request, "x") && !request_take(request, "d") &&
        !request_take(request, "u")) {
        return arc_fail(request->error, "'print' needs no format: it shows hex and decimal");
    }
    uint32_t value = 0, held = 0;
    if (!debugger_evaluate(debugger, request->rest, &value, request->error)) {
        return false;
    }
    print_value(debugger, value);
    const Symbol *symbol = symbols_find(debugger->symbols, request->rest);
    if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->value == value &&
        arc_machine_peek_word(debugger->machine, value, &held)) {
        debugger_print(debugger, "That is its address. [%s] is ", symbol->name);
        print_value(debugger, held);
    }
    return true;
}

static bool check(Request *request)
{
    Debugger *debugger = request->debugger;
    Expression expression;
    uint32_t value = 0, left = 0, right = 0;
    if (!expression_compile(&expression, request->rest, debugger->symbols, request->error) ||
        !expression_evaluate(&expression, debugger->machine, &value, request->error)) {
        return false;
    }
    if (value == 0 && expression_sides(&expression, debugger->machine, &left, &right)) {
        return arc_fail(request->error,
                        "assertion failed: %s; its sides are 0x%08X (%d) and 0x%08X (%d)",
                        safe_text(request->rest).text, (unsigned)left, (int)(int32_t)left,
                        (unsigned)right, (int)(int32_t)right);
    }
    return value != 0 ||
           arc_fail(request->error, "assertion failed: %s", safe_text(request->rest).text);
}

static bool assign(Debugger *debugger, const Place *place, uint32_t value, ArcError *error)
{
    if (!place->is_register) {
        uint8_t bytes[4];
        write_le32(bytes, value);
        return debugger_set_memory(debugger, place->address, bytes, place->size, error);
    }
    if (place->is_flag) {
        value = value ? place->mask : 0;
    }
    if (place->mask == ARC_PC_MASK && !breakpoints_check_code(value & ~ARC_PSR_FLAGS, error)) {
        return false;
    }
    uint32_t others = arc_cpu_register(debugger->cpu, place->number) & ~place->mask;
    return debugger_set_register(debugger, place->number, others | (value & place->mask), error);
}

static bool set(Request *request)
{
    Debugger *debugger = request->debugger;
    Expression target;
    Place place;
    uint32_t value = 0;
    if (!request_take(request, "var")) {
        request_take(request, "variable");
    }
    if (!expression_parse(&target, &request->rest, debugger->symbols, request->error) ||
        !expression_place(&target, debugger->machine, &place, request->error)) {
        return false;
    }
    request_take(request, "=");
    return request_value(request, &value) && request_end(request) &&
           assign(debugger, &place, value, request->error);
}

/* ---- Memory ---- */

typedef struct {
    uint32_t count, size;
    char style;
    bool as_source;
} Format;

static bool read_format(Request *request, Format *format)
{
    uint64_t count = 0;
    const char *after = number_scan_digits(request->rest, 10, &count);
    if (after) {
        format->count = (uint32_t)MIN(count, UINT32_MAX);
        request->rest = after;
    }
    for (; *request->rest && !strchr(" \t", *request->rest); request->rest++) {
        char letter = text_lower(*request->rest);
        if (strchr("bhw", letter)) {
            format->size = letter == 'b' ? 1 : letter == 'h' ? 2 : 4;
        } else if (strchr("xducsi", letter)) {
            format->style = letter;
        } else {
            return arc_fail(request->error,
                            "a format is a count, one of x d u c s i, and b h or w");
        }
    }
    request->rest += strspn(request->rest, " \t");
    format->size = strchr("cs", format->style) ? 1 : format->size;
    return true;
}

static void print_item(Debugger *debugger, const Format *format, uint32_t value)
{
    uint32_t sign = 1U << (8 * format->size - 1);
    switch (format->style) {
    case 'd': debugger_print(debugger, " %11d", (int)(int32_t)((value ^ sign) - sign)); break;
    case 'u': debugger_print(debugger, " %10u", (unsigned)value); break;
    case 'c':
        debugger_print(debugger, " %c", value >= ' ' && value <= '~' ? (int)value : '.');
        break;
    default: debugger_print(debugger, " 0x%0*X", 2 * (int)format->size, (unsigned)value); break;
    }
}

/* Each of these returns how many bytes it showed; 0 if they are not memory. */
static uint32_t print_row(Debugger *debugger, const Format *format, uint32_t address,
                          uint32_t count)
{
    uint8_t bytes[16] = {0};
    if (!arc_machine_peek(debugger->machine, address, bytes, count * format->size)) {
        return 0;
    }
    debugger_print(debugger, "%s:", debugger_describe(debugger, address).text);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t word[4] = {0};
        memcpy(word, bytes + i * format->size, format->size);
        print_item(debugger, format, read_le32(word));
    }
    debugger_print(debugger, "\n");
    return count * format->size;
}

static uint32_t print_string(Debugger *debugger, uint32_t address)
{
    uint8_t bytes[MAX_STRING];
    uint32_t length = 0;
    bool is_ended = false;
    while (!is_ended && length < MAX_STRING &&
           arc_machine_peek(debugger->machine, address + length, &bytes[length], 1)) {
        is_ended = bytes[length++] == 0;
    }
    if (length > 0) {
        debugger_print(debugger, "%s: \"", debugger_describe(debugger, address).text);
        safe_text_append(&debugger->output, bytes, length - is_ended);
        debugger_print(debugger, "\"\n");
    }
    return length;
}

static uint32_t print_instruction(Debugger *debugger, const Format *format, uint32_t address,
                                  bool is_last)
{
    CodeLine (*line_at)(const Debugger *, uint32_t) =
        format->as_source ? debugger_code_line : debugger_disassemble;
    CodeLine line = line_at(debugger, address);
    if (!line.is_memory) {
        return 0;
    }
    if (line.label) {
        debugger_print(debugger, ".%s\n", line.label);
    }
    debugger_print_code(debugger, &line, format->as_source);
    /* A comment that several instructions share comes after them all. */
    const Remark *next = line_at(debugger, address + 4).remark;
    if (line.remark && (is_last || !next || next->comment != line.remark->comment)) {
        debugger_print_comment(debugger, line.remark->comment);
    }
    return 4;
}

static bool print_memory(Request *request, const Format *format, uint32_t *address)
{
    Debugger *debugger = request->debugger;
    if (format->count < 1 || format->count > MAX_EXAMINED) {
        return arc_fail(request->error, "the count must be from 1 to %d", MAX_EXAMINED);
    }
    for (uint32_t left = format->count; left > 0;) {
        uint32_t count = 1, shown = 0;
        if (format->style == 'i') {
            *address &= ~3U;
            shown = print_instruction(debugger, format, *address, left == 1);
        } else if (format->style == 's') {
            shown = print_string(debugger, *address);
        } else {
            count = MIN(left, format->size == 4 ? 4U : 8U);
            shown = print_row(debugger, format, *address, count);
        }
        if (shown == 0) {
            return arc_fail(request->error, "there is no memory at 0x%08X", (unsigned)*address);
        }
        *address += shown;
        left -= count;
    }
    return true;
}

/* Reads [WHERE[, COUNT]], and leaves alone what is not given. */
static bool read_span(Request *request, uint32_t *address, uint32_t *count)
{
    if (!request_is_done(request) && !request_value(request, address)) {
        return false;
    }
    request_take(request, ",");
    return request_is_done(request) || (request_value(request, count) && request_end(request));
}

static bool examine(Request *request)
{
    Format format = {.count = 1, .size = 4, .style = 'x'};
    uint32_t *address = &request->debugger->next_examined;
    return (!request_take(request, "/") || read_format(request, &format)) &&
           read_span(request, address, &format.count) && print_memory(request, &format, address);
}

bool request_list(Request *request, bool as_source)
{
    Debugger *debugger = request->debugger;
    Format format = {.count = LISTED, .size = 4, .style = 'i', .as_source = as_source};
    uint32_t *address = &debugger->next_listed, word = 0;
    if (*address == 0) {
        *address = debugger_pc(debugger);
        for (int i = 0;
             i < LISTED_BEFORE && arc_machine_peek_word(debugger->machine, *address - 4, &word);
             i++) {
            *address -= 4;
        }
    }
    return read_span(request, address, &format.count) && print_memory(request, &format, address);
}

static bool list(Request *request)
{
    return request_list(request, false);
}

/* ---- The state of things ---- */

static bool show_registers(Request *request)
{
    Debugger *debugger = request->debugger;
    if (!request_is_done(request)) {
        return print(request); /* GDB's "info registers r0" */
    }
    for (unsigned i = 0; i < PC; i++) {
        debugger_print(debugger, "R%-2u 0x%08X%s", i, (unsigned)arc_cpu_register(debugger->cpu, i),
                       i % 4 == 3 ? "\n" : "  ");
    }
    debugger_print(debugger, "PC  0x%08X\nPSR %s\n", (unsigned)debugger_pc(debugger),
                   describe_psr(arc_cpu_register(debugger->cpu, PC)).text);
    return true;
}

static bool show_chips(Request *request)
{
    Debugger *debugger = request->debugger;
    ArcChipRegister registers[ARC_MAX_CHIP_REGISTERS];
    size_t count = arc_chip_registers(debugger->machine, registers);
    for (size_t i = 0; i < count; i++) {
        debugger_print(debugger, "%-5s %-28s 0x%08X\n", registers[i].chip, registers[i].name,
                       (unsigned)registers[i].value);
    }
    ArcBeam beam = arc_video_beam(debugger->machine);
    debugger_print(debugger, "The beam is at line %d, pixel %d%s\n", beam.line, beam.pixel,
                   beam.flyback ? ", in flyback" : "");
    return request_end(request);
}

static bool show_breakpoints(Request *request)
{
    breakpoints_print(request->debugger);
    return request_end(request);
}

static bool show_history(Request *request)
{
    History *history = request->debugger->history;
    Instant oldest = history_oldest(history), newest = history_newest(history);
    debugger_print(request->debugger,
                   "The history runs from instruction %" PRIu64 " to %" PRIu64
                   ": %.1f seconds, in %.1f MB\n",
                   instant_next_instruction(oldest), instant_next_instruction(newest),
                   (double)(newest.time - oldest.time) / (double)ARC_SECOND,
                   (double)history_bytes(history) / (double)MEGABYTE);
    return request_end(request);
}

static bool show_place(Request *request)
{
    debugger_print_place(request->debugger);
    return request_end(request);
}

static bool show_symbols(Request *request)
{
    Debugger *debugger = request->debugger;
    size_t before = debugger->output.size;
    for (size_t i = 0; i < symbols_count(debugger->symbols); i++) {
        const Symbol *symbol = symbols_item(debugger->symbols, i);
        const char *part = symbol->name;
        while (*part && !text_starts_with(part, request->rest)) {
            part++;
        }
        if (*part) {
            debugger_print(debugger, "0x%08X %s\n", (unsigned)symbol->value, symbol->name);
        }
    }
    if (debugger->output.size == before) {
        debugger_print(debugger, "There are no such names\n");
    }
    return true;
}

static bool info(Request *request)
{
    static const struct {
        const char *name;
        bool (*show)(Request *request);
    } topics[] = {{"registers", show_registers},     {"breakpoints", show_breakpoints},
                  {"watchpoints", show_breakpoints}, {"chips", show_chips},
                  {"history", show_history},         {"place", show_place},
                  {"symbols", show_symbols}};
    char word[SYMBOL_NAME_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)expression_name_length(request->rest), request->rest);
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; *word && i < COUNT_OF(topics); i++) {
        if (text_starts_with(topics[i].name, word) && request_take(request, word)) {
            return topics[i].show(request);
        }
        suggest_consider(&suggestion, topics[i].name);
    }
    return suggestion.best
               ? arc_fail(request->error, "unknown topic '%s'; did you mean '%s'?", word,
                          suggestion.best)
               : arc_fail(request->error, "unknown topic '%s'; 'help info' lists them", word);
}

static bool backtrace(Request *request)
{
    debugger_print_backtrace(request->debugger);
    return request_end(request);
}

/* ---- Measuring ---- */

static bool trace(Request *request)
{
    Debugger *debugger = request->debugger;
    if (!request_can_write(request)) {
        return false;
    }
    if (text_equal(request->rest, "on")) {
        return arc_fail(request->error, "a trace needs a file, as in 'trace run.txt'");
    }
    if (!text_equal(request->rest, "off")) {
        return !request_is_done(request) && trace_start(debugger, request->rest, request->error);
    }
    if (debugger->trace.file) {
        debugger_print(debugger, "Traced %" PRIu64 " instructions to %s\n", debugger->trace.lines,
                       debugger->trace.name.text);
    }
    return debugger_end_trace(debugger, request->error);
}

static const Command commands[] = {
    {"print", "p", "EXPR", print, .summary = "Show a value in hex and in decimal",
     .details = "A name stands for an address, so [NAME] is what a variable holds.\n"
                "See 'help expressions'.\n"},
    {"x", "", "[/FORMAT] [WHERE[, COUNT]]", examine, .summary = "Show memory",
     .details = "FORMAT is a count, then x (hex), d (signed), u (unsigned), c (characters),\n"
                "s (strings) or i (instructions), then b (bytes), h (halves) or w (words).\n"
                "With no address, it goes on from the last. Example: x/8xw r10\n"},
    {"list", "l disassemble disas", "[WHERE[, COUNT]]", list, true,
     .summary = "Show the code at the PC or at an address"},
    {"registers", "regs", "", show_registers, .summary = "Show the registers and flags"},
    {"backtrace", "bt where", "", backtrace, .summary = "Show the calls in progress",
     .details = "'by way of' names the routine that was called, if it has since branched away.\n"},
    {"chips", "", "", show_chips, .summary = "Show MEMC, VIDC and IOC, and where the beam is"},
    {"info", "i", "TOPIC", info, .summary = "Show the breakpoints, history, place or symbols",
     .details = "The topics are registers, breakpoints, chips, history, place and symbols.\n"
                "'info symbols TEXT' lists the names that contain TEXT.\n",
     .words = "registers breakpoints chips history place symbols"},
    {"set", "", "PLACE = EXPR", set, .summary = "Change a register, a flag or memory",
     .details = "Examples: set r0 = 5, set $z = 1, set [0x9000] = -1, set byte[r14] = 12\n"
                "In the past, this drops the old future.\n"},
    {"assert", "", "EXPR", check, .summary = "Fail unless an expression is true"},
    {"profile", "", "[FRAME|FIRST-LAST|all] [of ROUTINE[, ROUTINE]... [> FILE]]", request_profile,
     .summary = "Show each routine's ticks and calls in the last frame, another, or a range",
     .details = "'Own ticks' leaves out what a routine called; 'All ticks' includes it.\n"
                "With 'of', gives CSV of those routines' ticks and share, frame by frame.\n"},
    {"trace", "", "FILE|off", trace, .summary = "Write each instruction that runs to a file",
     .words = "off"},
};

const CommandSet look_commands = {"Looking and changing", commands, COUNT_OF(commands), NULL};
