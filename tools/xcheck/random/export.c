#include "xcheck/random/export.h"

#include <inttypes.h>
#include <string.h>

#include "arclander/disassemble.h"
#include "host/file.h"
#include "xcheck/compare/encoding.h"
#include "xcheck/random/generator.h"
#include "xcheck/random/ground.h"
#include "xcheck/random/kinds.h"
#include "xcheck/vectors/test_case.h"

#define FILE_START "[\n{\"name\":"

enum { DEFAULT_COUNT = 1000, PREFETCHED_WORDS = 2 };

typedef struct {
    const Options *options;
    uint64_t count;
    Tally tally;
    Rig rig;
    Buffer path, text;
} Export;

/* Draws cases until one is of this kind. Most whose condition fails are passed over. */
static Store draw_case(const Export *export, Kind kind, uint64_t index, Case *state)
{
    Dice dice = dice_for(export->options->seed, index * KIND_COUNT + kind);
    for (;;) {
        Store instruction = generator_instruction(&dice);
        *state = generator_state(&dice, instruction);
        Kind drawn = kind_of(instruction.value, &state->registers, export->rig.pristine);
        state->interrupts = kind == KIND_INTERRUPT ? state->interrupts : 0;
        if ((state->interrupts ? drawn < KIND_DATA_ABORT : drawn == kind) &&
            (encoding_condition_holds(instruction.value, state->registers.r[PC]) ||
             dice_one_in(&dice, 3))) {
            return instruction;
        }
    }
}

static void list_words(TestCase *test, const Rig *rig, uint32_t first, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        Store word = {.address = (first + 4 * i) & R15_ADDRESS, .size = 4};
        bool is_wanted = memory_has(rig->pristine, word.address);
        for (unsigned earlier = 0; earlier < test->ram.count; earlier++) {
            is_wanted &= test->ram.words[earlier].address != word.address;
        }
        if (is_wanted) {
            test->ram.words[test->ram.count++] = memory_recall(rig->pristine, word);
            test->final_ram.words[test->final_ram.count++] =
                memory_recall(reference_memory(rig->reference), word);
        }
    }
}

static SafeText name_of(const Step *step, uint64_t number)
{
    Buffer name = {0};
    ArcDisassembly line = arc_disassemble(step->instruction, step->address, NULL);
    char *rest = line.text;
    for (const char *word; (word = text_next_word(&rest));) {
        buffer_printf(&name, "%s ", word);
    }
    buffer_printf(&name, "(%" PRIu64 ")", number);
    SafeText text = safe_text(buffer_text(&name));
    buffer_free(&name);
    return text;
}

/* All but the cycles is the reference's. */
static TestCase describe(const Rig *rig, uint64_t number)
{
    const Step *step = &rig->steps[0];
    ArcCounts cost = subject_cost(rig->subject, PATH_GENERAL);
    TestCase test = {.name = name_of(step, number),
                     .registers = rig->state.registers,
                     .banks = rig->state.banks,
                     .step = *step,
                     .n = (uint32_t)cost.n,
                     .s = (uint32_t)cost.s,
                     .i = (uint32_t)cost.i,
                     .interrupts = rig->state.interrupts,
                     .witness = step->help == HELP_NONE ? WITNESS_UNICORN : WITNESS_ADAPTER};
    uint32_t first = 0;
    unsigned moved = encoding_words_moved(step->instruction, &test.registers, &first);
    list_words(&test, rig, step->address, 1 + PREFETCHED_WORDS);
    list_words(&test, rig, first, moved);
    return test;
}

static bool add_case(Export *export, Kind kind, uint64_t index, ArcError *error)
{
    Rig *rig = &export->rig;
    if (export->tally.total % CASES_PER_RIG == 0 && !ground_renew(rig, &export->tally, error)) {
        return false;
    }
    Case state;
    Store instruction = draw_case(export, kind, index, &state);
    rig_load(rig, instruction);
    rig_run(rig, &state, 1, NO_EXITS);
    if (!rig_compare(rig, false)) {
        tally_print(&export->tally, "1 difference");
        return arc_fail(error,
                        "the processors differ on case %" PRIu64 " of %s, so it is not written",
                        index + 1, kind_name(kind));
    }
    rig->steps[0].instruction = instruction.value; /* even if its fetch aborted */
    TestCase test = describe(rig, index + 1);
    buffer_append_text(&export->text, index == 0 ? "[\n" : ",\n");
    test_case_append(&export->text, &test);
    rig_load(rig, generator_background(instruction.address));
    return true;
}

static const char *path_of(Export *export, Kind kind)
{
    return buffer_set(&export->path, "%s/%s.json", export->options->cases, kind_name(kind));
}

static bool write_kind(Export *export, Kind kind, ArcError *error)
{
    buffer_truncate(&export->text, 0);
    for (uint64_t index = 0; index < export->count; index++) {
        tally_show_progress(&export->tally, "case", export->tally.total,
                            KIND_COUNT * export->count);
        if (!add_case(export, kind, index, error)) {
            return false;
        }
    }
    buffer_append_text(&export->text, "\n]\n");
    return export->text.failed
               ? arc_fail(error, "out of memory")
               : file_write(path_of(export, kind), export->text.bytes, export->text.size, error);
}

static bool prepare_folder(Export *export, ArcError *error)
{
    const char *folder = export->options->cases;
    FileKind kind = file_info(folder).kind;
    if (kind != FILE_ABSENT && kind != FILE_FOLDER) {
        return arc_fail(error, "%s is not a folder", folder);
    }
    for (Kind each = 0; each < KIND_COUNT; each++) {
        if (!file_may_replace(path_of(export, each), FILE_START)) {
            return arc_fail(error, "%s is not an earlier export, so it will not be replaced",
                            buffer_text(&export->path));
        }
    }
    return file_make_folder(folder, error);
}

bool export_command(const Options *options, ArcError *error)
{
    Export export = {.options = options, .count = options->count ? options->count : DEFAULT_COUNT};
    bool ok = prepare_folder(&export, error);
    for (Kind kind = 0; ok && kind < KIND_COUNT; kind++) {
        ok = write_kind(&export, kind, error);
    }
    if (ok) {
        tally_clear_progress(&export.tally);
        printf("%d files written, of %" PRIu64 " cases each, from seed %" PRIu64 "\n", KIND_COUNT,
               export.count, options->seed);
        tally_print(&export.tally, "no difference");
    }
    rig_close(&export.rig);
    buffer_free(&export.path);
    buffer_free(&export.text);
    return ok;
}
