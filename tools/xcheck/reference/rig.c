#include "xcheck/reference/rig.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "xcheck/compare/report.h"
#include "xcheck/compare/step_text.h"

bool rig_open(Rig *rig, const Regions *regions, const Symbols *symbols, Tally *tally,
              ArcError *error)
{
    *rig = (Rig){.regions = *regions, .symbols = symbols, .tally = tally};
    Step *steps = calloc(1 + RIG_MAX_STEPS, sizeof *steps);
    rig->steps = steps ? steps + 1 : NULL;
    rig->pristine = memory_create(regions);
    if (!rig->steps || !rig->pristine) {
        return arc_fail(error, "out of memory");
    }
    rig->reference = reference_create(regions, error);
    rig->subject = rig->reference ? subject_create(regions, error) : NULL;
    return rig->subject != NULL;
}

void rig_close(Rig *rig)
{
    subject_destroy(rig->subject);
    reference_destroy(rig->reference);
    free(rig->pristine);
    free(rig->steps ? rig->steps - 1 : NULL);
    *rig = (Rig){0};
}

static Interrupts interrupts_of_case(void *context, uint64_t number)
{
    const Rig *rig = context;
    (void)number;
    return (Interrupts){rig->state.interrupts, rig->state.interrupts};
}

void rig_enter_exceptions(Rig *rig)
{
    reference_connect(rig->reference, &(Outside){.context = rig, .interrupts = interrupts_of_case});
    subject_enter_exceptions(rig->subject);
}

static void poke(Rig *rig, Store store)
{
    reference_poke(rig->reference, store);
    subject_poke(rig->subject, store);
}

void rig_load(Rig *rig, Store store)
{
    memory_store(rig->pristine, store);
    poke(rig, store);
}

static void undo_stores(Rig *rig, const Store *stores, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        poke(rig, memory_recall(rig->pristine, stores[i]));
    }
}

static void undo_case(Rig *rig)
{
    undo_stores(rig, rig->state.pokes, rig->state.poke_count);
    for (size_t i = 0; i < rig->step_count; i++) {
        undo_stores(rig, rig->steps[i].stores, rig->steps[i].store_count);
    }
}

void rig_run(Rig *rig, const Case *state, size_t limit, Exits exits)
{
    undo_case(rig);
    rig->state = *state;
    for (unsigned i = 0; i < state->poke_count; i++) {
        poke(rig, state->pokes[i]);
    }
    rig->steps[-1].after = state->registers;
    reference_set_banks(rig->reference, &state->banks);
    reference_set_registers(rig->reference, &state->registers);
    rig->step_count = reference_run(rig->reference, rig->steps, limit, exits);
}

/* ---- Comparing ---- */

static void show_heading(const Rig *rig)
{
    Buffer line = {0};
    buffer_append_text(&line, "From");
    step_text_append_registers(&line, NULL, &rig->state.registers);
    report_line(&line);
    if (rig->state.poke_count > 0) {
        buffer_append_text(&line, "With");
        step_text_append_stores(&line, rig->state.pokes, rig->state.poke_count);
        report_line(&line);
    }
    printf("%6s  %-79s %-39s | %s\n", "", "", "Unicorn", "arclander");
}

static void show_side_by_side(const Rig *rig, size_t index, const Step *actual)
{
    const Step *expected = &rig->steps[index];
    Buffer line = {0}, effects = {0};
    buffer_printf(&line, "%6zu  ", index + 1);
    report_append_instruction(&line, rig->symbols, expected);
    step_text_append(&effects, &expected[-1].after, expected);
    report_append_remarks(&effects, expected);
    buffer_printf(&line, "%-40s %c", buffer_text(&effects),
                  steps_agree(expected, actual) ? '|' : '!');
    step_text_append(&line, &expected[-1].after, actual);
    report_line(&line);
    buffer_free(&effects);
}

/* Only this can show a store too many on the fast path. */
static bool memories_agree(Rig *rig)
{
    const Memory *expected = reference_memory(rig->reference);
    const Memory *actual = subject_memory(rig->subject, PATH_FAST);
    uint32_t address = memory_first_difference(expected, actual, &rig->regions);
    if (address != NOWHERE) {
        tally_clear_progress(rig->tally);
        printf("Difference in memory afterwards, at %07X: Unicorn has %08X and %s has %08X\n",
               address, memory_word(expected, address), subject_path_name(PATH_FAST),
               memory_word(actual, address));
    }
    return address == NOWHERE;
}

/* Unicorn keeps no time, but our two paths can judge each other. */
static bool costs_agree(Rig *rig)
{
    ArcCounts costs[PATH_COUNT] = {subject_cost(rig->subject, PATH_GENERAL),
                                   subject_cost(rig->subject, PATH_FAST)};
    if (memcmp(&costs[PATH_GENERAL], &costs[PATH_FAST], sizeof costs[0]) == 0) {
        return true;
    }
    tally_clear_progress(rig->tally);
    puts("Difference in the cycles of the last instruction:");
    for (Path path = 0; path < PATH_COUNT; path++) {
        printf("  %-20s %" PRIu64 "N + %" PRIu64 "S + %" PRIu64 "I, in %" PRIu64 " clocks\n",
               subject_path_name(path), costs[path].n, costs[path].s, costs[path].i,
               costs[path].clocks);
    }
    return false;
}

bool rig_compare(Rig *rig, bool show_each)
{
    if (show_each) {
        show_heading(rig);
    }
    subject_set_banks(rig->subject, &rig->state.banks);
    subject_raise_interrupts(rig->subject, rig->state.interrupts);
    subject_set_registers(rig->subject, &rig->state.registers);
    for (size_t i = 0; i < rig->step_count; i++) {
        Step actual[PATH_COUNT];
        subject_step(rig->subject, actual);
        tally_add(rig->tally, &rig->steps[i]);
        Path wrong = subject_first_wrong(&rig->steps[i], actual);
        if (show_each) {
            show_side_by_side(rig, i, &actual[wrong == PATH_COUNT ? PATH_GENERAL : wrong]);
        }
        if (wrong != PATH_COUNT) {
            tally_clear_progress(rig->tally);
            report_difference(&(Difference){rig->symbols, i + 1, &rig->steps[i], i, &actual[wrong],
                                            "Unicorn", subject_path_name(wrong)});
            return false;
        }
    }
    return memories_agree(rig) && costs_agree(rig);
}
