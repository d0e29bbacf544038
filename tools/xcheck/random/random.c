#include "xcheck/random/random.h"

#include <inttypes.h>
#include <stdio.h>

#include "xcheck/compare/encoding.h"
#include "xcheck/random/generator.h"
#include "xcheck/reference/rig.h"

enum {
    DEFAULT_COUNT = 1000000,
    /* Unicorn takes far longer to translate a word than to run it. */
    STATES_PER_WORD = 8,
    /* It also keeps its old translations, so it is replaced now and then. */
    CASES_PER_RIG = 1 << 16,
};

typedef enum { RAN, SKIPPED, TRAPPED, FATE_COUNT } Fate;

typedef struct {
    uint64_t seed;
    Symbols no_symbols;
    Tally tally;
    Rig rig;
    Store instruction;
    uint64_t fates[CLASS_COUNT][FATE_COUNT];
} Run;

static bool open_rig(Run *run, ArcError *error)
{
    rig_close(&run->rig);
    if (!rig_open(&run->rig, &generator_regions, &run->no_symbols, &run->tally, error)) {
        return false;
    }
    for (unsigned i = 0; i < generator_regions.count; i++) {
        Region region = generator_regions.items[i];
        for (uint32_t offset = 0; offset < region.size; offset += 4) {
            rig_load(&run->rig, generator_background(region.address + offset));
        }
    }
    return true;
}

/* The core takes its fast path only to pages that it has met, so a case that failed in a long run
 * might pass alone. This introduces them all, with a load from each page run in each page of code.
 */
static void warm_up(Run *run)
{
    enum { PASSES = 2 };
    static const uint32_t load_r1_from_r0 = 0xE5901000;
    Subject *subject = run->rig.subject;
    uint32_t pages[MEMORY_PAGES];
    unsigned count = 0;
    for (uint32_t page = 0; page < MEMORY_SIZE; page += MEMORY_PAGE) {
        if (memory_has(run->rig.pristine, page)) {
            pages[count++] = page;
        }
    }
    for (unsigned i = 0; i < PASSES * count * count; i++) {
        uint32_t code = pages[i % count];
        if (generator_is_code(code)) {
            Step steps[PATH_COUNT];
            subject_poke(subject, (Store){code, load_r1_from_r0, 4});
            subject_set_registers(subject,
                                  &(Registers){{[0] = pages[i / count % count], [PC] = code}});
            subject_step(subject, steps);
            subject_poke(subject, generator_background(code));
        }
    }
}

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
    run->fates[encoding_class(step->instruction)][step->skipped            ? SKIPPED
                                                  : step->end == STEP_DONE ? RAN
                                                                           : TRAPPED]++;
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
            if (!open_rig(run, error)) {
                return false;
            }
            warm_up(run);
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
