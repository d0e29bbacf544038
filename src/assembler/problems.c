/* Putting failures into words, and the limit on work. */
#include <string.h>

#include "assembler/internal.h"
#include "base/safe_text.h"

enum {
    MAX_PROBLEMS = 50,
    MAX_DEPTH = 128,
    MAX_WORK = 36000000, /* about one for each character that is run */
};

static unsigned column_of(const char *text, size_t offset)
{
    unsigned column = 1;
    for (size_t i = 0; i < offset && text[i]; i++) {
        column += !utf8_is_continuation((uint8_t)text[i]);
    }
    return column;
}

static void append_place(const Assembler *as, const AssemblyProblem *problem, Buffer *report)
{
    const AssemblyLine *line =
        problem->line == ASSEMBLY_NO_LINE ? NULL : line_at(as, problem->line);
    if (line && line->number == 0) {
        buffer_printf(report, "%s %s", line->file, line->text);
        return;
    }
    buffer_printf(report, "%s%s", as->input.prefix, line ? line->file : as->input.path);
    if (line) {
        buffer_printf(report, ":%u:%u", line->number, problem->column);
    }
}

static void add_problem(Assembler *as, uint32_t line, size_t offset, const Buffer *message)
{
    if ((uint32_t)as->problems.count >= MAX_PROBLEMS) {
        return;
    }
    AssemblyProblem problem = {.line = line, .column = 1};
    if (line != ASSEMBLY_NO_LINE) {
        problem.column = column_of(line_at(as, line)->text, offset);
    }
    Buffer place = {0}, report = {0};
    append_place(as, &problem, &place);
    safe_text_append(&report, place.bytes, place.size);
    buffer_append_text(&report, ": error: ");
    size_t start = report.size;
    safe_text_append(&report, message->bytes, message->size);
    const char *number = line == ASSEMBLY_NO_LINE ? "" : skip_blanks(line_at(as, line)->text);
    size_t digits = strspn(number, "0123456789");
    if (digits > 0 && digits <= 5 && as->has_brackets) {
        buffer_printf(&report, " (BASIC's line %.*s)", (int)digits, number);
    }
    buffer_free(&place);
    problem.report = asm_keep(as, &report);
    AssemblyProblem *added = problem.report ? asm_added(as, array_add(&as->problems)) : NULL;
    if (added) {
        problem.message = problem.report + start;
        *added = problem;
    }
}

void asm_problem(Assembler *as, uint32_t line, size_t offset, const char *format, ...)
{
    LOCAL_BUFFER message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    add_problem(as, line, offset, &message);
}

/* As in BASIC, a pass with bit 1 of OPT clear is excused: but only if a strict one follows it. */
static bool is_excused(const Assembler *as)
{
    return !bit(as->run.options, 1) && statement_at(as, as->statement)->has_run_strictly;
}

/* After something unsupported, other failures are likely to be only its effects. */
bool asm_would_report(const Assembler *as)
{
    return as->is_reporting && !as->result.needs_basic && !as->has_failed && !as->run.has_ended &&
           !is_excused(as) && !statement_at(as, as->statement)->is_reported &&
           (uint32_t)as->problems.count < MAX_PROBLEMS;
}

BUFFER_VPRINTF static void fail(Assembler *as, const char *format, va_list arguments,
                                const char *where)
{
    if (asm_would_report(as)) {
        Statement *statement = statement_at(as, as->statement);
        LOCAL_BUFFER message = {0};
        buffer_vprintf(&message, format, arguments);
        where = as->evaluating ? as->evaluating : where;
        add_problem(as, statement->line, statement->offset + (size_t)(where - statement->text),
                    &message);
        statement->is_reported = true;
    }
    as->run.failures++;
    as->has_failed = true;
}

void asm_fail(Assembler *as, const char *where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fail(as, format, arguments, where);
    va_end(arguments);
}

void asm_refuse(Assembler *as, const char *where, const char *format, ...)
{
    if (!as->is_unsure) {
        va_list arguments;
        va_start(arguments, format);
        fail(as, format, arguments, where);
        va_end(arguments);
    }
}

void asm_unsupported(Assembler *as, const char *where, Word what)
{
    bool has_basic = as->has_basic || (as->has_brackets && !as->run.is_in_brackets);
    /* No pass is excused this, and it is reported even after another of its kind. */
    uint32_t options = as->run.options;
    bool needed_basic = as->result.needs_basic;
    as->run.options |= 2;
    as->result.needs_basic = false;
    bool needs_basic = needed_basic || (has_basic && asm_would_report(as));
    as->run.is_adrift = true;
    asm_fail(as, where, "%.*s is more BASIC than this assembler has. %s", what.length, what.start,
             has_basic ? "Take it out, or run the program under a ROM"
                       : "Take it out, or define it if it is a name of your own");
    as->run.options = options;
    as->result.needs_basic = needs_basic;
}

bool asm_descend(Assembler *as)
{
    if (as->depth >= MAX_DEPTH) {
        asm_fail(as, as->at, "this is nested more than %d deep. %s", MAX_DEPTH,
                 as->run.call ? "Check that each FN and PROC stops calling itself"
                              : "Give a part of it a name");
        as->run.has_ended |= as->run.call != NULL;
        scan_skip_rest(as);
        return false;
    }
    as->depth++;
    return true;
}

void asm_charge(Assembler *as, size_t work)
{
    as->work += work;
    if (as->work > MAX_WORK && !as->is_stopped) {
        const Run *run = &as->run;
        const Statement *statement = statement_at(
            as, run->loop_count ? run->loops[run->loop_count - 1].statement : as->statement);
        asm_problem(as, statement->line, statement->offset,
                    "this takes too long to assemble. Check that each loop comes to an end");
        as->result.needs_basic = as->is_program;
        as->is_stopped = true;
    }
}

bool assembly_fail(const Assembly *assembly, ArcError *error)
{
    enum { ROOM = sizeof error->message - sizeof "\nand 50 more" };
    LOCAL_BUFFER text = {0};
    for (size_t i = 0; i < assembly->problem_count; i++) {
        const char *report = assembly->problems[i].report;
        if (i > 0 && text.size + strlen(report) >= ROOM) {
            buffer_printf(&text, "\nand %u more", (unsigned)(assembly->problem_count - i));
            break;
        }
        buffer_printf(&text, "%s%s", i > 0 ? "\n" : "", report);
    }
    arc_fail(error, "%s", buffer_text(&text));
    return false;
}
