#include "xcheck/vectors/verify_cases.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "host/file.h"
#include "xcheck/compare/encoding.h"
#include "xcheck/compare/report.h"
#include "xcheck/compare/subject.h"
#include "xcheck/vectors/test_case.h"

static bool lists_page(const Listing *ram, uint32_t address)
{
    bool is_listed = false;
    for (unsigned i = 0; i < ram->count; i++) {
        is_listed |= ram->words[i].address / MEMORY_PAGE == address / MEMORY_PAGE;
    }
    return is_listed;
}

/* Other pages stay as they were, since the core leaves its fast path whenever the map changes. */
static bool lay_out_memory(Subject *subject, const TestCase *test)
{
    uint32_t first = 0;
    unsigned words = encoding_words_moved(test->step.instruction, &test->registers, &first);
    for (unsigned i = 0; i < words; i++) {
        uint32_t address = (first + 4 * i) & R15_ADDRESS;
        if (!lists_page(&test->ram, address)) {
            subject_set_page(subject, address, false);
        }
    }
    for (unsigned i = 0; i < test->ram.count; i++) {
        if (!subject_set_page(subject, test->ram.words[i].address, true)) {
            return false;
        }
    }
    return true;
}

static bool prepare(Subject **subject, const TestCase *test, ArcError *error)
{
    if (!*subject || !lay_out_memory(*subject, test)) {
        subject_destroy(*subject);
        if (!(*subject = subject_create(&(Regions){0}, error))) {
            return false;
        }
        subject_enter_exceptions(*subject);
        lay_out_memory(*subject, test);
    }
    for (unsigned i = 0; i < test->ram.count; i++) {
        subject_poke(*subject, test->ram.words[i]);
    }
    subject_set_banks(*subject, &test->banks);
    subject_raise_interrupts(*subject, test->interrupts);
    subject_set_registers(*subject, &test->registers);
    return true;
}

/* In a case, a word that is not listed refuses a read, but our memory comes in pages. That matters
 * only to an address exception, which reads words that it does not use. */
static void drop_unlisted_loads(Step *step, const Listing *ram)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < step->load_count; i++) {
        bool is_listed = false;
        for (unsigned word = 0; word < ram->count; word++) {
            is_listed |= ram->words[word].address / 4 == step->loads[i].address / 4;
        }
        step->loads[kept] = step->loads[i];
        kept += is_listed;
    }
    step->load_count = kept;
}

static bool step_agrees(Subject *subject, const TestCase *test, uint64_t number)
{
    static const Symbols no_symbols;
    Step expected[2] = {{.after = test->registers}}, actual[PATH_COUNT];
    expected[1] = test->step;
    subject_step(subject, actual);
    if ((test->step.after.r[PC] & R15_ADDRESS) == 4 * VECTOR_ADDRESS) {
        drop_unlisted_loads(&actual[PATH_GENERAL], &test->ram);
    }
    Path wrong = subject_first_wrong(&expected[1], actual);
    if (wrong != PATH_COUNT) {
        report_difference(&(Difference){&no_symbols, number, &expected[1], 0, &actual[wrong],
                                        "the case", subject_path_name(wrong)});
    }
    return wrong == PATH_COUNT;
}

static bool cycles_agree(const Subject *subject, Path path, const TestCase *test)
{
    ArcCounts cost = subject_cost(subject, path);
    bool agree = cost.n == test->n && cost.s == test->s && cost.i == test->i;
    if (!agree) {
        printf("Difference in cycles: the case has %uN + %uS + %uI and %s has %" PRIu64
               "N + %" PRIu64 "S + %" PRIu64 "I\n",
               test->n, test->s, test->i, subject_path_name(path), cost.n, cost.s, cost.i);
    }
    return agree;
}

static bool word_agrees(const Subject *subject, Path path, Store expected)
{
    uint32_t actual = memory_word(subject_memory(subject, path), expected.address);
    if (actual != expected.value) {
        printf("Difference in memory afterwards, at %07X: the case has %08X and %s has %08X\n",
               expected.address, expected.value, subject_path_name(path), actual);
    }
    return actual == expected.value;
}

/* The general path has reported each of its stores, so the fast one is held to its pages. */
static bool memory_agrees(const Subject *subject, const Listing *ram)
{
    const Memory *general = subject_memory(subject, PATH_GENERAL);
    bool agrees = true;
    for (const Store *word = ram->words; agrees && word < ram->words + ram->count; word++) {
        Regions page = {{{word->address - word->address % MEMORY_PAGE, MEMORY_PAGE}}, 1};
        uint32_t stray =
            memory_first_difference(general, subject_memory(subject, PATH_FAST), &page);
        agrees = word_agrees(subject, PATH_GENERAL, *word) &&
                 (stray == NOWHERE ||
                  word_agrees(subject, PATH_FAST, (Store){stray, memory_word(general, stray), 4}));
    }
    return agrees;
}

bool verify_cases(const char *name, const Buffer *file, Verdict *verdict, ArcError *error)
{
    CaseReader reader;
    if (!case_reader_open(&reader, name, file, error)) {
        return false;
    }
    Subject *subject = NULL;
    bool ok = true;
    for (TestCase test; ok && case_reader_next(&reader, &test);) {
        ok = prepare(&subject, &test, error);
        verdict->cases++;
        verdict->instructions++;
        verdict->has_difference = ok && !(step_agrees(subject, &test, reader.count) &&
                                          memory_agrees(subject, &test.final_ram) &&
                                          cycles_agree(subject, PATH_GENERAL, &test) &&
                                          cycles_agree(subject, PATH_FAST, &test));
        if (verdict->has_difference) {
            ok = text_fail(&reader.text, error, "the core differs from the case '%s'",
                           test.name.text);
        }
    }
    subject_destroy(subject);
    return case_reader_close(&reader) && ok &&
           (reader.count > 0 || arc_fail(error, "%s has no cases", name));
}

static bool verify_file(const char *path, Verdict *verdict, ArcError *error)
{
    Buffer file;
    bool ok =
        file_read(path, CASES_MAX_SIZE, &file, error) && verify_cases(path, &file, verdict, error);
    buffer_free(&file);
    return ok;
}

/* In the order of the alphabet, so that the same difference is found first everywhere. */
static const char *next_file(const Buffer *names, const char *last)
{
    const char *next = NULL;
    for (const char *name = NULL; (name = buffer_next_text(names, name));) {
        if (text_ends_with(name, ".json") && strcmp(name, last) > 0 &&
            (!next || strcmp(name, next) < 0)) {
            next = name;
        }
    }
    return next;
}

bool verify_cases_at(const char *path, Verdict *verdict, ArcError *error)
{
    if (file_info(path).kind != FILE_FOLDER) {
        return verify_file(path, verdict, error);
    }
    Buffer names = {0}, file = {0};
    bool ok = file_list_folder(path, &names, error)
                  ? next_file(&names, "") || arc_fail(error, "%s has no .json files", path)
                  : arc_fail(error, "%s: %s", path, error->message);
    for (const char *name = ""; ok && (name = next_file(&names, name));) {
        ok = verify_file(buffer_set(&file, "%s/%s", path, name), verdict, error);
    }
    buffer_free(&names);
    buffer_free(&file);
    return ok;
}
