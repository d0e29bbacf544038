/* arclander-xcheck: checks our ARM2 against Unicorn. docs/cross-check.md is its manual. */
#include <inttypes.h>
#include <stdio.h>

#include "formats/program/origin.h"
#include "host/file.h"
#include "host/signals.h"
#include "xcheck/lockstep/lockstep.h"
#include "xcheck/random/export.h"
#include "xcheck/random/random.h"
#include "xcheck/routines/routines.h"
#include "xcheck/trace/trace.h"
#include "xcheck/trace/verify.h"
#include "xcheck/vectors/verify_cases.h"

enum { STATUS_SUCCESS, STATUS_FAILURE, STATUS_USAGE };

static void complain(const char *prefix, const ArcError *error)
{
    Buffer raw = {0}, safe = {0};
    buffer_printf(&raw, "arclander-xcheck: %s%s\n", prefix, error->message);
    safe_text_append_lines(&safe, raw.bytes, raw.size);
    fflush(stdout);
    fputs(buffer_text(&safe), stderr);
    buffer_free(&safe);
    buffer_free(&raw);
}

static bool may_replace(const char *path, ArcError *error)
{
    return file_may_replace(path, TRACE_MAGIC) ||
           arc_fail(error, "%s is not a trace, so it will not be replaced", path);
}

static bool record_command(Target *target, const Options *options, ArcError *error)
{
    TraceWriter trace;
    trace_open(&trace, &target->image, options->compact);
    bool of_a_run = options->frames || options->instructions;
    bool ok = may_replace(options->trace, error) &&
              (of_a_run ? lockstep_command(target, options, &trace, error)
                        : routines_record(target, options, &trace, error)) &&
              trace_save(&trace, options->trace, error);
    if (ok) {
        printf("%" PRIu64 " instructions recorded in %" PRIu64 " case%s, %zu bytes\n",
               trace.instructions, trace.cases, trace.cases == 1 ? "" : "s", trace.text.size);
    }
    trace_close(&trace);
    return ok;
}

static bool conclude(bool ok, const Verdict *verdict)
{
    if (ok || verdict->has_difference) {
        printf("%" PRIu64 " instructions compared, %s difference\n", verdict->instructions,
               ok ? "no" : "1");
    }
    return ok;
}

static bool verify_command(const Target *target, const Options *options, ArcError *error)
{
    Buffer trace;
    Verdict verdict = {0};
    bool ok = file_read(options->trace, TEXT_MAX_SIZE, &trace, error) &&
              verify_trace(options->trace, &trace, &target->image, &target->info.symbols, &verdict,
                           error);
    buffer_free(&trace);
    return conclude(ok, &verdict);
}

static bool run_on_target(Target *target, const Options *options, ArcError *error)
{
    if (target->run.program.origin && target->run.program.origin->remark.message[0] != '\0') {
        complain("", &target->run.program.origin->remark);
    }
    if (target->warning.message[0] != '\0') {
        complain("warning: ", &target->warning);
    }
    if (options->command == COMMAND_LOCKSTEP) {
        return lockstep_command(target, options, NULL, error);
    }
    if (!info_unpack(&target->info, &target->image, &target->unpacked, error)) {
        return false;
    }
    switch (options->command) {
    case COMMAND_ROUTINES: return routines_command(target, options, error);
    case COMMAND_RECORD: return record_command(target, options, error);
    default: return verify_command(target, options, error);
    }
}

static bool run(const Options *options, ArcError *error)
{
    switch (options->command) {
    case COMMAND_HELP: options_print_help(); return true;
    case COMMAND_VERSION: puts("arclander-xcheck " VERSION); return true;
    case COMMAND_RANDOM: return random_command(options, error);
    case COMMAND_EXPORT: return export_command(options, error);
    default: break;
    }
    if (options->cases) {
        Verdict verdict = {0};
        return conclude(verify_cases_at(options->cases, &verdict, error), &verdict);
    }
    Target target;
    bool ok = target_open(&target, options, error) && run_on_target(&target, options, error);
    target_close(&target);
    return ok;
}

int main(int argc, char **argv)
{
    signals_start();
    Options options;
    ArcError error = {""};
    if (!options_parse(&options, argc, argv, &error)) {
        complain("", &error);
        fputs("Try 'arclander-xcheck --help'.\n", stderr);
        return STATUS_USAGE;
    }
    bool ok = run(&options, &error);
    if (ok && (fflush(stdout) != 0 || ferror(stdout))) {
        ok = arc_fail(&error, "cannot write to standard output");
    }
    if (!ok) {
        complain("", &error);
    }
    return ok ? STATUS_SUCCESS : STATUS_FAILURE;
}
