#include "xcheck/random/random.h"

#include <inttypes.h>
#include <stdio.h>

#include "xcheck/compare/encoding.h"
#include "xcheck/random/generator.h"
#include "xcheck/random/ground.h"

enum {
    DEFAULT_COUNT = 1000000,
    /* Unicorn takes far longer to translate a word than to run it. */
    STATES_PER_WORD = 8,
};

typedef enum { RAN, SKIPPED, TRAPPED, FATE_COUNT } Fate;

typedef struct {
    uint64_t seed;
    Tally tally;
    Rig rig;
    Store instruction;
    uint64_t fates[CLASS_COUNT][FATE_COUNT];
} Run;

static void place_instruction(Run *run, uint64_t index)
{
    Dice dice = dice_for(~run->seed, index / STATES_PER_WORD);
    rig_load(&run->rig, generator_background(run->instruction.address));
    run->instruction = generator_instruction(&dice);
    rig_load(&run->rig, run->instruction);
}

static bool run_case(Run *run, uint64_t index, bool show, ArcError *error)
{
    Dice dice = dice_for(run->seed, index);
    Case state = generator_state(&dice, run->instruction);
    rig_run(&run->rig, &state, 1, NO_EXITS);
    const Step *step = &run->rig.steps[0];
    bool raised = step->entered % (1U << VECTOR_IRQ) != 0;
    run->fates[encoding_class(run->instruction.value)][raised          ? TRAPPED
                                                       : step->skipped ? SKIPPED
                                                                       : RAN]++;
    if (rig_compare(&run->rig, show)) {
        return true;
    }
    printf("To run this one instruction again:\n"
           "  arclander-xcheck random --seed %" PRIu64 " --case %" PRIu64 "\n\n",
           run->seed, index + 1);
    tally_print(&run->tally, "1 difference");
    return arc_fail(error,
                    "the processors differ on the word %08X: seed %" PRIu64 ", case %" PRIu64,
                    step->instruction, run->seed, index + 1);
}

static void print_classes(const Run *run)
{
    static const char *const names[CLASS_COUNT] = {
        [CLASS_DATA] = "data processing", [CLASS_MULTIPLY] = "MUL, MLA",
        [CLASS_SINGLE] = "LDR, STR",      [CLASS_BLOCK] = "LDM, STM",
        [CLASS_BRANCH] = "B, BL",         [CLASS_SWI] = "SWI",
        [CLASS_UNDEFINED] = "undefined"};
    printf("Seed %-11" PRIu64 " %12s %12s %12s\n", run->seed, "completed", "skipped", "trapped");
    for (InstructionClass class = 0; class < CLASS_COUNT; class ++) {
        const uint64_t *fates = run->fates[class];
        printf("%-16s %12" PRIu64 " %12" PRIu64 " %12" PRIu64 "\n", names[class], fates[RAN],
               fates[SKIPPED], fates[TRAPPED]);
    }
    putchar('\n');
}

static bool run_cases(Run *run, uint64_t first, uint64_t count, bool show, ArcError *error)
{
    for (uint64_t done = 0; done < count; done++) {
        if (done % CASES_PER_RIG == 0) {
            tally_show_progress(&run->tally, "case", done, count);
            if (!ground_renew(&run->rig, &run->tally, error)) {
                return false;
            }
        }
        if (done % STATES_PER_WORD == 0) {
            place_instruction(run, first + done);
        }
        if (!run_case(run, first + done, show, error)) {
            return false;
        }
    }
    tally_clear_progress(&run->tally);
    if (!show) {
        print_classes(run);
    }
    tally_print(&run->tally, "no difference");
    return true;
}

bool random_command(const Options *options, ArcError *error)
{
    Run run = {.seed = options->seed};
    bool agreed =
        options->only_case
            ? run_cases(&run, options->only_case - 1, 1, true, error)
            : run_cases(&run, 0, options->count ? options->count : DEFAULT_COUNT, false, error);
    rig_close(&run.rig);
    return agreed;
}
