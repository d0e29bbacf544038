#include "xcheck/routines/coverage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "xcheck/compare/encoding.h"
#include "xcheck/compare/report.h"

static uint32_t memory_end(const Coverage *coverage)
{
    return coverage->game->memory_size;
}

bool coverage_open(Coverage *coverage, const Game *game, Routine routine, ArcError *error)
{
    *coverage = (Coverage){.game = game, .routine = routine};
    coverage->visits = calloc(memory_end(coverage) / 4, sizeof *coverage->visits);
    return coverage->visits || arc_fail(error, "out of memory");
}

void coverage_close(Coverage *coverage)
{
    free(coverage->visits);
    coverage->visits = NULL;
}

bool coverage_add(Coverage *coverage, const Step *steps, size_t count)
{
    bool is_news = false;
    for (const Step *step = steps; step < steps + count && step->address < memory_end(coverage);
         step++) {
        Visits *visits = &coverage->visits[step->address / 4];
        is_news |= (step->skipped ? visits->skipped++ : visits->ran++) == 0;
    }
    return is_news;
}

static bool is_conditional(const Memory *code, uint32_t address)
{
    return field(memory_word(code, address), FIELD_CONDITION) != CONDITION_ALWAYS;
}

static bool can_go_only_one_way(const Coverage *coverage, uint32_t address)
{
    return address == coverage->game->one_way[0] || address == coverage->game->one_way[1];
}

/* NULL if the instruction is fully covered. */
static const char *shortfall(const Coverage *coverage, const Memory *code, uint32_t address)
{
    Visits visits = coverage->visits[address / 4];
    if (visits.ran == 0 && visits.skipped == 0) {
        return "NEVER REACHED";
    }
    bool went_one_way = is_conditional(code, address) && (visits.ran == 0 || visits.skipped == 0);
    return went_one_way && !can_go_only_one_way(coverage, address) ? "ONE WAY ONLY" : NULL;
}

static void print_instruction(const Coverage *coverage, const Memory *code, uint32_t address)
{
    Visits visits = coverage->visits[address / 4];
    const char *remark = shortfall(coverage, code, address);
    Buffer line = {0};
    buffer_printf(&line, "%9" PRIu64 " ", visits.ran);
    if (is_conditional(code, address)) {
        buffer_printf(&line, "%9" PRIu64 "  ", visits.skipped);
    } else {
        buffer_printf(&line, "%9s  ", "-");
    }
    report_append_instruction(
        &line, &coverage->game->info->symbols,
        &(Step){.address = address, .instruction = memory_word(code, address)});
    buffer_append_text(&line, remark                                   ? remark
                              : can_go_only_one_way(coverage, address) ? "can go only one way"
                                                                       : "");
    report_line(&line);
}

typedef struct {
    unsigned instructions, reached, conditional, both_ways, shortfalls;
} Totals;

static Totals total_up(const Coverage *coverage, const Memory *code, AddressRange range)
{
    Totals totals = {0};
    for (uint32_t address = range.start; address < range.end; address += 4) {
        Visits visits = coverage->visits[address / 4];
        totals.instructions++;
        totals.reached += visits.ran || visits.skipped;
        totals.conditional += is_conditional(code, address);
        totals.both_ways += visits.ran && visits.skipped;
        totals.shortfalls += shortfall(coverage, code, address) != NULL;
    }
    return totals;
}

static unsigned print_totals(const Coverage *coverage, const Memory *code, AddressRange range)
{
    Totals totals = total_up(coverage, code, range);
    printf("%12u %9u %12u %10u  %s\n", totals.instructions, totals.reached, totals.conditional,
           totals.both_ways, symbols_describe(&coverage->game->info->symbols, range.start).text);
    return totals.shortfalls;
}

/* The first routine at or after `address` that was reached, other than the one under test. Empty
 * if there is none. */
static AddressRange next_callee(const Coverage *coverage, uint32_t address)
{
    AddressRange own = coverage->game->code[coverage->routine];
    for (; address < memory_end(coverage); address += 4) {
        Visits visits = coverage->visits[address / 4];
        if ((visits.ran || visits.skipped) && !range_contains(own, address)) {
            AddressRange range = symbols_routine_range(&coverage->game->info->symbols, address);
            return (AddressRange){address,
                                  MAX(MIN(range.end, memory_end(coverage)) & ~3U, address + 4)};
        }
    }
    return (AddressRange){0};
}

unsigned coverage_print(const Coverage *coverage, const Memory *code)
{
    AddressRange own = coverage->game->code[coverage->routine];
    printf("%9s %9s\n", "ran", "skipped");
    for (uint32_t address = own.start; address < own.end; address += 4) {
        print_instruction(coverage, code, address);
    }
    for (AddressRange callee = {0}; (callee = next_callee(coverage, callee.end)).end != 0;) {
        for (uint32_t address = callee.start; address < callee.end; address += 4) {
            if (shortfall(coverage, code, address) || can_go_only_one_way(coverage, address)) {
                print_instruction(coverage, code, address);
            }
        }
    }
    printf("\n%12s %9s %12s %10s\n", "instructions", "reached", "conditional", "both ways");
    unsigned shortfalls = print_totals(coverage, code, own);
    for (AddressRange callee = {0}; (callee = next_callee(coverage, callee.end)).end != 0;) {
        shortfalls += print_totals(coverage, code, callee);
    }
    return shortfalls;
}
