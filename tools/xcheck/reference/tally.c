#include "xcheck/reference/tally.h"

#include <inttypes.h>
#include <stdio.h>

#include "host/desktop.h"

enum { SECONDS_ON_A_TERMINAL = 1, SECONDS_IN_A_LOG = 10 };

void tally_show_progress(Tally *tally, const char *unit, uint64_t done, uint64_t goal)
{
    time_t now = time(NULL);
    if (tally->started == 0) {
        tally->started = tally->last_shown = now;
    }
    if (now - tally->last_shown < SECONDS_ON_A_TERMINAL) {
        return;
    }
    bool on_terminal = desktop_is_terminal(stderr);
    if (!on_terminal && now - tally->last_shown < SECONDS_IN_A_LOG) {
        return;
    }
    tally_clear_progress(tally);
    fprintf(stderr, "%s %" PRIu64, unit, done);
    if (goal != 0) {
        fprintf(stderr, " of %" PRIu64, goal);
    }
    fprintf(stderr, ", %.1f million instructions, %.0f s%s", (double)tally->total / 1e6,
            difftime(now, tally->started), on_terminal ? "" : "\n");
    tally->last_shown = now;
    tally->line_is_open = on_terminal;
}

void tally_clear_progress(Tally *tally)
{
    if (tally->line_is_open) {
        fputs("\r\033[K", stderr);
        tally->line_is_open = false;
    }
}

static void print_modes(const Tally *tally)
{
    for (ProcessorMode mode = 0; mode < MODE_COUNT; mode++) {
        printf("%12" PRIu64 " run in %s mode\n", tally->by_mode[mode], mode_name(mode));
    }
    for (Vector vector = VECTOR_NONE + 1; vector < VECTOR_COUNT; vector++) {
        printf("%12" PRIu64 " entries at the %s vector\n", tally->entries[vector],
               vector_name(vector));
    }
}

void tally_print(Tally *tally, const char *verdict)
{
    tally_clear_progress(tally);
    if (tally->by_mode[IN_USR] != tally->total) {
        print_modes(tally);
    }
    printf("%12" PRIu64 " run by Unicorn unaided\n", tally->by_help[HELP_NONE]);
    printf("%12" PRIu64 " helped by the adapter\n", tally->total - tally->by_help[HELP_NONE]);
    for (Help help = HELP_NONE + 1; help < HELP_KINDS; help++) {
        if (tally->by_help[help] != 0) {
            printf("%12" PRIu64 "   %s\n", tally->by_help[help], adapter_help_name(help));
        }
    }
    printf("%" PRIu64 " instructions compared, %s\n", tally->total, verdict);
}
